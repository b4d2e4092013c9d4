// What node:events knows of the two kinds of emitter, without linking EventTarget.
import type { EventTarget } from "../../web/event-target.ts";

// oxlint-disable-next-line typescript/no-explicit-any -- an event's arguments are whatever its emitter passes
export type Listener = (...args: any[]) => unknown;

export interface EventEmitter {
  addListener(type: string | symbol, listener: Listener): this;
  on(type: string | symbol, listener: Listener): this;
  once(type: string | symbol, listener: Listener): this;
  prependListener(type: string | symbol, listener: Listener): this;
  prependOnceListener(type: string | symbol, listener: Listener): this;
  removeListener(type: string | symbol, listener: Listener): this;
  off(type: string | symbol, listener: Listener): this;
  removeAllListeners(type?: string | symbol): this;
  emit(type: string | symbol, ...args: unknown[]): boolean;
  listeners(type: string | symbol): Listener[];
  rawListeners(type: string | symbol): Listener[];
  listenerCount(type: string | symbol, listener?: Listener): int;
  eventNames(): (string | symbol)[];
  setMaxListeners(count: number): this;
  getMaxListeners(): number;
}

export type AnyEmitter = EventEmitter | EventTarget;

export const kListenersOf = Symbol("kListenersOf");
export const kMaxListeners = Symbol("kMaxListeners");
/** An option of a listener that Node's modules add: it runs even after `stopImmediatePropagation`. */
export const kAlwaysRuns = Symbol("kAlwaysRuns");

export function isEmitter(value: unknown): value is EventEmitter {
  return typeof (value as Partial<EventEmitter> | undefined)?.on === "function";
}

export function isEventTarget(value: unknown): value is EventTarget {
  return typeof (value as Partial<EventTarget> | undefined)?.addEventListener === "function";
}
