// The events of `process` and its streams. Listeners are kept in `_events` as Node keeps them, so node:events
// can put its own prototype in the place of this one at any time.
import { ErrorType, Kind } from "../../layout/kinds.ts";
import { codedError, outOfRange, requireFunction } from "./errors.ts";
import { inspect } from "./inspect/inspect.ts";
import { appendAll, removeAt, slice } from "./text.ts";

const DEFAULT_MAX_LISTENERS = 10;

type Listener = Callable & { listener?: Callable };
export type Listeners = Record<PropertyKey, Listener | Listener[] | undefined>;

export interface Emitter {
  _events?: Listeners;
  _eventsCount: int;
  _maxListeners?: number;
  emit(type: PropertyKey, ...args: unknown[]): boolean;
  removeListener(type: PropertyKey, listener: unknown): Emitter;
}

/** A copy, which stays the same while listeners come and go. */
function listenersOf(emitter: Emitter, type: PropertyKey): Listener[] {
  const stored = emitter._events?.[type];
  return stored === undefined ? [] : typeof stored === "function" ? [stored] : slice(stored, 0, stored.length);
}

function store(emitter: Emitter, type: PropertyKey, listeners: Listener[]): void {
  const events = (emitter._events ??= $createObject(null) as Listeners);
  if (listeners.length === 0) delete events[type];
  else events[type] = listeners.length === 1 ? listeners[0] : listeners;
  emitter._eventsCount = $ownKeys(events).length;
}

function add(emitter: Emitter, type: PropertyKey, listener: unknown, atFront: boolean): Emitter {
  requireFunction(listener, "listener");
  if (emitter._events?.newListener) emitter.emit("newListener", type, (listener as Listener).listener ?? listener);
  const others = listenersOf(emitter, type);
  store(emitter, type, atFront ? appendAll([listener], others) : appendAll(others, [listener]));
  return emitter;
}

function addOnce(emitter: Emitter, type: PropertyKey, listener: unknown, atFront: boolean): Emitter {
  requireFunction(listener, "listener");
  let hasFired = false;
  const onceWrapper: Listener = (...args: unknown[]): unknown => {
    if (hasFired) return undefined;
    hasFired = true;
    emitter.removeListener(type, onceWrapper);
    return $apply(listener, emitter, args);
  };
  onceWrapper.listener = listener;
  return add(emitter, type, onceWrapper, atFront);
}

function addListener(this: Emitter, type: PropertyKey, listener: unknown): Emitter {
  return add(this, type, listener, false);
}

function removeListener(this: Emitter, type: PropertyKey, listener: unknown): Emitter {
  requireFunction(listener, "listener");
  const listeners = listenersOf(this, type);
  for (let i = listeners.length - 1; i >= 0; i--) {
    const original = listeners[i].listener ?? listeners[i];
    if (listeners[i] !== listener && original !== listener) continue;
    removeAt(listeners, i);
    store(this, type, listeners);
    if (this._events!.removeListener) this.emit("removeListener", type, original);
    break;
  }
  return this;
}

function removeAll(emitter: Emitter, type: PropertyKey): void {
  const listeners = listenersOf(emitter, type);
  for (let i = listeners.length - 1; i >= 0; i--) emitter.removeListener(type, listeners[i]);
}

function eventNames(this: Emitter): PropertyKey[] {
  return this._events ? $ownKeys(this._events) : [];
}

export function countListeners(emitter: Emitter, type: PropertyKey): int {
  return listenersOf(emitter, type).length;
}

export const EmitterPrototype: object = $builtinObject({
  properties: {
    addListener,
    on: addListener,
    removeListener,
    off: removeListener,
    eventNames,
    prependListener(this: Emitter, type: PropertyKey, listener: unknown): Emitter {
      return add(this, type, listener, true);
    },
    once(this: Emitter, type: PropertyKey, listener: unknown): Emitter {
      return addOnce(this, type, listener, false);
    },
    prependOnceListener(this: Emitter, type: PropertyKey, listener: unknown): Emitter {
      return addOnce(this, type, listener, true);
    },
    removeAllListeners(this: Emitter, type?: PropertyKey): Emitter {
      const types = $argumentCount() > 0 ? [type!] : ($call0(eventNames, this) as PropertyKey[]);
      for (let i = 0; i < types.length; i++) if (types[i] !== "removeListener") removeAll(this, types[i]);
      if ($argumentCount() === 0 || type === "removeListener") removeAll(this, "removeListener");
      return this;
    },
    emit(this: Emitter, type: PropertyKey, ...args: unknown[]): boolean {
      const listeners = listenersOf(this, type);
      if (type === "error" && listeners.length === 0) {
        if ($kindOf(args[0]) === Kind.Error) throw args[0];
        throw codedError(ErrorType.Plain, "ERR_UNHANDLED_ERROR", `Unhandled error. (${inspect(args[0])})`);
      }
      for (let i = 0; i < listeners.length; i++) $apply(listeners[i], this, args);
      return listeners.length > 0;
    },
    listeners(this: Emitter, type: PropertyKey): Callable[] {
      const listeners = listenersOf(this, type);
      for (let i = 0; i < listeners.length; i++) listeners[i] = listeners[i].listener ?? listeners[i];
      return listeners;
    },
    rawListeners(this: Emitter, type: PropertyKey): Callable[] {
      return listenersOf(this, type);
    },
    listenerCount(this: Emitter, type: PropertyKey, listener?: unknown): int {
      const listeners = listenersOf(this, type);
      let count = 0;
      for (let i = 0; i < listeners.length; i++)
        if (!listener || listeners[i] === listener || listeners[i].listener === listener) count++;
      return count;
    },
    setMaxListeners(this: Emitter, count: number): Emitter {
      if (!(count >= 0)) throw outOfRange("setMaxListeners", ">= 0", count);
      this._maxListeners = count;
      return this;
    },
    getMaxListeners(this: Emitter): number {
      return this._maxListeners ?? DEFAULT_MAX_LISTENERS;
    },
  },
});
