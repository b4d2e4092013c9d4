import { Attr, Kind } from "../../../layout/kinds.ts";
import { IteratorPrototype } from "../iterator/iterator.ts";
import { lengthOfArrayLike, requireKind, toObject } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";

enum Slot {
  Source,
  Index,
  Count,
}

/** @name values */
export function arrayValues(this: unknown): object {
  const iterator = $createWithSlots(Kind.ArrayIterator, ArrayIteratorPrototype, Slot.Count);
  $setSlot(iterator, Slot.Source, toObject(this));
  $setSlot(iterator, Slot.Index, 0);
  return iterator;
}

/** @name next */
export function arrayIteratorNext(this: unknown): object {
  requireKind(this, Kind.ArrayIterator, "Array Iterator.prototype.next");
  const source = $slot<Indexable | undefined>(this, Slot.Source);
  const index = $slot<int>(this, Slot.Index);
  if (source === undefined || index >= lengthOfArrayLike(source)) {
    $setSlot(this, Slot.Source, undefined);
    return { value: undefined, done: true };
  }
  $setSlot(this, Slot.Index, index + 1);
  return { value: source[index], done: false };
}

export const ArrayIteratorPrototype: object = $builtinObject({
  proto: IteratorPrototype,
  properties: { next: arrayIteratorNext, [symbolToStringTag]: $withAttrs(Attr.Configurable, "Array Iterator") },
});
