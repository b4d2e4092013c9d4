// AsyncLocalStorage. The context that callbacks inherit is a map from storages to stores, copied when a store is set.
import { asyncContext, setAsyncContext } from "../../es/promise/jobs.ts";
import { requireObject } from "../internal/errors.ts";
import { AsyncResource } from "./resource.ts";

type Context = ReadonlyMap<AsyncLocalStorage, unknown> | undefined;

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
