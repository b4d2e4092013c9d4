// The vocabulary of the IR: types, representations, constants and keys. All of it is plain data.
import type { Kind } from "../../layout/kinds.ts";

/** A set of types, as bits. */
export enum Type {
  None = 0,
  Undefined = 1 << 0,
  Null = 1 << 1,
  Boolean = 1 << 2,
  /** A whole number within ±2^53, and not negative zero. */
  Int = 1 << 3,
  /** Any other number. */
  Fraction = 1 << 4,
  String = 1 << 5,
  Symbol = 1 << 6,
  BigInt = 1 << 7,
  Function = 1 << 8,
  Array = 1 << 9,
  TypedArray = 1 << 10,
  OtherObject = 1 << 11,
  Hole = 1 << 12,
  /** A cell that no program sees, such as an environment. */
  Internal = 1 << 13,
  Nullish = Undefined | Null,
  Number = Int | Fraction,
  Numeric = Number | BigInt,
  Object = Function | Array | TypedArray | OtherObject,
  Cell = Object | String | Symbol | BigInt | Internal,
  /** Whatever a program can hold. */
  Any = Nullish | Boolean | Numeric | String | Symbol | Object,
  All = Any | Hole | Internal,
}

export function isSubtype(type: Type, of: Type): boolean {
  return (type & ~of) === 0;
}

/**
 * How a value is held. A use converts from the value's representation to the one that its op asks for.
 * Boxing is always right; unboxing relies on the value's type; and "bool" takes any value's truthiness.
 */
export type Rep = "value" | "int" | "double" | "bool" | "pointer" | "state" | "none";

/** What an unboxed value is known to be. */
export const TYPE_OF_REP: Partial<Record<Rep, Type>> = { int: Type.Int, double: Type.Number, bool: Type.Boolean };

/** A cell that the compiler lays out in the executable. */
export interface StaticCell {
  readonly cell: "hole" | "closure" | "builtin" | "symbol";
  readonly name: string;
}

export type Constant = undefined | null | boolean | number | string | StaticCell;

export const HOLE: StaticCell = { cell: "hole", name: "hole" };

export function isStaticCell(value: Constant, cell?: StaticCell["cell"]): value is StaticCell {
  return typeof value === "object" && value !== null && (cell === undefined || value.cell === cell);
}

export const MAX_INT = 2 ** 53;

export function isInt(value: Constant): value is number {
  return Number.isInteger(value) && Math.abs(value as number) <= MAX_INT && !Object.is(value, -0);
}

export function typeOfConstant(value: Constant): Type {
  if (value === undefined) return Type.Undefined;
  if (value === null) return Type.Null;
  if (typeof value === "boolean") return Type.Boolean;
  if (typeof value === "number") return isInt(value) ? Type.Int : Type.Fraction;
  if (typeof value === "string") return Type.String;
  return { hole: Type.Hole, closure: Type.Function, builtin: Type.Object, symbol: Type.Symbol }[value.cell];
}

export function describeConstant(value: Constant): string {
  if (isStaticCell(value)) return value.cell === "hole" ? "hole" : `@${value.name}`;
  return typeof value === "string" ? JSON.stringify(value) : Object.is(value, -0) ? "-0" : String(value);
}

/** A property name that is known at build time and is no array index, or a NUL and a static symbol's name. */
export type Key = string;

function isArrayIndex(text: string): boolean {
  return /^(0|[1-9]\d{0,9})$/.test(text) && Number(text) < 2 ** 32 - 1;
}

export function keyOfConstant(value: Constant): Key | undefined {
  if (isStaticCell(value, "symbol")) return `\0${value.name}`;
  return typeof value === "string" && !isArrayIndex(value) && !value.startsWith("\0") ? value : undefined;
}

export function constantOfKey(key: Key): Constant {
  return key.startsWith("\0") ? { cell: "symbol", name: key.slice(1) } : key;
}

export type FieldRep = "value" | "int" | "double";

/** A typed shape. A literal's is shared by all with the same layout; a constructor has its own. */
export interface ShapeSpec {
  readonly keys: readonly Key[];
  readonly reps: readonly FieldRep[];
  /** Inline fields, used or not. */
  readonly capacity: number;
  /** The keys that instances may gain, in spare fields. A guard on the shape passes those that have. */
  readonly extras?: readonly Key[];
  /** The function whose instances have this shape. */
  readonly owner?: string;
}

/** What an annotation says. It is never trusted. */
export interface Hint {
  readonly type: Type;
  readonly element?: Hint;
  /** Of a promise. */
  readonly outcome?: Hint;
  readonly typedArray?: Kind;
  readonly className?: string;
}

export const MAX_ATOM_LENGTH = 32;

/** Short words are atoms even as values, so that comparing a tag with one compares two pointers. */
export function isAtomText(text: string): boolean {
  return text.length <= MAX_ATOM_LENGTH && (text.length === 1 || !text.includes(" ")) && !isArrayIndex(text);
}
