// Follows promises for async hooks and for `v8.promiseHooks`. As in V8, a reaction belongs to the promise that it
// resolves, and an `await` makes a promise for that purpose alone.
import { asyncContext, type Job, JobField, setAsyncContext } from "../../es/promise/jobs.ts";
import { promiseOf, PromiseState, promiseState, type Target } from "../../es/promise/promise.ts";
import { handleUncaught } from "../../host/process/exit.ts";
import { Activity, current, endOnCollection, hasHook, hooks, nextId, nothing, notify } from "./activity.ts";

export type PromiseEvent = "init" | "before" | "after" | "settled";

/** Those of `v8.promiseHooks`. A list is replaced and never changed. */
export const promiseListeners: Record<PromiseEvent, Callable[]> = { init: [], before: [], after: [], settled: [] };

const activities = new WeakMap<object, Activity>();
let nextParent: object | undefined;

/** Stands in for the async context of a job that awaits. */
class Awaiting {
  readonly context = asyncContext;
  constructor(readonly promise: object) {}
}

const isTracked = (): boolean => hooks.some((hook) => hook.tracksPromises);

export function isObserving(): boolean {
  return isTracked() || Object.values(promiseListeners).some((list) => list.length > 0);
}

function tell(event: PromiseEvent, ...args: unknown[]): void {
  for (const listener of promiseListeners[event]) {
    try {
      listener(...args);
    } catch (error) {
      handleUncaught(error, "uncaughtException");
    }
  }
}

function activityOf(promise: object, parent?: object): Activity {
  let activity = activities.get(promise);
  if (activity === undefined) {
    const triggerId = parent ? activityOf(parent).id : current.id;
    activities.set(promise, (activity = new Activity(nextId(), triggerId, "PROMISE", promise)));
  }
  return activity;
}

function noteCreation(promise: object): void {
  const parent = nextParent;
  nextParent = undefined;
  if (isTracked()) {
    const activity = activityOf(promise, parent).announce();
    if (hasHook("destroy")) endOnCollection(activity);
  }
  tell("init", promise, parent);
}

/** The promise has just been made, or has just settled. */
export function observe(promise: object): void {
  if (promiseState(promise) === PromiseState.Pending) return noteCreation(promise);
  if (isTracked()) notify("promiseResolve", [activityOf(promise).id], true);
  tell("settled", promise);
}

export function follow(promise: object, awaitingJob?: Job): void {
  if (!isObserving()) return;
  nextParent = promise;
  if (awaitingJob) $setItem(awaitingJob, JobField.Context, new Awaiting($newPromise()));
}

/** The promise that the job, which is about to run, is a reaction for. Undefined if nothing listens. */
export function promiseOfJob(job: Job): object | undefined {
  const context = asyncContext;
  if (context instanceof Awaiting) {
    setAsyncContext(context.context);
    $setItem(job, JobField.Context, context.context);
    $resolvePromise(context.promise, undefined);
    return context.promise;
  }
  const target = $item<Target | undefined>(job, JobField.Target);
  return target && isObserving() ? promiseOf(target) : undefined;
}

export function runReaction(promise: object, react: () => void): void {
  const activity = isTracked() ? activityOf(promise) : undefined;
  activity?.enter();
  tell("before", promise);
  try {
    react();
  } finally {
    activity?.leave(nothing);
    tell("after", promise);
  }
}
