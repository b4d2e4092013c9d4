import { FunctionPrototype } from "../function/function.ts";

export const AsyncFunctionPrototype: object = $builtinObject({ proto: FunctionPrototype });
export const AsyncGeneratorFunctionPrototype: object = $builtinObject({ proto: FunctionPrototype });
export const AsyncGeneratorPrototype: object = $builtinObject({});
