// Making arrays, and telling when a method may work on an array's storage directly.
import { rangeError, typeError } from "../error/create.ts";
import { isArray, isObject, MAX_SAFE_INTEGER } from "../operations.ts";
import { symbolSpecies } from "../symbol/well-known.ts";
import { ArrayConstructor } from "./array.ts";

export const MAX_ARRAY_LENGTH = 2 ** 32 - 1;

/** A longer result grows as it is filled, because a program may give up long before its end. */
export const MAX_RESERVED = 2 ** 25;

/** Whether the object is a plain array that has kept its length while arguments were converted. */
export function isPlainOfLength(object: unknown, length: int): object is unknown[] {
  return $isPlainArray(object) && object.length === length;
}

/** Whether the object is an array whose methods make plain arrays. */
export function hasPlainSpecies(object: unknown): boolean {
  return ($isPlainArray(object) || $isPlainFrozenArray(object)) && $arraySpeciesIsIntact();
}

function requireArrayLength(length: number): void {
  if (length > MAX_ARRAY_LENGTH) throw rangeError("Invalid array length");
}

export function requireSafeLength(length: number): void {
  if (length > MAX_SAFE_INTEGER) throw typeError("Invalid array length");
}

/** ArrayCreate: all holes. */
export function createArray(length: int): unknown[] {
  requireArrayLength(length);
  const array: unknown[] = [];
  $resizeArray(array, length);
  return array;
}

/** An empty array, to which `length` values are about to be appended. */
export function createList(length: int): unknown[] {
  requireArrayLength(length);
  const list: unknown[] = [];
  $reserveElements(list, length < MAX_RESERVED ? length : MAX_RESERVED);
  return list;
}

/** Appends `object[from]` up to `object[to]`, with undefined for what is missing. */
export function appendRange(list: unknown[], object: Indexable, from: int, to: int): void {
  for (let k = from; k < to; k++) $append(list, object[k]);
}

/** A plain array of the object's first `length` values, with undefined for what is missing. */
export function copyWithoutHoles(object: Indexable, length: int): unknown[] {
  if (isPlainOfLength(object, length)) {
    const copy = $sliceElements(object, 0, length);
    $fillHoles(copy);
    return copy;
  }
  const list = createList(length);
  appendRange(list, object, 0, length);
  return list;
}

/** The result of a static method such as `from`, whose receiver may be any constructor, or none. */
export function constructArray(constructor: unknown, length?: int): Indexable {
  if (constructor === ArrayConstructor || !$isConstructor(constructor))
    return createArray(length ?? 0) as unknown as Indexable;
  return $constructWithList(constructor, constructor, length === undefined ? [] : [length]) as Indexable;
}

export function arraySpeciesCreate(original: Indexable, length: int): Indexable {
  let constructor: unknown = isArray(original) ? original.constructor : undefined;
  if (isObject(constructor)) constructor = constructor[symbolSpecies] ?? undefined;
  if (constructor !== undefined && !$isConstructor(constructor))
    throw typeError("object.constructor[Symbol.species] is not a constructor");
  return constructArray(constructor, length);
}
