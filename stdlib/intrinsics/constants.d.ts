// The numbers that differ between systems. The library knows only their names, and a name that is none gives 0.

/** From a code such as "ENOENT". @allocates */
declare function $errorNumber(code: string): int;
/** "UNKNOWN" if the number has no code. @allocates */
declare function $errorCode(errno: int): string;
/** All of them, with spaces between. @allocates */
declare function $errorCodes(): string;
/** @allocates */
declare function $errorDescription(errno: int): string;

/** @allocates */
declare function $signalNumber(name: string): int;
/** Empty if the signal has no name. @allocates */
declare function $signalName(signal: int): string;
/** All of them, with spaces between. @allocates */
declare function $signalNames(): string;

/** A flag of `open`, `dlopen` or `getaddrinfo`, such as "O_CREAT". @allocates */
declare function $systemFlag(name: string): int;
