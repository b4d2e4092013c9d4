// The operations on iterators that the language and the built-ins share (ECMA-262, 7.4).
import { describe, typeError } from "../error/create.ts";
import { notIterableError } from "../error/misuse.ts";
import { getMethod, isObject } from "../operations.ts";
import { symbolIterator } from "../symbol/well-known.ts";

export interface IteratorRecord {
  readonly iterator: Indexable;
  readonly next: unknown;
}

/** What `stepValue` gives at the end. It never reaches a program. */
export const EndOfIteration: object = $builtinObject({});

/** GetIteratorDirect. */
export function directIterator(iterator: Indexable): IteratorRecord {
  return { iterator, next: iterator.next };
}

/** Undefined for a value that can only be read as an array-like. */
export function iteratorMethodOf(value: unknown): Callable | undefined {
  if (value === undefined || value === null) throw notIterableError(value);
  return getMethod(value, symbolIterator);
}

export function iteratorFromMethod(iterable: unknown, method: Callable): IteratorRecord {
  const iterator = $call0(method, iterable);
  if (!isObject(iterator)) throw typeError("Result of the Symbol.iterator method is not an object");
  return directIterator(iterator);
}

export function requireIteratorMethod(iterable: unknown): Callable {
  const method = iteratorMethodOf(iterable);
  if (method === undefined) throw notIterableError(iterable);
  return method;
}

export function getIterator(iterable: unknown): IteratorRecord {
  return iteratorFromMethod(iterable, requireIteratorMethod(iterable));
}

/** GetIteratorFlattenable: the value is an iterable, or else an iterator itself. */
export function flattenableIterator(value: unknown, caller: string, allowsPrimitive?: boolean): IteratorRecord {
  if (!isObject(value) && !allowsPrimitive) throw typeError(`${caller} called on non-object`);
  const method = getMethod(value, symbolIterator);
  const iterator = method === undefined ? value : $call0(method, value);
  if (!isObject(iterator)) throw typeError(`${caller} called on non-object`);
  return directIterator(iterator);
}

export function requireIteratorResult(result: unknown): Indexable {
  if (!isObject(result)) throw typeError(`Iterator result ${describe(result)} is not an object`);
  return result;
}

/** IteratorStepValue: the next value, or `EndOfIteration`. @fast */
export function stepValue(record: IteratorRecord): unknown {
  return $stepValue(record.iterator, record.next, EndOfIteration);
}

/** IteratorStep, for a value that is not wanted. False at the end. */
export function skipValue(record: IteratorRecord): boolean {
  return !requireIteratorResult($call0(record.next, record.iterator)).done;
}

export function closeIterator(iterator: unknown): void {
  const method = getMethod(iterator, "return");
  if (method !== undefined) requireIteratorResult($call0(method, iterator));
}

export function closeIteratorQuietly(iterator: unknown): void {
  try {
    closeIterator(iterator);
  } catch {
    // The exception that is already under way takes precedence.
  }
}

/** Calls `action`, and closes the iterator if that throws. */
export function closeOnThrow<A, R>(iterator: unknown, action: (value: A, index: int) => R, value: A, index?: int): R {
  try {
    return action(value, index!);
  } catch (error) {
    closeIteratorQuietly(iterator);
    throw error;
  }
}

export function closeAllQuietly(records: readonly (IteratorRecord | undefined)[], end: int = records.length): void {
  for (let i: int = end - 1; i >= 0; i--) if (records[i] !== undefined) closeIteratorQuietly(records[i]!.iterator);
}

/** IteratorCloseAll: from the last to the first, and the first exception wins. */
export function closeAll(records: readonly (IteratorRecord | undefined)[]): void {
  let i: int = records.length - 1;
  try {
    for (; i >= 0; i--) if (records[i] !== undefined) closeIterator(records[i]!.iterator);
  } catch (error) {
    closeAllQuietly(records, i);
    throw error;
  }
}

/** Visits the remaining values until `visit` returns true. Stopping or throwing there closes the iterator. */
export function visitValues(record: IteratorRecord, visit: (value: unknown, index: int) => unknown): boolean {
  for (let index: int = 0; ; index++) {
    const value = stepValue(record);
    if (value === EndOfIteration) return false;
    if (closeOnThrow(record.iterator, visit, value, index) === true) break;
  }
  closeIterator(record.iterator);
  return true;
}

/** @fast */
export function remainingValues(record: IteratorRecord): unknown[] {
  const list: unknown[] = [];
  for (let value = stepValue(record); value !== EndOfIteration; value = stepValue(record)) $append(list, value);
  return list;
}

// The two below are the language's own iteration of a program's value, patches and fast paths included.

/** Closes the iterator if the callback throws. */
export function forEachOf(iterable: unknown, callback: (value: unknown) => void): void {
  for (const value of iterable as Iterable<unknown>) callback(value);
}

export function iterableToList(iterable: unknown): unknown[] {
  return [...(iterable as Iterable<unknown>)];
}
