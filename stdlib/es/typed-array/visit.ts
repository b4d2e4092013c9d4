// The methods of typed arrays that visit their elements in turn.
import {
  findLastPosition,
  findLastValue,
  findPosition,
  findValue,
  hasValue,
  lastPositionOf,
  positionOf,
  throwEmptyReduction,
  valueAt,
} from "../array/find.ts";
import { joinLocaleStrings, joinValues } from "../array/join.ts";
import { relativeIndex, requireCallable, toObject } from "../operations.ts";
import { createOfSpecies, storeValues } from "./create.ts";
import { holdsBigints, validLength } from "./view.ts";

export function at(this: Indexable, index: unknown): unknown {
  return valueAt(this, validLength(this, "at"), index);
}

export function find(this: Indexable, predicate: unknown, self?: unknown): unknown {
  return findValue(this, validLength(this, "find"), predicate, self);
}

export function findIndex(this: Indexable, predicate: unknown, self?: unknown): int {
  return findPosition(this, validLength(this, "findIndex"), predicate, self);
}

export function findLast(this: Indexable, predicate: unknown, self?: unknown): unknown {
  return findLastValue(this, validLength(this, "findLast"), predicate, self);
}

export function findLastIndex(this: Indexable, predicate: unknown, self?: unknown): int {
  return findLastPosition(this, validLength(this, "findLastIndex"), predicate, self);
}

export function some(this: Indexable, predicate: unknown, self?: unknown): boolean {
  return findPosition(this, validLength(this, "some"), predicate, self) >= 0;
}

export function every(this: Indexable, predicate: unknown, self?: unknown): boolean {
  const length = validLength(this, "every");
  requireCallable(predicate);
  for (let k: int = 0; k < length; k++) if (!$call3(predicate, self, this[k], k, this)) return false;
  return true;
}

export function forEach(this: Indexable, callback: unknown, self?: unknown): void {
  const length = validLength(this, "forEach");
  requireCallable(callback);
  for (let k: int = 0; k < length; k++) $call3(callback, self, this[k], k, this);
}

export function map(this: Indexable, callback: unknown, self?: unknown): object {
  const length = validLength(this, "map");
  requireCallable(callback);
  const result = createOfSpecies(this, length);
  for (let k: int = 0; k < length; k++) result[k] = $call3(callback, self, this[k], k, this);
  return result;
}

export function filter(this: Indexable, predicate: unknown, self?: unknown): object {
  const length = validLength(this, "filter");
  requireCallable(predicate);
  const kept: unknown[] = [];
  for (let k: int = 0; k < length; k++) {
    const value = this[k];
    if ($call3(predicate, self, value, k, this)) $append(kept, value);
  }
  const result = createOfSpecies(this, kept.length);
  storeValues(result, 0, toObject(kept), kept.length);
  return result;
}

export function reduce(this: Indexable, reducer: unknown, initial?: unknown): unknown {
  const length = validLength(this, "reduce");
  requireCallable(reducer);
  let k: int = 0;
  if (length === 0 && $argumentCount() < 2) throwEmptyReduction();
  let total = $argumentCount() < 2 ? this[k++] : initial;
  for (; k < length; k++) total = reducer(total, this[k], k, this);
  return total;
}

export function reduceRight(this: Indexable, reducer: unknown, initial?: unknown): unknown {
  let k: int = validLength(this, "reduceRight") - 1;
  requireCallable(reducer);
  if (k < 0 && $argumentCount() < 2) throwEmptyReduction();
  let total = $argumentCount() < 2 ? this[k--] : initial;
  for (; k >= 0; k--) total = reducer(total, this[k], k, this);
  return total;
}

function canSearchBits(view: object, length: int, wanted: unknown): wanted is number {
  return typeof wanted === "number" && wanted === wanted && !holdsBigints($kindOf(view)) && $viewLength(view) >= length;
}

export function includes(this: Indexable, wanted: unknown, start?: unknown): boolean {
  const length = validLength(this, "includes");
  if (length === 0) return false;
  const from = relativeIndex(start, length, 0);
  return canSearchBits(this, length, wanted)
    ? $findTyped(this, wanted, from, length) >= 0
    : hasValue(this, length, wanted, from);
}

export function indexOf(this: Indexable, wanted: unknown, start?: unknown): int {
  const length = validLength(this, "indexOf");
  if (length === 0) return -1;
  const from = relativeIndex(start, length, 0);
  return canSearchBits(this, length, wanted)
    ? $findTyped(this, wanted, from, length)
    : positionOf(this, length, wanted, from);
}

export function lastIndexOf(this: Indexable, wanted: unknown, start?: unknown): int {
  return lastPositionOf(this, validLength(this, "lastIndexOf"), wanted, $argumentCount() > 1 ? start : -1);
}

export function join(this: Indexable, separator: unknown): string {
  return joinValues(this, validLength(this, "join"), separator);
}

export function toLocaleString(this: Indexable, locales?: unknown, options?: unknown): string {
  return joinLocaleStrings(this, validLength(this, "toLocaleString"), locales, options);
}
