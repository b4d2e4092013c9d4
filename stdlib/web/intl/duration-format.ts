// Intl.DurationFormat.
import { numberingSystemOf } from "./data.ts";
import { joinList } from "./list-format.ts";
import { requestedLocales, resolveLocale, supportedLocales } from "./locale/resolve.ts";
import { toDecimal } from "./number/decimal.ts";
import { durationSeparator } from "./number/names.ts";
import { numberingSetting } from "./number/symbols.ts";
import { NumberWriter } from "./number/writer.ts";
import { definedOnly, isObject, Options, tagInstances, type Width, WIDTHS } from "./options.ts";
import { literal, type Part, textOf, tidy } from "./parts.ts";

const UNITS = "years months weeks days hours minutes seconds milliseconds microseconds nanoseconds".split(" ");
const [DAYS, HOURS, MINUTES, SECONDS] = [3, 4, 5, 6];
/** In each unit from days on. */
const NANOSECONDS = [86_400e9, 3600e9, 60e9, 1e9, 1e6, 1e3, 1].map(BigInt);

interface UnitFormat {
  /** "fractional" is a part of a second that is written as decimals of the unit before. */
  readonly style: Width | "numeric" | "2-digit" | "fractional";
  readonly display: "auto" | "always";
}

function isClockStyle(style: string | undefined): boolean {
  return style === "numeric" || style === "2-digit";
}

function readUnitFormat(options: Options, index: int, base: Width | "digital", previous?: string): UnitFormat {
  const name = UNITS[index];
  const numerics = index < HOURS ? [] : index <= SECONDS ? (["numeric", "2-digit"] as const) : (["numeric"] as const);
  const given = options.choice(name, [...WIDTHS, ...numerics]);
  const followsDigits = isClockStyle(previous) || previous === "fractional";
  const isClockUnit = index >= HOURS && index <= SECONDS;
  let style: UnitFormat["style"] = base === "digital" ? (index < HOURS ? "short" : "numeric") : base;
  style = given ?? (followsDigits ? "numeric" : style);
  if (style === "numeric" && index > SECONDS) style = "fractional";
  const isShown = given !== undefined || (isClockUnit && (base === "digital" || followsDigits));
  const usual = isShown && style !== "fractional" ? "always" : "auto";
  const display = options.choice(`${name}Display`, ["auto", "always"]) ?? usual;
  if (style === "fractional" && display === "always") throw options.outOfRange(`${name}Display`, display);
  if (followsDigits && style !== "fractional" && !isClockStyle(style)) throw options.outOfRange(name, style);
  return { style: followsDigits && isClockUnit ? "2-digit" : style, display };
}

function nanosecondsFrom(amounts: readonly number[], first: int): bigint {
  return amounts.slice(first).reduce((sum, amount, i) => sum + BigInt(amount) * NANOSECONDS[first + i - DAYS], 0n);
}

function readDuration(given: unknown): number[] {
  if (!isObject(given)) throw new (typeof given === "string" ? RangeError : TypeError)("Invalid duration");
  const fields = new Map<string, number>();
  for (const name of UNITS.toSorted()) {
    const value = given[name];
    if (value === undefined) continue;
    fields.set(name, +(value as number) + 0);
    if (!Number.isInteger(fields.get(name))) throw new RangeError(`Invalid duration: ${name} is not an integer`);
  }
  if (fields.size === 0) throw new TypeError("Invalid duration");
  const amounts = UNITS.map((name) => fields.get(name) ?? 0);
  const sizes = amounts.map(Math.abs);
  const hasBothSigns = amounts.some((amount) => amount < 0) && amounts.some((amount) => amount > 0);
  const isTooLong =
    sizes.slice(0, DAYS).some((size) => size >= 2 ** 32) || nanosecondsFrom(sizes, DAYS) >= 2n ** 53n * 10n ** 9n;
  if (hasBothSigns || isTooLong) throw new RangeError("Invalid duration");
  return amounts;
}

export class DurationFormat {
  readonly #resolved: { locale: string; numberingSystem: string; style: Width | "digital" };
  readonly #dataLocale: string;
  readonly #units: UnitFormat[] = [];
  readonly #fractionalDigits: int | undefined;

