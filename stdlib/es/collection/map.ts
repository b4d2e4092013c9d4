// Map (ECMA-262, 24.1).
import { Yields } from "../../../layout/builtins.ts";
import { Attr, Kind } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import { prototypeFor, requireCallable, requireKind, throwRequiresNew } from "../operations.ts";
import { symbolIterator, symbolSpecies, symbolToStringTag } from "../symbol/well-known.ts";
import { addEntries } from "./construct.ts";
import { createMapIterator } from "./iterator.ts";
import { clearTable, createTable, entriesOf, sizeOf } from "./table.ts";

export function createMap(): object {
  return createTable(Kind.Map, MapPrototype);
}

function valueAt(map: unknown, position: int): unknown {
  return $item(entriesOf(map), position + 1);
}

/** The value for the key, or undefined. `$mapPut` stores one. */
export function mapGet(map: unknown, key: unknown): unknown {
  const position = $mapFind(map, key);
  return position === 0 ? undefined : valueAt(map, position);
}

/** @name entries */
export function mapEntries(this: unknown): object {
  requireKind(this, Kind.Map, "Map.prototype.entries");
  return createMapIterator(this, Yields.Entries);
}

export const MapConstructor: object = $builtinFunction({
  name: "Map",
  length: 0,
  prototype: () => MapPrototype,
  call(): never {
    throwRequiresNew("Map");
  },
  /** @fast */
  construct(this: unknown, iterable: unknown): object {
    const map = createTable(Kind.Map, prototypeFor(this, MapPrototype));
    if (iterable !== undefined && iterable !== null) addEntries(map, iterable);
    return map;
  },
  properties: {
    /** @fast */
    groupBy(items: unknown, callback: unknown): object {
      if (items === undefined || items === null) throw typeError("Map.groupBy called on null or undefined");
      requireCallable(callback);
      const groups = createMap();
      let index: int = 0;
      for (const item of items as Iterable<unknown>) {
        const key = $call2(callback, undefined, item, index++);
        const group = mapGet(groups, key) as unknown[] | undefined;
        if (group === undefined) $mapPut(groups, key, [item]);
        else $append(group, item);
      }
      return groups;
    },
    get [symbolSpecies](): unknown {
      return this;
    },
  },
});

export const MapPrototype: object = $builtinObject({
  properties: {
    constructor: MapConstructor,
    /** @fast */
    get(this: unknown, key: unknown): unknown {
      requireKind(this, Kind.Map, "Map.prototype.get");
      return mapGet(this, key);
    },
    /** @fast */
    set(this: unknown, key: unknown, value: unknown): unknown {
      requireKind(this, Kind.Map, "Map.prototype.set");
      $mapPut(this, key, value);
      return this;
    },
    /** @fast */
    has(this: unknown, key: unknown): boolean {
      requireKind(this, Kind.Map, "Map.prototype.has");
      return $mapFind(this, key) !== 0;
    },
    /** @fast */
    delete(this: unknown, key: unknown): boolean {
      requireKind(this, Kind.Map, "Map.prototype.delete");
      return $tableDelete(this, key);
    },
    clear(this: unknown): void {
      requireKind(this, Kind.Map, "Map.prototype.clear");
      clearTable(this);
    },
    entries: mapEntries,
    forEach(this: unknown, callback: unknown, thisArg?: unknown): void {
      requireKind(this, Kind.Map, "Map.prototype.forEach");
      requireCallable(callback);
      $forEachEntry(this, callback, thisArg);
    },
    keys(this: unknown): object {
      requireKind(this, Kind.Map, "Map.prototype.keys");
      return createMapIterator(this, Yields.Keys);
    },
    /** @fast */
    get size(): int {
      requireKind(this, Kind.Map, "get Map.prototype.size");
      return sizeOf(this);
    },
    values(this: unknown): object {
      requireKind(this, Kind.Map, "Map.prototype.values");
      return createMapIterator(this, Yields.Values);
    },
    getOrInsert(this: unknown, key: unknown, value: unknown): unknown {
      requireKind(this, Kind.Map, "Map.prototype.getOrInsert");
      const position = $mapFind(this, key);
      if (position !== 0) return valueAt(this, position);
      $mapPut(this, key, value);
      return value;
    },
    getOrInsertComputed(this: unknown, key: unknown, callback: unknown): unknown {
      requireKind(this, Kind.Map, "Map.prototype.getOrInsertComputed");
      requireCallable(callback);
      const position = $mapFind(this, key);
      if (position !== 0) return valueAt(this, position);
      const value = $call1(callback, undefined, key === 0 ? 0 : key);
      $mapPut(this, key, value);
      return value;
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "Map"),
    [symbolIterator]: mapEntries,
  },
});
