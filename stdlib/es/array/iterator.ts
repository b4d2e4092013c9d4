// Array iterators, which typed arrays use too (ECMA-262, 23.1.5).
import { Yields } from "../../../layout/builtins.ts";
import { Attr, Kind } from "../../../layout/kinds.ts";
import { IteratorPrototype } from "../iterator/iterator.ts";
import { lengthOfArrayLike, requireKind, toObject } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { isTypedArray, validLength } from "../typed-array/view.ts";

enum Slot {
  /** Undefined once the iterator has finished. */
  Source,
  Index,
  Yields,
  Count,
}

export function createArrayIterator(source: object, yields: Yields): object {
  const iterator = $createWithSlots(Kind.ArrayIterator, ArrayIteratorPrototype, Slot.Count);
  $setSlot(iterator, Slot.Source, source);
  $setSlot(iterator, Slot.Index, 0);
  $setSlot(iterator, Slot.Yields, yields);
  return iterator;
}

/** @name values @fast */
export function arrayValues(this: unknown): object {
  return createArrayIterator(toObject(this), Yields.Values);
}

/** @name keys */
export function arrayKeys(this: unknown): object {
  return createArrayIterator(toObject(this), Yields.Keys);
}

/** @name entries */
export function arrayEntries(this: unknown): object {
  return createArrayIterator(toObject(this), Yields.Entries);
}

/** @name next @fast */
export function arrayIteratorNext(this: unknown): object {
  requireKind(this, Kind.ArrayIterator, "Array Iterator.prototype.next");
  const source = $slot<Indexable | undefined>(this, Slot.Source);
  const index = $slot<int>(this, Slot.Index);
  const done =
    source === undefined || index >= (isTypedArray(source) ? validLength(source, "next") : lengthOfArrayLike(source));
  let value: unknown;
  if (done) {
    $setSlot(this, Slot.Source, undefined);
  } else {
    $setSlot(this, Slot.Index, index + 1);
    const yields = $slot<Yields>(this, Slot.Yields);
    value = yields === Yields.Values ? source[index] : yields === Yields.Keys ? index : [index, source[index]];
  }
  return { value, done };
}

export const ArrayIteratorPrototype: object = $builtinObject({
  proto: IteratorPrototype,
  properties: { next: arrayIteratorNext, [symbolToStringTag]: $withAttrs(Attr.Configurable, "Array Iterator") },
});
