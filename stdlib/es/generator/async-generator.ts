// Async generator objects (ECMA-262, 27.6). The generator's own code awaits what it yields and returns.
import { Attr, Kind, Resumption, Suspension } from "../../../layout/kinds.ts";
import { createFunction } from "../dynamic.ts";
import { describe, typeError } from "../error/create.ts";
import { FunctionConstructor, FunctionPrototype } from "../function/function.ts";
import { prototypeFor } from "../operations.ts";
import { type Job, JobField } from "../promise/jobs.ts";
import { rejectPromise } from "../promise/promise.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { AsyncIteratorPrototype } from "./async-iterator.ts";

enum Slot {
  /** Serves every `await`. Its own fields are the coroutine and the generator. */
  Job,
  FirstRequest,
  LastRequest,
  /** True from the start of a request until the queue is empty. */
  Busy,
  Count,
}

interface Request {
  readonly resumption: Resumption;
  readonly sent: unknown;
  readonly promise: object;
  next: Request | undefined;
}

export function startAsyncGenerator(coroutine: Coroutine, callee: unknown): object {
  $resume(coroutine, undefined, Resumption.Next);
  const generator = $createWithSlots(Kind.AsyncGenerator, prototypeFor(callee, AsyncGeneratorPrototype), Slot.Count);
  $setSlot(generator, Slot.Job, $newJob(continueAfterAwait, undefined, coroutine, generator));
  return generator;
}

/** @fast */
function settleFirst(generator: object, value: unknown, rejected: boolean, done: boolean): void {
  const { promise, next } = $slot<Request>(generator, Slot.FirstRequest);
  $setSlot(generator, Slot.FirstRequest, next);
  if (next === undefined) $setSlot(generator, Slot.LastRequest, undefined);
  if (rejected) rejectPromise(promise, value);
  else $resolvePromise(promise, { value, done });
}

/** Gives whether the first request was settled. @fast */
function step(job: Job, sent: unknown, resumption: Resumption): boolean {
  let value: unknown;
  let threw = false;
  try {
    value = $resumeUntilWaiting(job, sent, resumption);
  } catch (error) {
    value = error;
    threw = true;
  }
  if (value === job) return false;
  const done = $suspension($item<Coroutine>(job, JobField.First)) === Suspension.Done;
  settleFirst($item<object>(job, JobField.Second), value, threw, done);
  return true;
}

/** @fast */
function continueAfterAwait(job: Job): void {
  const resumption = $item(job, JobField.Rejected) === true ? Resumption.Throw : Resumption.Next;
  if (step(job, $item(job, JobField.Value), resumption)) serveRequests($item<object>(job, JobField.Second));
}

function continueAfterReturn(job: Job): void {
  const generator = $item<object>(job, JobField.First);
  settleFirst(generator, $item(job, JobField.Value), $item<boolean>(job, JobField.Rejected), true);
  serveRequests(generator);
}

/** Gives whether the request was settled. */
function serveWhenDone(generator: object, { resumption, sent }: Request): boolean {
  if (resumption === Resumption.Return) {
    const job = $newJob(continueAfterReturn, undefined, generator, undefined);
    if ($awaitValue(sent, job)) return false;
    settleFirst(generator, $item(job, JobField.Value), true, true);
  } else {
    const throws = resumption === Resumption.Throw;
    settleFirst(generator, throws ? sent : undefined, throws, true);
  }
  return true;
}

/** @fast */
function serveRequests(generator: object): void {
  const job = $slot<Job>(generator, Slot.Job);
  const coroutine = $item<Coroutine>(job, JobField.First);
  $setSlot(generator, Slot.Busy, true);
  for (let request; (request = $slot<Request | undefined>(generator, Slot.FirstRequest)) !== undefined;) {
    if ($suspension(coroutine) === Suspension.Start && request.resumption !== Resumption.Next)
      $finishCoroutine(coroutine);
    const isDone = $suspension(coroutine) === Suspension.Done;
    if (!(isDone ? serveWhenDone(generator, request) : step(job, request.sent, request.resumption))) return;
  }
  $setSlot(generator, Slot.Busy, false);
}

/** @fast */
function enqueue(generator: unknown, sent: unknown, resumption: Resumption, method: string): object {
  const promise = $newPromise();
  if ($kindOf(generator) !== Kind.AsyncGenerator) {
    rejectPromise(promise, typeError(`${method} method called on incompatible receiver ${describe(generator)}`));
    return promise;
  }
  const request: Request = { resumption, sent, promise, next: undefined };
  const last = $slot<Request | undefined>(generator, Slot.LastRequest);
  if (last === undefined) $setSlot(generator, Slot.FirstRequest, request);
  else last.next = request;
  $setSlot(generator, Slot.LastRequest, request);
  if ($slot(generator, Slot.Busy) !== true) serveRequests(generator as object);
  return promise;
}

export const AsyncGeneratorFunctionConstructor: object = $builtinFunction({
  name: "AsyncGeneratorFunction",
  length: 1,
  proto: FunctionConstructor,
  prototype: () => AsyncGeneratorFunctionPrototype,
  call(...args: unknown[]): object {
    return createFunction("async function*", undefined, args);
  },
  construct(this: unknown, ...args: unknown[]): object {
    return createFunction("async function*", this, args);
  },
});

export const AsyncGeneratorFunctionPrototype: object = $builtinObject({
  proto: FunctionPrototype,
  properties: {
    prototype: $withAttrs(Attr.Configurable, () => AsyncGeneratorPrototype),
    constructor: $withAttrs(Attr.Configurable, AsyncGeneratorFunctionConstructor),
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "AsyncGeneratorFunction"),
  },
});

export const AsyncGeneratorPrototype: object = $builtinObject({
  proto: AsyncIteratorPrototype,
  properties: {
    constructor: $withAttrs(Attr.Configurable, AsyncGeneratorFunctionPrototype),
    next(this: unknown, value: unknown): object {
      return enqueue(this, value, Resumption.Next, "next");
    },
    return(this: unknown, value: unknown): object {
      return enqueue(this, value, Resumption.Return, "return");
    },
    throw(this: unknown, error: unknown): object {
      return enqueue(this, error, Resumption.Throw, "throw");
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "AsyncGenerator"),
  },
});
