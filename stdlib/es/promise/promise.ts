// The operations on promises (ECMA-262, 27.2.1 and 27.2.2).
import { Kind } from "../../../layout/kinds.ts";
import { describe, typeError } from "../error/create.ts";
import { isObject } from "../operations.ts";
import { PromiseConstructor, promiseThen } from "./constructor.ts";
import { enqueueJob, type Job, JobField, newJob } from "./jobs.ts";
import { trackLateHandler, trackRejection } from "./rejections.ts";

enum Slot {
  State,
  /** The result or, until there is one, the latest reaction, which links to the earlier ones. */
  Content,
  Count,
}

export enum PromiseState {
  Pending,
  Fulfilled,
  Rejected,
  /** Rejected, and nothing has reacted to it. */
  Unhandled,
  /** The same, and the host has been told. */
  Reported,
}

export class Capability {
  promise: object | undefined = undefined;
  resolve: unknown = undefined;
  reject: unknown = undefined;
}

/** Where an outcome goes: a promise that nothing else can resolve, or a Capability. */
export type Target = object;

export function newPromise(): object {
  return $newPromise();
}

export function newPromiseWithPrototype(proto: object): object {
  const promise = $createWithSlots(Kind.Promise, proto, Slot.Count);
  $setSlot(promise, Slot.State, PromiseState.Pending);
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

function enqueueReactions(latest: Job, value: unknown, rejected: boolean): void {
  let earliest: Job | undefined = undefined;
  for (let job: Job | undefined = latest; job !== undefined;) {
    const earlier: Job | undefined = $item(job, JobField.Next);
    $setItem(job, JobField.Next, earliest);
    earliest = job;
    job = earlier;
  }
  for (let job = earliest; job !== undefined; job = $item<Job | undefined>(job, JobField.Next))
    enqueueJob(job, value, rejected);
}

export function fulfillPromise(promise: object, value: unknown): void {
  const reactions = $slot<Job | undefined>(promise, Slot.Content);
  $setSlot(promise, Slot.State, PromiseState.Fulfilled);
  $setSlot(promise, Slot.Content, value);
  if (reactions !== undefined) enqueueReactions(reactions, value, false);
}

/** The caller resolves or rejects a promise only once. */
export function rejectPromise(promise: object, reason: unknown): void {
  const reactions = $slot<Job | undefined>(promise, Slot.Content);
  $setSlot(promise, Slot.State, reactions === undefined ? PromiseState.Unhandled : PromiseState.Rejected);
  $setSlot(promise, Slot.Content, reason);
  if (reactions === undefined) trackRejection(promise);
  else enqueueReactions(reactions, reason, true);
}

/** The caller resolves or rejects a promise only once. Never throws. */
export function resolvePromise(promise: object, resolution: unknown): void {
  if (isObject(resolution)) resolveWithObject(promise, resolution);
  else fulfillPromise(promise, resolution);
}

function resolveWithObject(promise: object, resolution: Indexable): void {
  if (resolution === promise)
    return rejectPromise(promise, typeError("Chaining cycle detected for promise #<Promise>"));
  let then: unknown;
  try {
    then = resolution.then;
  } catch (error) {
    return rejectPromise(promise, error);
  }
  if (typeof then !== "function") fulfillPromise(promise, resolution);
  else enqueueJob(newJob(adoptThenable, promise, then, undefined), resolution, false);
}

function adoptThenable(job: Job): void {
  const promise = $item<object>(job, JobField.Target);
  const thenable = $item<object>(job, JobField.Value);
  const then = $item(job, JobField.First);
  if (then === promiseThen && $isPlainPromise(thenable)) performThen(thenable, undefined, undefined, promise);
  else callWithResolvers(promise, then, thenable);
}

function fillCapability(capability: Capability, promise: object): Capability {
  let isResolved = false;
  capability.promise = promise;
  // Assigning to a property leaves these functions anonymous, as they must be.
  capability.resolve = (resolution: unknown): void => {
    if (isResolved) return;
    isResolved = true;
    resolvePromise(promise, resolution);
  };
  capability.reject = (reason: unknown): void => {
    if (isResolved) return;
    isResolved = true;
    rejectPromise(promise, reason);
  };
  return capability;
}

/** Runs an executor, or a thenable's `then`. */
export function callWithResolvers(promise: object, callee: unknown, self: unknown): void {
  const { resolve, reject } = fillCapability(new Capability(), promise);
  try {
    $call2(callee, self, resolve, reject);
  } catch (error) {
    $call1(reject, undefined, error);
  }
}

export function newCapability(constructor: unknown): Capability {
  const capability = new Capability();
  if (constructor === PromiseConstructor) return fillCapability(capability, $newPromise());
  if (!$isConstructor(constructor)) throw typeError(`${describe(constructor)} is not a constructor`);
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
  if ($kindOf(target) === Kind.Promise) resolvePromise(target, value);
  else $call1((target as Capability).resolve, undefined, value);
}

export function rejectTarget(target: Target, reason: unknown): void {
  if ($kindOf(target) === Kind.Promise) rejectPromise(target, reason);
  else $call1((target as Capability).reject, undefined, reason);
}

/** PromiseResolve. */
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

/** Queues the job once the promise has settled. */
export function subscribe(promise: object, job: Job): void {
  const state = $slot<int>(promise, Slot.State);
  if (state === PromiseState.Pending) {
    $setItem(job, JobField.Next, $slot(promise, Slot.Content));
    $setSlot(promise, Slot.Content, job);
    return;
  }
  if (state > PromiseState.Rejected) {
    if (state === PromiseState.Reported) trackLateHandler(promise);
    $setSlot(promise, Slot.State, PromiseState.Rejected);
  }
  enqueueJob(job, $slot(promise, Slot.Content), state !== PromiseState.Fulfilled);
}

function react(job: Job): void {
  const rejected = $item<boolean>(job, JobField.Rejected) === true;
  const handler = $item(job, rejected ? JobField.Second : JobField.First);
  const hasHandler = typeof handler === "function";
  const value = hasHandler ? $call1(handler, undefined, $item(job, JobField.Value)) : $item(job, JobField.Value);
  const target = $item<Target | undefined>(job, JobField.Target);
  if (target === undefined) return;
  // What a capability's own functions throw is not a rejection.
  $setItem(job, JobField.Target, undefined);
  if (rejected && !hasHandler) rejectTarget(target, value);
  else resolveTarget(target, value);
}

/** PerformPromiseThen. With no target, what a handler throws is an uncaught exception. */
export function performThen(promise: object, onFulfilled: unknown, onRejected: unknown, target?: Target): void {
  subscribe(promise, newJob(react, target, onFulfilled, onRejected));
}

/** Await: queues the job with the outcome. If that throws at once, gives false with the error as the job's value. */
export function awaitValue(value: unknown, job: Job): boolean {
  if ($isPlainPromise(value)) subscribe(value as object, job);
  else if (isObject(value)) return awaitObject(value, job);
  else enqueueJob(job, value, false);
  return true;
}

function awaitObject(value: object, job: Job): boolean {
  try {
    subscribe(promiseResolveWith(PromiseConstructor, value), job);
    return true;
  } catch (error) {
    $setItem(job, JobField.Value, error);
    return false;
  }
}
