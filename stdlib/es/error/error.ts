// Error (ECMA-262, 20.5), with V8's additions for stack traces.
import { Attr, Kind } from "../../../layout/kinds.ts";
import { isObject } from "../operations.ts";
import { constructError, describe, typeError } from "./create.ts";
import { captureStackTrace, prepareStackTrace } from "./stack.ts";

export function joinNameAndMessage(name: string, message: string): string {
  return name === "" ? message : message === "" ? name : `${name}: ${message}`;
}

export function errorToString(error: Indexable): string {
  const { name } = error;
  const nameText = name === undefined ? "Error" : `${name}`;
  const { message } = error;
  return joinNameAndMessage(nameText, message === undefined ? "" : `${message}`);
}

export const ErrorPrototype: object = $builtinObject({
  properties: {
    constructor: () => ErrorConstructor,
    name: "Error",
    message: "",
    toString(this: unknown): string {
      if (isObject(this)) return errorToString(this);
      throw typeError(`Method Error.prototype.toString called on incompatible receiver ${describe(this)}`);
    },
  },
});

export const ErrorConstructor: object = $builtinFunction({
  name: "Error",
  length: 1,
  prototype: ErrorPrototype,
  call(message: unknown, options: unknown): object {
    return constructError(undefined, ErrorPrototype, message, options);
  },
  construct(this: unknown, message: unknown, options: unknown): object {
    return constructError(this, ErrorPrototype, message, options);
  },
  properties: {
    captureStackTrace,
    isError(value: unknown): boolean {
      return $kindOf(value) === Kind.Error;
    },
    stackTraceLimit: $withAttrs(Attr.Default, 10),
    prepareStackTrace,
  },
});
