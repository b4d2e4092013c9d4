// The checks that the methods of Iterator.prototype start with. A bad argument closes the receiver.
import { describe, rangeError, typeError } from "../error/create.ts";
import { isObject, requireCallable, toIntegerOrInfinity } from "../operations.ts";
import { closeOnThrow, directIterator, type IteratorRecord } from "./protocol.ts";

export function thisIterator(value: unknown, method: string): Indexable {
  if (!isObject(value)) throw typeError(`Iterator.prototype.${method} called on non-object`);
  return value;
}

/** The receiver of a method that takes a function. */
export function iteratorForCallback(value: unknown, callback: unknown, method: string): IteratorRecord {
  const iterator = thisIterator(value, method);
  if (typeof callback !== "function") closeOnThrow(iterator, requireCallable, callback);
  return directIterator(iterator);
}

export function toLimit(value: unknown): number {
  const number = +(value as number);
  if (number !== number || number <= -1) throw rangeError(`${describe(value)} must be positive`);
  return toIntegerOrInfinity(number);
}

/** The newer methods convert nothing. An infinity counts as an integer only if `allowsInfinity`. */
export function requireInteger(value: unknown, min: int, max: int, allowsInfinity: boolean): number {
  if (typeof value !== "number" || toIntegerOrInfinity(value) !== value || (!allowsInfinity && value - value !== 0))
    throw typeError(`${describe(value)} is not an integer`);
  if (value < min || (value > max && value !== Infinity)) throw rangeError(`${value} is out of range`);
  return value;
}
