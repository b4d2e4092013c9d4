// What a proxy's trap may not claim about its target (ECMA-262, 6.1.7.3).
import { Attr } from "../../../layout/kinds.ts";
import { describe, typeError } from "../error/create.ts";
import { ACCESSOR_FIELDS, type Descriptor, ownDescriptor } from "../object/descriptor.ts";
import { isObject, lengthOfArrayLike } from "../operations.ts";

export function trapError(trap: string, problem: string): object {
  return typeError(`'${trap}' on proxy: ${problem}`);
}

/** CompletePropertyDescriptor. */
export function completed(descriptor: Descriptor): Descriptor {
  descriptor.flags |= descriptor.flags & ACCESSOR_FIELDS ? Attr.HasAccessor | Attr.Accessor : Attr.HasData;
  return descriptor;
}

function isCompatible({ value, getter, setter, flags }: Descriptor, current: Descriptor): boolean {
  $setFound(current.value, current.getter, current.setter);
  return $isCompatibleWithFound(value, getter, setter, flags, current.flags);
}

/** A trap gave `result`, which says that there is no such property. */
export function checkAbsent(trap: string, result: string, target: object, key: PropertyKey): void {
  const flags = $getOwn(target, key);
  if (flags < 0 || (flags & Attr.Configurable && $isExtensible(target))) return;
  let reason;
  if (trap === "getOwnPropertyDescriptor" && flags & Attr.Configurable)
    reason = "which exists in the non-extensible proxy target";
  else if (flags & Attr.Configurable) reason = `but the proxy target is ${trap === "has" ? "not " : "non-"}extensible`;
  else if (trap === "has") reason = "which exists in the proxy target as non-configurable";
  else reason = "which is non-configurable in the proxy target";
  throw trapError(trap, `trap returned ${result} for property '${describe(key)}' ${reason}`);
}

export function checkDescriptor(
  key: PropertyKey,
  reported: Descriptor,
  current: Descriptor | undefined,
  isExtensible: boolean,
): void {
  const name = describe(key);
  let problem;
  if (current === undefined ? !isExtensible : !isCompatible(reported, current))
    problem = `returned descriptor for property '${name}' that is incompatible with the existing property in the proxy target`;
  else if (reported.flags & Attr.Configurable) return;
  else if (current === undefined || current.flags & Attr.Configurable)
    problem = `reported non-configurability for property '${name}' which is either non-existent or configurable in the proxy target`;
  else if (current.flags & ~reported.flags & Attr.Writable)
    problem = `reported non-configurable and writable for property '${name}' which is non-configurable, non-writable in the proxy target`;
  else return;
  throw trapError("getOwnPropertyDescriptor", `trap ${problem}`);
}

function turnsOff(descriptor: Descriptor, field: Attr, attribute: Attr): boolean {
  return (descriptor.flags & (field | attribute)) === field;
}

export function checkDefined(target: object, key: PropertyKey, wanted: Descriptor): void {
  const current = ownDescriptor(target, key);
  const isExtensible = $isExtensible(target);
  const isConfigurable = current === undefined || (current.flags & Attr.Configurable) !== 0;
  const name = describe(key);
  let problem;
  if (current === undefined && !isExtensible) problem = `adding property '${name}'  to the non-extensible proxy target`;
  else if (current !== undefined && !isCompatible(wanted, current))
    problem = `adding property '${name}'  that is incompatible with the existing property in the proxy target`;
  else if (isConfigurable && turnsOff(wanted, Attr.HasConfigurable, Attr.Configurable))
    problem = `defining non-configurable property '${name}' which is either non-existent or configurable in the proxy target`;
  else if (!isConfigurable && current.flags & Attr.Writable && turnsOff(wanted, Attr.HasWritable, Attr.Writable))
    problem = `defining non-configurable property '${name}' which cannot be non-writable, unless there exists a corresponding non-configurable, non-writable own property of the target object.`;
  else return;
  throw trapError("defineProperty", `trap returned truish for ${problem}`);
}

/** The target's property has just been found, with `flags`, and can never change. */
export function checkRead(key: PropertyKey, flags: int, value: unknown): void {
  const actual = $foundValue();
  if ($foundGetter() !== undefined || $sameValue(value, actual)) return;
  const problem =
    flags & Attr.Accessor
      ? `non-configurable accessor property on the proxy target and does not have a getter function, but the trap did not return 'undefined' (got '${describe(value)}')`
      : `read-only and non-configurable data property on the proxy target but the proxy did not return its actual value (expected '${describe(actual)}' but got '${describe(value)}')`;
  throw trapError("get", `property '${describe(key)}' is a ${problem}`);
}

/** The same for a write. */
export function checkWritten(key: PropertyKey, flags: int, value: unknown): void {
  if (flags & Attr.Accessor ? $foundSetter() !== undefined : $sameValue(value, $foundValue())) return;
  const property =
    flags & Attr.Accessor ? "accessor property without a setter" : "data property with a different value";
  throw trapError(
    "set",
    `trap returned truish for property '${describe(key)}' which exists in the proxy target as a non-configurable and non-writable ${property}`,
  );
}

function toKeyList(value: unknown): (string | symbol)[] {
  if (!isObject(value)) throw typeError("CreateListFromArrayLike called on non-object");
  const keys: (string | symbol)[] = [];
  for (let i = 0, length = lengthOfArrayLike(value); i < length; i++) {
    const key = value[i];
    if (typeof key !== "string" && typeof key !== "symbol")
      throw typeError(`${describe(key)} is not a valid property name`);
    $append(keys, key);
  }
  return keys;
}

/** Returns the trap's result as a list. */
export function checkKeys(target: object, result: unknown): (string | symbol)[] {
  const keys = toKeyList(result);
  const listed = $createObject(null) as Indexable;
  for (let i = 0; i < keys.length; i++) {
    if (listed[keys[i]]) throw trapError("ownKeys", `trap returned duplicate entries`);
    listed[keys[i]] = true;
  }
  const isExtensible = $isExtensible(target);
  const actual = $ownKeys(target);
  let missing: PropertyKey | undefined;
  for (let i = 0; i < actual.length; i++) {
    const flags = $getOwn(target, actual[i]);
    const isRequired = !isExtensible || (flags >= 0 && !(flags & Attr.Configurable));
    if (isRequired && !listed[actual[i]]) missing ??= actual[i];
  }
  if (missing !== undefined) throw trapError("ownKeys", `trap result did not include '${describe(missing)}'`);
  if (!isExtensible && keys.length > actual.length)
    throw trapError("ownKeys", "trap returned extra keys but proxy target is non-extensible");
  return keys;
}
