// node:async_hooks. The context that callbacks inherit is a map from storages to stores, copied when a store is set.
import { asyncContext, setAsyncContext } from "../es/promise/jobs.ts";
import { requireFunction, requireString } from "../host/errors.ts";
import { runIn } from "./internal/context.ts";
import { rangeError, requireObject } from "./internal/errors.ts";

type Context = ReadonlyMap<AsyncLocalStorage, unknown> | undefined;

let lastAsyncId = 1;

export class AsyncResource {
  readonly #context = asyncContext;
  readonly #id = ++lastAsyncId;
  readonly #triggerId: int;

  constructor(type: string, options: int | { triggerAsyncId?: int } = {}) {
    requireString(type, "type");
    this.#triggerId = typeof options === "number" ? options : (options.triggerAsyncId ?? 0);
    if (!Number.isSafeInteger(this.#triggerId) || this.#triggerId < -1)
      throw rangeError("ERR_INVALID_ASYNC_ID", `Invalid triggerAsyncId value: ${this.#triggerId}`);
  }

  runInAsyncScope(callback: unknown, self: unknown, ...args: unknown[]): unknown {
    return runIn(this.#context, callback, self, args);
  }

  /** Only hooks could observe this, and none can be made. */
  emitDestroy(): this {
    return this;
  }

  asyncId(): int {
    return this.#id;
  }

  triggerAsyncId(): int {
    return this.#triggerId;
  }

  bind(fn: unknown, thisArg?: unknown): Callable {
    requireFunction(fn, "fn");
    const context = this.#context;
    function bound(this: unknown, ...args: unknown[]): unknown {
      return runIn(context, fn, thisArg === undefined ? this : thisArg, args);
    }
    return Object.defineProperty(bound, "length", { value: fn.length });
  }

  static bind(fn: unknown, type?: string, thisArg?: unknown): Callable {
    return new AsyncResource(type || "bound-anonymous-fn").bind(fn, thisArg);
  }
}

export class AsyncLocalStorage {
  readonly #defaultValue: unknown;
  readonly #name: string;

  constructor(options: { defaultValue?: unknown; name?: string } = {}) {
    requireObject(options, "options");
    this.#defaultValue = options.defaultValue;
    this.#name = `${options.name ?? ""}`;
  }

  get name(): string {
    return this.#name;
  }

  getStore(): unknown {
    const context = asyncContext as Context;
    return context?.has(this) ? context.get(this) : this.#defaultValue;
  }

  enterWith(store: unknown): void {
    setAsyncContext(new Map(asyncContext as Context).set(this, store));
  }

  run(store: unknown, callback: unknown, ...args: unknown[]): unknown {
    const scope = this.withScope(store);
    try {
      return $apply(callback, null, args);
    } finally {
      scope.dispose();
    }
  }

  withScope(store: unknown): Disposable & { dispose(): void } {
    const previous = this.getStore();
    const dispose = (): void => this.enterWith(previous);
    this.enterWith(store);
    return { dispose, [Symbol.dispose]: dispose };
  }

  exit(callback: unknown, ...args: unknown[]): unknown {
    return this.run(undefined, callback, ...args);
  }

  disable(): void {
    (asyncContext as Map<AsyncLocalStorage, unknown> | undefined)?.delete(this);
  }

  static bind(fn: unknown): Callable {
    return AsyncResource.bind(fn);
  }

  static snapshot(): Callable {
    return AsyncResource.bind((callback: Callable, ...args: unknown[]) => callback(...args));
  }
}

export default {
  AsyncLocalStorage,
  AsyncResource,
};
