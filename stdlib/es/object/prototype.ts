// Object.prototype (ECMA-262, 20.1.3).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { describe, typeError } from "../error/create.ts";
import { isArray, isObject, toObject } from "../operations.ts";
import { isProxy } from "../proxy/proxy.ts";
import { scriptedMethods } from "../proxy/scripted.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { defineOrThrow, type Descriptor, isEnumerable, ownDescriptor } from "./descriptor.ts";
import { ObjectConstructor } from "./object.ts";

export function builtinTag(object: object): string {
  const kind = $kindOf(object);
  if (kind === Kind.Object) return "Object";
  if (isArray(object)) return "Array";
  if (typeof object === "function") return "Function";
  if (kind === Kind.Scripted) return builtinTag(scriptedMethods(object).backing);
  if (kind === Kind.Arguments) return "Arguments";
  if (kind === Kind.Error) return "Error";
  if (kind === Kind.BooleanObject) return "Boolean";
  if (kind === Kind.NumberObject) return "Number";
  if (kind === Kind.StringObject) return "String";
  if (kind === Kind.Date) return "Date";
  return kind === Kind.RegExp ? "RegExp" : "Object";
}

/** The common results are constants, since programs compare them and use them as keys. */
function bracket(tag: string): string {
  if (tag === "Object") return "[object Object]";
  if (tag === "Array") return "[object Array]";
  if (tag === "String") return "[object String]";
  if (tag === "Number") return "[object Number]";
  return tag === "Function" ? "[object Function]" : `[object ${tag}]`;
}

/** @name toString */
export function objectToString(this: unknown): string {
  if (this === undefined) return "[object Undefined]";
  if (this === null) return "[object Null]";
  const object = toObject(this);
  const fallback = builtinTag(object);
  const tag = object[symbolToStringTag];
  return bracket(typeof tag === "string" ? tag : fallback);
}

export function setPrototypeOrThrow(object: object, proto: object | null): void {
  if ($setPrototype(object, proto)) return;
  if (isProxy(object)) throw typeError("'setPrototypeOf' on proxy: trap returned falsish for property 'undefined'");
  if (object === ObjectPrototype)
    throw typeError("Immutable prototype object 'Object.prototype' cannot have their prototype set");
  throw typeError($isExtensible(object) ? "Cyclic __proto__ value" : `${describe(object)} is not extensible`);
}

const LEGACY_ACCESSOR = Attr.HasEnumerable | Attr.Enumerable | Attr.HasConfigurable | Attr.Configurable;

function lookUpProperty(receiver: unknown, name: unknown): Descriptor | undefined {
  let object: object | null = toObject(receiver);
  const key = $toKey(name);
  for (; object !== null; object = $getPrototype(object)) {
    const descriptor = ownDescriptor(object, key);
    if (descriptor !== undefined) return descriptor;
  }
  return undefined;
}

export const ObjectPrototype: object = $builtinObject({
  proto: null,
  properties: {
    constructor: ObjectConstructor,
    __defineGetter__(this: unknown, key: unknown, getter: unknown): void {
      const object = toObject(this);
      if (typeof getter !== "function") throw typeError("Object.prototype.__defineGetter__: Expecting function");
      const flags = LEGACY_ACCESSOR | Attr.HasGetter;
      defineOrThrow(object, $toKey(key), { value: undefined, getter, setter: undefined, flags });
    },
    __defineSetter__(this: unknown, key: unknown, setter: unknown): void {
      const object = toObject(this);
      if (typeof setter !== "function") throw typeError("Object.prototype.__defineSetter__: Expecting function");
      const flags = LEGACY_ACCESSOR | Attr.HasSetter;
      defineOrThrow(object, $toKey(key), { value: undefined, getter: undefined, setter, flags });
    },
    hasOwnProperty(this: unknown, name: unknown): boolean {
      if (isObject(this)) return $hasOwn(this, name);
      const key = $toKey(name);
      return $hasOwn(toObject(this), key);
    },
    __lookupGetter__(this: unknown, key: unknown): unknown {
      return lookUpProperty(this, key)?.getter;
    },
    __lookupSetter__(this: unknown, key: unknown): unknown {
      return lookUpProperty(this, key)?.setter;
    },
    isPrototypeOf(this: unknown, value: unknown): boolean {
      return isObject(value) && $inheritsFrom(value, toObject(this));
    },
    propertyIsEnumerable(this: unknown, name: unknown): boolean {
      const key = $toKey(name);
      return isEnumerable(toObject(this), key);
    },
    toString: objectToString,
    valueOf(this: unknown): object {
      return toObject(this);
    },
    get __proto__(): object | null {
      return $getPrototype(toObject(this));
    },
    set __proto__(proto: unknown) {
      if (this === undefined || this === null)
        throw typeError("set Object.prototype.__proto__ called on null or undefined");
      if (isObject(this) && (proto === null || isObject(proto))) setPrototypeOrThrow(this, proto);
    },
    toLocaleString(this: unknown): unknown {
      if (this === undefined || this === null)
        throw typeError("Object.prototype.toLocaleString called on null or undefined");
      return $call0((this as Indexable).toString, this);
    },
  },
});
