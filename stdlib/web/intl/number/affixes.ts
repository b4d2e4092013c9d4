// What stands on each side of a number's digits: signs, symbols and the names of units (UTS #35, part 3, section 3).
import { memoize } from "../data.ts";
import { literal, type Part } from "../parts.ts";
import type { Symbols } from "./symbols.ts";

export interface Affixes {
  readonly prefix: readonly Part[];
  readonly suffix: readonly Part[];
  /** Some forms say the number in words, as Arabic's "two days" does. */
  readonly hidesDigits: boolean;
}

export interface Grouping {
  /** The sizes of the last group of digits, and of the others. 0 if there are no groups. */
  readonly primary: int;
  readonly secondary: int;
}

/** With "~" before it, the number is marked as approximate. */
export type Sign = `${"" | "~"}${"" | "-" | "+"}`;

export const NO_AFFIXES: Affixes = { prefix: [], suffix: [], hidesDigits: false };

const SIDES = /^((?:'[^']*'|[^#0'])*)([#0,.]*[#0])?(.*)$/;
const PADDED =
  /^([\s\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069]*)(.*?)([\s\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069]*)$/;
const SIGN_NAMES: Record<string, string> = { "-": "minusSign", "+": "plusSign", "~": "approximatelySign" };

/** Spaces and marks of direction at its ends are not part of a field. */
export function field(type: string, text: string): Part[] {
  const [, before, value, after] = PADDED.exec(text)!;
  return [literal(before), { type, value }, literal(after)].filter((part) => part.value !== "");
}

export const groupingOf = memoize((pattern: string): Grouping => {
  const groups = SIDES.exec(pattern)![2].split(".")[0].split(",").slice(1);
  return { primary: groups.at(-1)?.length ?? 0, secondary: (groups.at(-2) ?? groups.at(-1))?.length ?? 0 };
});

/** What the signs of a pattern become. */
export interface Spelling {
  readonly symbols: Symbols;
  readonly currency: string;
  /** The types of part that a percent sign and the pattern's own words have. */
  readonly percentType: string;
  readonly wordType: string;
}

function spell(side: string, sign: Sign, { symbols, currency, percentType, wordType }: Spelling): Part[] {
  return side.split(/(¤+|[-%])(?=(?:[^']*'[^']*')*[^']*$)/).flatMap((piece, index) => {
    if (index % 2 === 0) return field(wordType, piece.replace(/'(')|'/g, "$1"));
    if (piece === "%") return field(percentType, symbols.symbol("percentSign"));
    if (piece !== "-") return field("currency", currency);
    return [...sign].flatMap((mark) => field(SIGN_NAMES[mark], symbols.symbol(SIGN_NAMES[mark])));
  });
}

/** The half of the pattern that the sign calls for, with a "-" where the sign goes. */
function signedPattern(pattern: string, sign: Sign): string {
  const [positive, negative] = pattern.split(";");
  if (sign === "") return positive;
  if (negative?.includes("-")) return negative;
  if (negative === undefined || !sign.includes("-")) return `-${positive}`;
  return negative;
}

export function affixesOf(pattern: string, sign: Sign, spelling: Spelling): Affixes {
  const [, before, digits, after] = SIDES.exec(signedPattern(pattern, sign))!;
  return { prefix: spell(before, sign, spelling), suffix: spell(after, sign, spelling), hidesDigits: !digits };
}

/** A currency that ends with a letter is kept apart from the digits. */
export function withCurrencySpacing({ prefix, suffix, hidesDigits }: Affixes): Affixes {
  const space = (part: Part | undefined, edge: RegExp): Part[] =>
    part?.type === "currency" && !edge.test(part.value) ? [literal("\u00a0")] : [];
  return {
    prefix: [...prefix, ...space(prefix.at(-1), /[$¢-¥֏؋৳฿៛₠-⃀﷼￥]$/)],
    suffix: [...space(suffix[0], /^[$¢-¥֏؋৳฿៛₠-⃀﷼￥]/), ...suffix],
    hidesDigits,
  };
}

/** From a pattern such as "{0} hours". */
export function namingAffixes(pattern: string, type: string): Affixes {
  const [before, after] = pattern.split("{0}");
  return { prefix: field(type, before), suffix: field(type, after ?? ""), hidesDigits: after === undefined };
}

export function surround({ prefix, suffix, hidesDigits }: Affixes, parts: Part[]): Part[] {
  if (prefix.length === 0 && suffix.length === 0) return parts;
  return hidesDigits ? [...prefix] : [...prefix, ...parts, ...suffix];
}
