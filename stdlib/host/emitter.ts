// The methods of an EventEmitter. They are here because `process` and its streams have them in every program;
// node:events adds the constructor. Listeners are kept in `_events` as Node keeps them, since packages look there.
import { Attr, ErrorType } from "../../layout/kinds.ts";
import { makeError } from "../es/error/create.ts";
import { symbolFor } from "../es/symbol/symbol.ts";
import { codedError, invalidType, outOfRange, requireFunction } from "./errors.ts";
import { isError } from "./inspect/errors.ts";
import { inspect } from "./inspect/inspect.ts";
import { nextTick } from "./loop/ticks.ts";
import { emitWarning } from "./process/warnings.ts";
import { appendAll, removeAt, slice } from "./text.ts";

export const emitterSettings = { defaultMaxListeners: 10, captureRejections: false };
export const errorMonitor = $newSymbol("events.errorMonitor", false);
export const rejectionSymbol = symbolFor("nodejs.rejection");
/** On the prototype it is the default, which an emitter that was never initialized has. */
export const kCapture = $newSymbol("kCapture", false);

type Listener = Callable & { listener?: Callable };
/** A list that `emit` may be walking is only ever appended to; any other change replaces it. */
type ListenerList = Listener[] & { warned?: boolean };
export type Listeners = Record<PropertyKey, Listener | ListenerList | undefined>;

export interface Emitter {
  _events?: Listeners;
  _eventsCount: int;
  _maxListeners?: number;
  [key: symbol]: unknown;
  emit(type: PropertyKey, ...args: unknown[]): boolean;
  on(type: PropertyKey, listener: unknown): Emitter;
  prependListener(type: PropertyKey, listener: unknown): Emitter;
  removeListener(type: PropertyKey, listener: unknown): Emitter;
}

function resetEvents(emitter: Emitter): Listeners {
  const events = $createObject(null) as Listeners;
  emitter._events = events;
  emitter._eventsCount = 0;
  return events;
}

export function initializeEmitter(emitter: Emitter, capturesRejections: boolean): void {
  const events = emitter._events;
  if (events === undefined || events === ($getPrototype(emitter) as Emitter | null)?._events) resetEvents(emitter);
  emitter._maxListeners = emitter._maxListeners || undefined;
  emitter[kCapture] = capturesRejections;
}

/** In a new array. */
function rawListenersOf(emitter: Emitter, type: PropertyKey): Listener[] {
  const stored = emitter._events?.[type];
  return stored === undefined ? [] : typeof stored === "function" ? [stored] : slice(stored, 0, stored.length);
}

export function countListeners(emitter: Emitter, type: PropertyKey): int {
  const stored = emitter._events?.[type];
  return stored === undefined ? 0 : typeof stored === "function" ? 1 : stored.length;
}

function maxListenersOf(emitter: Emitter): number {
  return emitter._maxListeners ?? emitterSettings.defaultMaxListeners;
}

function warnOfLeak(emitter: Emitter, type: PropertyKey, count: int): void {
  const name = typeof type === "symbol" ? inspect(type) : type;
  const message =
    `Possible EventEmitter memory leak detected. ${count} ${name} listeners added to ${inspect(emitter, { depth: -1 })}. ` +
    `MaxListeners is ${maxListenersOf(emitter)}. Use emitter.setMaxListeners() to increase limit`;
  const warning = makeError(ErrorType.Plain, message);
  $assignProperties(warning, { name: "MaxListenersExceededWarning", emitter, type, count });
  emitWarning(warning);
}

