// Arrays and typed arrays as text.
import { objectToString } from "../object/prototype.ts";
import { isObject, lengthOfArrayLike, toObject } from "../operations.ts";
import { isPlainOfLength } from "./create.ts";

/** The objects that are being joined, outermost first. One that contains itself reads as empty there. */
const joining: unknown[] = [];

function joinConverted(object: Indexable, length: int, separator: string, convert: (value: unknown) => string): string {
  const depth = joining.length;
  if ($findElement(joining, object, 0, false) >= 0) return "";
  $append(joining, object);
  try {
    let text = "";
    for (let k: int = 0; k < length; k++) {
      const value = object[k];
      if (k > 0) text += separator;
      if (value !== undefined && value !== null) text += convert(value);
    }
    return text;
  } finally {
    $resizeArray(joining, depth);
  }
}

function toText(value: unknown): string {
  return `${value}`;
}

/** Undefined if there is an object, whose conversion may run code. @fast */
function joinPrimitives(array: unknown[], separator: string): string | undefined {
  const texts: unknown[] = [];
  $reserveElements(texts, array.length);
  for (let k: int = 0; k < array.length; k++) {
    const value = array[k];
    if (isObject(value)) return undefined;
    $append(texts, value === undefined || value === null || $isInt(value) ? value : `${value}`);
  }
  return $joinElements(texts, separator);
}

export function joinValues(object: Indexable, length: int, separator: unknown): string {
  const between = separator === undefined ? "," : `${separator}`;
  const joined = isPlainOfLength(object, length)
    ? ($joinElements(object, between) ?? joinPrimitives(object, between))
    : undefined;
  return joined ?? joinConverted(object, length, between, toText);
}

export function joinLocaleStrings(object: Indexable, length: int, locales: unknown, options: unknown): string {
  return joinConverted(
    object,
    length,
    ",",
    (value) => `${$call2((value as Indexable).toLocaleString, value, locales, options)}`,
  );
}

export function join(this: unknown, separator: unknown): string {
  const object = toObject(this);
  return joinValues(object, lengthOfArrayLike(object), separator);
}

export function toLocaleString(this: unknown, locales?: unknown, options?: unknown): string {
  const object = toObject(this);
  return joinLocaleStrings(object, lengthOfArrayLike(object), locales, options);
}

/** @name toString */
export function arrayToString(this: unknown): unknown {
  const object = toObject(this);
  const method = object.join;
  return $call0(typeof method === "function" ? method : objectToString, object);
}
