// JSON.stringify: its arguments, and the steps that may run a program's code, which runtime/json/stringify.c calls.
import { Kind } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import { isArray, isObject, lengthOfArrayLike, toIntegerOrInfinity } from "../operations.ts";

const WIDEST_GAP = "          ";

function unwrapNumberOrString(value: unknown): unknown {
  const kind = $kindOf(value);
  if (kind === Kind.NumberObject) return +(value as number);
  return kind === Kind.StringObject ? `${value}` : value;
}

/** SerializeJSONProperty up to the writing, with the holder as `this`. Undefined for what is left out. */
export function prepareForJson(this: unknown, key: string | int, value: unknown, replacer: unknown): unknown {
  if (isObject(value) || typeof value === "bigint") {
    const { toJSON } = value as Indexable;
    if (typeof toJSON === "function") value = $call1(toJSON, value, `${key}`);
  }
  if (replacer !== undefined) value = $call2(replacer, this, `${key}`, value);
  const kind = $kindOf(value);
  if (kind === Kind.BigInt || kind === Kind.BigIntObject) throw typeError("Do not know how to serialize a BigInt");
  if (kind === Kind.BooleanObject) return $slot(value, 0);
  return typeof value === "function" || typeof value === "symbol" ? undefined : unwrapNumberOrString(value);
}

export function prepareJsonRoot(value: unknown, replacer: unknown): unknown {
  return $call3(prepareForJson, { "": value }, "", value, replacer);
}

/** -1 unless the proxy stands for an array. */
export function proxiedArrayLength(proxy: Indexable): int {
  return isArray(proxy) ? lengthOfArrayLike(proxy) : -1;
}

function allowedKeysOf(replacer: Indexable): string[] {
  const keys: string[] = [];
  const seen = $createObject(null) as Indexable;
  const length = lengthOfArrayLike(replacer);
  for (let i: int = 0; i < length; i++) {
    const item = replacer[i];
    const kind = $kindOf(item);
    const isWrapper = kind === Kind.StringObject || kind === Kind.NumberObject;
    if (typeof item !== "string" && typeof item !== "number" && !isWrapper) continue;
    const key = `${item}`;
    if (!seen[key]) $append(keys, key);
    seen[key] = true;
  }
  return keys;
}

function gapOf(space: unknown): string {
  const given = unwrapNumberOrString(space);
  if (typeof given !== "string" && typeof given !== "number") return "";
  const width = typeof given === "string" ? given.length : toIntegerOrInfinity(given);
  if (width < 1) return "";
  return $substring(typeof given === "string" ? given : WIDEST_GAP, 0, width < 10 ? width : 10);
}

export function stringify(value: unknown, replacer: unknown, space: unknown): string | undefined {
  if (typeof replacer === "function") return $stringifyJson(value, replacer as Callable, undefined, gapOf(space));
  const allowedKeys = isObject(replacer) && isArray(replacer) ? allowedKeysOf(replacer) : undefined;
  return $stringifyJson(value, undefined, allowedKeys, space === undefined ? "" : gapOf(space));
}
