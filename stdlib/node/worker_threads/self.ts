// What this thread knows of itself. In a worker, join.ts fills it in before any of the program runs.
import type { MessagePort } from "../../web/messages/port.ts";

export const SHARE_ENV = Symbol.for("nodejs.worker_threads.SHARE_ENV");

export const self = {
  threadId: 0,
  threadName: "",
  parentPort: null as MessagePort | null,
  workerData: null as unknown,
  resourceLimits: {},
  environmentData: new Map<unknown, unknown>(),
};

export function getEnvironmentData(key: unknown): unknown {
  return self.environmentData.get(key);
}

export function setEnvironmentData(key: unknown, value: unknown): void {
  if (value === undefined) self.environmentData.delete(key);
  else self.environmentData.set(key, value);
}
