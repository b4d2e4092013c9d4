// EventTarget (DOM, 2.7).
import { emitterSettings } from "../host/emitter.ts";
import { invalidType } from "../host/errors.ts";
import { customInspect } from "../host/inspect/inspect.ts";
import { emitWarning } from "../host/process/warnings.ts";
import { kAlwaysRuns, kListenersOf, kMaxListeners } from "../node/events/emitter.ts";
import { missingArguments, plainError, requireAbortSignal, throwLater } from "../node/internal/errors.ts";
import type { AbortSignal } from "./abort.ts";
import { Event, stateOf } from "./event.ts";
import { defineInterface, showAs } from "./interface.ts";

type Handler = ((event: Event) => unknown) | { handleEvent?(event: Event): unknown };

interface ListenerOptions {
  capture?: boolean;
  once?: boolean;
  passive?: boolean;
  signal?: AbortSignal;
  [kAlwaysRuns]?: boolean;
}

interface Registration {
  readonly handler: Handler;
  readonly options: ListenerOptions;
  isRemoved: boolean;
}

function isHandler(handler: unknown): handler is Handler {
  if (handler === undefined || handler === null) return false;
  if (typeof handler === "function" || typeof handler === "object") return true;
  throw invalidType("listener", "an instance of EventListener", handler);
}

function readOptions(options: ListenerOptions | boolean | null | undefined): ListenerOptions {
  if (typeof options !== "object" || options === null) return { capture: !!options };
  const { capture, once, passive, signal } = options;
  requireAbortSignal(signal, "options.signal");
  return { capture: !!capture, once, passive, signal, [kAlwaysRuns]: options[kAlwaysRuns] };
}

function invoke(handler: Handler, target: EventTarget, event: Event): void {
  try {
    const result = typeof handler === "function" ? handler.call(target, event) : handler.handleEvent?.(event);
    (result as Promise<unknown> | undefined)?.then?.(undefined, throwLater);
  } catch (error) {
    throwLater(error);
  }
}

export const kListenersChanged = Symbol("kListenersChanged");

export class EventTarget {
  [kListenersChanged]?(type: string, count: int): void;
  /** A set keeps its order, and lets many listeners come and go cheaply. */
  readonly #listeners = new Map<string, Set<Registration>>();
  #maxListeners = emitterSettings.defaultMaxListeners;
  #hasWarned = false;

  #find(type: string, handler: Handler, { capture }: ListenerOptions): Registration | undefined {
    for (const each of this.#listeners.get(type) ?? [])
      if (each.handler === handler && each.options.capture === capture) return each;
    return undefined;
  }

  #remove(type: string, registration: Registration): void {
    registration.isRemoved = true;
    const all = this.#listeners.get(type);
    if (all?.delete(registration) && all.size === 0) this.#listeners.delete(type);
    this[kListenersChanged]?.(type, all?.size ?? 0);
  }

  #checkForLeak(type: string, count: int): void {
    if (this.#maxListeners === 0 || count <= this.#maxListeners || this.#hasWarned) return;
    this.#hasWarned = true;
    const added = `${count} ${type} listeners added to ${this.constructor.name}. MaxListeners is ${this.#maxListeners}`;
    const message = `Possible EventTarget memory leak detected. ${added}. Use events.setMaxListeners() to increase limit`;
    emitWarning(message, "MaxListenersExceededWarning");
  }

  addEventListener(type: string, listener: Handler | null, given: ListenerOptions | boolean = {}): void {
    if (arguments.length < 2) throw missingArguments('"type" and "listener" arguments');
    const name = `${type}`;
    const options = readOptions(given);
    if (!isHandler(listener) || options.signal?.aborted || this.#find(name, listener, options)) return;
    const registration = { handler: listener, options, isRemoved: false };
    const all = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, all.add(registration));
    options.signal?.addEventListener("abort", () => this.#remove(name, registration), {
      once: true,
      [kAlwaysRuns]: true,
    });
    this.#checkForLeak(name, all.size);
    this[kListenersChanged]?.(name, all.size);
  }

  removeEventListener(type: string, listener: Handler | null, options: ListenerOptions | boolean = {}): void {
    if (arguments.length < 2) throw missingArguments('"type" and "listener" arguments');
    const registration = isHandler(listener) && this.#find(`${type}`, listener, readOptions(options));
    if (registration) this.#remove(`${type}`, registration);
  }

  dispatchEvent(event: Event): boolean {
    if (arguments.length === 0) throw missingArguments('"event" argument');
    if (!(event instanceof Event)) throw invalidType("event", "an instance of Event", event);
    const state = stateOf(event);
    const { type } = event;
    if (state.isDispatching) throw plainError("ERR_EVENT_RECURSION", `The event "${type}" is already being dispatched`);
    state.target = this;
    state.isDispatching = true;
    for (const registration of Array.from(this.#listeners.get(type) ?? [])) {
      const { handler, options, isRemoved } = registration;
      if (isRemoved || (state.isStopped && !options[kAlwaysRuns])) continue;
      if (options.once) this.#remove(type, registration);
      state.isPassive = !!options.passive;
      invoke(handler, this, event);
    }
    state.isDispatching = state.isPassive = false;
    return !event.defaultPrevented;
  }

  [kListenersOf](type: string): Handler[] {
    return Array.from(this.#listeners.get(type) ?? [], ({ handler }) => handler);
  }

  /** Gives the limit, after setting it if there is a `count`. */
  [kMaxListeners](count = this.#maxListeners): number {
    return (this.#maxListeners = count);
  }

  [customInspect](depth: number, options: object): string {
    return showAs(this, {}, depth, options);
  }
}

defineInterface(EventTarget);
