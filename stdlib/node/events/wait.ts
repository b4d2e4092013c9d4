// Events as promises and as async iterators.
import { invalidType, requireFunction } from "../../host/errors.ts";
import { queueMicrotask } from "../../host/loop/ticks.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { AbortError, requireAbortSignal, requireIntegerIn, requireObject, throwIfAborted } from "../internal/errors.ts";
import { type AnyEmitter, isEmitter, isEventTarget, kAlwaysRuns, type Listener } from "./emitter.ts";

export function addAbortListener(signal: AbortSignal, listener: Listener): Disposable {
  requireAbortSignal(signal ?? null, "signal");
  requireFunction(listener, "listener");
  if (signal.aborted) queueMicrotask(() => listener());
  else signal.addEventListener("abort", listener, { once: true, [kAlwaysRuns]: true });
  return { [Symbol.dispose]: () => signal.removeEventListener("abort", listener) };
}

/** Listeners that are removed together. */
class Subscriptions {
  private readonly removals: (() => void)[] = [];

  add(emitter: AnyEmitter, type: string | symbol, listener: Listener): void {
    if (isEmitter(emitter)) {
      emitter.on(type, listener);
      this.removals.push(() => emitter.removeListener(type, listener));
    } else if (isEventTarget(emitter)) {
      emitter.addEventListener(type as string, listener, { [kAlwaysRuns]: true });
      this.removals.push(() => emitter.removeEventListener(type as string, listener));
    } else {
      throw invalidType("emitter", "an instance of EventEmitter", emitter);
    }
  }

  addFailures(
    emitter: AnyEmitter,
    type: unknown,
    signal: AbortSignal | undefined,
    fail: (error: unknown) => void,
  ): void {
    if (type !== "error" && isEmitter(emitter)) this.add(emitter, "error", fail);
    if (signal) this.add(signal, "abort", () => fail(new AbortError(signal.reason)));
  }

  clear(): void {
    for (const remove of this.removals.splice(0)) remove();
  }
}

interface WaitOptions {
  signal?: AbortSignal;
  close?: string[];
  highWaterMark?: int;
  lowWaterMark?: int;
  /** Their older spellings. */
  highWatermark?: int;
  lowWatermark?: int;
}

function checkOptions(options: WaitOptions): void {
  requireObject(options, "options");
  requireAbortSignal(options.signal, "options.signal");
  throwIfAborted(options.signal);
}

export async function once(emitter: AnyEmitter, name: string | symbol, options: WaitOptions = {}): Promise<unknown[]> {
  checkOptions(options);
  return new Promise((resolve, reject) => {
    const subscriptions = new Subscriptions();
    subscriptions.add(emitter, name, (...args) => {
      subscriptions.clear();
      resolve(args);
    });
    subscriptions.addFailures(emitter, name, options.signal, (error) => {
      subscriptions.clear();
      reject(error);
    });
  });
}

interface Pausable {
  pause(): unknown;
  resume(): unknown;
}

/** Holds events until they are asked for, and pauses their source while it holds too many. */
export class EventIterator<T> implements AsyncIterableIterator<T> {
  readonly listener: Listener;
  readonly #subscriptions = new Subscriptions();
  readonly #source: Pausable;
  readonly #lowWaterMark: int;
  readonly #highWaterMark: int;
  readonly #waiting: PromiseWithResolvers<IteratorResult<T>>[] = [];
  /** Those from `#position` on have not been asked for. */
  #held: T[] = [];
  #position: int = 0;
  #failure: { error: unknown } | undefined = undefined;
  #isPaused = false;
  #isFinished = false;

  /** With `firstOnly`, an item is an event's first argument rather than all of them. */
  constructor(emitter: AnyEmitter, type: string | symbol, options: WaitOptions, firstOnly: boolean) {
    checkOptions(options);
    const highWaterMark = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
    const lowWaterMark = options.lowWaterMark ?? options.lowWatermark ?? 1;
    requireIntegerIn(highWaterMark, "options.highWaterMark", 1);
    requireIntegerIn(lowWaterMark, "options.lowWaterMark", 1);
    this.#source = emitter as unknown as Pausable;
    this.#lowWaterMark = lowWaterMark;
    this.#highWaterMark = highWaterMark;
    this.listener = firstOnly ? (item) => this.addAll([item]) : (...args) => this.addAll([args as T]);
    this.#subscriptions.add(emitter, type, this.listener);
    this.#subscriptions.addFailures(emitter, type, options.signal, (error) => this.#fail(error));
    for (const name of options.close ?? []) this.#subscriptions.add(emitter, name, () => this.#finish());
  }

  /** It takes the array over. */
  addAll(items: T[]): void {
    let taken: int = 0;
    while (this.#waiting.length > 0 && taken < items.length)
      this.#waiting.shift()!.resolve({ value: items[taken++], done: false });
    if (this.#position === this.#held.length) {
      this.#held = items;
      this.#position = taken;
    } else {
      if (2 * this.#position > this.#held.length) [this.#held, this.#position] = [this.#held.slice(this.#position), 0];
      for (const item of items) this.#held.push(item);
    }
    if (this.#held.length - this.#position > this.#highWaterMark && !this.#isPaused) {
      this.#isPaused = true;
      this.#source.pause();
    }
  }

  #fail(error: unknown): void {
    if (this.#waiting.length > 0) this.#waiting.shift()!.reject(error);
    else this.#failure = { error };
    this.#finish();
  }

  #finish(): void {
    this.#subscriptions.clear();
    this.#isFinished = true;
    this.#isPaused = false;
    for (const { resolve } of this.#waiting.splice(0)) resolve({ value: undefined, done: true });
  }

  /** @fast */
  next(): Promise<IteratorResult<T>> {
    const held = this.#held;
    const position = this.#position;
    if (position === held.length) return this.#awaitNext();
    this.#position = position + 1;
    if (held.length - position <= this.#lowWaterMark && this.#isPaused) {
      this.#isPaused = false;
      this.#source.resume();
    }
    return Promise.resolve({ value: held[position], done: false });
  }

  #awaitNext(): Promise<IteratorResult<T>> {
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) return Promise.reject(failure.error);
    if (this.#isFinished) return this.return();
    const request = Promise.withResolvers<IteratorResult<T>>();
    this.#waiting.push(request);
    return request.promise;
  }

  return(): Promise<IteratorResult<T>> {
    this.#finish();
    return Promise.resolve({ value: undefined, done: true });
  }

  throw(error: unknown): Promise<IteratorResult<T>> {
    if (!(error instanceof Error)) throw invalidType("EventEmitter.AsyncIterator", "an instance of Error", error);
    this.#fail(error);
    return this.return();
  }

  /** A live view of how much is held. */
  get [Symbol.for("nodejs.watermarkData")](): object {
    return Object.defineProperties(
      { low: this.#lowWaterMark, high: this.#highWaterMark },
      { size: { get: () => this.#held.length - this.#position }, isPaused: { get: () => this.#isPaused } },
    );
  }

  [Symbol.asyncIterator](): this {
    return this;
  }
}

export function on(emitter: AnyEmitter, event: string | symbol, options: WaitOptions = {}): EventIterator<unknown[]> {
  return new EventIterator(emitter, event, options, false);
}
