// Calling the C functions of system libraries. Addresses are integers. stdlib/node/foreign wraps these.

/** A handle, or 0 if the library is neither on the system nor in a static executable. @mutates */
declare function $openLibrary(file: string): int;
/** The function's address, or 0. @mutates */
declare function $findSymbol(library: int, name: string): int;
/** Root certificates in PEM, for a system that has none. Empty unless the program can reach TLS. @allocates */
declare function $builtInRoots(): string;

/**
 * Calls a function of up to ten arguments, and converts its result as a Returns says. An argument is a number, a bigint,
 * a boolean, null or undefined (both zero), a string (passed as a C string), a view (passed as the address of its bytes)
 * or an object with an `address`. The last one is also passed as the first `double`.
 */
declare function $callForeign(address: int, returns: int, args: readonly unknown[]): unknown;
/**
 * Makes the call on a worker; no argument may be a string or a view. Then it calls `drain` on the same thread, unless that
 * is 0, until it gives 0. The work's result is an array of the call's result and what `drain` gave.
 * @mutates
 */
declare function $startForeignCall(address: int, returns: int, args: readonly unknown[], drain: int): int;
/** The address of a C function that calls `callback` with seven words. It must not throw, and gives an integer. @mutates */
declare function $foreignCallback(callback: (...words: int[]) => int): int;

/** Zeroed memory outside the heap. @mutates */
declare function $allocateForeign(size: int): int;
/** @mutates */
declare function $freeForeign(address: int): void;
/** Fills the view. @mutates */
declare function $copyFromForeign(view: object, address: int): void;
/** @mutates */
declare function $copyToForeign(address: int, view: object): void;
/** From UTF-8. With a negative size, up to the first zero byte. @mutates */
declare function $foreignText(address: int, size: int): string;
/** `size` is 4 or 8 bytes. The first are unsigned. @mutates */
declare function $loadForeign(address: int, size: int): int;
/** @mutates */
declare function $storeForeign(address: int, size: int, value: int): void;

/** A full collection, which empties the weak cells of what has died. @mutates */
declare function $collectGarbage(): void;
