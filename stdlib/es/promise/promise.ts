// The operations on promises (ECMA-262, 27.2.1 and 27.2.2).
import { PromiseState } from "../../../layout/builtins.ts";
import { Kind } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import { requireConstructor } from "../operations.ts";
import { PromiseConstructor, promiseThen } from "./constructor.ts";
import { type Job, JobField } from "./jobs.ts";
import { trackRejection } from "./rejections.ts";
import { tracer } from "./tracer.ts";

enum Slot {
  State,
  /** The result or, until there is one, the latest reaction, which links to the earlier ones. */
  Content,
  Count,
}

export { PromiseState };

export interface Capability {
  promise: object | undefined;
  resolve: unknown;
  reject: unknown;
}

/** Where an outcome goes: a promise that nothing else can resolve, or a Capability. */
export type Target = object;

export function newPromiseWithPrototype(proto: object): object {
  const promise = $createWithSlots(Kind.Promise, proto, Slot.Count);
  $setSlot(promise, Slot.State, PromiseState.Pending);
  tracer?.observe(promise);
  return promise;
}

export function promiseState(promise: object): PromiseState {
  return $slot<int>(promise, Slot.State);
}

export function setPromiseState(promise: object, state: PromiseState): void {
  $setSlot(promise, Slot.State, state);
}

/** The value or reason of a promise that has settled. */
export function promiseResult(promise: object): unknown {
  return $slot(promise, Slot.Content);
}

/** The caller resolves or rejects a promise only once. */
export function rejectPromise(promise: object, reason: unknown): void {
  const isWatched = $slot(promise, Slot.Content) !== undefined;
  $settlePromise(promise, reason, true);
  if (isWatched) return;
  $setSlot(promise, Slot.State, PromiseState.Unhandled);
  trackRejection(promise);
}

/** Resolving with an object that may be a thenable. */
export function resolveWithObject(promise: object, resolution: Indexable): void {
  if (resolution === promise)
    return rejectPromise(promise, typeError("Chaining cycle detected for promise #<Promise>"));
  let then: unknown;
  try {
    then = resolution.then;
  } catch (error) {
    return rejectPromise(promise, error);
  }
  if (typeof then !== "function") $settlePromise(promise, resolution, false);
  else $enqueueJob($newJob(adoptThenable, promise, then, undefined), resolution, false);
}

function adoptThenable(job: Job): void {
  const promise = $item<object>(job, JobField.Target);
  const thenable = $item<object>(job, JobField.Value);
  const then = $item(job, JobField.First);
  if (then === promiseThen && $isPlainPromise(thenable)) $performThen(thenable, undefined, undefined, promise);
  else callWithResolvers(promise, then, thenable);
}

/** @fast */
function capabilityOf(promise: object): Capability {
  const capability: Capability = { promise, resolve: undefined, reject: undefined };
  let isResolved = false;
  // Assigning to a property leaves these functions anonymous, as they must be.
  capability.resolve = (resolution: unknown): void => {
    if (isResolved === true) return;
    isResolved = true;
    $resolvePromise(promise, resolution);
  };
  capability.reject = (reason: unknown): void => {
    if (isResolved === true) return;
    isResolved = true;
    rejectPromise(promise, reason);
  };
  return capability;
}

/** Runs an executor, or a thenable's `then`. */
export function callWithResolvers(promise: object, callee: unknown, self: unknown): void {
  const { resolve, reject } = capabilityOf(promise);
  try {
    $call2(callee, self, resolve, reject);
  } catch (error) {
    $call1(reject, undefined, error);
  }
}

export function newCapability(constructor: unknown): Capability {
  if (constructor === PromiseConstructor) return capabilityOf($newPromise());
  const capability: Capability = { promise: undefined, resolve: undefined, reject: undefined };
  requireConstructor(constructor);
  capability.promise = $constructWithList(constructor, constructor, [
    (resolve: unknown, reject: unknown): void => {
      if (capability.resolve !== undefined || capability.reject !== undefined)
        throw typeError("Promise executor has already been invoked with non-undefined arguments");
      capability.resolve = resolve;
      capability.reject = reject;
    },
  ]);
  if (typeof capability.resolve !== "function" || typeof capability.reject !== "function")
    throw typeError("Promise resolve or reject function is not callable");
  return capability;
}

export function newTarget(constructor: unknown): Target {
  return constructor === PromiseConstructor ? $newPromise() : newCapability(constructor);
}

export function promiseOf(target: Target): object {
  return $kindOf(target) === Kind.Promise ? target : (target as Capability).promise!;
}

export function resolveTarget(target: Target, value: unknown): void {
  if ($kindOf(target) === Kind.Promise) $resolvePromise(target, value);
  else $call1((target as Capability).resolve, undefined, value);
}

export function rejectTarget(target: Target, reason: unknown): void {
  if ($kindOf(target) === Kind.Promise) rejectPromise(target, reason);
  else $call1((target as Capability).reject, undefined, reason);
}

/** PromiseResolve. @fast */
export function promiseResolveWith(constructor: unknown, value: unknown): object {
  if ($kindOf(value) === Kind.Promise && (value as Indexable).constructor === constructor) return value as object;
  const target = newTarget(constructor);
  resolveTarget(target, value);
  return promiseOf(target);
}

/** PromiseResolve(%Promise%, value). It throws if a promise's `constructor` getter does. */
export function promiseResolve(value: unknown): object {
  return $isPlainPromise(value) ? (value as object) : promiseResolveWith(PromiseConstructor, value);
}

/** `$awaitValue` for an object that is no plain promise, and for any value while promises are observed. */
export function awaitObject(value: unknown, job: Job): boolean {
  try {
    const promise = promiseResolveWith(PromiseConstructor, value);
    tracer?.follow(promise, job);
    $subscribe(promise, job);
    return true;
  } catch (error) {
    $setItem(job, JobField.Value, error);
    return false;
  }
}