function add(emitter: Emitter, type: PropertyKey, listener: Listener, atFront: boolean): Emitter {
  requireFunction(listener, "listener");
  if (emitter._events?.newListener !== undefined) emitter.emit("newListener", type, listener.listener ?? listener);
  const events = emitter._events ?? resetEvents(emitter);
  const stored = events[type];
  if (stored === undefined) {
    events[type] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  let list: ListenerList = typeof stored === "function" ? [stored] : stored;
  const hasWarned = list.warned;
  if (atFront) list = appendAll([listener], list);
  else $append(list, listener);
  events[type] = list;
  const limit = maxListenersOf(emitter);
  if (!hasWarned && (limit === 0 || list.length <= limit)) return emitter;
  list.warned = true;
  if (!hasWarned) warnOfLeak(emitter, type, list.length);
  return emitter;
}

function wrapOnce(emitter: Emitter, type: PropertyKey, listener: unknown): Listener {
  requireFunction(listener, "listener");
  let hasFired = false;
  const onceWrapper: Listener = (...args: unknown[]): unknown => {
    if (hasFired) return undefined;
    hasFired = true;
    emitter.removeListener(type, onceWrapper);
    return $apply(listener, emitter, args);
  };
  onceWrapper.listener = listener;
  return onceWrapper;
}

function addListener(this: Emitter, type: PropertyKey, listener: Listener): Emitter {
  return add(this, type, listener, false);
}

function prependListener(this: Emitter, type: PropertyKey, listener: Listener): Emitter {
  return add(this, type, listener, true);
}

// These go through the emitter's own methods, which streams override.
function once(this: Emitter, type: PropertyKey, listener: unknown): Emitter {
  this.on(type, wrapOnce(this, type, listener));
  return this;
}

function prependOnceListener(this: Emitter, type: PropertyKey, listener: unknown): Emitter {
  this.prependListener(type, wrapOnce(this, type, listener));
  return this;
}

function isOrWraps(stored: Listener, listener: unknown): boolean {
  return stored === listener || stored.listener === listener;
}

function removeListener(this: Emitter, type: PropertyKey, listener: Listener): Emitter {
  requireFunction(listener, "listener");
  const events = this._events;
  const stored = events?.[type];
  if (events === undefined || stored === undefined) return this;
  if (typeof stored === "function") {
    if (!isOrWraps(stored, listener)) return this;
    this._eventsCount--;
    delete events[type];
  } else {
    let index = stored.length - 1;
    while (index >= 0 && !isOrWraps(stored[index], listener)) index--;
    if (index < 0) return this;
    const rest: ListenerList = slice(stored, 0, stored.length);
    removeAt(rest, index);
    if (stored.warned) rest.warned = true;
    events[type] = rest.length === 1 ? rest[0] : rest;
  }
  if (events.removeListener !== undefined) this.emit("removeListener", type, listener.listener ?? listener);
  return this;
}

function removeAll(emitter: Emitter, type: PropertyKey): void {
  const list = rawListenersOf(emitter, type);
  // Node calls the emitter's own method only if removals are listened for.
  const remove = emitter._events?.removeListener === undefined ? removeListener : emitter.removeListener;
  for (let i = list.length - 1; i >= 0; i--) $call2(remove, emitter, type, list[i]);
}

function eventNames(this: Emitter): PropertyKey[] {
  return this._events ? $ownKeys(this._events) : [];
}

/** @length 1 */
function removeAllListeners(this: Emitter, type?: PropertyKey): Emitter {
  const types = $argumentCount() > 0 ? [type!] : ($call0(eventNames, this) as PropertyKey[]);
  for (let i = 0; i < types.length; i++) if (types[i] !== "removeListener") removeAll(this, types[i]);
  if ($argumentCount() === 0 || type === "removeListener") removeAll(this, "removeListener");
  return this;
}

function describeUnhandled(value: unknown): string {
  try {
    return inspect(value);
  } catch {
    return `${value}`;
  }
}

function noticeError(emitter: Emitter, args: unknown[]): void {
  if (countListeners(emitter, errorMonitor) > 0)
    $apply(emitter.emit, emitter, appendAll<unknown>([errorMonitor], args));
  if (countListeners(emitter, "error") > 0) return;
  if (isError(args[0])) throw args[0];
  const error = codedError(ErrorType.Plain, "ERR_UNHANDLED_ERROR", `Unhandled error. (${describeUnhandled(args[0])})`);
  error.context = args[0];
  throw error;
}

function reportRejection(emitter: Emitter, error: unknown, type: PropertyKey, args: unknown[]): void {
  const handler = emitter[rejectionSymbol];
  if (typeof handler === "function") return void $apply(handler, emitter, appendAll<unknown>([error, type], args));
  // An error listener that rejects must not be called again for that.
  emitter[kCapture] = false;
  try {
    emitter.emit("error", error);
  } finally {
    emitter[kCapture] = true;
  }
}

function watchResult(emitter: Emitter, result: unknown, type: PropertyKey, args: unknown[]): void {
  try {
    const then = (result as Indexable | null)?.then;
    if (typeof then !== "function") return;
    $call2(then, result, undefined, (error: unknown) => nextTick(reportRejection, emitter, error, type, args));
  } catch (error) {
    emitter.emit("error", error);
  }
}

function notify(emitter: Emitter, listener: Listener, type: PropertyKey, args: unknown[]): void {
  const result = $apply(listener, emitter, args);
  if (result !== undefined && emitter[kCapture]) watchResult(emitter, result, type, args);
}

function emit(this: Emitter, type: PropertyKey, ...args: unknown[]): boolean {
  if (type === "error") noticeError(this, args);
  const stored = this._events?.[type];
  if (stored === undefined) return false;
  if (typeof stored === "function") notify(this, stored, type, args);
  else for (let i = 0, count = stored.length; i < count; i++) notify(this, stored[i], type, args);
  return true;
}

/** The listener, if calling it is all that `emit` would do. */
export function soleListener(given: object, type: string): Callable | undefined {
  const emitter = given as Emitter;
  const stored = emitter._events?.[type];
  return typeof stored === "function" && emitter.emit === emit && !emitter[kCapture] ? stored : undefined;
}

function listeners(this: Emitter, type: PropertyKey): Callable[] {
  const list = rawListenersOf(this, type);
  for (let i = 0; i < list.length; i++) list[i] = list[i].listener ?? list[i];
  return list;
}

function rawListeners(this: Emitter, type: PropertyKey): Callable[] {
  return rawListenersOf(this, type);
}

function listenerCount(this: Emitter, type: PropertyKey, listener: unknown): int {
  if (listener === undefined || listener === null) return countListeners(this, type);
  const list = rawListenersOf(this, type);
  let count = 0;
  for (let i = 0; i < list.length; i++) if (isOrWraps(list[i], listener)) count++;
  return count;
}

export function requireListenerLimit(count: unknown, name: string): asserts count is number {
  if (typeof count !== "number") throw invalidType(name, "of type number", count);
  if (!(count >= 0)) throw outOfRange(name, ">= 0", count);
}

function setMaxListeners(this: Emitter, count: number): Emitter {
  requireListenerLimit(count, "setMaxListeners");
  this._maxListeners = count;
  return this;
}

function getMaxListeners(this: Emitter): number {
  return maxListenersOf(this);
}

export const EmitterPrototype: object = $builtinObject({
  properties: {
    _events: $withAttrs(Attr.Default, undefined),
    _eventsCount: $withAttrs(Attr.Default, 0),
    _maxListeners: $withAttrs(Attr.Default, undefined),
    setMaxListeners: $withAttrs(Attr.Default, setMaxListeners),
    getMaxListeners: $withAttrs(Attr.Default, getMaxListeners),
    emit: $withAttrs(Attr.Default, emit),
    addListener: $withAttrs(Attr.Default, addListener),
    on: $withAttrs(Attr.Default, addListener),
    prependListener: $withAttrs(Attr.Default, prependListener),
    once: $withAttrs(Attr.Default, once),
    prependOnceListener: $withAttrs(Attr.Default, prependOnceListener),
    removeListener: $withAttrs(Attr.Default, removeListener),
    off: $withAttrs(Attr.Default, removeListener),
    removeAllListeners: $withAttrs(Attr.Default, removeAllListeners),
    listeners: $withAttrs(Attr.Default, listeners),
    rawListeners: $withAttrs(Attr.Default, rawListeners),
    listenerCount: $withAttrs(Attr.Default, listenerCount),
    eventNames: $withAttrs(Attr.Default, eventNames),
  },
});
