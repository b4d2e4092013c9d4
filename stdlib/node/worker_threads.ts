// node:worker_threads. This is only a table, so that a program gets no more than the files whose names it imports.
export { default } from "./worker_threads/module.ts";
export { isMarkedAsUntransferable, markAsUncloneable, markAsUntransferable } from "../web/cloneable.ts";
export { BroadcastChannel } from "../web/messages/broadcast.ts";
export { MessageChannel, MessagePort, receiveMessageOnPort } from "../web/messages/port.ts";
export { isInternalThread, isMainThread, parentPort, resourceLimits } from "./worker_threads/facts.ts";
export { threadId, threadName, workerData } from "./worker_threads/facts.ts";
export { postMessageToThread } from "./worker_threads/messaging.ts";
export { getEnvironmentData, setEnvironmentData, SHARE_ENV } from "./worker_threads/self.ts";
export { Worker } from "./worker_threads/worker.ts";
