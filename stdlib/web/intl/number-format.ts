// Intl.NumberFormat.
import { supportedLocales } from "./locale/resolve.ts";
import { toDecimal } from "./number/decimal.ts";
import { NumberWriter } from "./number/writer.ts";
import { definedOnly, tagInstances, unnamed, withOptionalNew } from "./options.ts";
import { type Part, textOf, tidy } from "./parts.ts";

class NumberFormat {
  readonly #writer: NumberWriter;
  #format: ((value: unknown) => string) | undefined;

  constructor(locales: unknown, options: unknown) {
    this.#writer = new NumberWriter(locales, options);
  }

  static supportedLocalesOf(locales: unknown, options: unknown = undefined): string[] {
    return supportedLocales("NumberFormat", locales, options);
  }

  resolvedOptions(): object {
    const { locale, numberingSystem, measure, precision, useGrouping, notation, compactDisplay, signDisplay } =
      this.#writer.settings;
    const { roundingIncrement, roundingMode, roundingPriority, trailingZeroDisplay, ...digits } = precision;
    const rounding = { roundingIncrement, roundingMode, roundingPriority, trailingZeroDisplay };
    const display = { useGrouping, notation, compactDisplay, signDisplay };
    return definedOnly({ locale, numberingSystem, ...measure, ...digits, ...display, ...rounding });
  }

  formatToParts(value: unknown): Part[] {
    return tidy(this.#writer.parts(toDecimal(value)));
  }

  get format(): (value: unknown) => string {
    return (this.#format ??= unnamed((value) => textOf(this.#writer.parts(toDecimal(value)))));
  }

  formatRange(start: unknown, end: unknown): string {
    return textOf(this.#range(start, end));
  }

  formatRangeToParts(start: unknown, end: unknown): Part[] {
    return tidy(this.#range(start, end));
  }

  #range(start: unknown, end: unknown): Part[] {
    if (start === undefined || end === undefined)
      throw new TypeError(`Invalid ${start === undefined ? "start" : "end"} : undefined`);
    const [from, to] = [toDecimal(start), toDecimal(end)];
    if (from.special === "nan" || to.special === "nan")
      throw new RangeError(`Invalid ${from.special === "nan" ? "start" : "end"} : NaN`);
    return this.#writer.rangeParts(from, to);
  }
}

tagInstances(NumberFormat);

export const numberFormat = withOptionalNew(NumberFormat);
