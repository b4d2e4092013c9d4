// Intl.PluralRules.
import { numberingSystemOf } from "./data.ts";
import { dataLocaleOf, requestedLocales, resolveLocale, supportedLocales } from "./locale/resolve.ts";
import { fromNumber } from "./number/decimal.ts";
import { scale } from "./number/notation.ts";
import { pluralData, pluralForm, pluralFormsOf, type PluralType, rangeForm } from "./number/plurals.ts";
import { type Notation, NOTATIONS, type Precision, readPrecision } from "./number/precision.ts";
import { symbolsOf } from "./number/symbols.ts";
import { definedOnly, Options, tagInstances } from "./options.ts";

function hasRules(locale: string): boolean {
  return pluralData().cardinal[locale] !== undefined;
}

export class PluralRules {
  readonly #locale: string;
  readonly #type: PluralType;
  readonly #notation: Notation;
  readonly #compactDisplay: string | undefined;
  readonly #precision: Precision;

  constructor(locales: unknown = undefined, given?: unknown) {
    const requested = requestedLocales(locales);
    const options = Options.coerced(given, "Intl.PluralRules");
    options.checkMatcher();
    this.#locale = resolveLocale(requested, [], hasRules).locale;
    this.#type = options.choice("type", ["cardinal", "ordinal"]) ?? "cardinal";
    this.#notation = options.choice("notation", NOTATIONS) ?? "standard";
    const compactDisplay = options.choice("compactDisplay", ["short", "long"]) ?? "short";
    this.#compactDisplay = this.#notation === "compact" ? compactDisplay : undefined;
    this.#precision = readPrecision(options, 0, 3, this.#notation);
  }

  static supportedLocalesOf(locales: unknown, options: unknown = undefined): string[] {
    return supportedLocales("PluralRules", locales, options, hasRules);
  }

  resolvedOptions(): object {
    const { roundingIncrement, roundingMode, roundingPriority, trailingZeroDisplay, ...digits } = this.#precision;
    return definedOnly({
      locale: this.#locale,
      type: this.#type,
      notation: this.#notation,
      compactDisplay: this.#compactDisplay,
      ...digits,
      pluralCategories: pluralFormsOf(this.#locale, this.#type),
      roundingIncrement,
      roundingMode,
      roundingPriority,
      trailingZeroDisplay,
    });
  }

  select(value: unknown): string {
    return this.#formOf(+(value as number));
  }

  selectRange(start: unknown, end: unknown): string {
    const locale = this.#locale;
    if (start === undefined || end === undefined)
      throw new TypeError(`Invalid ${start === undefined ? "startRange" : "endRange"} : undefined`);
    const [from, to] = [+(start as number), +(end as number)];
    if (Number.isNaN(from) || Number.isNaN(to))
      throw new RangeError(`Invalid ${Number.isNaN(from) ? "startRange" : "endRange"} : NaN`);
    return rangeForm(locale, this.#formOf(from), this.#formOf(to));
  }

  #formOf(value: number): string {
    if (!Number.isFinite(value)) return "other";
    const display = this.#compactDisplay;
    const locale = dataLocaleOf(this.#locale);
    const forms = display ? symbolsOf(locale, numberingSystemOf(locale)).compactForms(`decimalFormats/${display}`) : [];
    const { rounded, exponent } = scale(fromNumber(value), this.#precision, this.#notation, forms);
    return pluralForm(this.#locale, this.#type, rounded, exponent);
  }
}

tagInstances(PluralRules);
