// Code that is compiled at run time. All but the first are for stdlib/dynamic alone.

/** The function that starts the compiler, or undefined if the executable has none. @allocates */
declare function $compilerEntry(): (() => unknown) | undefined;

/** Sets aside a block for code and one for data, in place of any that were not installed. */
declare function $reserveCode(codeBytes: int, dataBytes: int): void;
/** @reads */
declare function $reservedAddress(ofCode: boolean): int;
/** Fills the reserved blocks; the rest of the data is zeros. Gives a closure of the entry that the data names. */
declare function $installCode(code: Uint8Array, data: Uint8Array): Callable;

/** Of a symbol of the executable, by its place in the list that `$compilerLibrary` has. @pure */
declare function $linkedAddress(index: int): int;
/** An atom never moves. @pure */
declare function $addressOf(atom: unknown): int;
/** 0 unless the executable is position-independent. @pure */
declare function $imageBase(): int;
/** What compiled code may call on, as JSON. @allocates */
declare function $compilerLibrary(): string;

/** JSON that lists the modules in the archive. @allocates */
declare function $archiveIndex(): string;
/** The text of the chunk that starts there, and that has so many bytes when unpacked. @allocates */
declare function $readArchive(offset: int, size: int): string;
