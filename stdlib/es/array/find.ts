// The searches that arrays and typed arrays share.
import { typeError } from "../error/create.ts";
import { requireCallable, toIntegerOrInfinity, toOffset } from "../operations.ts";

/** @fast */
export function findValue(object: Indexable, length: int, predicate: unknown, self: unknown): unknown {
  requireCallable(predicate);
  for (let k: int = 0; k < length; k++) {
    const value = object[k];
    if ($call3(predicate, self, value, k, object)) return value;
  }
  return undefined;
}

/** @fast */
export function findPosition(object: Indexable, length: int, predicate: unknown, self: unknown): int {
  requireCallable(predicate);
  for (let k: int = 0; k < length; k++) if ($call3(predicate, self, object[k], k, object)) return k;
  return -1;
}

export function findLastValue(object: Indexable, length: int, predicate: unknown, self: unknown): unknown {
  requireCallable(predicate);
  for (let k: int = length - 1; k >= 0; k--) {
    const value = object[k];
    if ($call3(predicate, self, value, k, object)) return value;
  }
  return undefined;
}

export function findLastPosition(object: Indexable, length: int, predicate: unknown, self: unknown): int {
  requireCallable(predicate);
  for (let k: int = length - 1; k >= 0; k--) if ($call3(predicate, self, object[k], k, object)) return k;
  return -1;
}

export function throwEmptyReduction(): never {
  throw typeError("Reduce of empty array with no initial value");
}

export function valueAt(object: Indexable, length: int, index: unknown): unknown {
  const offset: int = $isInt(index) ? index : toOffset(index);
  const k = offset < 0 ? length + offset : offset;
  return k >= 0 && k < length ? object[k] : undefined;
}

export function positionOf(object: Indexable, length: int, wanted: unknown, from: int): int {
  for (let k = from; k < length; k++) if ($hasProperty(object, k) && object[k] === wanted) return k;
  return -1;
}

/** `from` is the argument of `lastIndexOf`, or -1 where there is none. */
export function lastPositionOf(object: Indexable, length: int, wanted: unknown, from: unknown): int {
  if (length === 0) return -1;
  const offset = toIntegerOrInfinity(from);
  if (offset < -length) return -1;
  for (let k: int = offset < 0 ? length + offset : offset < length ? offset : length - 1; k >= 0; k--) {
    if ($hasProperty(object, k) && object[k] === wanted) return k;
  }
  return -1;
}

export function hasValue(object: Indexable, length: int, wanted: unknown, from: int): boolean {
  for (let k = from; k < length; k++) {
    const value = object[k];
    if (value === wanted || (value !== value && wanted !== wanted)) return true;
  }
  return false;
}
