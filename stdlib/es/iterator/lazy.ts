// The methods of Iterator.prototype that return another iterator.
import { MAX_ARRAY_LENGTH } from "../array/create.ts";
import { describe, typeError } from "../error/create.ts";
import { iteratorForCallback, requireInteger, thisIterator, toLimit } from "./arguments.ts";
import { createHelper } from "./helper.ts";
import {
  closeAll,
  closeIterator,
  closeOnThrow,
  directIterator,
  EndOfIteration,
  flattenableIterator,
  type IteratorRecord,
  skipValue,
  stepValue,
} from "./protocol.ts";

function helperOver(source: IteratorRecord, advance: () => unknown): object {
  return createHelper(advance, () => closeIterator(source.iterator));
}

export function map(this: unknown, mapper: Callable): object {
  const source = iteratorForCallback(this, mapper, "map");
  let index: int = 0;
  return helperOver(source, () => {
    const value = stepValue(source);
    return value === EndOfIteration ? value : closeOnThrow(source.iterator, mapper, value, index++);
  });
}

export function filter(this: unknown, predicate: Callable): object {
  const source = iteratorForCallback(this, predicate, "filter");
  let index: int = 0;
  return helperOver(source, () => {
    for (;;) {
      const value = stepValue(source);
      if (value === EndOfIteration || closeOnThrow(source.iterator, predicate, value, index++)) return value;
    }
  });
}

export function take(this: unknown, limit: unknown): object {
  const iterator = thisIterator(this, "take");
  let remaining = closeOnThrow(iterator, toLimit, limit);
  const source = directIterator(iterator);
  return helperOver(source, () => {
    if (remaining-- > 0) return stepValue(source);
    closeIterator(iterator);
    return EndOfIteration;
  });
}

export function drop(this: unknown, limit: unknown): object {
  const iterator = thisIterator(this, "drop");
  let remaining = closeOnThrow(iterator, toLimit, limit);
  const source = directIterator(iterator);
  return helperOver(source, () => {
    for (; remaining > 0; remaining--) if (!skipValue(source)) return EndOfIteration;
    return stepValue(source);
  });
}

export function flatMap(this: unknown, mapper: Callable): object {
  const source = iteratorForCallback(this, mapper, "flatMap");
  let index: int = 0;
  let inner: IteratorRecord | undefined;
  const open = (value: unknown): IteratorRecord =>
    flattenableIterator(mapper(value, index++), "Iterator.prototype.flatMap");
  const advance = (): unknown => {
    for (;;) {
      const value = inner === undefined ? EndOfIteration : closeOnThrow(source.iterator, stepValue, inner);
      if (value !== EndOfIteration) return value;
      const outer = stepValue(source);
      if (outer === EndOfIteration) return outer;
      inner = closeOnThrow(source.iterator, open, outer);
    }
  };
  return createHelper(advance, () => closeAll([source, inner]));
}

function toGroupSize(value: unknown): int {
  return requireInteger(value, 1, MAX_ARRAY_LENGTH, false);
}

/** Groups of `size` values, each starting with the last `size - 1` of the one before if they `overlap`. */
function groupsOf(source: IteratorRecord, size: int, overlap: boolean, allowsPartial: boolean): object {
  let group: unknown[] = [];
  let ended = false;
  const advance = (): unknown => {
    const carried = group.length;
    while (!ended && group.length < size) {
      const value = stepValue(source);
      if (value === EndOfIteration) ended = true;
      else $append(group, value);
    }
    if (ended && (!allowsPartial || group.length === carried)) return EndOfIteration;
    const full = group;
    group = overlap ? $sliceElements(full, 1, full.length) : [];
    return full;
  };
  return createHelper(advance, () => closeAll([ended ? undefined : source]));
}

export function chunks(this: unknown, chunkSize: unknown): object {
  const iterator = thisIterator(this, "chunks");
  const size = closeOnThrow(iterator, toGroupSize, chunkSize);
  return groupsOf(directIterator(iterator), size, false, true);
}

function allowsPartialWindow(undersized: unknown): boolean {
  if (undersized === undefined || undersized === "only-full") return false;
  if (undersized === "allow-partial") return true;
  throw typeError(`${describe(undersized)} is neither "only-full" nor "allow-partial"`);
}

export function windows(this: unknown, windowSize: unknown, undersized?: unknown): object {
  const iterator = thisIterator(this, "windows");
  const size = closeOnThrow(iterator, toGroupSize, windowSize);
  const allowsPartial = closeOnThrow(iterator, allowsPartialWindow, undersized);
  return groupsOf(directIterator(iterator), size, true, allowsPartial);
}
