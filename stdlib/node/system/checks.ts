// Errors and checks of arguments that the modules over system calls share.
import { ErrorType } from "../../../layout/kinds.ts";
import { codedError } from "../../host/errors.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { requireAbortSignal, requireIntegerIn } from "../internal/errors.ts";

export function plainError(code: string, message: string): Error {
  return codedError(ErrorType.Plain, code, message) as unknown as Error;
}

export function typeError(code: string, message: string): Error {
  return codedError(ErrorType.Type, code, message) as unknown as Error;
}

export function rangeError(code: string, message: string): Error {
  return codedError(ErrorType.Range, code, message) as unknown as Error;
}

export function integerIn(value: unknown, name: string, min: number, max?: number): int {
  requireIntegerIn(value, name, min, max);
  return value;
}

/** Calls the listener when the signal aborts, or at once if it has. Gives a function that stops listening. */
export function whenAborted(signal: AbortSignal, listener: () => void): () => void {
  requireAbortSignal(signal, "options.signal");
  if (signal.aborted) listener();
  else signal.addEventListener("abort", listener, { once: true });
  return () => signal.removeEventListener("abort", listener);
}

/** The key under which a function tells `util.promisify` its promised form. */
export const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");
