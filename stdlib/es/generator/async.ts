// Async functions (ECMA-262, 27.7).
//
// A call that awaits has one job record for its whole life: it is the reaction to each promise in turn.
import { Attr, Resumption, Suspension } from "../../../layout/kinds.ts";
import { FunctionConstructor, FunctionPrototype, refuseDynamicCode } from "../function/function.ts";
import { asyncContext, type Job, JobField, newJob } from "../promise/jobs.ts";
import { awaitValue, rejectPromise, resolvePromise } from "../promise/promise.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";

/** Runs the coroutine that is the job's first field with the outcome that the job holds. */
export function resumeWithOutcome(job: Job): unknown {
  const resumption = $item(job, JobField.Rejected) === true ? Resumption.Throw : Resumption.Next;
  return $resume($item<Coroutine>(job, JobField.First), $item(job, JobField.Value), resumption);
}

/** Carries out the `await` that the coroutine stopped at and gives the job, or else gives the value it stopped with. */
export function awaitIfAsked(job: Job, value: unknown): unknown {
  const coroutine = $item<Coroutine>(job, JobField.First);
  while ($suspension(coroutine) === Suspension.Await) {
    $setItem(job, JobField.Context, asyncContext);
    if (awaitValue(value, job)) return job;
    value = $resume(coroutine, $item(job, JobField.Value), Resumption.Throw);
  }
  return value;
}

function proceed(job: Job, stoppedWith: unknown): void {
  const value = awaitIfAsked(job, stoppedWith);
  if (value !== job) resolvePromise($item<object>(job, JobField.Target), value);
}

function continueAsyncFunction(job: Job): void {
  proceed(job, resumeWithOutcome(job));
}

function runToFirstAwait(coroutine: Coroutine, promise: object): void {
  const value = $resume(coroutine, undefined, Resumption.Next);
  if ($suspension(coroutine) === Suspension.Done) resolvePromise(promise, value);
  else proceed(newJob(continueAsyncFunction, promise, coroutine, undefined), value);
}

export function startAsyncFunction(coroutine: Coroutine): object {
  const promise = $newPromise();
  try {
    runToFirstAwait(coroutine, promise);
  } catch (error) {
    rejectPromise(promise, error);
  }
  return promise;
}

export const AsyncFunctionConstructor: object = $builtinFunction({
  name: "AsyncFunction",
  length: 1,
  proto: FunctionConstructor,
  prototype: () => AsyncFunctionPrototype,
  call: refuseDynamicCode,
  construct: refuseDynamicCode,
});

export const AsyncFunctionPrototype: object = $builtinObject({
  proto: FunctionPrototype,
  properties: {
    constructor: $withAttrs(Attr.Configurable, AsyncFunctionConstructor),
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "AsyncFunction"),
  },
});
