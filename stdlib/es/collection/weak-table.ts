// What the weak collections share: the internal slots that runtime/collection/weak_table.c works on.
import type { Kind } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import { isObject } from "../operations.ts";
import { isRegisteredSymbol } from "../symbol/symbol.ts";

enum Slot {
  Pairs,
  Used,
  Count,
}

export function createWeakTable(kind: Kind, proto: object | null): object {
  return $createWithSlots(kind, proto, Slot.Count);
}

export function weakValueAt(table: unknown, position: int): unknown {
  return $item($slot<Values>(table, Slot.Pairs), position);
}

/** The value for the key, or undefined. `$weakPut` stores one. */
export function weakGet(table: unknown, key: unknown): unknown {
  const position = $weakFind(table, key);
  return position === 0 ? undefined : weakValueAt(table, position);
}

export function canBeHeldWeakly(value: unknown): boolean {
  return isObject(value) || (typeof value === "symbol" && !isRegisteredSymbol(value));
}

export function requireWeakKey(value: unknown, problem: string): void {
  if (!canBeHeldWeakly(value)) throw typeError(problem);
}
