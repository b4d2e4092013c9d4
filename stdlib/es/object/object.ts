// The Object constructor (ECMA-262, 20.1.1 and 20.1.2).
import { describe, typeError } from "../error/create.ts";
import { isObject, prototypeFor, requireCallable, toObject } from "../operations.ts";
import { defineOrThrow, describeOwnProperty, type Descriptor, isEnumerable, toDescriptor } from "./descriptor.ts";
import { hasIntegrity, Integrity, preventExtensionsOrThrow, setIntegrity } from "./integrity.ts";
import { ObjectPrototype, setPrototypeOrThrow } from "./prototype.ts";

function ownKeysOfType(value: unknown, type: string): PropertyKey[] {
  const keys = $ownKeys(toObject(value));
  const kept: PropertyKey[] = [];
  for (let i = 0; i < keys.length; i++) if (typeof keys[i] === type) $append(kept, keys[i]);
  return kept;
}

function defineAll(object: object, properties: unknown): object {
  const source = toObject(properties);
  const keys = $ownKeys(source);
  const descriptors: (Descriptor | undefined)[] = [];
  for (let i = 0; i < keys.length; i++)
    $append(descriptors, isEnumerable(source, keys[i]) ? toDescriptor(source[keys[i]]) : undefined);
  for (let i = 0; i < keys.length; i++) {
    const descriptor = descriptors[i];
    if (descriptor !== undefined) defineOrThrow(object, keys[i], descriptor);
  }
  return object;
}

export function checkPrototype(proto: unknown): object | null {
  if (proto === null || isObject(proto)) return proto;
  throw typeError(`Object prototype may only be an Object or null: ${describe(proto)}`);
}

function coerce(value: unknown): object {
  return value === undefined || value === null ? {} : toObject(value);
}

export const ObjectConstructor: object = $builtinFunction({
  name: "Object",
  length: 1,
  prototype: ObjectPrototype,
  call: coerce,
  construct(this: unknown, value: unknown): object {
    return this === ObjectConstructor ? coerce(value) : $createObject(prototypeFor(this, ObjectPrototype));
  },
  properties: {
    assign(target: unknown, source: unknown, ...others: unknown[]): object {
      const object = toObject(target);
      $assignProperties(object, source);
      for (let i = 0; i < others.length; i++) $assignProperties(object, others[i]);
      return object;
    },
    getOwnPropertyDescriptor(value: unknown, key: unknown): object | undefined {
      return describeOwnProperty(toObject(value), key);
    },
    getOwnPropertyDescriptors(value: unknown): object {
      const object = toObject(value);
      const keys = $ownKeys(object);
      const descriptors = {};
      for (let i = 0; i < keys.length; i++) {
        const descriptor = describeOwnProperty(object, keys[i]);
        if (descriptor !== undefined) $defineElement(descriptors, keys[i], descriptor);
      }
      return descriptors;
    },
    getOwnPropertyNames(value: unknown): PropertyKey[] {
      return ownKeysOfType(value, "string");
    },
    getOwnPropertySymbols(value: unknown): PropertyKey[] {
      return ownKeysOfType(value, "symbol");
    },
    hasOwn(value: unknown, key: unknown): boolean {
      return $hasOwn(toObject(value), key);
    },
    is(left: unknown, right: unknown): boolean {
      return $sameValue(left, right);
    },
    preventExtensions(value: unknown): unknown {
      if (isObject(value)) preventExtensionsOrThrow(value, "prevent extensions");
      return value;
    },
    seal(value: unknown): unknown {
      if (isObject(value)) setIntegrity(value, Integrity.Sealed);
      return value;
    },
    create(proto: unknown, properties: unknown): object {
      const object = $createObject(checkPrototype(proto));
      return properties === undefined ? object : defineAll(object, properties);
    },
    defineProperties(object: unknown, properties: unknown): object {
      if (!isObject(object)) throw typeError("Object.defineProperties called on non-object");
      return defineAll(object, properties);
    },
    defineProperty(object: unknown, key: unknown, attributes: unknown): object {
      if (!isObject(object)) throw typeError("Object.defineProperty called on non-object");
      defineOrThrow(object, $toKey(key), toDescriptor(attributes));
      return object;
    },
    freeze(value: unknown): unknown {
      if (isObject(value)) setIntegrity(value, Integrity.Frozen);
      return value;
    },
    getPrototypeOf(value: unknown): object | null {
      return $getPrototype(toObject(value));
    },
    setPrototypeOf(value: unknown, proto: unknown): unknown {
      if (value === undefined || value === null) throw typeError("Object.setPrototypeOf called on null or undefined");
      const checked = checkPrototype(proto);
      if (isObject(value)) setPrototypeOrThrow(value, checked);
      return value;
    },
    isExtensible(value: unknown): boolean {
      return isObject(value) && $isExtensible(value);
    },
    isFrozen(value: unknown): boolean {
      return !isObject(value) || hasIntegrity(value, Integrity.Frozen);
    },
    isSealed(value: unknown): boolean {
      return !isObject(value) || hasIntegrity(value, Integrity.Sealed);
    },
    keys(value: unknown): string[] {
      return $enumerableOwnKeys(toObject(value));
    },
    entries(value: unknown): unknown[] {
      return $enumerableValues(toObject(value), true);
    },
    /** @fast */
    fromEntries(entries: unknown): object {
      const object = {};
      for (const entry of entries as Iterable<unknown>) {
        if (!isObject(entry)) throw typeError(`Iterator value ${describe(entry)} is not an entry object`);
        $defineElement(object, entry[0], entry[1]);
      }
      return object;
    },
    values(value: unknown): unknown[] {
      return $enumerableValues(toObject(value), false);
    },
    /** @fast */
    groupBy(items: unknown, callback: unknown): object {
      if (items === undefined || items === null) throw typeError("Object.groupBy called on null or undefined");
      requireCallable(callback);
      const groups = $createObject(null) as Record<PropertyKey, unknown[] | undefined>;
      let index: int = 0;
      for (const item of items as Iterable<unknown>)
        $append((groups[$toKey($call2(callback, undefined, item, index++))] ??= []), item);
      return groups;
    },
  },
});
