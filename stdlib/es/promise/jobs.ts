// The microtask queue.
//
// One record is a promise's reaction while it waits, and then the job itself: the queue is linked through
// its records, so queueing allocates nothing and writes to no long-lived buffer.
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

/** What the running code inherited from whoever scheduled it. Jobs, ticks and timers each carry one. */
export let asyncContext: unknown = undefined;
let head: Job | undefined = undefined;
let tail: Job | undefined = undefined;
let running: Job | undefined = undefined;

export function setAsyncContext(context: unknown): void {
  asyncContext = context;
}

export function newJob(run: (job: Job) => void, target: Target | undefined, first: unknown, second: unknown): Job {
  return $newJob(run, asyncContext, target, first, second);
}

export function enqueueJob(job: Job, value: unknown, rejected: boolean): void {
  $setItem(job, JobField.Value, value);
  $setItem(job, JobField.Rejected, rejected);
  if (tail === undefined) head = job;
  else $setItem(tail, JobField.Next, job);
  tail = job;
}

function runCallback(job: Job): void {
  $call0($item(job, JobField.First), undefined);
}

export function enqueueCallback(callback: unknown): void {
  enqueueJob(newJob(runCallback, undefined, callback, undefined), undefined, false);
}

export function hasJobs(): boolean {
  return head !== undefined;
}

function runUntilThrow(): void {
  while (head !== undefined) {
    const job: Job = head;
    head = $item<Job | undefined>(job, JobField.Next);
    if (head === undefined) tail = undefined;
    $setItem(job, JobField.Next, undefined);
    running = job;
    asyncContext = $item(job, JobField.Context);
    $call1($item(job, JobField.Run), undefined, job);
  }
}

/** Empties the queue. One handler serves all the jobs. After an uncaught exception it can be called again. */
export function runJobs(): void {
  while (head !== undefined) {
    try {
      runUntilThrow();
    } catch (error) {
      const target = $item<Target | undefined>(running!, JobField.Target);
      if (target === undefined) throw error;
      rejectTarget(target, error);
    }
  }
  running = asyncContext = undefined;
}
