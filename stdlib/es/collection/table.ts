// What Map and Set share: their internal slots, which runtime/collection/ordered_table.c works on.
import type { Kind } from "../../../layout/kinds.ts";

enum Slot {
  Entries,
  Index,
  Size,
  End,
  Start,
  Count,
}

/** How many positions an entry takes. It is also the position of the first entry. */
export enum Width {
  Set = 1,
  Map = 2,
}

export function clearTable(collection: unknown): void {
  $setSlot(collection, Slot.Entries, undefined);
  $setSlot(collection, Slot.Index, undefined);
  $setSlot(collection, Slot.Size, 0);
  $setSlot(collection, Slot.End, 0);
  $setSlot(collection, Slot.Start, 0);
}

export function createTable(kind: Kind, proto: object | null): object {
  const collection = $createWithSlots(kind, proto, Slot.Count);
  clearTable(collection);
  return collection;
}

export function sizeOf(collection: unknown): int {
  return $slot<int>(collection, Slot.Size);
}

/** Undefined while the collection has never had an entry, or has just been cleared. */
export function entriesOf(collection: unknown): Values {
  return $slot<Values>(collection, Slot.Entries);
}

/** Visits each entry, those that are added meanwhile included, until `visit` returns false. @fast */
export function everyEntry(
  collection: unknown,
  width: Width,
  visit: (key: unknown, value: unknown) => boolean,
): boolean {
  let entries = entriesOf(collection);
  let position: int = $seekEntry(collection, entries, width);
  while (position !== 0) {
    entries = entriesOf(collection);
    if (!visit($item(entries, position), $item(entries, position + width - 1))) return false;
    position = $seekEntry(collection, entries, position + width);
  }
  return true;
}
