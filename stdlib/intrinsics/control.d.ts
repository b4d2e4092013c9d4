// Coroutines.

interface Coroutine {
  readonly isCoroutine: true;
}

/** Runs until the next suspension or the end, and gives the value there. It must not be running or done. */
declare function $resume(coroutine: Coroutine, sent: unknown, resumption: int): unknown;
/** Why it last stopped: `Suspension.Done` after it has thrown, and less than that while it runs. @reads */
declare function $suspension(coroutine: Coroutine): int;
