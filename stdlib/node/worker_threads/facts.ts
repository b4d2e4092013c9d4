// The values that node:worker_threads exports.
import { self } from "./self.ts";

export const { parentPort, resourceLimits, threadId, threadName, workerData } = self;
export const isMainThread = threadId === 0;
export const isInternalThread = false;
