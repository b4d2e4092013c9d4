export { startAsyncGenerator } from "../es/generator/async-generator.ts";
export { asyncFromSyncIterator } from "../es/generator/async-iterator.ts";
export { startAsyncFunction } from "../es/generator/async.ts";
export { generatorNext, startGenerator } from "../es/generator/generator.ts";
export { promiseSpecies, promiseThen } from "../es/promise/constructor.ts";
