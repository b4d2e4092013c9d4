// String iterators (ECMA-262, 22.1.5).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { IteratorPrototype } from "../iterator/iterator.ts";
import { requireKind } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { receiverText } from "./coerce.ts";

enum Slot {
  Text,
  Index,
  Count,
}

/** @name [Symbol.iterator] */
export function iterateString(this: unknown): object {
  const text = receiverText(this, "[Symbol.iterator]");
  const iterator = $createWithSlots(Kind.StringIterator, StringIteratorPrototype, Slot.Count);
  $setSlot(iterator, Slot.Text, text);
  $setSlot(iterator, Slot.Index, 0);
  return iterator;
}

/** @name next */
export function stringIteratorNext(this: unknown): object {
  requireKind(this, Kind.StringIterator, "String Iterator.prototype.next");
  const value = $stepValue(this as object, stringIteratorNext, undefined);
  return { value, done: value === undefined };
}

export const StringIteratorPrototype: object = $builtinObject({
  proto: IteratorPrototype,
  properties: {
    next: stringIteratorNext,
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "String Iterator"),
  },
});
