// The errors and checks of arguments that Node's modules share, beyond those in host/errors.ts.
import { ErrorType } from "../../../layout/kinds.ts";
import { codedError, invalidType, outOfRange, requireInteger } from "../../host/errors.ts";
import { inspect } from "../../host/inspect/inspect.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import type { AbortSignal } from "../../web/abort.ts";

const MAX_SHOWN = 128;

export function plainError(code: string, message: string): Error {
  return codedError(ErrorType.Plain, code, message) as unknown as Error;
}

export function typeError(code: string, message: string): Error {
  return codedError(ErrorType.Type, code, message) as unknown as Error;
}

export function rangeError(code: string, message: string): Error {
  return codedError(ErrorType.Range, code, message) as unknown as Error;
}

export function invalidValue(name: string, value: unknown, reason = "is invalid"): object {
  const shown = inspect(value);
  const received = shown.length > MAX_SHOWN ? `${shown.slice(0, MAX_SHOWN)}...` : shown;
  const message = `The ${name.includes(".") ? "property" : "argument"} '${name}' ${reason}. Received ${received}`;
  return typeError("ERR_INVALID_ARG_VALUE", message);
}

/** `names` reads as in `"a" and "b" arguments`. */
export function missingArguments(names: string): object {
  return typeError("ERR_MISSING_ARGS", `The ${names} must be specified`);
}

export function illegalConstructor(): object {
  return typeError("ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
}

/** As an uncaught exception, once the current callback is over. */
export function throwLater(error: unknown): void {
  nextTick(() => {
    throw error;
  });
}

export class AbortError extends Error {
  code = "ABORT_ERR";
  override name = "AbortError";

  constructor(cause?: unknown) {
    super("The operation was aborted", cause === undefined ? undefined : { cause });
  }
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new AbortError(signal.reason);
}

export function requireAbortSignal(value: unknown, name: string): asserts value is AbortSignal | undefined {
  if (value !== undefined && (typeof value !== "object" || value === null || !("aborted" in value)))
    throw invalidType(name, "an instance of AbortSignal", value);
}

/** Calls the listener when the signal aborts, or at once if it has. Gives a function that stops listening. */
export function whenAborted(signal: AbortSignal, listener: () => void): () => void {
  requireAbortSignal(signal, "options.signal");
  if (signal.aborted) listener();
  else signal.addEventListener("abort", listener, { once: true });
  return () => signal.removeEventListener("abort", listener);
}

export function requireObject(value: unknown, name: string): asserts value is object {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw invalidType(name, "of type object", value);
}

export function requireArray(value: unknown, name: string): asserts value is unknown[] {
  if (!Array.isArray(value)) throw invalidType(name, "an instance of Array", value);
}

export function requireBoolean(value: unknown, name: string): asserts value is boolean {
  if (typeof value !== "boolean") throw invalidType(name, "of type boolean", value);
}

export function requireNumber(value: unknown, name: string): asserts value is number {
  if (typeof value !== "number") throw invalidType(name, "of type number", value);
}

export function requireIntegerIn(
  value: unknown,
  name: string,
  min: number,
  max = Number.MAX_SAFE_INTEGER,
): asserts value is int {
  requireInteger(value, name);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value);
}

export function integerIn(value: unknown, name: string, min: number, max?: number): int {
  requireIntegerIn(value, name, min, max);
  return value;
}
