// Numbers as decimal digits, and the rounding of them (ECMA-402, 16.5).
import { isObject } from "../options.ts";

/** The value is 0.`digits` × 10^`point`. The digits neither start nor end with 0, so zero has none. */
export interface Decimal {
  readonly isNegative: boolean;
  readonly digits: string;
  readonly point: int;
  readonly special: "nan" | "infinity" | undefined;
}

export const ROUNDING_MODES = [
  "ceil",
  "floor",
  "expand",
  "trunc",
  "halfCeil",
  "halfFloor",
  "halfExpand",
  "halfTrunc",
  "halfEven",
] as const;
export type RoundingMode = (typeof ROUNDING_MODES)[number];

const [ZERO, FIVE, NINE] = [0x30, 0x35, 0x39];
const DECIMAL_LITERAL = /^[-+]?[\d.]+(?:e[-+]?\d+)?$/i;

/** @fast */
function trimmed(isNegative: boolean, digits: string, point: int): Decimal {
  let start = 0;
  let end = digits.length;
  while (end > 0 && digits.charCodeAt(end - 1) === ZERO) end--;
  while (start < end && digits.charCodeAt(start) === ZERO) start++;
  return { isNegative, digits: digits.slice(start, end), point: end === 0 ? 1 : point - start, special: undefined };
}

/** `text` has no sign. @fast */
function parse(isNegative: boolean, text: string): Decimal {
  const mark = text.indexOf("e");
  const mantissa = mark < 0 ? text : text.slice(0, mark);
  const exponent = mark < 0 ? 0 : Number(text.slice(mark + 1));
  const dot = mantissa.indexOf(".");
  if (dot < 0) return trimmed(isNegative, mantissa, mantissa.length + exponent);
  return trimmed(isNegative, mantissa.slice(0, dot) + mantissa.slice(dot + 1), dot + exponent);
}

/** @fast */
export function fromNumber(value: number): Decimal {
  const isNegative = value < 0 || Object.is(value, -0);
  if (Number.isFinite(value)) return parse(isNegative, `${Math.abs(value)}`);
  return { isNegative, digits: "", point: 1, special: Number.isNaN(value) ? "nan" : "infinity" };
}

function toPrimitive(object: Indexable): unknown {
  const exotic = object[Symbol.toPrimitive] as Callable | undefined;
  for (const method of exotic === undefined || exotic === null ? ["valueOf", "toString"] : [undefined]) {
    const convert = method ? object[method] : exotic;
    if (typeof convert !== "function") continue;
    const result = method ? convert.call(object) : convert.call(object, "number");
    if (!isObject(result)) return result;
  }
  throw new TypeError("Cannot convert object to primitive value");
}

/** Text keeps all of its digits, unless it is out of a number's range. */
export function toDecimal(given: unknown): Decimal {
  if (typeof given === "number") return fromNumber(given);
  const value = isObject(given) ? toPrimitive(given) : given;
  if (typeof value === "bigint") return parse(value < 0n, `${value < 0n ? -value : value}`);
  const number = +(value as number);
  if (typeof value !== "string" || number === 0 || !Number.isFinite(number)) return fromNumber(number);
  const text = value.trim().toLowerCase();
  return parse(number < 0, DECIMAL_LITERAL.test(text) ? text.replace(/^[-+]/, "") : `${BigInt(text)}`);
}

/** Times a power of ten. */
export function shifted(value: Decimal, places: int): Decimal {
  if (places === 0 || value.digits === "") return value;
  return { isNegative: value.isNegative, digits: value.digits, point: value.point + places, special: undefined };
}

/** `half` is the sign of the remainder less half a step. */
function roundsAway(mode: RoundingMode, isNegative: boolean, half: int, isOdd: boolean): boolean {
  if (mode === "halfExpand") return half >= 0;
  if (half !== 0 && mode.startsWith("half")) return half > 0;
  if (mode === "ceil" || mode === "halfCeil") return !isNegative;
  if (mode === "floor" || mode === "halfFloor") return isNegative;
  return mode === "halfEven" ? isOdd : mode === "expand";
}

/** To a multiple of 10^`magnitude`. @fast */
export function round(value: Decimal, magnitude: int, mode: RoundingMode): Decimal {
  const { isNegative, digits, point } = value;
  const count = point - magnitude;
  if (digits === "" || count >= digits.length) return value;
  const next = count < 0 ? ZERO : digits.charCodeAt(count);
  const half = next === FIVE && count + 1 < digits.length ? 1 : next - FIVE;
  const isOdd = count > 0 && digits.charCodeAt(count - 1) % 2 === 1;
  if (!roundsAway(mode, isNegative, half, isOdd))
    return trimmed(isNegative, digits.slice(0, Math.max(count, 0)), point);
  let last = count - 1;
  while (last >= 0 && digits.charCodeAt(last) === NINE) last--;
  if (last < 0) return trimmed(isNegative, "1", Math.max(point, magnitude) + 1);
  return trimmed(isNegative, digits.slice(0, last) + String.fromCharCode(digits.charCodeAt(last) + 1), point);
}

/** To a multiple of `increment` × 10^`magnitude`. */
export function roundToIncrement(value: Decimal, magnitude: int, increment: int, mode: RoundingMode): Decimal {
  const { isNegative, digits, point } = value;
  const lowest = Math.min(magnitude, point - digits.length);
  const whole = BigInt(digits.padEnd(point - lowest, "0"));
  const step = BigInt(increment) * 10n ** BigInt(magnitude - lowest);
  const [count, remainder] = [whole / step, whole % step];
  const half = Math.sign(Number(2n * remainder - step));
  const isAway = remainder > 0n && roundsAway(mode, isNegative, half, count % 2n === 1n);
  return parse(isNegative, `${(isAway ? count + 1n : count) * step}e${lowest}`);
}
