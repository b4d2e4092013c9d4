// Which plural form a number takes in a language (UTS #35, part 3, section 5).
import { type Dictionary, memoize, nearestIn, table } from "../data.ts";
import type { Rounded } from "./precision.ts";

export type PluralType = "cardinal" | "ordinal";

/** By language. A rule is a condition such as "v = 0 and i % 10 = 2..4", and a range's key is two forms. */
export const pluralData = table<Record<PluralType | "ranges", Dictionary<Dictionary<string>>>>("plurals");

type Condition = (operands: Dictionary<number>) => boolean;

/** No rule looks further than this many digits, so a longer number keeps these and stays large. */
const DIGITS_THAT_COUNT = 12;

function lowDigits(digits: string): number {
  const isLarge = /[1-9]/.test(digits.slice(0, -DIGITS_THAT_COUNT));
  return Number((isLarge ? "1" : "") + digits.slice(-DIGITS_THAT_COUNT));
}

/** `exponent` is the power of ten that a compact form takes out. */
function operandsOf({ integer, fraction }: Rounded, exponent: int): Dictionary<number> {
  const moved = Math.max(exponent, 0);
  const visible = fraction.slice(moved);
  const significant = visible.replace(/0+$/, "");
  const whole = lowDigits(integer + fraction.slice(0, moved).padEnd(moved, "0"));
  return {
    n: significant ? whole + 0.5 : whole,
    i: whole,
    v: visible.length,
    w: significant.length,
    f: lowDigits(visible),
    t: lowDigits(significant),
    e: exponent,
    c: exponent,
  };
}

function compileRelation(text: string): Condition {
  const [, operand, modulus, negation, list] = /^(\w)(?: % (\d+))? (!?)= (.*)$/.exec(text)!;
  const ranges = list.split(",").map((range) => range.split("..").map(Number));
  const divisor = modulus ? Number(modulus) : Infinity;
  return (operands) => {
    const value = operands[operand]! % divisor;
    const isListed = Number.isInteger(value) && ranges.some(([low, high = low]) => value >= low && value <= high);
    return isListed === (negation === "");
  };
}

function compileCondition(text: string): Condition {
  const alternatives = text.split(" or ").map((all) => all.split(" and ").map(compileRelation));
  return (operands) => alternatives.some((all) => all.every((holds) => holds(operands)));
}

const conditionsOf = memoize((rules: Dictionary<string>) =>
  Object.entries(rules).flatMap(([form, text]) => (text ? [{ form, holds: compileCondition(text) }] : [])),
);

export function pluralFormsOf(locale: string, type: PluralType): string[] {
  return Object.keys(nearestIn(pluralData()[type], locale) ?? { other: "" });
}

export function pluralForm(locale: string, type: PluralType, number: Rounded, exponent: int): string {
  const rules = nearestIn(pluralData()[type], locale);
  if (!rules || number.value.special) return "other";
  const operands = operandsOf(number, exponent);
  return conditionsOf(rules).find(({ holds }) => holds(operands))?.form ?? "other";
}

export function rangeForm(locale: string, start: string, end: string): string {
  return nearestIn(pluralData().ranges, locale)?.[`${start} ${end}`] ?? "other";
}
