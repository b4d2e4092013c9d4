// An EventTarget that has the methods of an EventEmitter too, as Node's ports do.
import { requireFunction, requireString } from "../../host/errors.ts";
import { kListenersOf, kMaxListeners } from "../../node/events/emitter.ts";
import { CustomEvent, type Event } from "../event.ts";
import { EventTarget, kListenersChanged } from "../event-target.ts";

export const kCreateEvent = Symbol("kCreateEvent");

/** What a listener that `on` added gets in place of the event. */
const plainArguments = new WeakMap<Event, unknown>();

export function dispatchWith(target: EventTarget, event: Event, plainArgument: unknown): void {
  plainArguments.set(event, plainArgument);
  target.dispatchEvent(event);
}

/** Defines `onmessage` and the like. */
export function defineHandlers(prototype: EventTarget, ...types: string[]): void {
  for (const type of types) {
    const handlers = new WeakMap<EventTarget, unknown>();
    function callHandler(this: EventTarget, event: Event): unknown {
      return (handlers.get(this) as Callable).call(this, event);
    }
    Object.defineProperty(prototype, `on${type}`, {
      get(this: EventTarget): unknown {
        return handlers.get(this) ?? null;
      },
      set(this: EventTarget, handler: unknown): void {
        handlers.set(this, handler);
        if (typeof handler === "function") this.addEventListener(type, callHandler);
        else this.removeEventListener(type, callHandler);
      },
      enumerable: true,
      configurable: true,
    });
  }
}

export class NodeEventTarget extends EventTarget {
  /** By listener and type. */
  readonly #adapters = new WeakMap<object, Map<string, (event: Event) => unknown>>();
  readonly #types = new Set<string>();

  override [kListenersChanged](type: string, count: int): void {
    if (count > 0) this.#types.add(type);
    else this.#types.delete(type);
  }

  #listen(type: string, listener: unknown, once: boolean): this {
    requireFunction(listener, "listener");
    const adapters = this.#adapters.get(listener) ?? new Map();
    const adapt = (event: Event): unknown =>
      listener.call(this, plainArguments.has(event) ? plainArguments.get(event) : event);
    if (!adapters.has(type)) this.#adapters.set(listener, adapters.set(type, adapt));
    this.addEventListener(type, adapters.get(type), { once });
    return this;
  }

  on(type: string, listener: unknown): this {
    return this.#listen(type, listener, false);
  }

  addListener(type: string, listener: unknown): this {
    return this.#listen(type, listener, false);
  }

  once(type: string, listener: unknown): this {
    return this.#listen(type, listener, true);
  }

  removeListener(type: string, listener: Callable): this {
    this.removeEventListener(type, this.#adapters.get(listener)?.get(type) ?? listener);
    return this;
  }

  off(type: string, listener: Callable): this {
    return this.removeListener(type, listener);
  }

  removeAllListeners(type?: string): this {
    for (const each of type === undefined ? this.eventNames() : [type])
      for (const listener of this[kListenersOf](each)) this.removeEventListener(each, listener);
    return this;
  }

  emit(type: string, argument?: unknown): boolean {
    requireString(type, "type");
    const hasListeners = this.#types.has(type);
    dispatchWith(this, this[kCreateEvent](type, argument), argument);
    return hasListeners;
  }

  [kCreateEvent](type: string, detail: unknown): Event {
    return new CustomEvent(type, { detail });
  }

  eventNames(): string[] {
    return [...this.#types];
  }

  listenerCount(type: string): int {
    return this[kListenersOf](type).length;
  }

  getMaxListeners(): number {
    return this[kMaxListeners]();
  }

  setMaxListeners(count: number): this {
    this[kMaxListeners](count);
    return this;
  }
}
