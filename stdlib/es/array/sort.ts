// Array.prototype.sort and toSorted.
import { describe, typeError } from "../error/create.ts";
import { lengthOfArrayLike, toObject } from "../operations.ts";
import { copyWithoutHoles } from "./create.ts";

export function requireComparator(comparator: unknown): asserts comparator is Callable | undefined {
  if (comparator !== undefined && typeof comparator !== "function")
    throw typeError(`The comparison function must be either a function or undefined: ${describe(comparator)}`);
}

/** Sorts a list, which has no holes, into the first properties of `target`. The two may be one array. @fast */
function sortInto(target: Indexable, list: unknown[], comparator: Callable | undefined): void {
  const length = list.length;
  const items = $newValues(length, undefined);
  let count: int = 0;
  for (let k: int = 0; k < length; k++) if (list[k] !== undefined) $setItem(items, count++, list[k]);
  $mergeSort(items, count, comparator);
  for (let k: int = 0; k < length; k++) target[k] = $item(items, k);
}

function presentValues(object: Indexable, length: int): unknown[] {
  // Finding no undefined shows that there is no hole either.
  if ($isPlainArray(object) && $findElement(object, undefined, 0, true) < 0) return object;
  const list: unknown[] = [];
  for (let k: int = 0; k < length; k++) if ($hasProperty(object, k)) $append(list, object[k]);
  return list;
}

export function sort(this: unknown, comparator: unknown): object {
  requireComparator(comparator);
  const object = toObject(this);
  const length = lengthOfArrayLike(object);
  // As in V8, which then touches no element.
  if (length < 2) return object;
  const list = presentValues(object, length);
  const count = list.length;
  sortInto(object, list, comparator);
  for (let k: int = count; k < length; k++) delete object[k];
  return object;
}

export function toSorted(this: unknown, comparator: unknown): unknown[] {
  requireComparator(comparator);
  const object = toObject(this);
  const copy = copyWithoutHoles(object, lengthOfArrayLike(object));
  sortInto(toObject(copy), copy, comparator);
  return copy;
}
