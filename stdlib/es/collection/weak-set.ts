// WeakSet (ECMA-262, 24.4).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { prototypeFor, requireKind, throwRequiresNew } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { addValues } from "./construct.ts";
import { createWeakTable, requireWeakKey } from "./weak-table.ts";

export const WeakSetConstructor: object = $builtinFunction({
  name: "WeakSet",
  length: 0,
  prototype: () => WeakSetPrototype,
  call(): never {
    throwRequiresNew("WeakSet");
  },
  construct(this: unknown, iterable: unknown): object {
    const set = createWeakTable(Kind.WeakSet, prototypeFor(this, WeakSetPrototype));
    if (iterable !== undefined && iterable !== null) addValues(set, iterable);
    return set;
  },
});

export const WeakSetPrototype: object = $builtinObject({
  properties: {
    constructor: WeakSetConstructor,
    delete(this: unknown, value: unknown): boolean {
      requireKind(this, Kind.WeakSet, "WeakSet.prototype.delete");
      return $weakDelete(this, value);
    },
    /** @fast */
    has(this: unknown, value: unknown): boolean {
      requireKind(this, Kind.WeakSet, "WeakSet.prototype.has");
      return $weakFind(this, value) !== 0;
    },
    /** @fast */
    add(this: unknown, value: unknown): unknown {
      requireKind(this, Kind.WeakSet, "WeakSet.prototype.add");
      requireWeakKey(value, "Invalid value used in weak set");
      $weakPut(this, value, true);
      return this;
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "WeakSet"),
  },
});
