// What the event loop asks of the system.

/** Nanoseconds since the process started, on a clock that never goes back. @mutates */
declare function $elapsedNanoseconds(): number;
/** When the process started, in milliseconds since 1970. @mutates */
declare function $timeOrigin(): number;

/** Adds a descriptor to the next `$poll`. `interest` has Readiness bits. @mutates */
declare function $pollAdd(fd: int, interest: int): void;
/**
 * Waits for the descriptors that were added, a signal or finished work, for at most `timeout` milliseconds
 * unless that is negative. Flushes standard output before it blocks.
 * @mutates
 */
declare function $poll(timeout: int): void;
/** The Readiness of the descriptor that was added at this position. @mutates */
declare function $pollResult(position: int): int;
/** The errno of a write to standard output that has failed since the last call, or 0. @mutates */
declare function $takeOutputError(): int;

/** Catches the signal, or restores its default. Gives 0 or an errno. @mutates */
declare function $catchSignal(signal: int, catches: boolean): int;
/** The next signal that was caught, or 0. @mutates */
declare function $takeSignal(): int;
/** 0 for a name that is no signal's. @allocates */
declare function $signalNumber(name: string): int;

/** The ticket of some work that has finished, or 0. @mutates */
declare function $takeFinishedWork(): int;
/** The result of the work that was just taken, which this frees. @mutates */
declare function $finishWork(): unknown;
