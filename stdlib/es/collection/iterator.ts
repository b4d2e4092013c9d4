// Map and Set iterators (ECMA-262, 24.1.5 and 24.2.6).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { IteratorPrototype } from "../iterator/iterator.ts";
import { requireKind } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { entriesOf, seekEntry, Width } from "./table.ts";

enum Slot {
  /** Undefined once the iterator is done. */
  Collection,
  Entries,
  Position,
  Yields,
  Count,
}

export enum Yields {
  Keys,
  Values,
  Entries,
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

function nextPosition(iterator: unknown, width: Width): int {
  const collection = $slot(iterator, Slot.Collection);
  if (collection === undefined) return 0;
  return seekEntry(collection, $slot<Values>(iterator, Slot.Entries), $slot<int>(iterator, Slot.Position), width);
}

function step(iterator: unknown, width: Width): object {
  const position = nextPosition(iterator, width);
  let value: unknown;
  if (position === 0) {
    $setSlot(iterator, Slot.Collection, undefined);
    $setSlot(iterator, Slot.Entries, undefined);
  } else {
    const entries = entriesOf($slot(iterator, Slot.Collection));
    const yields = $slot<int>(iterator, Slot.Yields);
    $setSlot(iterator, Slot.Entries, entries);
    $setSlot(iterator, Slot.Position, position + width);
    value = $item(entries, yields === Yields.Keys ? position : position + width - 1);
    if (yields === Yields.Entries) value = [$item(entries, position), value];
  }
  return { value, done: position === 0 };
}

/** @name next */
export function mapIteratorNext(this: unknown): object {
  requireKind(this, Kind.MapIterator, "Map Iterator.prototype.next");
  return step(this, Width.Map);
}

/** @name next */
export function setIteratorNext(this: unknown): object {
  requireKind(this, Kind.SetIterator, "Set Iterator.prototype.next");
  return step(this, Width.Set);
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
    const result = step(copy, kind === Kind.MapIterator ? Width.Map : Width.Set) as Indexable;
    if (result.done) break;
    $append(values, result.value);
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
