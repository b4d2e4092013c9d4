// AsyncResource: an activity that a program makes and runs itself.
import { requireFunction, requireString } from "../../host/errors.ts";
import { rangeError, typeError } from "../internal/errors.ts";
import { Activity, current, endOnCollection, hasHook, hooks, nextId } from "./activity.ts";

interface Options {
  triggerAsyncId?: int;
  requireManualDestroy?: boolean;
}

export class AsyncResource {
  readonly #activity: Activity;
  readonly #cancelAutomaticEnd: (() => void) | undefined;

  constructor(type: string, given: int | Options = {}) {
    requireString(type, "type");
    const options = typeof given === "number" ? { triggerAsyncId: given } : given;
    const { triggerAsyncId = current.id } = options;
    if (!Number.isSafeInteger(triggerAsyncId) || triggerAsyncId < -1)
      throw rangeError("ERR_INVALID_ASYNC_ID", `Invalid triggerAsyncId value: ${triggerAsyncId}`);
    this.#activity = new Activity(nextId(), triggerAsyncId, type, this);
    if (hooks.length === 0) return;
    if (type === "" && hasHook("init")) throw typeError("ERR_ASYNC_TYPE", 'Invalid name for async "type": ');
    this.#activity.announce();
    if (!options.requireManualDestroy && hasHook("destroy")) this.#cancelAutomaticEnd = endOnCollection(this.#activity);
  }

  runInAsyncScope(callback: unknown, self: unknown, ...args: unknown[]): unknown {
    return this.#activity.run(callback, self, args);
  }

  emitDestroy(): this {
    this.#cancelAutomaticEnd?.();
    if (hooks.length > 0) this.#activity.end();
    return this;
  }

  asyncId(): int {
    return this.#activity.id;
  }

  triggerAsyncId(): int {
    return this.#activity.triggerId;
  }

  bind(fn: unknown, thisArg?: unknown): Callable {
    requireFunction(fn, "fn");
    const run = (self: unknown, args: unknown[]): unknown => this.runInAsyncScope(fn, self, ...args);
    function bound(this: unknown, ...args: unknown[]): unknown {
      return run(thisArg === undefined ? this : thisArg, args);
    }
    return Object.defineProperty(bound, "length", { value: fn.length });
  }

  static bind(fn: unknown, type?: string, thisArg?: unknown): Callable {
    return new AsyncResource(type || (fn as Callable | undefined)?.name || "bound-anonymous-fn").bind(fn, thisArg);
  }
}
