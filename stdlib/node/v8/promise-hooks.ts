// `v8.promiseHooks`.
import { invalidType } from "../../host/errors.ts";
import { type PromiseEvent, promiseListeners } from "../async_hooks/promises.ts";
import { updateTracing } from "../async_hooks/tracing.ts";
import { isAsyncFunction } from "../util/types.ts";

const EVENTS: PromiseEvent[] = ["init", "before", "after", "settled"];

function listen(event: PromiseEvent, listener: unknown): () => void {
  if (typeof listener !== "function" || isAsyncFunction(listener))
    throw invalidType(`${event}Hook`, "of type function", listener);
  // A wrapper, so that stopping removes this registration alone.
  const entry: Callable = (...args) => listener(...args);
  promiseListeners[event] = [...promiseListeners[event], entry];
  updateTracing();
  return () => {
    promiseListeners[event] = promiseListeners[event].filter((each) => each !== entry);
    updateTracing();
  };
}

export const promiseHooks = {
  createHook(listeners: Partial<Record<PromiseEvent, unknown>> = {}): () => void {
    const stops = EVENTS.filter((event) => listeners[event]).map((event) => listen(event, listeners[event]));
    return () => stops.forEach((stop) => stop());
  },
  onInit: (listener: unknown) => listen("init", listener),
  onBefore: (listener: unknown) => listen("before", listener),
  onAfter: (listener: unknown) => listen("after", listener),
  onSettled: (listener: unknown) => listen("settled", listener),
};
