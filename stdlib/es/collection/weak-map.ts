// WeakMap (ECMA-262, 24.3).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { prototypeFor, requireCallable, requireKind, throwRequiresNew } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { addEntries } from "./construct.ts";
import { createWeakTable, requireWeakKey, weakGet, weakValueAt } from "./weak-table.ts";

const INVALID_KEY = "Invalid value used as weak map key";

export const WeakMapConstructor: object = $builtinFunction({
  name: "WeakMap",
  length: 0,
  prototype: () => WeakMapPrototype,
  call(): never {
    throwRequiresNew("WeakMap");
  },
  construct(this: unknown, iterable: unknown): object {
    const map = createWeakTable(Kind.WeakMap, prototypeFor(this, WeakMapPrototype));
    if (iterable !== undefined && iterable !== null) addEntries(map, iterable);
    return map;
  },
});

export const WeakMapPrototype: object = $builtinObject({
  properties: {
    constructor: WeakMapConstructor,
    delete(this: unknown, key: unknown): boolean {
      requireKind(this, Kind.WeakMap, "WeakMap.prototype.delete");
      return $weakDelete(this, key);
    },
    /** @fast */
    get(this: unknown, key: unknown): unknown {
      requireKind(this, Kind.WeakMap, "WeakMap.prototype.get");
      return weakGet(this, key);
    },
    /** @fast */
    set(this: unknown, key: unknown, value: unknown): unknown {
      requireKind(this, Kind.WeakMap, "WeakMap.prototype.set");
      requireWeakKey(key, INVALID_KEY);
      $weakPut(this, key, value);
      return this;
    },
    /** @fast */
    has(this: unknown, key: unknown): boolean {
      requireKind(this, Kind.WeakMap, "WeakMap.prototype.has");
      return $weakFind(this, key) !== 0;
    },
    getOrInsert(this: unknown, key: unknown, value: unknown): unknown {
      requireKind(this, Kind.WeakMap, "WeakMap.prototype.getOrInsert");
      requireWeakKey(key, INVALID_KEY);
      const position = $weakFind(this, key);
      if (position !== 0) return weakValueAt(this, position);
      $weakPut(this, key, value);
      return value;
    },
    getOrInsertComputed(this: unknown, key: unknown, callback: unknown): unknown {
      requireKind(this, Kind.WeakMap, "WeakMap.prototype.getOrInsertComputed");
      requireWeakKey(key, INVALID_KEY);
      requireCallable(callback);
      const position = $weakFind(this, key);
      if (position !== 0) return weakValueAt(this, position);
      const value = $call1(callback, undefined, key);
      $weakPut(this, key, value);
      return value;
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "WeakMap"),
  },
});
