// node:events. The methods of an emitter are in the core library, since `process` has them too.
import {
  EmitterPrototype,
  emitterSettings,
  errorMonitor,
  initializeEmitter,
  kCapture,
  rejectionSymbol,
  requireListenerLimit,
} from "../host/emitter.ts";
import { invalidType } from "../host/errors.ts";
import type { withAsyncResource } from "./events/async-resource.ts";
import {
  type AnyEmitter,
  type EventEmitter as Instance,
  isEmitter,
  isEventTarget,
  kListenersOf,
  kMaxListeners,
} from "./events/emitter.ts";
import { addAbortListener, on, once } from "./events/wait.ts";
import { requireBoolean } from "./internal/errors.ts";
import { findPart } from "./internal/parts.ts";
import { unimplemented } from "./internal/stand-ins.ts";

export type { Listener } from "./events/emitter.ts";
export { addAbortListener, errorMonitor, on, once };

export type EventEmitter = Instance;
export const captureRejectionSymbol = rejectionSymbol;
export const { captureRejections, defaultMaxListeners } = emitterSettings;

function notAnEmitter(name: string, value: unknown): object {
  return invalidType(name, "an instance of EventEmitter or EventTarget", value);
}

export function getEventListeners(emitter: AnyEmitter, type: string): unknown[] {
  if (isEmitter(emitter)) return emitter.listeners(type);
  if (isEventTarget(emitter)) return emitter[kListenersOf](type);
  throw notAnEmitter("emitter", emitter);
}

export function listenerCount(emitter: AnyEmitter, type: string): int {
  return isEmitter(emitter) ? emitter.listenerCount(type) : getEventListeners(emitter, type).length;
}

export function getMaxListeners(emitter: AnyEmitter): number {
  if (isEmitter(emitter)) return emitter.getMaxListeners();
  if (isEventTarget(emitter)) return emitter[kMaxListeners]();
  throw notAnEmitter("emitter", emitter);
}

export function setMaxListeners(count: number = emitterSettings.defaultMaxListeners, ...targets: AnyEmitter[]): void {
  requireListenerLimit(count, "setMaxListeners");
  if (targets.length === 0) emitterSettings.defaultMaxListeners = count;
  for (const target of targets) {
    if (isEventTarget(target)) target[kMaxListeners](count);
    else if (isEmitter(target)) target.setMaxListeners(count);
    else throw notAnEmitter("eventTargets", target);
  }
}

interface Options {
  captureRejections?: boolean;
}

export function init(this: Instance, options?: Options): void {
  if (options?.captureRejections) requireBoolean(options.captureRejections, "options.captureRejections");
  initializeEmitter(this as never, options?.captureRejections || emitterSettings.captureRejections);
}

/** No class, since packages inherit from it with `EventEmitter.call(this)`. */
export const EventEmitter = function EventEmitter(this: Instance, options?: Options): void {
  (EventEmitter as unknown as typeof statics).init.call(this, options);
} as unknown as { new (options?: Options): Instance; prototype: Instance };

EventEmitter.prototype = EmitterPrototype as Instance;
Object.defineProperty(EmitterPrototype, "constructor", { value: EventEmitter, writable: true, configurable: true });

export const EventEmitterAsyncResource =
  findPart<typeof withAsyncResource>("EventEmitterAsyncResource")?.(EventEmitter) ??
  unimplemented("Reaching events.EventEmitterAsyncResource by a computed name");

const statics = {
  addAbortListener,
  once,
  on,
  getEventListeners,
  getMaxListeners,
  listenerCount,
  EventEmitter,
  EventEmitterAsyncResource,
  usingDomains: false,
  captureRejectionSymbol,
  get captureRejections(): boolean {
    return emitterSettings.captureRejections;
  },
  set captureRejections(value: boolean) {
    requireBoolean(value, "EventEmitter.captureRejections");
    emitterSettings.captureRejections = value;
    Object.defineProperty(EmitterPrototype, kCapture, { value, writable: true });
  },
  errorMonitor,
  get defaultMaxListeners(): number {
    return emitterSettings.defaultMaxListeners;
  },
  set defaultMaxListeners(count: number) {
    requireListenerLimit(count, "defaultMaxListeners");
    emitterSettings.defaultMaxListeners = count;
  },
  setMaxListeners,
  init,
};
Object.defineProperties(EventEmitter, Object.getOwnPropertyDescriptors(statics));

export default EventEmitter;
