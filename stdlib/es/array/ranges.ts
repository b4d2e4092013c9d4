// Moving and copying ranges of any array-like object, one observable step at a time.
import { toIntegerOrInfinity } from "../operations.ts";

/** Moves `count` properties, missing ones included. */
export function moveRange(object: Indexable, to: int, from: int, count: int, backwards: boolean): void {
  for (let i: int = 0; i < count; i++) {
    const k = backwards ? count - 1 - i : i;
    if ($hasProperty(object, from + k)) object[to + k] = object[from + k];
    else delete object[to + k];
  }
}

/** Defines on `target` those of `count` properties that `source` has. */
export function copyRange(target: object, to: int, source: Indexable, from: int, count: int): void {
  for (let k: int = 0; k < count; k++) {
    if ($hasProperty(source, from + k)) $defineElement(target, to + k, source[from + k]);
  }
}

/** Replaces `count` properties by the items, and sets the length. */
export function replaceRange(object: Indexable, length: int, start: int, count: int, items: unknown[]): void {
  if ($hasPlainElements(object) && object.length === length) return $spliceElements(object, start, count, items);
  const added = items.length;
  if (added !== count) moveRange(object, start + added, start + count, length - start - count, added > count);
  for (let k: int = length - 1; k >= length - count + added; k--) delete object[k];
  for (let i: int = 0; i < added; i++) object[start + i] = items[i];
  object.length = length - count + added;
}

/** How many of the `available` elements `splice` and `toSpliced` leave out. @fast */
export function splicedCount(argumentCount: int, count: unknown, available: int): int {
  if (argumentCount < 2) return argumentCount === 0 ? 0 : available;
  const wanted = toIntegerOrInfinity(count);
  return wanted < 0 ? 0 : wanted < available ? wanted : available;
}
