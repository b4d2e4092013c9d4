// The methods of Array.prototype that look for one element.
import { lengthOfArrayLike, relativeIndex, toObject } from "../operations.ts";
import { isPlainOfLength } from "./create.ts";
import {
  findLastPosition,
  findLastValue,
  findPosition,
  findValue,
  hasValue,
  lastPositionOf,
  positionOf,
  valueAt,
} from "./find.ts";

export function at(this: unknown, index: unknown): unknown {
  const object = toObject(this);
  return valueAt(object, lengthOfArrayLike(object), index);
}

export function find(this: unknown, predicate: unknown, self?: unknown): unknown {
  const object = toObject(this);
  return findValue(object, lengthOfArrayLike(object), predicate, self);
}

export function findIndex(this: unknown, predicate: unknown, self?: unknown): int {
  const object = toObject(this);
  return findPosition(object, lengthOfArrayLike(object), predicate, self);
}

export function findLast(this: unknown, predicate: unknown, self?: unknown): unknown {
  const object = toObject(this);
  return findLastValue(object, lengthOfArrayLike(object), predicate, self);
}

export function findLastIndex(this: unknown, predicate: unknown, self?: unknown): int {
  const object = toObject(this);
  return findLastPosition(object, lengthOfArrayLike(object), predicate, self);
}

/** @fast */
export function includes(this: unknown, wanted: unknown, start?: unknown): boolean {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  if (length === 0) return false;
  const from = relativeIndex(start, length, 0);
  if (isPlainOfLength(object, length)) return $findElement(object, wanted, from, true) >= 0;
  return hasValue(object, length, wanted, from);
}

/** @fast */
export function indexOf(this: unknown, wanted: unknown, start?: unknown): int {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  if (length === 0) return -1;
  const from = relativeIndex(start, length, 0);
  if (isPlainOfLength(object, length)) return $findElement(object, wanted, from, false);
  return positionOf(object, length, wanted, from);
}

export function lastIndexOf(this: unknown, wanted: unknown, start?: unknown): int {
  const object = toObject(this);
  return lastPositionOf(object, lengthOfArrayLike(object), wanted, $argumentCount() > 1 ? start : -1);
}
