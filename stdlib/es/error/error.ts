import { prototypeFor } from "../operations.ts";
import { createError } from "./create.ts";

export const ErrorPrototype: object = $builtinObject({
  properties: { constructor: ErrorConstructor, name: "Error", message: "" },
});

export const ErrorConstructor: object = $builtinFunction({
  name: "Error",
  length: 1,

  prototype: ErrorPrototype,
  call(message: unknown): object {
    return createError(ErrorPrototype, message);
  },
  construct(this: unknown, message: unknown): object {
    return createError(prototypeFor(this, ErrorPrototype), message);
  },
});

export const TypeErrorPrototype: object = $builtinObject({
  proto: ErrorPrototype,
  properties: { constructor: TypeErrorConstructor, name: "TypeError", message: "" },
});

export const TypeErrorConstructor: object = $builtinFunction({
  name: "TypeError",
  length: 1,
  proto: ErrorConstructor,
  prototype: TypeErrorPrototype,
  call(message: unknown): object {
    return createError(TypeErrorPrototype, message);
  },
  construct(this: unknown, message: unknown): object {
    return createError(prototypeFor(this, TypeErrorPrototype), message);
  },
});

export const RangeErrorPrototype: object = $builtinObject({
  proto: ErrorPrototype,
  properties: { constructor: RangeErrorConstructor, name: "RangeError", message: "" },
});

export const RangeErrorConstructor: object = $builtinFunction({
  name: "RangeError",
  length: 1,
  proto: ErrorConstructor,
  prototype: RangeErrorPrototype,
  call(message: unknown): object {
    return createError(RangeErrorPrototype, message);
  },
  construct(this: unknown, message: unknown): object {
    return createError(prototypeFor(this, RangeErrorPrototype), message);
  },
});

export const ReferenceErrorPrototype: object = $builtinObject({
  proto: ErrorPrototype,
  properties: { constructor: ReferenceErrorConstructor, name: "ReferenceError", message: "" },
});

export const ReferenceErrorConstructor: object = $builtinFunction({
  name: "ReferenceError",
  length: 1,
  proto: ErrorConstructor,
  prototype: ReferenceErrorPrototype,
  call(message: unknown): object {
    return createError(ReferenceErrorPrototype, message);
  },
  construct(this: unknown, message: unknown): object {
    return createError(prototypeFor(this, ReferenceErrorPrototype), message);
  },
});

export const SyntaxErrorPrototype: object = $builtinObject({
  proto: ErrorPrototype,
  properties: { constructor: SyntaxErrorConstructor, name: "SyntaxError", message: "" },
});

export const SyntaxErrorConstructor: object = $builtinFunction({
  name: "SyntaxError",
  length: 1,
  proto: ErrorConstructor,
  prototype: SyntaxErrorPrototype,
  call(message: unknown): object {
    return createError(SyntaxErrorPrototype, message);
  },
  construct(this: unknown, message: unknown): object {
    return createError(prototypeFor(this, SyntaxErrorPrototype), message);
  },
});
