// Files, sockets and child processes. A call that fails gives a negated errno.

/**
 * `request` is a Call and then its arguments: integers, strings (passed as C strings) and views (passed as the
 * address of their bytes). A call that a signal interrupts is made again.
 * @mutates
 */
declare function $systemCall(request: readonly unknown[]): int;
/** Makes the call on a worker, over copies of its arguments. The work's result is for `$finishSystemCall`. @mutates */
declare function $startSystemCall(request: readonly unknown[]): int;
/** Copies the call's output into the request's view, and gives its result. @mutates */
declare function $finishSystemCall(work: int, request: readonly unknown[]): int;

/** The absolute paths of the files that were built into the executable. @allocates */
declare function $embeddedPaths(): string[];
/** @pure */
declare function $embeddedSize(index: int): int;
/** A descriptor from which the file can be read. @mutates */
declare function $openEmbedded(index: int): int;

/**
 * Starts a program and gives its process id. `descriptors[i]` becomes its descriptor `i`, unless that is negative.
 * `user` and `group` are -1 to stay the same.
 * @mutates
 */
declare function $spawn(
  file: string,
  args: string[],
  environment: string[],
  directory: string | undefined,
  descriptors: int[],
  isDetached: boolean,
  user: int,
  group: int,
): int;

/** Writes the 4 or 16 bytes of an IP address, and gives its version, or 0 if the text is none. @mutates */
declare function $parseAddress(text: string, bytes: Uint8Array): int;
/** The IP address in a `sockaddr`. @allocates */
declare function $formatAddress(socketAddress: Uint8Array): string;
/** The work's result is an array of addresses, or the code of the error. @mutates */
declare function $startLookup(host: string): int;
/** For each address: the interface's name, the address, its mask, and whether it is a loopback. @mutates */
declare function $networkAddresses(): (string | boolean)[];
/** The name, home and shell of the effective user, if that has an entry. @mutates */
declare function $userEntry(): string[] | undefined;

/**
 * Parses the lines of an HTTP head or trailer, up to the empty one. Appends each field's name and value to
 * `fields`, and the three parts of the first line to `start`, unless that is undefined. Gives the position
 * after the empty line, 0 if that has not come yet, or a negated HeadFault.
 */
declare function $parseHead(bytes: Uint8Array, from: int, to: int, start: string[] | undefined, fields: string[]): int;
