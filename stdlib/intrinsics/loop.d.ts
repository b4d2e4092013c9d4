// What the event loop asks of the system.

/** Nanoseconds since the process started, on a clock that never goes back. @mutates */
declare function $elapsedNanoseconds(): number;
/** When the process started, in nanoseconds on that clock, which all processes share. @mutates */
declare function $clockOrigin(): number;
/** When the process started, in milliseconds since 1970. @mutates */
declare function $timeOrigin(): number;

/** The Readiness that `$poll` waits for, until this is called again or the descriptor is closed. @mutates */
declare function $setInterest(fd: int, interest: int): void;
/**
 * Waits for descriptors, a signal or finished work, for at most `timeout` milliseconds unless that is negative. Gives
 * how many descriptors are ready.
 * @mutates
 */
declare function $poll(timeout: int): int;
/** One of those. @mutates */
declare function $readyDescriptor(index: int): int;
/** What the last `$poll` found; nothing if the descriptor has been closed since. @mutates */
declare function $readinessOf(fd: int): int;
/** Blocks the thread. @mutates */
declare function $sleep(milliseconds: number): void;

/** Catches the signal, or restores its default. Gives 0 or an errno. @mutates */
declare function $catchSignal(signal: int, catches: boolean): int;
/** The next signal that was caught, or 0. @mutates */
declare function $takeSignal(): int;

/** The ticket of some work that has finished, or 0. @mutates */
declare function $takeFinishedWork(): int;
/** The result of the work that was just taken, which this frees. @mutates */
declare function $finishWork(): unknown;
