// Promises, jobs, and the ends of coroutines.

/** Makes a suspended coroutine done without running it. @mutates */
declare function $finishCoroutine(coroutine: Coroutine): void;
/** @reads */
declare function $isRunning(coroutine: Coroutine): boolean;

/** A promise of the built-in class, whose state is `Pending`. */
declare function $newPromise(): object;
/** A promise with no property of its own, whose `then`, `constructor` and species are the built-in ones. @allocates */
declare function $isPlainPromise(value: unknown): boolean;
/** Fulfils or rejects a pending promise, and queues its reactions. */
declare function $settlePromise(promise: object, value: unknown, rejected: boolean): void;
/** The caller resolves or rejects a promise only once. Never throws. */
declare function $resolvePromise(promise: object, resolution: unknown): void;
/** Queues the job once the promise has settled. */
declare function $subscribe(promise: object, job: Values): void;
/** PerformPromiseThen. With no target, what a handler throws is an uncaught exception. */
declare function $performThen(promise: object, onFulfilled: unknown, onRejected: unknown, target: unknown): void;
/** Await: queues the job with the outcome. If that throws at once, gives false with the error as the job's value. */
declare function $awaitValue(value: unknown, job: Values): boolean;
/** Resumes the coroutine that is the job's first field. Gives the job if it awaits, or else what it stopped with. */
declare function $resumeUntilWaiting(job: Values, sent: unknown, resumption: int): unknown;

/** A record laid out as `JobField` says, in the current async context. @allocates */
declare function $newJob(run: (job: Values) => void, target: unknown, first: unknown, second: unknown): Values;
/** @mutates */
declare function $enqueueJob(job: Values, value: unknown, rejected: boolean): void;
/** @reads */
declare function $hasJobs(): boolean;
/** Empties the queue, unless a job throws. */
declare function $runJobs(): void;
/**
 * From now on `runner` is called in place of each job, which it passes to `$runJob`. `observer` gets each promise
 * as `$newPromise` makes it and once it has settled, and must not throw.
 */
declare function $observePromises(runner: (job: Values) => void, observer: unknown): void;
declare function $runJob(job: Values): void;
/** The job that threw. @reads */
declare function $runningJob(): Values;
