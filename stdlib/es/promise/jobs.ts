// The microtask queue, which runtime/control/promise.h describes.
import { rejectTarget, type Target } from "./promise.ts";

export type Job = Values;

export enum JobField {
  /** Called with the job. */
  Run,
  Context,
  /** What is rejected if the job throws. With none, the exception is uncaught. */
  Target,
  /** These two are for `Run`'s own use. */
  First,
  Second,
  /** The outcome of the promise that the job waited for. */
  Value,
  Rejected,
  Next,
}

/** What the running code inherited from whoever scheduled it. Jobs, ticks and timers each carry one. C reads it too. */
export let asyncContext: unknown = undefined;

export function setAsyncContext(context: unknown): void {
  asyncContext = context;
}

function runCallback(job: Job): void {
  $call0($item(job, JobField.First), undefined);
}

export function enqueueCallback(callback: unknown, context: unknown): void {
  const job = $newJob(runCallback, undefined, callback, undefined);
  $setItem(job, JobField.Context, context);
  $enqueueJob(job, undefined, false);
}

/** Empties the queue. One handler serves all the jobs. After an uncaught exception it can be called again. */
export function runJobs(): void {
  while ($hasJobs()) {
    try {
      $runJobs();
    } catch (error) {
      const target = $item<Target | undefined>($runningJob(), JobField.Target);
      if (target === undefined) throw error;
      rejectTarget(target, error);
    }
  }
  asyncContext = undefined;
}
