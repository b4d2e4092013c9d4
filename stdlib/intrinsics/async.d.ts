// Promises, and the ends of coroutines.

/** Makes a suspended coroutine done without running it. @mutates */
declare function $finishCoroutine(coroutine: Coroutine): void;
/** @reads */
declare function $isRunning(coroutine: Coroutine): boolean;

/** A promise of the built-in class, whose state is `Pending`. @allocates */
declare function $newPromise(): object;
/** A promise with no property of its own, whose `then`, `constructor` and species are the built-in ones. @allocates */
declare function $isPlainPromise(value: unknown): boolean;
/** A record laid out as `JobField` says. @allocates */
declare function $newJob(run: unknown, context: unknown, target: unknown, first: unknown, second: unknown): Values;
