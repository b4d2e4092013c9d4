// The parts of the language's syntax that lowering leaves to the library.
import { Attr, Kind } from "../../layout/kinds.ts";
import { describe, typeError } from "./error/create.ts";
import { ObjectPrototype } from "./object/prototype.ts";
import { getMethod, isObject, toObject } from "./operations.ts";
import { symbolAsyncIterator } from "./symbol/well-known.ts";

export function throwFailedSet(target: unknown, key: PropertyKey): never {
  const name = describe(key);
  if (!isObject(target)) throw typeError(`Cannot create property '${name}' on ${typeof target} '${describe(target)}'`);
  for (let holder: object | null = target; holder !== null; holder = $getPrototype(holder)) {
    const kind = $kindOf(holder);
    if (kind === Kind.Proxy || kind === Kind.CallableProxy)
      throw typeError(`'set' on proxy: trap returned falsish for property '${name}'`);
    const attrs = $getOwn(holder, key);
    if (attrs < 0 || attrs & Attr.Writable) continue;
    if (attrs & Attr.Accessor)
      throw typeError(`Cannot set property ${name} of ${describe(target)} which has only a getter`);
    throw typeError(`Cannot assign to read only property '${name}' of object '${describe(target)}'`);
  }
  throw typeError(`Cannot add property ${name}, object is not extensible`);
}

export function deleteProperty(target: unknown, key: unknown, strict: boolean): boolean {
  const deleted = $deleteOwn(toObject(target), key);
  if (!deleted && strict) throw typeError(`Cannot delete property '${describe(key)}' of ${describe(target)}`);
  return deleted;
}

/** The key of `object[key] += …`, which is converted once, and only if there is an object. */
export function keyForUpdate(object: unknown, key: object): unknown {
  return object === undefined || object === null ? key : $toKey(key);
}

export function getSuper(parent: object | null, key: unknown, receiver: unknown): unknown {
  return $getWithReceiver(toObject(parent), key, receiver);
}

export function setSuper(
  parent: object | null,
  key: unknown,
  value: unknown,
  receiver: unknown,
  strict: boolean,
): void {
  if (!$setWithReceiver(toObject(parent), key, value, receiver) && strict) throwFailedSet(receiver, key as PropertyKey);
}

/** A class with no `extends` has itself for `parent`. Returns the prototype. */
export function defineClass(constructor: object, parent: unknown): object {
  let inherited: unknown = parent === null ? null : ObjectPrototype;
  if (parent !== constructor && parent !== null) {
    if (!$isConstructor(parent))
      throw typeError(`Class extends value ${describe(parent)} is not a constructor or null`);
    inherited = (parent as Indexable).prototype;
    if (inherited !== null && !isObject(inherited)) {
      throw typeError(`Class extends value does not have valid prototype property ${describe(inherited)}`);
    }
    $setPrototype(constructor, parent as object);
  }
  const prototype = $createObject(inherited as object | null);
  $defineData(constructor, "prototype", prototype, Attr.None);
  $defineData(prototype, "constructor", constructor, Attr.Hidden);
  return prototype;
}

function defineAccessor(target: object, key: PropertyKey, getter: unknown, setter: unknown, flags: int): void {
  if ($defineOwn(target, key, undefined, getter, setter, flags | Attr.HasEnumerable | Attr.HasConfigurable)) return;
  throw typeError(`Cannot redefine property: ${describe(key)}`);
}

export function defineGetter(target: object, key: PropertyKey, getter: unknown, attrs: Attr): void {
  defineAccessor(target, key, getter, undefined, (attrs & ~Attr.Writable) | Attr.HasGetter);
}

export function defineSetter(target: object, key: PropertyKey, setter: unknown, attrs: Attr): void {
  defineAccessor(target, key, undefined, setter, (attrs & ~Attr.Writable) | Attr.HasSetter);
}

/** Names a function after a computed key, unless it is a class with a static `name` of its own. */
export function nameFunction(target: object, key: PropertyKey, prefix: string): void {
  if ($getOwn(target, "name") & (Attr.Writable | Attr.Accessor)) return;
  const description = typeof key === "symbol" ? $symbolDescription(key) : undefined;
  const name = typeof key !== "symbol" ? `${key}` : description === undefined ? "" : `[${description}]`;
  $defineData(target, "name", prefix + name, Attr.Configurable);
}

/** `key` is the first that was to be read, and `origin` spells the expression that gave the value. */
export function destructuringError(
  key: string | undefined,
  origin: string | undefined,
  value: null | undefined,
): object {
  const property = key === undefined ? "" : `property '${key}' of `;
  const subject = origin ?? (value === null ? "object null" : "undefined");
  return typeError(`Cannot destructure ${property}'${subject}' as it is ${value}.`);
}

/** The iterator, or undefined if the value can only be iterated synchronously. */
export function ownAsyncIterator(value: unknown): object | undefined {
  const method = value === undefined || value === null ? undefined : getMethod(value, symbolAsyncIterator);
  if (method === undefined) return undefined;
  const iterator = $call0(method, value);
  if (!isObject(iterator)) throw typeError("Result of the Symbol.asyncIterator method is not an object");
  return iterator;
}

function freezeList(list: readonly unknown[]): object {
  for (let i = 0; i < list.length; i++) $defineData(list, i, list[i], Attr.Enumerable);
  $defineData(list, "length", list.length, Attr.None);
  $preventExtensions(list);
  return list;
}

export function templateObject(cooked: readonly unknown[], raw: readonly unknown[]): object {
  $defineData(cooked, "raw", freezeList(raw), Attr.None);
  return freezeList(cooked);
}