  constructor(locales: unknown = undefined, given?: unknown) {
    const requested = requestedLocales(locales);
    const options = Options.strict(given, "Intl.DurationFormat");
    options.checkMatcher();
    const { locale, dataLocale, values } = resolveLocale(requested, [
      numberingSetting(options.keyword("numberingSystem")),
    ]);
    const style = options.choice("style", [...WIDTHS, "digital"]) ?? "short";
    this.#resolved = { locale, numberingSystem: values[0] ?? numberingSystemOf(dataLocale), style };
    this.#dataLocale = dataLocale;
    for (let i = 0; i < UNITS.length; i++)
      this.#units.push(readUnitFormat(options, i, style, this.#units.at(-1)?.style));
    this.#fractionalDigits = options.integer("fractionalDigits", 0, 9);
  }

  static supportedLocalesOf(locales: unknown, options: unknown = undefined): string[] {
    return supportedLocales("DurationFormat", locales, options);
  }

  resolvedOptions(): object {
    const units = this.#units.flatMap(({ style, display }, i) => [
      [UNITS[i], style === "fractional" ? "numeric" : style],
      [`${UNITS[i]}Display`, display],
    ]);
    return definedOnly({ ...this.#resolved, ...Object.fromEntries(units), fractionalDigits: this.#fractionalDigits });
  }

  format(duration: unknown): string {
    return textOf(this.#parts(duration));
  }

  formatToParts(duration: unknown): Part[] {
    return tidy(this.#parts(duration));
  }

  #parts(duration: unknown): Part[] {
    const amounts = readDuration(duration);
    const sizes = amounts.map(Math.abs);
    const items: Part[][] = [];
    let sign = amounts.some((amount) => amount < 0) ? "-" : "";
    let isInClock = false;
    for (const index of this.#shownUnits(sizes)) {
      const parts = this.#write(index, sizes, sign);
      if (isInClock) items.at(-1)!.push(literal(durationSeparator(this.#dataLocale)), ...parts);
      else items.push(parts);
      isInClock = isClockStyle(this.#units[index].style);
      sign = "";
    }
    const { style } = this.#resolved;
    return joinList(this.#dataLocale, "unit", style === "digital" ? "short" : style, items);
  }

  #hasFraction(index: int): boolean {
    return this.#units[index + 1]?.style === "fractional";
  }

  #shownUnits(sizes: readonly number[]): int[] {
    const isShown = this.#units.map(({ style, display }, index) => {
      const isZero = this.#hasFraction(index) ? nanosecondsFrom(sizes, index) === 0n : sizes[index] === 0;
      return style !== "fractional" && (display === "always" || !isZero);
    });
    // A clock has no gap.
    isShown[MINUTES] ||= isClockStyle(this.#units[HOURS].style) && isShown[HOURS] && isShown[SECONDS];
    return [...isShown.keys()].filter((index) => isShown[index]);
  }

  #write(index: int, sizes: readonly number[], sign: string): Part[] {
    const { style } = this.#units[index];
    const unit = UNITS[index].slice(0, -1);
    const digits = this.#fractionalDigits;
    const hasFraction = this.#hasFraction(index);
    const writer = new NumberWriter(this.#dataLocale, {
      __proto__: null,
      numberingSystem: this.#resolved.numberingSystem,
      ...(isClockStyle(style)
        ? { minimumIntegerDigits: style === "2-digit" ? 2 : 1, useGrouping: false }
        : { style: "unit", unit, unitDisplay: style }),
      ...(hasFraction && {
        minimumFractionDigits: digits ?? 0,
        maximumFractionDigits: digits ?? 9,
        roundingMode: "trunc",
      }),
    });
    const amount = hasFraction
      ? `${nanosecondsFrom(sizes, index)}e${3 * (index + 1 - UNITS.length)}`
      : BigInt(sizes[index]);
    return writer.parts(toDecimal(`${sign}${amount}`)).map((part) => ({ ...part, unit }));
  }
}

tagInstances(DurationFormat);
