// Property descriptors, and the objects that stand for them in a program (ECMA-262, 6.2.6).
import { Attr } from "../../../layout/kinds.ts";
import { describe, typeError } from "../error/create.ts";
import { isObject } from "../operations.ts";
import { isProxy } from "../proxy/proxy.ts";

/** `flags` holds Attr bits. A field that is absent is undefined. */
export interface Descriptor {
  value: unknown;
  getter: unknown;
  setter: unknown;
  flags: int;
}

export const ACCESSOR_FIELDS = Attr.HasGetter | Attr.HasSetter;
const DATA_FIELDS = Attr.HasValue | Attr.HasWritable;

export function ownDescriptor(object: object, key: unknown): Descriptor | undefined {
  const flags = $getOwn(object, key);
  return flags < 0 ? undefined : { value: $foundValue(), getter: $foundGetter(), setter: $foundSetter(), flags };
}

export function isEnumerable(object: object, key: PropertyKey): boolean {
  const flags = $getOwn(object, key);
  return flags >= 0 && (flags & Attr.Enumerable) !== 0;
}

function checkAccessor(accessor: unknown, role: string): unknown {
  if (accessor === undefined || typeof accessor === "function") return accessor;
  throw typeError(`${role} must be a function: ${describe(accessor)}`);
}

export function toDescriptor(object: unknown): Descriptor {
  if (!isObject(object)) throw typeError(`Property description must be an object: ${describe(object)}`);
  let flags = 0;
  let value, getter, setter;
  if ("enumerable" in object) flags |= Attr.HasEnumerable | (object.enumerable ? Attr.Enumerable : 0);
  if ("configurable" in object) flags |= Attr.HasConfigurable | (object.configurable ? Attr.Configurable : 0);
  if ("value" in object) {
    flags |= Attr.HasValue;
    value = object.value;
  }
  if ("writable" in object) flags |= Attr.HasWritable | (object.writable ? Attr.Writable : 0);
  if ("get" in object) {
    flags |= Attr.HasGetter;
    getter = checkAccessor(object.get, "Getter");
  }
  if ("set" in object) {
    flags |= Attr.HasSetter;
    setter = checkAccessor(object.set, "Setter");
  }
  if (flags & ACCESSOR_FIELDS && flags & DATA_FIELDS)
    throw typeError("Invalid property descriptor. Cannot both specify accessors and a value or writable attribute");
  return { value, getter, setter, flags };
}

export function fromDescriptor({ value, getter, setter, flags }: Descriptor): object {
  const writable = (flags & Attr.Writable) !== 0;
  const enumerable = (flags & Attr.Enumerable) !== 0;
  const configurable = (flags & Attr.Configurable) !== 0;
  if ((flags & Attr.HasData) === Attr.HasData) return { value, writable, enumerable, configurable };
  const object = {};
  if (flags & Attr.HasValue) $defineElement(object, "value", value);
  if (flags & Attr.HasWritable) $defineElement(object, "writable", writable);
  if (flags & Attr.HasGetter) $defineElement(object, "get", getter);
  if (flags & Attr.HasSetter) $defineElement(object, "set", setter);
  if (flags & Attr.HasEnumerable) $defineElement(object, "enumerable", enumerable);
  if (flags & Attr.HasConfigurable) $defineElement(object, "configurable", configurable);
  return object;
}

export function describeOwnProperty(object: object, key: unknown): object | undefined {
  const descriptor = ownDescriptor(object, key);
  return descriptor === undefined ? undefined : fromDescriptor(descriptor);
}

export function defineOwn(object: object, key: unknown, { value, getter, setter, flags }: Descriptor): boolean {
  return $defineOwn(object, key, value, getter, setter, flags);
}

/** Throws the error for a definition that `object` refused. */
export function throwFailedDefine(object: object, key: unknown): never {
  const name = describe(key);
  if (isProxy(object)) throw typeError(`'defineProperty' on proxy: trap returned falsish for property '${name}'`);
  if ($hasOwn(object, key)) throw typeError(`Cannot redefine property: ${name}`);
  throw typeError(`Cannot define property ${name}, object is not extensible`);
}

export function defineOrThrow(object: object, key: unknown, descriptor: Descriptor): void {
  if (!defineOwn(object, key, descriptor)) throwFailedDefine(object, key);
}
