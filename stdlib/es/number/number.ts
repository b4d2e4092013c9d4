// Number (ECMA-262, 21.1).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { rangeError, typeError } from "../error/create.ts";
import { MAX_SAFE_INTEGER, prototypeFor, toIntegerOrInfinity, toPrimitive, wrapPrimitive } from "../operations.ts";
import { isFiniteNumber, isNaN, parseFloat, parseInt } from "./global-functions.ts";
import { callPart } from "../../host/parts.ts";
import { numberToRadixString, toRadix } from "./radix.ts";

const MAX_DIGITS = 100;

function unwrapNumber(value: unknown, method: string): number {
  if ($kindOf(value) === Kind.NumberObject) return $slot<number>(value, 0);
  throw typeError(`Number.prototype.${method} requires that 'this' be a Number`);
}

function thisNumber(value: unknown, method: string): number {
  return typeof value === "number" ? value : unwrapNumber(value, method);
}

function requireDigits(count: number, least: int, subject: string): void {
  if (count < least || count > MAX_DIGITS) throw rangeError(`${subject} must be between ${least} and ${MAX_DIGITS}`);
}

export function isInteger(value: unknown): boolean {
  return typeof value === "number" && value - $trunc(value) === 0;
}

function convert(value: unknown): number {
  if (typeof value === "number") return value;
  if (typeof value === "string") return $stringToNumber(value);
  const primitive = toPrimitive(value, "number");
  return typeof primitive === "bigint" ? $bigintToNumber(primitive, 0) : +(primitive as number);
}

export const NumberPrototype: object = $builtinObject({
  kind: Kind.NumberObject,
  slot: 0,
  properties: {
    constructor: () => NumberConstructor,
    toExponential(this: unknown, fractionDigits: unknown): string {
      const value = thisNumber(this, "toExponential");
      const count = toIntegerOrInfinity(fractionDigits);
      if (!isFiniteNumber(value)) return $numberToString(value);
      requireDigits(count, 0, "toExponential() argument");
      return $numberToExponential(value, fractionDigits === undefined ? -1 : count);
    },
    /** @fast */
    toFixed(this: unknown, fractionDigits: unknown): string {
      const value = thisNumber(this, "toFixed");
      const count = toIntegerOrInfinity(fractionDigits);
      requireDigits(count, 0, "toFixed() digits argument");
      return $abs(value) < 1e21 ? $numberToFixed(value, count) : $numberToString(value);
    },
    toPrecision(this: unknown, precision: unknown): string {
      const value = thisNumber(this, "toPrecision");
      if (precision === undefined) return $numberToString(value);
      const count = toIntegerOrInfinity(precision);
      if (!isFiniteNumber(value)) return $numberToString(value);
      requireDigits(count, 1, "toPrecision() argument");
      return $numberToPrecision(value, count);
    },
    toString(this: unknown, radix: unknown): string {
      const value = thisNumber(this, "toString");
      const base = toRadix(radix);
      return base === 10 || !isFiniteNumber(value) ? $numberToString(value) : numberToRadixString(value, base);
    },
    valueOf(this: unknown): number {
      return thisNumber(this, "valueOf");
    },
    toLocaleString(this: unknown, locales?: unknown, options?: unknown): string {
      return callPart(".toLocaleString", [thisNumber(this, "toLocaleString"), locales, options]) as string;
    },
  },
});

export const NumberConstructor: object = $builtinFunction({
  name: "Number",
  length: 1,
  prototype: NumberPrototype,
  /** @fast */
  call(value: unknown): number {
    return $argumentCount() === 0 ? 0 : convert(value);
  },
  construct(this: unknown, value: unknown): object {
    const number = $argumentCount() === 0 ? 0 : convert(value);
    return wrapPrimitive(Kind.NumberObject, prototypeFor(this, NumberPrototype), number);
  },
  properties: {
    isFinite(value: unknown): boolean {
      return typeof value === "number" && isFiniteNumber(value);
    },
    isInteger,
    isNaN(value: unknown): boolean {
      return typeof value === "number" && isNaN(value);
    },
    isSafeInteger(value: unknown): boolean {
      return isInteger(value) && $abs(value as number) <= MAX_SAFE_INTEGER;
    },
    parseFloat,
    parseInt,
    MAX_VALUE: $withAttrs(Attr.None, 1.7976931348623157e308),
    MIN_VALUE: $withAttrs(Attr.None, 5e-324),
    NaN: $withAttrs(Attr.None, NaN),
    NEGATIVE_INFINITY: $withAttrs(Attr.None, -Infinity),
    POSITIVE_INFINITY: $withAttrs(Attr.None, Infinity),
    MAX_SAFE_INTEGER: $withAttrs(Attr.None, MAX_SAFE_INTEGER),
    MIN_SAFE_INTEGER: $withAttrs(Attr.None, -MAX_SAFE_INTEGER),
    EPSILON: $withAttrs(Attr.None, 2 ** -52),
  },
});
