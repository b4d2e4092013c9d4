// The AsyncFunction constructor (ECMA-262, 27.7). runtime/control/async.c runs the functions.
import { Attr } from "../../../layout/kinds.ts";
import { createFunction } from "../dynamic.ts";
import { FunctionConstructor, FunctionPrototype } from "../function/function.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";

export const AsyncFunctionConstructor: object = $builtinFunction({
  name: "AsyncFunction",
  length: 1,
  proto: FunctionConstructor,
  prototype: () => AsyncFunctionPrototype,
  call(...args: unknown[]): object {
    return createFunction("async function", undefined, args);
  },
  construct(this: unknown, ...args: unknown[]): object {
    return createFunction("async function", this, args);
  },
});

export const AsyncFunctionPrototype: object = $builtinObject({
  proto: FunctionPrototype,
  properties: {
    constructor: $withAttrs(Attr.Configurable, AsyncFunctionConstructor),
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "AsyncFunction"),
  },
});
