// Map and Set iterators (ECMA-262, 24.1.5 and 24.2.6).
import { Yields } from "../../../layout/builtins.ts";
import { Attr, Kind } from "../../../layout/kinds.ts";
import { IteratorPrototype } from "../iterator/iterator.ts";
import { EndOfIteration } from "../iterator/protocol.ts";
import { requireKind } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { entriesOf, Width } from "./table.ts";

enum Slot {
  /** Undefined once the iterator is done. */
  Collection,
  Entries,
  Position,
  Yields,
  Count,
}

function startIterator(iterator: object, collection: unknown, width: Width, yields: Yields): object {
  $setSlot(iterator, Slot.Collection, collection);
  $setSlot(iterator, Slot.Entries, entriesOf(collection));
  $setSlot(iterator, Slot.Position, width);
  $setSlot(iterator, Slot.Yields, yields);
  return iterator;
}

export function createMapIterator(map: unknown, yields: Yields): object {
  return startIterator($createWithSlots(Kind.MapIterator, MapIteratorPrototype, Slot.Count), map, Width.Map, yields);
}

export function createSetIterator(set: unknown, yields: Yields): object {
  return startIterator($createWithSlots(Kind.SetIterator, SetIteratorPrototype, Slot.Count), set, Width.Set, yields);
}

function step(iterator: unknown): object {
  const value = $stepTableOr(iterator, EndOfIteration);
  return { value: value === EndOfIteration ? undefined : value, done: value === EndOfIteration };
}

/** @name next @fast */
export function mapIteratorNext(this: unknown): object {
  requireKind(this, Kind.MapIterator, "Map Iterator.prototype.next");
  return step(this);
}

/** @name next @fast */
export function setIteratorNext(this: unknown): object {
  requireKind(this, Kind.SetIterator, "Set Iterator.prototype.next");
  return step(this);
}

/** Whether a Map or Set iterator yields pairs. */
export function yieldsEntries(iterator: unknown): boolean {
  return $slot<int>(iterator, Slot.Yields) === Yields.Entries;
}

/** The first `limit` values that a Map or Set iterator has yet to yield. It does not advance. */
export function previewIterator(iterator: unknown, limit: number): unknown[] {
  const kind = $kindOf(iterator);
  const copy = $createWithSlots(kind, null, Slot.Count);
  for (let slot = 0; slot < Slot.Count; slot++) $setSlot(copy, slot, $slot(iterator, slot));
  const values: unknown[] = [];
  while (values.length < limit) {
    const value = $stepTableOr(copy, EndOfIteration);
    if (value === EndOfIteration) break;
    $append(values, value);
  }
  return values;
}

/** The first `limit` of a Map's `[key, value]` pairs, or of a Set's values. */
export function previewCollection(collection: unknown, limit: number): unknown[] {
  const iterator =
    $kindOf(collection) === Kind.Map
      ? createMapIterator(collection, Yields.Entries)
      : createSetIterator(collection, Yields.Keys);
  return previewIterator(iterator, limit);
}

export const MapIteratorPrototype: object = $builtinObject({
  proto: IteratorPrototype,
  properties: { next: mapIteratorNext, [symbolToStringTag]: $withAttrs(Attr.Configurable, "Map Iterator") },
});

export const SetIteratorPrototype: object = $builtinObject({
  proto: IteratorPrototype,
  properties: { next: setIteratorNext, [symbolToStringTag]: $withAttrs(Attr.Configurable, "Set Iterator") },
});
