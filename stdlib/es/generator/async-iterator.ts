// %AsyncIteratorPrototype%, and the wrapper that makes a sync iterator async (ECMA-262, 27.1.4 and 27.1.6).
import { Resumption } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import { closeIterator, closeIteratorQuietly, requireIteratorResult } from "../iterator/protocol.ts";
import { getMethod } from "../operations.ts";
import { type Job, JobField } from "../promise/jobs.ts";
import { promiseResolve, rejectPromise } from "../promise/promise.ts";
import { symbolAsyncDispose, symbolAsyncIterator } from "../symbol/well-known.ts";

export const AsyncIteratorPrototype: object = $builtinObject({
  properties: {
    [symbolAsyncIterator](this: unknown): unknown {
      return this;
    },
    [symbolAsyncDispose](this: unknown): object {
      const promise = $newPromise();
      try {
        const method = getMethod(this, "return");
        if (method === undefined) $resolvePromise(promise, undefined);
        else $performThen(promiseResolve($call0(method, this)), () => {}, undefined, promise);
      } catch (error) {
        rejectPromise(promise, error);
      }
      return promise;
    },
  },
});

/** The job's own fields are `done`, and the iterator to close if the value is a rejection. */
function unwrap(job: Job): void {
  const promise = $item<object>(job, JobField.Target);
  const value = $item(job, JobField.Value);
  if ($item(job, JobField.Rejected) === false)
    return $resolvePromise(promise, { value, done: $item(job, JobField.First) });
  const iterator = $item(job, JobField.Second);
  if (iterator !== undefined) closeIteratorQuietly(iterator);
  rejectPromise(promise, value);
}

/** No program ever sees one of these. */
class AsyncFromSyncIterator {
  readonly iterator: object;
  readonly nextMethod: unknown;

  constructor(iterator: object, nextMethod: unknown) {
    this.iterator = iterator;
    this.nextMethod = nextMethod;
  }

  next(value?: unknown): object {
    return this.request(Resumption.Next, $argumentCount() > 0, value);
  }

  return(value?: unknown): object {
    return this.request(Resumption.Return, $argumentCount() > 0, value);
  }

  throw(value?: unknown): object {
    return this.request(Resumption.Throw, $argumentCount() > 0, value);
  }

  request(resumption: Resumption, hasValue: boolean, value: unknown): object {
    const promise = $newPromise();
    try {
      this.forward(promise, resumption, hasValue, value);
    } catch (error) {
      rejectPromise(promise, error);
    }
    return promise;
  }

  forward(promise: object, resumption: Resumption, hasValue: boolean, value: unknown): void {
    const { iterator } = this;
    const returns = resumption === Resumption.Return;
    const method = resumption === Resumption.Next ? this.nextMethod : getMethod(iterator, returns ? "return" : "throw");
    if (method === undefined && returns) return $resolvePromise(promise, { value, done: true });
    if (method === undefined && resumption === Resumption.Throw) {
      closeIterator(iterator);
      throw typeError("The iterator does not provide a 'throw' method");
    }
    const result = requireIteratorResult(hasValue ? $call1(method, iterator, value) : $call0(method, iterator));
    const done = !!result.done;
    const job = $newJob(unwrap, promise, done, done || returns ? undefined : iterator);
    if (!$awaitValue(result.value, job)) unwrap(job);
  }
}

export function asyncFromSyncIterator(iterator: object, next: unknown): object {
  return new AsyncFromSyncIterator(iterator, next);
}
