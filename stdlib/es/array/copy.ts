// The methods of Array.prototype that make a new array from their receiver's elements.
import { Kind } from "../../../layout/kinds.ts";
import { describe, rangeError } from "../error/create.ts";
import {
  isArray,
  isObject,
  lengthOfArrayLike,
  relativeIndex,
  requireCallable,
  toIntegerOrInfinity,
  toObject,
} from "../operations.ts";
import { symbolIsConcatSpreadable } from "../symbol/well-known.ts";
import {
  appendRange,
  arraySpeciesCreate,
  copyWithoutHoles,
  createList,
  hasPlainSpecies,
  isPlainOfLength,
  MAX_RESERVED,
  requireSafeLength,
} from "./create.ts";
import { copyRange, splicedCount } from "./ranges.ts";

/** @fast */
export function slice(this: unknown, start: unknown, end: unknown): object {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  const from = relativeIndex(start, length, 0);
  const to = relativeIndex(end, length, length);
  const count = to > from ? to - from : 0;
  if (isPlainOfLength(object, length) && $arraySpeciesIsIntact()) return $sliceElements(object, from, from + count);
  const list = $kindOf(object) === Kind.Arguments ? $plainList(object) : undefined;
  if (list?.length === length) return $sliceElements(list, from, from + count);
  const result = arraySpeciesCreate(object, count);
  copyRange(result, 0, object, from, count);
  result.length = count;
  return result;
}

/** Adds an element to a result that has `length` of them so far. */
function addElement(result: object, length: int, value: unknown): void {
  if (isPlainOfLength(result, length)) $append(result, value);
  else $defineElement(result, length, value);
}

function isConcatSpreadable(value: unknown): value is Indexable {
  if (!isObject(value)) return false;
  const spreadable = value[symbolIsConcatSpreadable];
  return spreadable === undefined ? isArray(value) : !!spreadable;
}

/** Returns the result's new length. @fast */
function concatOne(result: object, length: int, item: unknown): int {
  if (!isConcatSpreadable(item)) {
    requireSafeLength(length + 1);
    addElement(result, length, item);
    return length + 1;
  }
  const count = lengthOfArrayLike(item);
  requireSafeLength(length + count);
  if (isPlainOfLength(result, length) && $isPlainArray(item)) $appendElements(result, item);
  else copyRange(result, length, item, 0, count);
  return length + count;
}

/** An empty result that has room for the plain arrays among the items, and one element for each of the rest. @fast */
function createForConcat(first: unknown[], items: unknown[]): Indexable {
  let length: int = first.length;
  for (let i: int = 0; i < items.length; i++) {
    const item = items[i];
    length += $isPlainArray(item) ? item.length : 1;
  }
  const result = $sliceElements(first, 0, 0);
  if (length < MAX_RESERVED) $reserveElements(result, length);
  return result as unknown as Indexable;
}

/** @length 1 @fast */
export function concat(this: unknown, ...items: unknown[]): object {
  const object = toObject(this);
  const isPlain = $isPlainArray(object) && $arraySpeciesIsIntact();
  const result = isPlain ? createForConcat(object, items) : arraySpeciesCreate(object, 0);
  let length = concatOne(result, 0, object);
  for (let i: int = 0; i < items.length; i++) length = concatOne(result, length, items[i]);
  if (!isPlainOfLength(result, length)) result.length = length;
  return result;
}

/** Adds a value, or the elements within it down to `depth`. Returns the result's new length. */
function flattenValue(result: object, start: int, value: unknown, depth: number): int {
  if (depth > 0 && isArray(value)) {
    const source = value as unknown as Indexable;
    return flattenElements(result, start, source, lengthOfArrayLike(source), depth - 1);
  }
  addElement(result, start, value);
  return start + 1;
}

/** @fast */
function flattenElements(result: object, start: int, source: Indexable, length: int, depth: number): int {
  let end = start;
  for (let k: int = 0; k < length; k++) if ($hasIndex(source, k)) end = flattenValue(result, end, source[k], depth);
  return end;
}

function createEmptyLike(object: Indexable): object {
  return hasPlainSpecies(object) ? [] : arraySpeciesCreate(object, 0);
}

export function flat(this: unknown, depth?: unknown): object {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  const levels = depth === undefined ? 1 : toIntegerOrInfinity(depth);
  const result = createEmptyLike(object);
  flattenElements(result, 0, object, length, levels);
  return result;
}

export function flatMap(this: unknown, mapper: unknown, self?: unknown): object {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  requireCallable(mapper);
  const result = createEmptyLike(object);
  for (let k: int = 0, end: int = 0; k < length; k++) {
    if ($hasIndex(object, k)) end = flattenValue(result, end, $call3(mapper, self, object[k], k, object), 1);
  }
  return result;
}

export function toReversed(this: unknown): unknown[] {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  if ($isPlainArray(object)) {
    const copy = copyWithoutHoles(object, length);
    $reverseElements(copy);
    return copy;
  }
  const result = createList(length);
  for (let k: int = length - 1; k >= 0; k--) $append(result, object[k]);
  return result;
}

function copyReplacing(object: Indexable, length: int, start: int, count: int, items: unknown[]): unknown[] {
  if (isPlainOfLength(object, length)) {
    const copy = copyWithoutHoles(object, length);
    $spliceElements(copy, start, count, items);
    return copy;
  }
  requireSafeLength(length - count + items.length);
  const result = createList(length - count + items.length);
  appendRange(result, object, 0, start);
  $spliceElements(result, start, 0, items);
  appendRange(result, object, start + count, length);
  return result;
}

export function toSpliced(this: unknown, position: unknown, skipCount: unknown, ...items: unknown[]): unknown[] {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  const start = relativeIndex(position, length, 0);
  return copyReplacing(object, length, start, splicedCount($argumentCount(), skipCount, length - start), items);
}

/** @name with */
function withElement(this: unknown, index: unknown, value: unknown): unknown[] {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  const offset = toIntegerOrInfinity(index);
  const k = offset < 0 ? length + offset : offset;
  if (k < 0 || k >= length) throw rangeError(`Invalid index : ${describe(index)}`);
  return copyReplacing(object, length, k, 1, [value]);
}

export { withElement as with };
