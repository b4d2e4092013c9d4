// Making errors.
import { Attr, ErrorType } from "../../../layout/kinds.ts";
import { isObject, prototypeFor } from "../operations.ts";
import { ErrorPrototype } from "./error.ts";
import {
  RangeErrorPrototype,
  ReferenceErrorPrototype,
  SyntaxErrorPrototype,
  TypeErrorPrototype,
  URIErrorPrototype,
} from "./native.ts";
import { createErrorWithStack } from "./stack.ts";

export { describe } from "./describe.ts";

/** What every error constructor does. `newTarget` is undefined for a plain call. */
export function constructError(newTarget: unknown, fallback: object, message: unknown, options: unknown): object {
  const error = createErrorWithStack(newTarget === undefined ? fallback : prototypeFor(newTarget, fallback), newTarget);
  if (message !== undefined) $defineData(error, "message", `${message}`, Attr.Hidden);
  if (isObject(options) && "cause" in options) $defineData(error, "cause", options.cause, Attr.Hidden);
  return error;
}

export function createError(proto: object, message: unknown): object {
  return constructError(undefined, proto, message, undefined);
}

export function typeError(message: string): object {
  return createError(TypeErrorPrototype, message);
}

export function rangeError(message: string): object {
  return createError(RangeErrorPrototype, message);
}

export function syntaxError(message: string): object {
  return createError(SyntaxErrorPrototype, message);
}

export function uriError(message: string): object {
  return createError(URIErrorPrototype, message);
}

export function makeError(type: ErrorType, message: string): object {
  if (type === ErrorType.Type) return typeError(message);
  if (type === ErrorType.Range) return rangeError(message);
  if (type === ErrorType.Syntax) return syntaxError(message);
  return createError(type === ErrorType.Reference ? ReferenceErrorPrototype : ErrorPrototype, message);
}
