// The methods of Array.prototype that call a function for each element.
//
// Each is one small loop, because the optimizer inlines it along with its callback.
import { lengthOfArrayLike, requireCallable, toObject } from "../operations.ts";
import { arraySpeciesCreate, hasPlainSpecies } from "./create.ts";
import { throwEmptyReduction } from "./find.ts";

/** @fast */
export function forEach(this: unknown, callback: unknown, self?: unknown): void {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  requireCallable(callback);
  for (let k: int = 0; k < length; k++) if ($hasIndex(object, k)) $call3(callback, self, object[k], k, object);
}

/** @fast */
export function every(this: unknown, predicate: unknown, self?: unknown): boolean {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  requireCallable(predicate);
  for (let k: int = 0; k < length; k++) {
    if ($hasIndex(object, k) && !$call3(predicate, self, object[k], k, object)) return false;
  }
  return true;
}

/** @fast */
export function some(this: unknown, predicate: unknown, self?: unknown): boolean {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  requireCallable(predicate);
  for (let k: int = 0; k < length; k++) {
    if ($hasIndex(object, k) && $call3(predicate, self, object[k], k, object)) return true;
  }
  return false;
}

function mapIntoSpecies(object: Indexable, length: int, callback: Callable, self: unknown): object {
  const result = arraySpeciesCreate(object, length);
  for (let k: int = 0; k < length; k++) {
    if ($hasIndex(object, k)) $defineElement(result, k, $call3(callback, self, object[k], k, object));
  }
  return result;
}

/** @fast */
export function map(this: unknown, callback: unknown, self?: unknown): object {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  requireCallable(callback);
  if (!hasPlainSpecies(object)) return mapIntoSpecies(object, length, callback, self);
  const result: unknown[] = [];
  $reserveElements(result, length);
  for (let k: int = 0; k < length; k++) {
    if ($hasIndex(object, k)) $append(result, $call3(callback, self, object[k], k, object));
    else $resizeArray(result, k + 1);
  }
  return result;
}

function filterIntoSpecies(object: Indexable, length: int, predicate: Callable, self: unknown): object {
  const result = arraySpeciesCreate(object, 0);
  for (let k: int = 0, kept: int = 0; k < length; k++) {
    if (!$hasIndex(object, k)) continue;
    const value = object[k];
    if ($call3(predicate, self, value, k, object)) $defineElement(result, kept++, value);
  }
  return result;
}

/** @fast */
export function filter(this: unknown, predicate: unknown, self?: unknown): object {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  requireCallable(predicate);
  if (!hasPlainSpecies(object)) return filterIntoSpecies(object, length, predicate, self);
  const result: unknown[] = [];
  for (let k: int = 0; k < length; k++) {
    if (!$hasIndex(object, k)) continue;
    const value = object[k];
    if ($call3(predicate, self, value, k, object)) $append(result, value);
  }
  return result;
}

/** The index of the element that a reduction with no initial value starts from. */
function firstPresent(object: Indexable, from: int, end: int, step: int): int {
  for (let k = from; k !== end; k += step) if ($hasIndex(object, k)) return k;
  throwEmptyReduction();
}

/** @fast */
export function reduce(this: unknown, reducer: unknown, initial?: unknown): unknown {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  requireCallable(reducer);
  let k: int = 0;
  let total = initial;
  if ($argumentCount() < 2) {
    k = firstPresent(object, 0, length, 1);
    total = object[k++];
  }
  for (; k < length; k++) if ($hasIndex(object, k)) total = reducer(total, object[k], k, object);
  return total;
}

export function reduceRight(this: unknown, reducer: unknown, initial?: unknown): unknown {
  const object = toObject(this);
  let k: int = lengthOfArrayLike(object) - 1;
  requireCallable(reducer);
  let total = initial;
  if ($argumentCount() < 2) {
    k = firstPresent(object, k, -1, -1);
    total = object[k--];
  }
  for (; k >= 0; k--) if ($hasIndex(object, k)) total = reducer(total, object[k], k, object);
  return total;
}
