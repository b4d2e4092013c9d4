// Coroutines and iteration.

interface Coroutine {
  readonly isCoroutine: true;
}

/** Runs until the next suspension or the end, and gives the value there. It must not be running or done. */
declare function $resume(coroutine: Coroutine, sent: unknown, resumption: int): unknown;
/** Why it last stopped: `Suspension.Done` after it has thrown, and less than that while it runs. @reads */
declare function $suspension(coroutine: Coroutine): int;

/** Calls `method` of the iterator that a `yield*` passes on to. A generator makes no result object for this. */
declare function $stepDelegate(iterator: object, method: unknown, sent: unknown): unknown;
/** What that gave: a yielded value (`Yield`), a returned value (`Done`) or a result object (`Delegate`). @reads */
declare function $delegateOutcome(): int;

/** IteratorStepValue, which gives `end` at the end. */
declare function $stepValue(iterator: object, next: unknown, end: unknown): unknown;
/** Appends what an iteration that has just opened can give without running code. Gives its position after that. */
declare function $appendAhead(array: unknown[], source: unknown, method: unknown): int;
/** Whether the value is an array that `$apply` can take in place of the list that spreading it would make. */
declare function $spreadsAsItIs(value: unknown): boolean;
/** Whether `method` is `original`, and iterating over the value is the same as indexing it. */
declare function $indexesPlainly(value: unknown, method: unknown, original: unknown): boolean;
