// Making errors, and naming values in their messages.
import { Attr, ErrorType, Kind } from "../../../layout/kinds.ts";
import { isObject } from "../operations.ts";
import {
  ErrorPrototype,
  RangeErrorPrototype,
  ReferenceErrorPrototype,
  SyntaxErrorPrototype,
  TypeErrorPrototype,
} from "./error.ts";

const STACK_TRACE_LIMIT = 10;

/** Runs no code of the program's. */
export function describe(value: unknown): string {
  if (typeof value === "symbol") return `Symbol(${$symbolDescription(value) ?? ""})`;
  return isObject(value) ? "#<Object>" : `${value}`;
}

function formatStack(error: Indexable): string {
  let stack = error.message === "" ? `${error.name}` : `${error.name}: ${error.message}`;
  const addresses = $captureReturnAddresses(STACK_TRACE_LIMIT);
  const frames: (string | int)[] = [];
  for (let i = 0; i < addresses.length; i++) $describeReturnAddress(addresses[i], frames);
  for (let i = 0; i < frames.length; i += 4) {
    const place = `${frames[i + 1]}:${frames[i + 2]}:${frames[i + 3]}`;
    stack += frames[i] === "" ? `\n    at ${place}` : `\n    at ${frames[i]} (${place})`;
  }
  return stack;
}

export function createError(proto: object, message: unknown): object {
  const error = $createWithSlots(Kind.Error, proto, 0);
  $defineData(error, "stack", "", Attr.Hidden);
  if (message !== undefined) $defineData(error, "message", `${message}`, Attr.Hidden);
  $defineData(error, "stack", formatStack(error as Indexable), Attr.Hidden);
  return error;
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

export function makeError(type: ErrorType, message: string): object {
  if (type === ErrorType.Type) return typeError(message);
  if (type === ErrorType.Range) return rangeError(message);
  if (type === ErrorType.Syntax) return syntaxError(message);
  return createError(type === ErrorType.Reference ? ReferenceErrorPrototype : ErrorPrototype, message);
}
