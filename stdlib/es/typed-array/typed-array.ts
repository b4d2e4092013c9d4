// %TypedArray%, from which every type of typed array inherits (ECMA-262, 23.2.1 to 23.2.3).
import { Yields } from "../../../layout/builtins.ts";
import { createArrayIterator } from "../array/iterator.ts";
import { arrayToString } from "../array/join.ts";
import { typeError } from "../error/create.ts";
import { lengthOfArrayLike, requireCallable, requireConstructor, toObject } from "../operations.ts";
import { symbolIterator, symbolSpecies, symbolToStringTag } from "../symbol/well-known.ts";
import * as bulkMethods from "./bulk.ts";
import { typeOfKind } from "./constructors.ts";
import { createFromConstructor, storeValues, valuesToStore } from "./create.ts";
import * as visitingMethods from "./visit.ts";
import { isTypedArray, thisTypedArray, validLength, viewBuffer } from "./view.ts";

function throwAbstract(): never {
  throw typeError("Abstract class TypedArray not directly constructable");
}

function createFromValues(constructor: unknown, values: Indexable, mapper: unknown, self: unknown): object {
  const length = lengthOfArrayLike(values);
  const result = createFromConstructor(constructor, [length], length);
  if (mapper === undefined) storeValues(result, 0, values, length);
  else for (let k: int = 0; k < length; k++) result[k] = $call2(mapper, self, values[k], k);
  return result;
}

export const TypedArrayConstructor: object = $builtinFunction({
  name: "TypedArray",
  length: 0,
  prototype: () => TypedArrayPrototype,
  call: throwAbstract,
  construct: throwAbstract,
  properties: {
    of(this: unknown, ...items: unknown[]): object {
      requireConstructor(this);
      return createFromValues(this, toObject(items), undefined, undefined);
    },
    from(this: unknown, source: unknown, mapper?: unknown, self?: unknown): object {
      requireConstructor(this);
      if (mapper !== undefined) requireCallable(mapper);
      return createFromValues(this, valuesToStore(source), mapper, self);
    },
    get [symbolSpecies](): unknown {
      return this;
    },
  },
});

function iterate(view: unknown, yields: Yields, method: string): object {
  validLength(view, method);
  return createArrayIterator(view as object, yields);
}

function values(this: unknown): object {
  return iterate(this, Yields.Values, "values");
}

export const TypedArrayPrototype: object = $builtinObject({
  properties: {
    constructor: TypedArrayConstructor,
    get buffer(): object {
      return viewBuffer(thisTypedArray(this));
    },
    get byteLength(): int {
      return $viewLength(thisTypedArray(this)) * $elementSize($kindOf(this));
    },
    get byteOffset(): int {
      const view = thisTypedArray(this);
      return $isOutOfBounds(view) ? 0 : $viewByteOffset(view);
    },
    get length(): int {
      return $viewLength(thisTypedArray(this));
    },
    entries(this: unknown): object {
      return iterate(this, Yields.Entries, "entries");
    },
    keys(this: unknown): object {
      return iterate(this, Yields.Keys, "keys");
    },
    values,
    ...bulkMethods,
    ...visitingMethods,
    toString: arrayToString,
    get [symbolToStringTag](): string | undefined {
      return isTypedArray(this) ? typeOfKind($kindOf(this)).name : undefined;
    },
    [symbolIterator]: values,
  },
});
