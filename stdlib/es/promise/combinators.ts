// Promise.all, allSettled, any and race (ECMA-262, 27.2.4).
import { aggregateError } from "../error/compound.ts";
import { typeError } from "../error/create.ts";
import { requireObject } from "../operations.ts";
import { PromiseConstructor, promiseStaticResolve } from "./constructor.ts";
import { type Job, JobField } from "./jobs.ts";
import { type Capability, newCapability, promiseResolve } from "./promise.ts";

enum Mode {
  All,
  AllSettled,
  Any,
  Race,
}

interface Combination {
  readonly mode: Mode;
  readonly capability: Capability;
  readonly outcomes: unknown[];
  /** The outcomes still to come, plus one until the iteration has ended. */
  remaining: int;
}

/** Whether such an outcome is collected. Any other settles the combination at once. */
function collects(mode: Mode, rejected: boolean): boolean {
  return mode === Mode.AllSettled || mode === (rejected ? Mode.Any : Mode.All);
}

/** @fast */
function countDown(combination: Combination): unknown {
  if (--combination.remaining > 0) return undefined;
  const { mode, capability, outcomes } = combination;
  if (mode === Mode.Any) return $call1(capability.reject, undefined, allRejected(outcomes));
  return $call1(capability.resolve, undefined, outcomes);
}

function allRejected(errors: unknown[]): object {
  return aggregateError(errors, "All promises were rejected");
}

/** @fast */
function collect(combination: Combination, index: int, value: unknown, rejected: boolean): unknown {
  if (combination.mode !== Mode.AllSettled) combination.outcomes[index] = value;
  else combination.outcomes[index] = rejected ? { status: "rejected", reason: value } : { status: "fulfilled", value };
  return countDown(combination);
}

/** @fast */
function onPlainOutcome(job: Job): void {
  const combination = $item<Combination>(job, JobField.First);
  const value = $item(job, JobField.Value);
  const rejected = $item<boolean>(job, JobField.Rejected);
  if (collects(combination.mode, rejected)) collect(combination, $item<int>(job, JobField.Second), value, rejected);
  else $call1(rejected ? combination.capability.reject : combination.capability.resolve, undefined, value);
}

function watchThenable(combination: Combination, index: int, thenable: unknown): void {
  const { mode, capability } = combination;
  let wasCalled = false;
  const handlerFor = (rejected: boolean): unknown => {
    if (!collects(mode, rejected)) return rejected ? capability.reject : capability.resolve;
    return (value: unknown): unknown => {
      if (wasCalled) return undefined;
      wasCalled = true;
      return collect(combination, index, value, rejected);
    };
  };
  $call2((thenable as Indexable).then, thenable, handlerFor(false), handlerFor(true));
}

/** @fast */
function watchEach(combination: Combination, constructor: unknown, iterable: unknown): void {
  const { resolve } = constructor as Indexable;
  if (typeof resolve !== "function") throw typeError("Promise resolve or reject function is not callable");
  const isBuiltIn = constructor === PromiseConstructor && resolve === promiseStaticResolve;
  let index: int = 0;
  for (const item of iterable as Iterable<unknown>) {
    $append(combination.outcomes, undefined);
    const promise = isBuiltIn ? promiseResolve(item) : $call1(resolve, constructor, item);
    combination.remaining++;
    // Nothing could see the handlers or the promise that `then` would make.
    if (isBuiltIn && $isPlainPromise(promise))
      $subscribe(promise as object, $newJob(onPlainOutcome, combination.capability.promise, combination, index));
    else watchThenable(combination, index, promise);
    index++;
  }
  if (combination.mode === Mode.Any && combination.remaining === 1) throw allRejected(combination.outcomes);
  if (combination.mode !== Mode.Race) countDown(combination);
}

function combine(constructor: unknown, iterable: unknown, mode: Mode, method: string): unknown {
  requireObject(constructor, method);
  const capability = newCapability(constructor);
  try {
    watchEach({ mode, capability, outcomes: [], remaining: 1 }, constructor, iterable);
  } catch (error) {
    $call1(capability.reject, undefined, error);
  }
  return capability.promise;
}

export function all(this: unknown, iterable: unknown): unknown {
  return combine(this, iterable, Mode.All, "Promise.all");
}

export function allSettled(this: unknown, iterable: unknown): unknown {
  return combine(this, iterable, Mode.AllSettled, "Promise.allSettled");
}

export function any(this: unknown, iterable: unknown): unknown {
  return combine(this, iterable, Mode.Any, "Promise.any");
}

export function race(this: unknown, iterable: unknown): unknown {
  return combine(this, iterable, Mode.Race, "Promise.race");
}
