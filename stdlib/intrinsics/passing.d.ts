// Passing descriptors over a local socket. None of these waits, and one that fails gives a negated errno.

/** No child inherits the copy. @mutates */
declare function $duplicateDescriptor(fd: int): int;
/** Gives the count of bytes that went. `passed` goes with them, unless it is negative. @mutates */
declare function $sendWithDescriptor(fd: int, bytes: Uint8Array, passed: int): int;
/** Gives the count of bytes, and stores the descriptor that came with them, or -1. @mutates */
declare function $receiveWithDescriptor(fd: int, bytes: Uint8Array, passed: Int32Array): int;
