// The process.

/** @pure */
declare function $commandLineCount(): int;
/** @allocates */
declare function $commandLineArgument(index: int): string;
/** The entry file, where it was at build time. @allocates */
declare function $programPath(): string;
declare function $exit(status: int): never;
/** Writes all of the text as UTF-8. */
declare function $writeText(fd: int, text: string): void;
