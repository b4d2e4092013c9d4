// Files, sockets and child processes. A call that fails gives a negated errno.

/**
 * `request` is a Call and then its arguments. A path is a string, or bytes that end in a zero. The result is a number,
 * or for some calls an ArrayBuffer. A call that a signal interrupts is made again.
 * @mutates
 */
declare function $fileCall(request: readonly unknown[]): unknown;
/** Makes the call on a worker. The work's result is for `$finishFileCall`, and `request` must live until then. @mutates */
declare function $startFileCall(request: readonly unknown[]): int;
/** Puts the call's output in the request's view, and gives its result. @mutates */
declare function $finishFileCall(work: int, request: readonly unknown[]): unknown;

/** Gives the count of bytes, which is 0 at the end. @mutates */
declare function $readSome(fd: int, bytes: Uint8Array): int;
/** Writes what the system takes of the first `count` bytes, and gives how many. @mutates */
declare function $writeSome(fd: int, bytes: Uint8Array, count: int): int;
/** @mutates */
declare function $closeDescriptor(fd: int): void;
/** @mutates */
declare function $setBlocking(fd: int, blocks: boolean): int;
/** A DescriptorKind. @mutates */
declare function $descriptorKind(fd: int): int;
/** For reading and writing. @mutates */
declare function $openNullDevice(): int;
/** From the system's generator. @mutates */
declare function $fillRandom(bytes: Uint8Array): int;

/** @mutates */
declare function $isTerminal(fd: int): boolean;
/** Its rows or its columns; 0 if the terminal does not say. @mutates */
declare function $terminalSize(fd: int, rows: boolean): int;
/** The terminal is put back as it was when the program ends. @mutates */
declare function $setRawMode(fd: int, isRaw: boolean): int;

/** A descriptor that is readable when there are notices. @mutates */
declare function $openNotifier(): int;
/** Gives the number of the watch, which is the same for every path to one file. @mutates */
declare function $addWatch(notifier: int, path: string | Uint8Array): int;
/** @mutates */
declare function $removeWatch(notifier: int, watch: int): void;
/** For each: the watch, a Notice, and the name within a folder, with a character for each byte. @mutates */
declare function $readNotices(notifier: int): (int | string)[];

/** The absolute paths of the files that were built into the executable. @allocates */
declare function $embeddedPaths(): string[];
/** Makes a copy of the bytes one more such file, with no path, and gives its index. @mutates */
declare function $addEmbedded(bytes: Uint8Array): int;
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

/** The child's exit status, or the negated signal that ended it; undefined if it still runs. @mutates */
declare function $reap(pid: int): int | undefined;
/**
 * Blocks until the child has ended, a descriptor has the Readiness that `interests` gives for it, or the milliseconds
 * have passed. What is negative is not waited for. SIGCHLD must be caught.
 * @mutates
 */
declare function $awaitChild(pid: int, descriptors: int[], interests: int[], timeout: int): void;

/** Writes the 4 or 16 bytes of an IP address, and gives its version, or 0 if the text is none. @mutates */
declare function $parseAddress(text: string, bytes: Uint8Array): int;
/** The IP address that has these 4 or 16 bytes. @allocates */
declare function $formatAddress(bytes: Uint8Array): string;
/**
 * The work's result is an array of addresses, or the code of the error. `version` is that of IP, or 0 for either, and
 * `flags` are those of `getaddrinfo`.
 * @mutates
 */
declare function $startLookup(host: string, version: int, flags: int): int;
/** The work's result is an array of the host's name and the service's, or the code of the error. @mutates */
declare function $startReverseLookup(address: string, port: string): int;

/**
 * Appends the three parts of an HTTP head's first line to `start`, and each field's name and value to `fields`. Gives
 * the position after the head, or 0 unless it is whole and plain.
 */
declare function $splitHead(bytes: Uint8Array, from: int, to: int, start: string[], fields: string[]): int;
