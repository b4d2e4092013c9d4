export { startAsyncGenerator } from "../es/generator/async-generator.ts";
export { asyncFromSyncIterator } from "../es/generator/async-iterator.ts";
export { generatorNext } from "../es/generator/generator.ts";
export { awaitObject, rejectPromise, rejectTarget, resolveTarget, resolveWithObject } from "../es/promise/promise.ts";
export { trackLateHandler } from "../es/promise/rejections.ts";
