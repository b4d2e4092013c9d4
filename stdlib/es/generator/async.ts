// The AsyncFunction constructor (ECMA-262, 27.7). runtime/control/async.c runs the functions.
import { Attr } from "../../../layout/kinds.ts";
import { FunctionConstructor, FunctionPrototype, refuseDynamicCode } from "../function/function.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";

export const AsyncFunctionConstructor: object = $builtinFunction({
  name: "AsyncFunction",
  length: 1,
  proto: FunctionConstructor,
  prototype: () => AsyncFunctionPrototype,
  call: refuseDynamicCode,
  construct: refuseDynamicCode,
});

export const AsyncFunctionPrototype: object = $builtinObject({
  proto: FunctionPrototype,
  properties: {
    constructor: $withAttrs(Attr.Configurable, AsyncFunctionConstructor),
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "AsyncFunction"),
  },
});
