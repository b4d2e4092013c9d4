// The default export of node:async_hooks.
import { createHook, executionAsyncId, executionAsyncResource, triggerAsyncId } from "./hooks.ts";
import { AsyncResource } from "./resource.ts";
import { AsyncLocalStorage } from "./storage.ts";

export default {
  AsyncLocalStorage,
  createHook,
  executionAsyncId,
  triggerAsyncId,
  executionAsyncResource,
  AsyncResource,
};
