// The methods of typed arrays that work on whole ranges.
//
// Converting an argument can detach or shrink the buffer, so each reads the length again before it writes.
import { requireComparator } from "../array/sort.ts";
import { rangeError } from "../error/create.ts";
import { lengthOfArrayLike, relativeIndex, toIntegerOrInfinity, toObject } from "../operations.ts";
import { typeOfKind } from "./constructors.ts";
import {
  createFromSpecies,
  createOfSpecies,
  createSameType,
  customSpecies,
  storeValues,
  viewOnBuffer,
} from "./create.ts";
import { isTypedArray, requireSameContent, thisTypedArray, toElement, validLength, viewBuffer } from "./view.ts";

const OUT_OF_BOUNDS = "offset is out of bounds";

function smaller(left: int, right: int): int {
  return left < right ? left : right;
}

export function copyWithin(this: Indexable, target: unknown, start: unknown, end?: unknown): object {
  const length = validLength(this, "copyWithin");
  const to = relativeIndex(target, length, 0);
  const from = relativeIndex(start, length, 0);
  const wanted = smaller(relativeIndex(end, length, length) - from, length - to);
  if (wanted <= 0) return this;
  const count = smaller(wanted, validLength(this, "copyWithin") - (from > to ? from : to));
  if (count > 0) $copyTypedElements(this, to, this, from, count);
  return this;
}

export function fill(this: Indexable, value: unknown, start?: unknown, end?: unknown): object {
  const length = validLength(this, "fill");
  const numeric = toElement($kindOf(this), value);
  const from = relativeIndex(start, length, 0);
  const to = relativeIndex(end, length, length);
  $fillTyped(this, numeric, from, smaller(to, validLength(this, "fill")));
  return this;
}

export function set(this: unknown, source: unknown, position?: unknown): void {
  const view = thisTypedArray(this);
  const offset = toIntegerOrInfinity(position);
  if (offset < 0) throw rangeError(OUT_OF_BOUNDS);
  const length = validLength(view, "set");
  const values = toObject(source);
  const isTyped = isTypedArray(values);
  const count = isTyped ? validLength(values, "set") : lengthOfArrayLike(values);
  if (isTyped) requireSameContent($kindOf(view), $kindOf(values));
  if (offset + count > length) throw rangeError(OUT_OF_BOUNDS);
  if (isTyped) $copyTypedElements(view, offset, values, 0, count);
  else storeValues(view, offset, values, count);
}

export function slice(this: Indexable, start: unknown, end: unknown): object {
  const length = validLength(this, "slice");
  const from = relativeIndex(start, length, 0);
  const to = relativeIndex(end, length, length);
  const result = createOfSpecies(this, to > from ? to - from : 0);
  if (to <= from) return result;
  const count = smaller(smaller(to, validLength(this, "slice")) - from, $viewLength(result));
  // A species can put the result on the same buffer, and then the order of the stores shows.
  if (viewBuffer(result) === viewBuffer(this)) for (let k: int = 0; k < count; k++) result[k] = this[from + k];
  else if (count > 0) $copyTypedElements(result, 0, this, from, count);
  return result;
}

export function subarray(this: unknown, start: unknown, end: unknown): object {
  const view = thisTypedArray(this);
  const kind = $kindOf(view);
  const length = $viewLength(view);
  const from = relativeIndex(start, length, 0);
  const to = relativeIndex(end, length, length);
  const count = end === undefined && $tracksLength(view) ? undefined : to > from ? to - from : 0;
  const buffer = viewBuffer(view);
  const byteOffset = $viewByteOffset(view) + from * $elementSize(kind);
  const species = customSpecies(view);
  if (species === undefined) return viewOnBuffer(kind, typeOfKind(kind).proto, buffer, byteOffset, count);
  return createFromSpecies(view, species, count === undefined ? [buffer, byteOffset] : [buffer, byteOffset, count], 0);
}

function copyOf(view: Indexable, method: string): Indexable {
  const length = validLength(view, method);
  const copy = createSameType(view, length);
  $copyTypedElements(copy, 0, view, 0, length);
  return copy;
}

export function reverse(this: Indexable): object {
  validLength(this, "reverse");
  $reverseTyped(this);
  return this;
}

export function toReversed(this: Indexable): object {
  const copy = copyOf(this, "toReversed");
  $reverseTyped(copy);
  return copy;
}

function sortInPlace(view: Indexable, comparator: Callable | undefined): object {
  const length = validLength(view, "sort");
  if (comparator === undefined) {
    $sortTyped(view);
    return view;
  }
  const items = $newValues(length, undefined);
  for (let k: int = 0; k < length; k++) $setItem(items, k, view[k]);
  $mergeSort(items, length, comparator);
  for (let k: int = 0; k < length; k++) view[k] = $item(items, k);
  return view;
}

export function sort(this: Indexable, comparator: unknown): object {
  requireComparator(comparator);
  return sortInPlace(this, comparator);
}

export function toSorted(this: Indexable, comparator: unknown): object {
  requireComparator(comparator);
  return sortInPlace(copyOf(this, "toSorted"), comparator);
}

/** @name with */
function withElement(this: Indexable, index: unknown, value: unknown): object {
  const length = validLength(this, "with");
  const offset = toIntegerOrInfinity(index);
  const at = offset < 0 ? length + offset : offset;
  const numeric = toElement($kindOf(this), value);
  if (at < 0 || at >= $viewLength(this)) throw rangeError("Invalid typed array index");
  const copy = createSameType(this, length);
  const kept = smaller(length, $viewLength(this));
  $copyTypedElements(copy, 0, this, 0, kept);
  for (let k = kept; k < length; k++) copy[k] = undefined;
  copy[at] = numeric;
  return copy;
}

export { withElement as with };
