// The values of a rehearsal.
import type { Func } from "../../ir/ir.ts";
import { HOLE, Type, typeOfConstant } from "../../ir/types.ts";

/** Whatever only a real run can tell. */
export const UNKNOWN = Symbol("unknown");

/** In code units, or elements. */
const MAX_LENGTH = 4096;

export type Primitive = undefined | null | boolean | number | string;
export type Native = (self: Value, args: readonly Value[]) => Value;
export type Value = Primitive | typeof UNKNOWN | typeof HOLE | Value[] | Fields | Pattern | Native;

/** A plain object, or with `func` a closure. */
export class Fields extends Map<Value, Value> {
  constructor(
    readonly func?: Func,
    readonly env?: Value,
  ) {
    super();
  }
}

export class Pattern {
  constructor(
    readonly source: string,
    readonly flags: string,
  ) {}
}

export function isPrimitive(value: Value): value is Primitive {
  return value === null || !["object", "function", "symbol"].includes(typeof value);
}

export function typeOf(value: Exclude<Value, typeof UNKNOWN>): Type {
  if (isPrimitive(value) || value === HOLE) return typeOfConstant(value as Primitive);
  if (typeof value === "function" || (value instanceof Fields && value.func)) return Type.Function;
  return Array.isArray(value) ? Type.Array : Type.OtherObject;
}

export function ifShort(value: Value): Value {
  return (typeof value === "string" || Array.isArray(value)) && value.length > MAX_LENGTH ? UNKNOWN : value;
}

export function readField(holder: Value, key: Value): Value {
  if (holder instanceof Fields) return holder.has(key) || !holder.func ? holder.get(key) : UNKNOWN;
  const isList = typeof holder === "string" || Array.isArray(holder);
  if (isList && key === "length") return holder.length;
  return isList && typeof key === "number" ? holder[key] : UNKNOWN;
}

export function writeField(holder: Value, key: Value, value: Value): void {
  if (holder instanceof Fields) holder.set(key, value);
  else if (Array.isArray(holder) && typeof key === "number" && key < MAX_LENGTH) holder[key] = value;
}
