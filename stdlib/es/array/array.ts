// The Array constructor and its prototype (ECMA-262, 23.1).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { rangeError } from "../error/create.ts";
import { isArray, prototypeFor } from "../operations.ts";
import { symbolIterator, symbolSpecies, symbolUnscopables } from "../symbol/well-known.ts";
import * as callbackMethods from "./callbacks.ts";
import * as copyingMethods from "./copy.ts";
import { createArray } from "./create.ts";
import * as factories from "./from.ts";
import { arrayEntries, arrayKeys, arrayValues } from "./iterator.ts";
import { arrayToString, join, toLocaleString } from "./join.ts";
import * as mutatingMethods from "./mutate.ts";
import * as searchingMethods from "./search.ts";
import { sort, toSorted } from "./sort.ts";

function arrayOfLength(length: number): unknown[] {
  if (length >>> 0 !== length) throw rangeError("Invalid array length");
  return createArray(length >>> 0);
}

/** @fast */
function arrayFromArguments(items: unknown[]): unknown[] {
  if (items.length === 1 && typeof items[0] === "number") return arrayOfLength(items[0]);
  const array: unknown[] = [];
  $spliceElements(array, 0, 0, items);
  return array;
}

/** @name get [Symbol.species] */
export function arraySpecies(this: unknown): unknown {
  return this;
}

export const ArrayConstructor: object = $builtinFunction({
  name: "Array",
  length: 1,
  prototype: () => ArrayPrototype,
  call(...items: unknown[]): unknown[] {
    return arrayFromArguments(items);
  },
  construct(this: unknown, ...items: unknown[]): unknown[] {
    if (this === ArrayConstructor) return arrayFromArguments(items);
    const proto = prototypeFor(this, ArrayPrototype);
    const array = arrayFromArguments(items);
    $setPrototype(array, proto);
    return array;
  },
  properties: {
    /** @fast */
    isArray(value: unknown): boolean {
      return isArray(value);
    },
    ...factories,
    [symbolSpecies]: $withAttrs(Attr.Accessor | Attr.Configurable, arraySpecies),
  },
});

const ArrayUnscopables: object = $builtinObject({
  proto: null,
  properties: {
    at: $withAttrs(Attr.Default, true),
    copyWithin: $withAttrs(Attr.Default, true),
    entries: $withAttrs(Attr.Default, true),
    fill: $withAttrs(Attr.Default, true),
    find: $withAttrs(Attr.Default, true),
    findIndex: $withAttrs(Attr.Default, true),
    findLast: $withAttrs(Attr.Default, true),
    findLastIndex: $withAttrs(Attr.Default, true),
    flat: $withAttrs(Attr.Default, true),
    flatMap: $withAttrs(Attr.Default, true),
    includes: $withAttrs(Attr.Default, true),
    keys: $withAttrs(Attr.Default, true),
    toReversed: $withAttrs(Attr.Default, true),
    toSorted: $withAttrs(Attr.Default, true),
    toSpliced: $withAttrs(Attr.Default, true),
    values: $withAttrs(Attr.Default, true),
  },
});

export const ArrayPrototype: object = $builtinObject({
  kind: Kind.ArraySparse,
  properties: {
    constructor: ArrayConstructor,
    ...searchingMethods,
    ...mutatingMethods,
    ...copyingMethods,
    ...callbackMethods,
    sort,
    toSorted,
    join,
    toLocaleString,
    toString: arrayToString,
    keys: arrayKeys,
    entries: arrayEntries,
    values: arrayValues,
    [symbolIterator]: arrayValues,
    [symbolUnscopables]: $withAttrs(Attr.Configurable, ArrayUnscopables),
  },
});
