// The methods of Array.prototype that change their receiver.
import { Kind } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import { lengthOfArrayLike, MAX_SAFE_INTEGER, relativeIndex, toObject } from "../operations.ts";
import { arraySpeciesCreate, isPlainOfLength, requireSafeLength } from "./create.ts";
import { copyRange, moveRange, replaceRange, splicedCount } from "./ranges.ts";

function pushOnto(object: Indexable, count: int, first: unknown, more: unknown[]): int {
  const length = lengthOfArrayLike(object);
  if (length + count > MAX_SAFE_INTEGER)
    throw typeError(
      `Pushing ${count} elements on an array-like of length ${length} is disallowed, as the total surpasses 2**53-1`,
    );
  for (let i: int = 0; i < count; i++) object[length + i] = i === 0 ? first : more[i - 1];
  object.length = length + count;
  return length + count;
}

/** @fast */
export function push(this: unknown, first: unknown, ...more: unknown[]): int {
  const count = $argumentCount();
  if (!$isPlainArray(this)) return pushOnto(toObject(this), count, first, more);
  if (count > 0) $append(this, first);
  if (count > 1) $spliceElements(this, this.length, 0, more);
  return this.length;
}

function popFrom(object: Indexable): unknown {
  const length = lengthOfArrayLike(object);
  if (length === 0) {
    object.length = 0;
    return undefined;
  }
  const last = object[length - 1];
  delete object[length - 1];
  object.length = length - 1;
  return last;
}

/** @fast */
export function pop(this: unknown): unknown {
  if (!$isPlainArray(this)) return popFrom(toObject(this));
  if (this.length === 0) return undefined;
  const last = this[this.length - 1];
  $resizeArray(this, this.length - 1);
  return last;
}

function shiftFrom(object: Indexable): unknown {
  const length = lengthOfArrayLike(object);
  const first = length === 0 ? undefined : object[0];
  replaceRange(object, length, 0, length === 0 ? 0 : 1, []);
  return first;
}

/** @fast */
export function shift(this: unknown): unknown {
  if (!$isPlainArray(this)) return shiftFrom(toObject(this));
  return this.length === 0 ? undefined : $shiftElement(this);
}

/** @length 1 @fast */
export function unshift(this: unknown, ...items: unknown[]): int {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  requireSafeLength(length + items.length);
  if ($isPlainArray(object)) $spliceElements(object, 0, 0, items);
  else replaceRange(object, length, 0, 0, items);
  return length + items.length;
}

/** @fast */
export function splice(this: unknown, position: unknown, deleteCount: unknown, ...items: unknown[]): object {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  const start = relativeIndex(position, length, 0);
  const count = splicedCount($argumentCount(), deleteCount, length - start);
  if (isPlainOfLength(object, length) && $arraySpeciesIsIntact()) {
    const removed = $sliceElements(object, start, start + count);
    $spliceElements(object, start, count, items);
    return removed;
  }
  requireSafeLength(length - count + items.length);
  const removed = arraySpeciesCreate(object, count);
  copyRange(removed, 0, object, start, count);
  removed.length = count;
  replaceRange(object, length, start, count, items);
  return removed;
}

/** @fast */
export function fill(this: unknown, value: unknown, start?: unknown, end?: unknown): object {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  const from = relativeIndex(start, length, 0);
  const to = relativeIndex(end, length, length);
  if ($kindOf(object) === Kind.ArraySparse && 2 * (to - from) > length) $makeDense(object);
  if (isPlainOfLength(object, length)) $fillElements(object, value, from, to);
  else for (let k = from; k < to; k++) object[k] = value;
  return object;
}

export function copyWithin(this: unknown, target: unknown, start: unknown, end?: unknown): object {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  const to = relativeIndex(target, length, 0);
  const from = relativeIndex(start, length, 0);
  const wanted = relativeIndex(end, length, length) - from;
  const count = wanted < length - to ? wanted : length - to;
  if (count <= 0) return object;
  if (isPlainOfLength(object, length)) $moveElements(object, to, from, count);
  else moveRange(object, to, from, count, from < to && to < from + count);
  return object;
}

function swapProperties(object: Indexable, lower: int, upper: int): void {
  const hasLower = $hasProperty(object, lower);
  const lowerValue = hasLower ? object[lower] : undefined;
  const hasUpper = $hasProperty(object, upper);
  if (hasUpper) object[lower] = object[upper];
  else if (hasLower) delete object[lower];
  if (hasLower) object[upper] = lowerValue;
  else if (hasUpper) delete object[upper];
}

export function reverse(this: unknown): object {
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  if ($isPlainArray(object)) $reverseElements(object);
  else for (let k: int = 0; k < length - 1 - k; k++) swapProperties(object, k, length - 1 - k);
  return object;
}
