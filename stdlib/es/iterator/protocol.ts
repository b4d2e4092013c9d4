// The operations on iterators that the language and the built-ins share (ECMA-262, 7.4).
import { describe, typeError } from "../error/create.ts";
import { getMethod, isObject } from "../operations.ts";

export function closeIterator(iterator: unknown): void {
  const method = getMethod(iterator, "return");
  if (method === undefined) return;
  const result = $call0(method, iterator);
  if (!isObject(result)) throw typeError(`Iterator result ${describe(result)} is not an object`);
}

export function closeIteratorQuietly(iterator: unknown): void {
  try {
    closeIterator(iterator);
  } catch {
    // The exception that is already under way takes precedence.
  }
}
