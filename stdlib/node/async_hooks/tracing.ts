// Gives each callback of the event loop an activity. It starts when a program first asks, and never stops.
import { asyncContext, type Job, JobField, setAsyncContext } from "../../es/promise/jobs.ts";
import { rejectTarget, type Target } from "../../es/promise/promise.ts";
import { setTracer, tracer } from "../../es/promise/tracer.ts";
import { DescriptorKind } from "../../host/loop/io.ts";
import { handleUncaught } from "../../host/process/exit.ts";
import { Activity, current, isSchedulingReport, nextId, nothing, reportEnds, setCurrent } from "./activity.ts";
import { follow, isObserving, observe, promiseOfJob, runReaction } from "./promises.ts";

const RUNS_ONCE = new Set(["TickObject", "Microtask", "FSREQCALLBACK", "SHUTDOWNWRAP"]);
const HANDLE_TYPES: Partial<Record<DescriptorKind, string>> = {
  [DescriptorKind.Terminal]: "TTYWRAP",
  [DescriptorKind.Tcp]: "TCPWRAP",
  [DescriptorKind.Udp]: "UDPWRAP",
};

function begin(kind: string | int, resource: object = {}): unknown {
  if (isSchedulingReport) return nothing;
  const type = typeof kind === "string" ? kind : (HANDLE_TYPES[$descriptorKind(kind) as DescriptorKind] ?? "PIPEWRAP");
  return new Activity(nextId(), current.id, type, resource).announce();
}

/** For the timers that were made before tracing began. */
const lateActivities = new WeakMap<object, Activity>();

function activityOf(context: unknown, self: unknown): Activity {
  if (context instanceof Activity) {
    setAsyncContext(context.context);
    return context;
  }
  setAsyncContext(context);
  if (typeof self !== "object" || self === null) return nothing;
  if (!lateActivities.has(self)) lateActivities.set(self, new Activity(nextId(), 0, "", self));
  return lateActivities.get(self)!;
}

/** A listener for uncaught exceptions runs inside the activity that threw. */
function run(callback: unknown, self: unknown, args: readonly unknown[], context: unknown): void {
  const activity = activityOf(context, self);
  if (activity === nothing) setCurrent(nothing);
  else activity.enter();
  try {
    $apply(callback, self, args);
  } catch (error) {
    handleUncaught(error, "uncaughtException");
  }
  if (activity !== nothing) activity.leave(nothing);
  if (RUNS_ONCE.has(activity.type)) activity.end();
}

function end(context: unknown): void {
  if (context instanceof Activity && context !== nothing) context.end();
}

function runJob(job: Job): void {
  try {
    $runJob(job);
  } catch (error) {
    const target = $item<Target | undefined>(job, JobField.Target);
    if (target === undefined) throw error;
    rejectTarget(target, error);
  }
}

function traceJob(job: Job): void {
  if (asyncContext instanceof Activity) return run(runJob, undefined, [job], asyncContext);
  setCurrent(nothing);
  const promise = promiseOfJob(job);
  if (promise) runReaction(promise, () => runJob(job));
  else runJob(job);
}

/** Call it again whenever what listens to promises has changed. */
export function updateTracing(): void {
  if (tracer === undefined) setTracer({ begin, run, end, reportEnds, follow, observe });
  $observePromises(traceJob, isObserving() ? observe : undefined);
}

/** The activity whose callback is running. */
export function runningActivity(): Activity {
  if (tracer === undefined) updateTracing();
  return current;
}
