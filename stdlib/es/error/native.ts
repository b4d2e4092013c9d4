// The error types whose only difference is their name (ECMA-262, 20.5.5).
import { constructError } from "./create.ts";
import { ErrorConstructor, ErrorPrototype } from "./error.ts";

export const EvalErrorPrototype: object = $builtinObject({
  proto: ErrorPrototype,
  properties: { constructor: () => EvalErrorConstructor, name: "EvalError", message: "" },
});

export const EvalErrorConstructor: object = $builtinFunction({
  name: "EvalError",
  length: 1,
  proto: ErrorConstructor,
  prototype: EvalErrorPrototype,
  call(message: unknown, options: unknown): object {
    return constructError(undefined, EvalErrorPrototype, message, options);
  },
  construct(this: unknown, message: unknown, options: unknown): object {
    return constructError(this, EvalErrorPrototype, message, options);
  },
});

export const RangeErrorPrototype: object = $builtinObject({
  proto: ErrorPrototype,
  properties: { constructor: () => RangeErrorConstructor, name: "RangeError", message: "" },
});

export const RangeErrorConstructor: object = $builtinFunction({
  name: "RangeError",
  length: 1,
  proto: ErrorConstructor,
  prototype: RangeErrorPrototype,
  call(message: unknown, options: unknown): object {
    return constructError(undefined, RangeErrorPrototype, message, options);
  },
  construct(this: unknown, message: unknown, options: unknown): object {
    return constructError(this, RangeErrorPrototype, message, options);
  },
});

export const ReferenceErrorPrototype: object = $builtinObject({
  proto: ErrorPrototype,
  properties: { constructor: () => ReferenceErrorConstructor, name: "ReferenceError", message: "" },
});

export const ReferenceErrorConstructor: object = $builtinFunction({
  name: "ReferenceError",
  length: 1,
  proto: ErrorConstructor,
  prototype: ReferenceErrorPrototype,
  call(message: unknown, options: unknown): object {
    return constructError(undefined, ReferenceErrorPrototype, message, options);
  },
  construct(this: unknown, message: unknown, options: unknown): object {
    return constructError(this, ReferenceErrorPrototype, message, options);
  },
});

export const SyntaxErrorPrototype: object = $builtinObject({
  proto: ErrorPrototype,
  properties: { constructor: () => SyntaxErrorConstructor, name: "SyntaxError", message: "" },
});

export const SyntaxErrorConstructor: object = $builtinFunction({
  name: "SyntaxError",
  length: 1,
  proto: ErrorConstructor,
  prototype: SyntaxErrorPrototype,
  call(message: unknown, options: unknown): object {
    return constructError(undefined, SyntaxErrorPrototype, message, options);
  },
  construct(this: unknown, message: unknown, options: unknown): object {
    return constructError(this, SyntaxErrorPrototype, message, options);
  },
});

export const TypeErrorPrototype: object = $builtinObject({
  proto: ErrorPrototype,
  properties: { constructor: () => TypeErrorConstructor, name: "TypeError", message: "" },
});

export const TypeErrorConstructor: object = $builtinFunction({
  name: "TypeError",
  length: 1,
  proto: ErrorConstructor,
  prototype: TypeErrorPrototype,
  call(message: unknown, options: unknown): object {
    return constructError(undefined, TypeErrorPrototype, message, options);
  },
  construct(this: unknown, message: unknown, options: unknown): object {
    return constructError(this, TypeErrorPrototype, message, options);
  },
});

export const URIErrorPrototype: object = $builtinObject({
  proto: ErrorPrototype,
  properties: { constructor: () => URIErrorConstructor, name: "URIError", message: "" },
});

export const URIErrorConstructor: object = $builtinFunction({
  name: "URIError",
  length: 1,
  proto: ErrorConstructor,
  prototype: URIErrorPrototype,
  call(message: unknown, options: unknown): object {
    return constructError(undefined, URIErrorPrototype, message, options);
  },
  construct(this: unknown, message: unknown, options: unknown): object {
    return constructError(this, URIErrorPrototype, message, options);
  },
});
