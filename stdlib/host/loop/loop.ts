// The event loop. Each turn has Node's phases: timers, I/O, immediates, close callbacks.
import { referencedImmediateCount, runImmediates } from "./immediates.ts";
import { hasClosing, hasReferencedIo, pollIo, runCloseCallbacks } from "./io.ts";
import { millisecondsToNextTimer, referencedTimerCount, runTimers } from "./timers.ts";

export function isLoopAlive(): boolean {
  return referencedTimerCount() + referencedImmediateCount() > 0 || hasReferencedIo() || hasClosing();
}

// Node nearly always takes over a millisecond to reach its loop, so programs have come to expect the main
// module's `setTimeout(f, 0)` to run before its `setImmediate(g)`.
function awaitShortestTimer(): void {
  if (millisecondsToNextTimer() === 1) $sleep(1);
}

/** In nanoseconds since the process started. Undefined until the loop has begun. */
export let loopStart: number | undefined = undefined;

export function runLoop(): void {
  if (!isLoopAlive()) return;
  loopStart ??= $elapsedNanoseconds();
  awaitShortestTimer();
  runTimers();
  while (isLoopAlive()) {
    pollIo(referencedImmediateCount() > 0 || hasClosing() ? 0 : millisecondsToNextTimer());
    runImmediates();
    runCloseCallbacks();
    runTimers();
  }
}
