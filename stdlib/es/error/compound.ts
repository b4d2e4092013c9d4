// The errors that carry other errors: AggregateError and SuppressedError.
import { Attr } from "../../../layout/kinds.ts";
import { iterableToList } from "../iterator/protocol.ts";
import { constructError } from "./create.ts";
import { ErrorConstructor, ErrorPrototype } from "./error.ts";

function withErrors(error: object, errors: unknown[]): object {
  $defineData(error, "errors", errors, Attr.Hidden);
  return error;
}

function constructAggregate(newTarget: unknown, errors: unknown, message: unknown, options: unknown): object {
  const error = constructError(newTarget, AggregateErrorPrototype, message, options);
  return withErrors(error, iterableToList(errors));
}

/** Keeps `errors` itself. */
export function aggregateError(errors: unknown[], message: string): object {
  return withErrors(constructError(undefined, AggregateErrorPrototype, message, undefined), errors);
}

function constructSuppressed(newTarget: unknown, error: unknown, suppressed: unknown, message: unknown): object {
  const result = constructError(newTarget, SuppressedErrorPrototype, message, undefined);
  $defineData(result, "error", error, Attr.Hidden);
  $defineData(result, "suppressed", suppressed, Attr.Hidden);
  return result;
}

export function suppressedError(error: unknown, suppressed: unknown, message: string): object {
  return constructSuppressed(undefined, error, suppressed, message);
}

export const AggregateErrorPrototype: object = $builtinObject({
  proto: ErrorPrototype,
  properties: { constructor: () => AggregateErrorConstructor, name: "AggregateError", message: "" },
});

export const AggregateErrorConstructor: object = $builtinFunction({
  name: "AggregateError",
  length: 2,
  proto: ErrorConstructor,
  prototype: AggregateErrorPrototype,
  call(errors: unknown, message: unknown, options: unknown): object {
    return constructAggregate(undefined, errors, message, options);
  },
  construct(this: unknown, errors: unknown, message: unknown, options: unknown): object {
    return constructAggregate(this, errors, message, options);
  },
});

export const SuppressedErrorPrototype: object = $builtinObject({
  proto: ErrorPrototype,
  properties: { constructor: () => SuppressedErrorConstructor, name: "SuppressedError", message: "" },
});

export const SuppressedErrorConstructor: object = $builtinFunction({
  name: "SuppressedError",
  length: 3,
  proto: ErrorConstructor,
  prototype: SuppressedErrorPrototype,
  call(error: unknown, suppressed: unknown, message: unknown): object {
    return constructSuppressed(undefined, error, suppressed, message);
  },
  construct(this: unknown, error: unknown, suppressed: unknown, message: unknown): object {
    return constructSuppressed(this, error, suppressed, message);
  },
});
