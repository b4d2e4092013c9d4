// Set (ECMA-262, 24.2).
import { Yields } from "../../../layout/builtins.ts";
import { Attr, Kind } from "../../../layout/kinds.ts";
import { prototypeFor, requireCallable, requireKind, throwRequiresNew } from "../operations.ts";
import { symbolIterator, symbolSpecies, symbolToStringTag } from "../symbol/well-known.ts";
import { addValues } from "./construct.ts";
import { createSetIterator } from "./iterator.ts";
import {
  difference,
  intersection,
  isDisjointFrom,
  isSubsetOf,
  isSupersetOf,
  symmetricDifference,
  union,
} from "./set-algebra.ts";
import { clearTable, createTable, sizeOf } from "./table.ts";

export function createSet(): object {
  return createTable(Kind.Set, SetPrototype);
}

/** @name values */
export function setValues(this: unknown): object {
  requireKind(this, Kind.Set, "Set.prototype.values");
  return createSetIterator(this, Yields.Keys);
}

export const SetConstructor: object = $builtinFunction({
  name: "Set",
  length: 0,
  prototype: () => SetPrototype,
  call(): never {
    throwRequiresNew("Set");
  },
  /** @fast */
  construct(this: unknown, iterable: unknown): object {
    const set = createTable(Kind.Set, prototypeFor(this, SetPrototype));
    if (iterable !== undefined && iterable !== null) addValues(set, iterable);
    return set;
  },
  properties: {
    get [symbolSpecies](): unknown {
      return this;
    },
  },
});

export const SetPrototype: object = $builtinObject({
  properties: {
    constructor: SetConstructor,
    /** @fast */
    has(this: unknown, value: unknown): boolean {
      requireKind(this, Kind.Set, "Set.prototype.has");
      return $setFind(this, value) !== 0;
    },
    /** @fast */
    add(this: unknown, value: unknown): unknown {
      requireKind(this, Kind.Set, "Set.prototype.add");
      $setAdd(this, value);
      return this;
    },
    /** @fast */
    delete(this: unknown, value: unknown): boolean {
      requireKind(this, Kind.Set, "Set.prototype.delete");
      return $tableDelete(this, value);
    },
    difference,
    clear(this: unknown): void {
      requireKind(this, Kind.Set, "Set.prototype.clear");
      clearTable(this);
    },
    entries(this: unknown): object {
      requireKind(this, Kind.Set, "Set.prototype.entries");
      return createSetIterator(this, Yields.Entries);
    },
    forEach(this: unknown, callback: unknown, thisArg?: unknown): void {
      requireKind(this, Kind.Set, "Set.prototype.forEach");
      requireCallable(callback);
      $forEachEntry(this, callback, thisArg);
    },
    intersection,
    isSubsetOf,
    isSupersetOf,
    isDisjointFrom,
    /** @fast */
    get size(): int {
      requireKind(this, Kind.Set, "get Set.prototype.size");
      return sizeOf(this);
    },
    symmetricDifference,
    union,
    values: setValues,
    keys: setValues,
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "Set"),
    [symbolIterator]: setValues,
  },
});
