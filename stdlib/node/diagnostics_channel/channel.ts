// Named channels of messages.
import { invalidType, requireFunction } from "../../host/errors.ts";
import type { AsyncLocalStorage } from "../async_hooks.ts";
import { throwLater } from "../internal/errors.ts";

export type Subscriber = (message: unknown, name: string | symbol) => void;
type Transform = (message: unknown) => unknown;

const channels = new Map<string | symbol, Channel>();

export class Channel {
  readonly name: string | symbol;
  /** Replaced on each change, since `publish` may be walking it. */
  #subscribers: readonly Subscriber[] = [];
  readonly #stores = new Map<AsyncLocalStorage, Transform>();

  /** Servers ask for every request whether there are subscribers. */
  #hasStores = false;

  constructor(name: string | symbol) {
    this.name = name;
    channels.set(name, this);
  }

  get hasSubscribers(): boolean {
    return this.#subscribers.length > 0 || this.#hasStores;
  }

  subscribe(subscriber: Subscriber): void {
    requireFunction(subscriber, "subscription");
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  unsubscribe(subscriber: Subscriber): boolean {
    const index = this.#subscribers.indexOf(subscriber);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index >= 0;
  }

  bindStore(store: AsyncLocalStorage, transform: Transform = (message) => message): void {
    this.#stores.set(store, transform);
    this.#hasStores = true;
  }

  unbindStore(store: AsyncLocalStorage): boolean {
    const wasBound = this.#stores.delete(store);
    this.#hasStores = this.#stores.size > 0;
    return wasBound;
  }

  publish(message: unknown): void {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        throwLater(error);
      }
    }
  }

  /** Enters the stores until the result is disposed of, and publishes the message inside them. */
  withStoreScope(message: unknown): Disposable {
    const scopes: Disposable[] = [];
    for (const [store, transform] of this.#stores) {
      try {
        scopes.push(store.withScope(transform(message)));
      } catch (error) {
        throwLater(error);
      }
    }
    this.publish(message);
    return { [Symbol.dispose]: () => scopes.splice(0).forEach((scope) => scope[Symbol.dispose]()) };
  }

  runStores(message: unknown, callback: Function, self?: unknown, ...args: unknown[]): unknown {
    const scope = this.withStoreScope(message);
    try {
      return $apply(callback, self, args);
    } finally {
      scope[Symbol.dispose]();
    }
  }
}

export function channel(name: string | symbol): Channel {
  if (typeof name !== "string" && typeof name !== "symbol")
    throw invalidType("channel", "one of type string or symbol", name);
  return channels.get(name) ?? new Channel(name);
}
