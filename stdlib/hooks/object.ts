export { describe, makeError } from "../es/error/create.ts";
export { misuseError } from "../es/error/misuse.ts";
export { functionHasInstance, ordinaryHasInstance } from "../es/function/function.ts";
export { throwFailedDefine } from "../es/object/descriptor.ts";
export { objectToPrimitive, toObject } from "../es/operations.ts";
export { requireRealm } from "../es/proxy/proxy.ts";
