// What async ids name: something that waits, and whose callbacks run later. The enabled hooks hear of its life.
import { asyncContext, setAsyncContext } from "../../es/promise/jobs.ts";
import { Immediate } from "../../host/loop/immediates.ts";
import { dieOf } from "../../host/process/exit.ts";

export type HookName = "init" | "before" | "after" | "destroy" | "promiseResolve";

export interface Hook {
  readonly owner: object;
  readonly callbacks: Partial<Record<HookName, Callable>>;
  readonly tracksPromises: boolean;
}

/** The list is replaced and never changed, so a hook that is enabled during an event does not hear of it. */
export let hooks: readonly Hook[] = [];

export function setHooks(enabled: readonly Hook[]): void {
  hooks = enabled;
}

export function hasHook(name: HookName): boolean {
  return hooks.some(({ callbacks }) => callbacks[name] !== undefined);
}

/** An error in a hook is fatal, since the stack of activities can no longer be trusted. */
export function notify(name: HookName, args: unknown[], isPromise = false): void {
  for (const { owner, callbacks, tracksPromises } of hooks) {
    const callback = callbacks[name];
    if (callback === undefined || (isPromise && !tracksPromises)) continue;
    try {
      $apply(callback, owner, args);
    } catch (error) {
      dieOf(error);
    }
  }
}

const MAIN_ID = 1;
let lastId: int = MAIN_ID;

export function nextId(): int {
  return ++lastId;
}

export class Activity {
  readonly context = asyncContext;
  hasEnded = false;

  constructor(
    readonly id: int,
    readonly triggerId: int,
    readonly type: string,
    readonly resource: object,
  ) {}

  announce(): this {
    if (hooks.length > 0) notify("init", [this.id, this.type, this.triggerId, this.resource], this.type === "PROMISE");
    return this;
  }

  /** Gives what `leave` needs. */
  enter(): Activity {
    const outer = current;
    setCurrent(this);
    if (hooks.length > 0) notify("before", [this.id], this.type === "PROMISE");
    return outer;
  }

  leave(outer: Activity): void {
    if (hooks.length > 0) notify("after", [this.id], this.type === "PROMISE");
    current = outer;
  }

  run(callback: unknown, self: unknown, args: readonly unknown[]): unknown {
    const outerContext = asyncContext;
    setAsyncContext(this.context);
    const outer = this.enter();
    try {
      return $apply(callback, self, args);
    } finally {
      this.leave(outer);
      setAsyncContext(outerContext);
    }
  }

  end(): void {
    if (!this.hasEnded) reportEnd(this.id);
    this.hasEnded = true;
  }
}

const topResource = {};
/** Stands for code that no activity runs, such as a promise's reaction while no hook is enabled. */
export const nothing = new Activity(0, 0, "", topResource);
export let current = new Activity(MAIN_ID, 0, "", topResource);

export function setCurrent(activity: Activity): void {
  current = activity;
}

const endedIds: int[] = [];
/** Hooks do not hear of the immediate that calls them. */
export let isSchedulingReport = false;

export function reportEnds(): void {
  // A hook may end more.
  for (const id of endedIds) notify("destroy", [id]);
  endedIds.length = 0;
}

export function reportEnd(id: int): void {
  if (!hasHook("destroy") || endedIds.push(id) > 1) return;
  isSchedulingReport = true;
  // It must not keep the program alive, or a `beforeExit` listener that queues a tick would be called for ever.
  new Immediate(reportEnds, []).unref();
  isSchedulingReport = false;
}

let collected: FinalizationRegistry<int> | undefined;

/** Ends the activity when its resource is collected. Gives a function that cancels that. */
export function endOnCollection(activity: Activity): () => void {
  const token = {};
  (collected ??= new FinalizationRegistry(reportEnd)).register(activity.resource, activity.id, token);
  return () => void collected!.unregister(token);
}
