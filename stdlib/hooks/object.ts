export { describe, makeError } from "../es/error/create.ts";
export { ordinaryHasInstance } from "../es/function/function.ts";
export { objectToPrimitive, toObject } from "../es/operations.ts";
export * from "../es/proxy/scripted.ts";
