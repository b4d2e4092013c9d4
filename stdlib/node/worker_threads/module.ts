// The default export of node:worker_threads, and what that says of the main thread.
import { BroadcastChannel, MessageChannel, MessagePort, receiveMessageOnPort } from "../../web/messages.ts";
import { isMarkedAsUntransferable, markAsUncloneable, markAsUntransferable } from "../../web/structured-clone.ts";

export const isMainThread = true;
export const isInternalThread = false;
export const threadId = 0;
export const threadName = "";
export const parentPort = null;
export const workerData = null;
export const resourceLimits = {};
export const SHARE_ENV = Symbol.for("nodejs.worker_threads.SHARE_ENV");

const environmentData = new Map<unknown, unknown>();

export function getEnvironmentData(key: unknown): unknown {
  return environmentData.get(key);
}

export function setEnvironmentData(key: unknown, value: unknown): void {
  environmentData.set(key, value);
}

export default {
  isInternalThread,
  isMainThread,
  MessagePort,
  MessageChannel,
  markAsUncloneable,
  markAsUntransferable,
  isMarkedAsUntransferable,
  receiveMessageOnPort,
  resourceLimits,
  threadId,
  threadName,
  SHARE_ENV,
  parentPort,
  workerData,
  BroadcastChannel,
  setEnvironmentData,
  getEnvironmentData,
};
