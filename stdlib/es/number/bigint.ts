// BigInt (ECMA-262, 21.2).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { rangeError, typeError } from "../error/create.ts";
import { toIndex, toPrimitive } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { callPart } from "../../host/parts.ts";
import { isInteger } from "./number.ts";
import { toRadix } from "./radix.ts";

export function bigintLiteral(decimalText: string): bigint {
  return $toBigint(decimalText);
}

function thisBigInt(value: unknown, method: string): bigint {
  if (typeof value === "bigint") return value;
  if ($kindOf(value) === Kind.BigIntObject) return $slot<bigint>(value, 0);
  throw typeError(`BigInt.prototype.${method} requires that 'this' be a BigInt`);
}

function truncate(bits: unknown, value: unknown, isSigned: boolean): bigint {
  const width = toIndex(bits, "Invalid value: not (convertible to) a safe integer");
  return $truncateBigint($toBigint(value), width, isSigned);
}

export const BigIntPrototype: object = $builtinObject({
  properties: {
    constructor: () => BigIntConstructor,
    toLocaleString(this: unknown, locales?: unknown, options?: unknown): string {
      return callPart(".toLocaleString", [thisBigInt(this, "toLocaleString"), locales, options]) as string;
    },
    toString(this: unknown, radix?: unknown): string {
      return $bigintToString(thisBigInt(this, "toString"), toRadix(radix));
    },
    valueOf(this: unknown): bigint {
      return thisBigInt(this, "valueOf");
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "BigInt"),
  },
});

export const BigIntConstructor: object = $builtinFunction({
  name: "BigInt",
  length: 1,
  prototype: BigIntPrototype,
  call(value: unknown): bigint {
    const primitive = toPrimitive(value, "number");
    if (typeof primitive !== "number") return $toBigint(primitive);
    if (isInteger(primitive)) return $numberToBigint(primitive, 0);
    throw rangeError(`The number ${primitive} cannot be converted to a BigInt because it is not an integer`);
  },
  construct(): never {
    throw typeError("BigInt is not a constructor");
  },
  properties: {
    asUintN(bits: unknown, value: unknown): bigint {
      return truncate(bits, value, false);
    },
    asIntN(bits: unknown, value: unknown): bigint {
      return truncate(bits, value, true);
    },
  },
});
