// String iterators (ECMA-262, 22.1.5).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { IteratorPrototype } from "../iterator/iterator.ts";
import { requireKind } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { readCodePoint, unitCount } from "./code-points.ts";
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

export const StringIteratorPrototype: object = $builtinObject({
  proto: IteratorPrototype,
  properties: {
    next(this: unknown): object {
      requireKind(this, Kind.StringIterator, "String Iterator.prototype.next");
      const text = $slot<string>(this, Slot.Text);
      const index = $slot<int>(this, Slot.Index);
      if (index === text.length) return { value: undefined, done: true };
      const end: int = index + unitCount(readCodePoint(text, index));
      $setSlot(this, Slot.Index, end);
      return { value: $substring(text, index, end), done: false };
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "String Iterator"),
  },
});
