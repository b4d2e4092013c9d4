// The specification's abstract operations that many built-ins share (ECMA-262, 7).
import { Kind } from "../../layout/kinds.ts";
import { describe, rangeError, typeError } from "./error/create.ts";
import { describeWithType } from "./error/describe.ts";
import { BigIntPrototype } from "./number/bigint.ts";
import { BooleanPrototype } from "./number/boolean.ts";
import { NumberPrototype } from "./number/number.ts";
import { isProxyOfArray, requireRealm } from "./proxy/proxy.ts";
import { StringPrototype } from "./string/string.ts";
import { SymbolPrototype } from "./symbol/symbol.ts";
import { symbolSpecies, symbolToPrimitive } from "./symbol/well-known.ts";

export const MAX_SAFE_INTEGER = 2 ** 53 - 1;

/** No call can have this many arguments, so a longer list is refused before it fills the memory. */
const MAX_LIST_LENGTH = 2 ** 25;

export function isObject(value: unknown): value is Indexable {
  return typeof value === "object" ? value !== null : typeof value === "function";
}

/** IsArray, which sees through proxies. */
export function isArray(value: unknown): value is unknown[] {
  const kind = $kindOf(value);
  return (
    (kind >= Kind.ArrayInt && kind <= Kind.ArraySparse) || (kind === Kind.Proxy && isProxyOfArray(value as object))
  );
}

export function requireCallable(value: unknown): asserts value is Callable {
  if (typeof value !== "function") throw typeError(`${describeWithType(value)} is not a function`);
}

export function requireConstructor(value: unknown): void {
  if (!$isConstructor(value)) throw typeError(`${describe(value)} is not a constructor`);
}

export function requireObject(value: unknown, method: string): Indexable {
  if (!isObject(value)) throw typeError(`${method} called on non-object`);
  return value;
}

export function throwRequiresNew(name: string): never {
  throw typeError(`Constructor ${name} requires 'new'`);
}

/** Throws unless the value has the brand `kind`. `method` is spelt as in "Map.prototype.get". */
export function requireKind(value: unknown, kind: Kind, method: string): void {
  if ($kindOf(value) !== kind) throw typeError(`Method ${method} called on incompatible receiver ${describe(value)}`);
}

/** The primitive is the wrapper's slot 0. */
export function wrapPrimitive(kind: Kind, proto: object, value: unknown): Indexable {
  const wrapper = $createWithSlots(kind, proto, 1);
  $setSlot(wrapper, 0, value);
  return wrapper as Indexable;
}

function primitiveToObject(value: unknown): Indexable {
  if (typeof value === "string") return wrapPrimitive(Kind.StringObject, StringPrototype, value);
  if (typeof value === "number") return wrapPrimitive(Kind.NumberObject, NumberPrototype, value);
  if (typeof value === "boolean") return wrapPrimitive(Kind.BooleanObject, BooleanPrototype, value);
  if (typeof value === "symbol") return wrapPrimitive(Kind.SymbolObject, SymbolPrototype, value);
  if (typeof value === "bigint") return wrapPrimitive(Kind.BigIntObject, BigIntPrototype, value);
  throw typeError("Cannot convert undefined or null to object");
}

/** @fast */
export function toObject(value: unknown): Indexable {
  return isObject(value) ? value : primitiveToObject(value);
}

/** @fast */
export function ordinaryToPrimitive(object: Indexable, hint: string): unknown {
  for (let attempt = 0; attempt < 2; attempt++) {
    const method = (attempt === 0) === (hint === "string") ? object.toString : object.valueOf;
    if (typeof method !== "function") continue;
    const result = $call0(method, object);
    if (!isObject(result)) return result;
  }
  throw typeError("Cannot convert object to primitive value");
}

export function objectToPrimitive(object: Indexable, hint: string): unknown {
  const method = getMethod(object, symbolToPrimitive);
  if (method === undefined) return ordinaryToPrimitive(object, hint);
  const result = $call1(method, object, hint);
  if (isObject(result)) throw typeError("Cannot convert object to primitive value");
  return result;
}

export function toPrimitive(value: unknown, hint: string): unknown {
  return isObject(value) ? objectToPrimitive(value, hint) : value;
}

export function toIntegerOrInfinity(value: unknown): number {
  return $isInt(value) ? value : truncate(+(value as number));
}

function truncate(number: number): number {
  if ((number | 0) === number) return number | 0;
  if (number === Infinity || number === -Infinity) return number;
  return number - (number % 1) || 0;
}

function clampLength(length: number): int {
  return length <= 0 ? 0 : length < MAX_SAFE_INTEGER ? length : MAX_SAFE_INTEGER;
}

export function toLength(value: unknown): int {
  return clampLength(toIntegerOrInfinity(value));
}

/** ToIndex; `problem` starts the message of its RangeError. */
export function toIndex(value: unknown, problem: string): int {
  const index = toIntegerOrInfinity(value);
  if (index < 0 || index > MAX_SAFE_INTEGER) throw rangeError(problem);
  return index;
}

/** A position that counts from the end when it is negative, clamped to 0…length. @fast */
export function relativeIndex(value: unknown, length: int, whenUndefined: int): int {
  if (value === undefined) return whenUndefined;
  const offset: int = $isInt(value) ? value : toOffset(value);
  if (offset < 0) return length + offset > 0 ? length + offset : 0;
  return offset < length ? offset : length;
}

/** ToIntegerOrInfinity, with the safe integers furthest out in place of those beyond them. */
export function toOffset(value: unknown): int {
  const offset = toIntegerOrInfinity(value);
  return offset < 0 ? 0 - clampLength(-offset) : clampLength(offset);
}

/** @fast */
export function lengthOfArrayLike(object: Indexable): int {
  return $isPlainArray(object) ? object.length : toLength(object.length);
}

export function listFromArrayLike(value: unknown): unknown[] {
  if (!isObject(value)) throw typeError("CreateListFromArrayLike called on non-object");
  const list: unknown[] = [];
  const length = lengthOfArrayLike(value);
  if (length > MAX_LIST_LENGTH) throw rangeError("Invalid array length");
  for (let index = 0; index < length; index++) $append(list, value[index]);
  return list;
}

export function getMethod(value: unknown, key: PropertyKey): Callable | undefined {
  const method = (value as Indexable)[key];
  if (method === undefined || method === null) return undefined;
  requireCallable(method);
  return method;
}

/** GetPrototypeFromConstructor. @fast */
export function prototypeFor(newTarget: unknown, fallback: object): object {
  const proto = (newTarget as Indexable).prototype;
  if (isObject(proto)) return proto;
  requireRealm(newTarget as object);
  return fallback;
}

export function speciesConstructor(object: unknown, fallback: object): object {
  const { constructor } = object as Indexable;
  if (constructor === undefined) return fallback;
  if (!isObject(constructor)) throw typeError("The .constructor property is not an object");
  const species = constructor[symbolSpecies];
  if (species === undefined || species === null) return fallback;
  if (!$isConstructor(species)) throw typeError("object.constructor[Symbol.species] is not a constructor");
  return species as object;
}
