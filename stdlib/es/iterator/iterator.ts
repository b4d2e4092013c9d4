// The Iterator constructor and its prototype (ECMA-262, 27.1.3 and 27.1.4).
import { Kind } from "../../../layout/kinds.ts";
import { describe, typeError } from "../error/create.ts";
import { getMethod, isObject, prototypeFor, requireKind, throwRequiresNew } from "../operations.ts";
import { symbolDispose, symbolIterator, symbolToStringTag } from "../symbol/well-known.ts";
import * as combiners from "./combine.ts";
import * as eagerMethods from "./eager.ts";
import * as lazyMethods from "./lazy.ts";
import { flattenableIterator, type IteratorRecord } from "./protocol.ts";

function from(source: unknown): object {
  const record = flattenableIterator(source, "Iterator.from", typeof source === "string");
  if ($inheritsFrom(record.iterator, IteratorPrototype)) return record.iterator;
  const wrapper = $createWithSlots(Kind.IteratorWrapper, IteratorWrapperPrototype, 1);
  $setSlot(wrapper, 0, record);
  return wrapper;
}

export const IteratorConstructor: object = $builtinFunction({
  name: "Iterator",
  length: 0,
  prototype: () => IteratorPrototype,
  call(): never {
    throwRequiresNew("Iterator");
  },
  construct(this: unknown): object {
    if (this === IteratorConstructor) throw typeError("Abstract class Iterator not directly constructable");
    return $createObject(prototypeFor(this, IteratorPrototype));
  },
  properties: { from, ...combiners },
});

/** SetterThatIgnoresPrototypeProperties: assignment as if the prototype had a data property. */
function assignOwn(receiver: unknown, key: PropertyKey, value: unknown): void {
  if (!isObject(receiver) || receiver === IteratorPrototype)
    throw typeError(`Cannot assign to read only property '${describe(key)}' of ${describe(receiver)}`);
  if ($getOwn(receiver, key) < 0) $defineElement(receiver, key, value);
  else receiver[key] = value;
}

/** @name [Symbol.iterator] */
export function iteratorItself(this: unknown): unknown {
  return this;
}

export const IteratorPrototype: object = $builtinObject({
  properties: {
    get constructor(): unknown {
      return IteratorConstructor;
    },
    set constructor(value: unknown) {
      assignOwn(this, "constructor", value);
    },
    ...eagerMethods,
    ...lazyMethods,
    [symbolIterator]: iteratorItself,
    get [symbolToStringTag](): unknown {
      return "Iterator";
    },
    set [symbolToStringTag](value: unknown) {
      assignOwn(this, symbolToStringTag, value);
    },
    [symbolDispose](this: unknown): void {
      const method = getMethod(this, "return");
      if (method !== undefined) $call0(method, this);
    },
  },
});

function wrappedRecord(wrapper: unknown, method: string): IteratorRecord {
  requireKind(wrapper, Kind.IteratorWrapper, method);
  return $slot<IteratorRecord>(wrapper, 0);
}

const IteratorWrapperPrototype: object = $builtinObject({
  proto: IteratorPrototype,
  properties: {
    return(this: unknown): unknown {
      const { iterator } = wrappedRecord(this, "%WrapForValidIteratorPrototype%.return");
      const method = getMethod(iterator, "return");
      return method === undefined ? { value: undefined, done: true } : $call0(method, iterator);
    },
    next(this: unknown): unknown {
      const { iterator, next } = wrappedRecord(this, "%WrapForValidIteratorPrototype%.next");
      return $call0(next, iterator);
    },
  },
});
