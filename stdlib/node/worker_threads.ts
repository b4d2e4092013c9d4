// node:worker_threads. No worker can be started, so all code runs on the main thread.
export { BroadcastChannel, MessageChannel, MessagePort, receiveMessageOnPort } from "../web/messages.ts";
export { default, getEnvironmentData, setEnvironmentData } from "./worker_threads/module.ts";
export { isInternalThread, isMainThread, parentPort, resourceLimits, SHARE_ENV } from "./worker_threads/module.ts";
export { threadId, threadName, workerData } from "./worker_threads/module.ts";
export { isMarkedAsUntransferable, markAsUncloneable, markAsUntransferable } from "../web/structured-clone.ts";
