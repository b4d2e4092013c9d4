// The options that say how many digits a number shows (ECMA-402, 16.1.3), and a number as they show it.
import { integerWithin, type Options } from "../options.ts";
import { type Decimal, round, ROUNDING_MODES, type RoundingMode, roundToIncrement } from "./decimal.ts";

export const NOTATIONS = ["standard", "scientific", "engineering", "compact"] as const;
export type Notation = (typeof NOTATIONS)[number];

const INCREMENTS = [1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000];

export interface Precision {
  readonly minimumIntegerDigits: int;
  /** Each pair is undefined if it does not count. */
  readonly minimumFractionDigits: int | undefined;
  readonly maximumFractionDigits: int | undefined;
  readonly minimumSignificantDigits: int | undefined;
  readonly maximumSignificantDigits: int | undefined;
  readonly roundingIncrement: int;
  readonly roundingMode: RoundingMode;
  readonly roundingPriority: "auto" | "morePrecision" | "lessPrecision";
  readonly trailingZeroDisplay: "auto" | "stripIfInteger";
}

export interface Rounded {
  readonly value: Decimal;
  /** The ASCII digits on each side of the point. */
  readonly integer: string;
  readonly fraction: string;
}

function fractionRange(givenLeast: unknown, givenMost: unknown, usualLeast: int, usualMost: int): [int, int] {
  const least = integerWithin(givenLeast, "minimumFractionDigits", 0, 100);
  const most = integerWithin(givenMost, "maximumFractionDigits", 0, 100) ?? Math.max(usualMost, least ?? 0);
  if (least !== undefined && least > most) throw new RangeError("maximumFractionDigits value is out of range.");
  return [least ?? Math.min(usualLeast, most), most];
}

function significantRange(givenLeast: unknown, givenMost: unknown): [int, int] {
  const least = integerWithin(givenLeast, "minimumSignificantDigits", 1, 21) ?? 1;
  return [least, integerWithin(givenMost, "maximumSignificantDigits", least, 21) ?? 21];
}

/** `usualLeast` and `usualMost` count the digits of the fraction, for when the options do not. */
export function readPrecision(options: Options, usualLeast: int, usualMost: int, notation: Notation): Precision {
  const minimumIntegerDigits = options.integer("minimumIntegerDigits", 1, 21) ?? 1;
  const leastFraction = options.raw("minimumFractionDigits");
  const mostFraction = options.raw("maximumFractionDigits");
  const leastSignificant = options.raw("minimumSignificantDigits");
  const mostSignificant = options.raw("maximumSignificantDigits");
  const roundingIncrement = options.integer("roundingIncrement", 1, 5000) ?? 1;
  if (!INCREMENTS.includes(roundingIncrement)) throw new RangeError("roundingIncrement value is out of range.");
  const roundingMode = options.choice("roundingMode", ROUNDING_MODES) ?? "halfExpand";
  const priority = options.choice("roundingPriority", ["auto", "morePrecision", "lessPrecision"]) ?? "auto";
  const trailingZeroDisplay = options.choice("trailingZeroDisplay", ["auto", "stripIfInteger"]) ?? "auto";

  const hasSignificant = leastSignificant !== undefined || mostSignificant !== undefined;
  const hasFraction = leastFraction !== undefined || mostFraction !== undefined;
  const isAuto = priority === "auto";
  const isUsualCompact = isAuto && notation === "compact" && !hasSignificant && !hasFraction;
  let significant: [int, int] | undefined;
  let fraction: [int, int] | undefined;
  if (isUsualCompact)
    [significant, fraction] = [
      [1, 2],
      [0, 0],
    ];
  else {
    if (hasSignificant || !isAuto) significant = significantRange(leastSignificant, mostSignificant);
    if (!hasSignificant || !isAuto)
      fraction = fractionRange(
        leastFraction,
        mostFraction,
        usualLeast,
        roundingIncrement === 1 ? usualMost : usualLeast,
      );
  }
  if (roundingIncrement !== 1) {
    if (significant) throw new TypeError("RoundingType is not fractionDigits");
    if (fraction![0] !== fraction![1]) throw new RangeError("maximumFractionDigits value is out of range.");
  }
  return {
    minimumIntegerDigits,
    minimumFractionDigits: fraction?.[0],
    maximumFractionDigits: fraction?.[1],
    minimumSignificantDigits: significant?.[0],
    maximumSignificantDigits: significant?.[1],
    roundingIncrement,
    roundingMode,
    roundingPriority: isUsualCompact ? "morePrecision" : priority,
    trailingZeroDisplay,
  };
}

function usesSignificantDigits(value: Decimal, precision: Precision): boolean {
  const { maximumSignificantDigits: significant, maximumFractionDigits: fraction } = precision;
  if (significant === undefined || fraction === undefined) return significant !== undefined;
  const { point } = round(value, value.point - significant, precision.roundingMode);
  return point - significant <= -fraction === (precision.roundingPriority === "morePrecision");
}

/** @fast */
export function applyPrecision(exact: Decimal, precision: Precision): Rounded {
  const { roundingMode, roundingIncrement } = precision;
  const isSignificant = usesSignificantDigits(exact, precision);
  const magnitude = isSignificant
    ? exact.point - precision.maximumSignificantDigits!
    : 0 - precision.maximumFractionDigits!;
  const value =
    roundingIncrement === 1
      ? round(exact, magnitude, roundingMode)
      : roundToIncrement(exact, magnitude, roundingIncrement, roundingMode);
  const { digits, point } = value;
  const integer = point <= 0 ? "" : digits.slice(0, point).padEnd(point, "0");
  const fraction = point < 0 ? "0".repeat(-point) + digits : digits.slice(point);
  const least = isSignificant ? precision.minimumSignificantDigits! - point : precision.minimumFractionDigits!;
  const isStripped = fraction === "" && precision.trailingZeroDisplay === "stripIfInteger";
  return {
    value,
    integer: integer.padStart(precision.minimumIntegerDigits, "0"),
    fraction: isStripped ? "" : fraction.padEnd(least, "0"),
  };
}
