// The process. A call that can fail gives 0 or an errno.

/** @pure */
declare function $commandLineCount(): int;
/** @allocates */
declare function $commandLineArgument(index: int): string;
/** The entry file, where it was at build time. @allocates */
declare function $programPath(): string;
/** @allocates */
declare function $executablePath(): string;
declare function $exit(status: int): never;
declare function $abort(): never;
/** Whether any property of a static built-in object has been read or written. @reads */
declare function $wasUsed(builtin: object): boolean;

/** @mutates */
declare function $getVariable(name: string): string | undefined;
/** Undefined removes the variable. @mutates */
declare function $setVariable(name: string, value: string | undefined): void;
/** @mutates */
declare function $variableNames(): string[];

/** The path, or an errno. @mutates */
declare function $currentDirectory(): string | int;
/** @mutates */
declare function $changeDirectory(path: string): int;
/** Sets the mask unless `mask` is negative, and gives the old one. @mutates */
declare function $umask(mask: int): int;
declare function $sendSignal(pid: int, signal: int): int;
/** `figure` is a ProcessFigure. @mutates */
declare function $processFigure(figure: int): number;
/** @allocates */
declare function $platformName(): string;
/** @allocates */
declare function $architectureName(): string;
/** Undefined unless the C library is GNU's. @allocates */
declare function $glibcVersion(): string | undefined;
/** The paths of the libraries that are loaded. @mutates */
declare function $sharedObjects(): string[];
/** In the order of the fields of `process.resourceUsage()`. @mutates */
declare function $resourceUsage(ofThread: boolean): number[];
/** @mutates */
declare function $setProcessTitle(title: string): void;

/** False only if the object surely has no property but its elements and its length. @reads */
declare function $hasNamedProperties(object: object): boolean;
