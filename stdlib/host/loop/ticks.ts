// What runs between any two callbacks: the tick queue, the microtasks, and the reports of rejections.
import { runWeakCleanups } from "../../es/collection/finalization.ts";
import { enqueueCallback, runJobs, setAsyncContext } from "../../es/promise/jobs.ts";
import { hasTrackedRejections } from "../../es/promise/rejections.ts";
import { inheritContext, tracer } from "../../es/promise/tracer.ts";
import { requireFunction } from "../errors.ts";
import { handleUncaught, isExiting } from "../process/exit.ts";
import { reportRejections } from "../process/rejections.ts";

interface Tick {
  readonly callback: unknown;
  readonly args: unknown[];
  readonly context: unknown;
  next: Tick | undefined;
}

let firstTick: Tick | undefined = undefined;
let lastTick: Tick | undefined = undefined;

export function nextTick(callback: unknown, ...args: unknown[]): void {
  requireFunction(callback, "callback");
  if (isExiting) return;
  const tick: Tick = { callback, args, context: inheritContext("TickObject"), next: undefined };
  if (lastTick === undefined) firstTick = tick;
  else lastTick.next = tick;
  lastTick = tick;
}

export function hasTicks(): boolean {
  return firstTick !== undefined;
}

export function queueMicrotask(callback: unknown): void {
  requireFunction(callback, "callback");
  enqueueCallback(callback, inheritContext("Microtask"));
}

function runInContext(callback: unknown, self: unknown, args: readonly unknown[], context: unknown): void {
  if (tracer !== undefined) return tracer.run(callback, self, args, context);
  setAsyncContext(context);
  $apply(callback, self, args);
}

function runTicks(): void {
  while (firstTick !== undefined) {
    const tick: Tick = firstTick;
    firstTick = tick.next;
    if (firstTick === undefined) lastTick = undefined;
    tick.next = undefined;
    runInContext(tick.callback, undefined, tick.args, tick.context);
  }
}

/** Gives false if the step threw an exception that the program's handler dealt with. */
function completes(step: () => void): boolean {
  try {
    step();
    return true;
  } catch (error) {
    handleUncaught(error, "uncaughtException");
    return false;
  }
}

function runAllQueues(): void {
  for (;;) {
    runTicks();
    if ($hasJobs()) runJobsFirst();
    if (firstTick !== undefined) continue;
    if (hasTrackedRejections()) reportRejections();
    else if (!runWeakCleanups()) return setAsyncContext(undefined);
  }
}

/** Node evaluates an ES module inside a microtask, so the jobs that it queues run before its ticks. */
export function runJobsFirst(): void {
  while (!completes(runJobs));
}

export function runCheckpoint(): void {
  while (!completes(runAllQueues));
}

/** Calls into the program from the event loop. `runCheckpoint` must follow. */
export function runCallback(callback: unknown, self: unknown, args: readonly unknown[], context: unknown): void {
  try {
    runInContext(callback, self, args, context);
  } catch (error) {
    handleUncaught(error, "uncaughtException");
  }
}

/** Calls into the program from the event loop, and runs what that queues. */
export function runTask(callback: unknown, self: unknown, args: readonly unknown[], context: unknown): void {
  runCallback(callback, self, args, context);
  runCheckpoint();
}
