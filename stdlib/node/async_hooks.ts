// node:async_hooks. This is only a table, so that a program gets no more than the files whose names it imports.
export { createHook, executionAsyncId, executionAsyncResource, triggerAsyncId } from "./async_hooks/hooks.ts";
export { default } from "./async_hooks/module.ts";
export { AsyncResource } from "./async_hooks/resource.ts";
export { AsyncLocalStorage } from "./async_hooks/storage.ts";
