// Writes numbers. As in ICU, the digits are wrapped twice: by the signs and symbols of a pattern, and then by the
// name of a unit or a currency. The two ends of a range share a wrapping where they can.
import { fill, memoize } from "../data.ts";
import { fillParts, fromSource, type Part, textOf } from "../parts.ts";
import {
  type Affixes,
  affixesOf,
  field,
  type Grouping,
  groupingOf,
  namingAffixes,
  NO_AFFIXES,
  type Sign,
  surround,
  withCurrencySpacing,
} from "./affixes.ts";
import { type Decimal, shifted } from "./decimal.ts";
import { currencies, currencyName, currencySymbol, unitPattern } from "./names.ts";
import { compactFormsAt, scale, type Scaled } from "./notation.ts";
import { pluralForm, rangeForm } from "./plurals.ts";
import { type NumberSettings, readNumberSettings } from "./settings.ts";
import { type CompactForms, type Symbols, symbolsOf } from "./symbols.ts";

interface Layout {
  readonly digits: Part[];
  readonly inner: Affixes;
  /** The plural form that picks the outer wrapping. */
  readonly form: string;
}

function lengthOf({ prefix, suffix }: Affixes): int {
  return [...textOf(prefix), ...textOf(suffix)].length;
}

function areAlike(a: Affixes, b: Affixes): boolean {
  return textOf(a.prefix) === textOf(b.prefix) && textOf(a.suffix) === textOf(b.suffix);
}

export class NumberWriter {
  readonly settings: NumberSettings;
  readonly #symbols: Symbols;
  readonly #pattern: string;
  readonly #compactForms: readonly CompactForms[];
  readonly #isNamed: boolean;
  readonly #grouping: Grouping;
  /** The fewest digits that are grouped. */
  readonly #groupedLength: number;
  readonly #group: Part;
  readonly #point: Part;
  readonly #inner = new Map<string, Affixes>();
  readonly #outer = memoize((form: string) => this.#nameFor(form));

  constructor(locales: unknown, options: unknown, owner = "Intl.NumberFormat") {
    const settings = (this.settings = readNumberSettings(locales, options, owner));
    const { dataLocale, measure, compactDisplay, useGrouping } = settings;
    const symbols = (this.#symbols = symbolsOf(dataLocale, settings.numberingSystem));
    const isPercent = measure.style === "percent" || (measure.unit === "percent" && measure.unitDisplay !== "long");
    const hasSymbol = measure.style === "currency" && measure.currencyDisplay !== "name";
    const hasPercentSign = isPercent && !compactDisplay;
    const ofCurrency = (name: string): string | undefined =>
      measure.currency && currencies.get(dataLocale, `${measure.currency}/${name}`);
    const separator = (name: string, forMoney: string): Part => ({
      type: name,
      value: ofCurrency(name) ?? ((measure.currency && symbols.symbol(forMoney)) || symbols.symbol(name)),
    });

    this.#isNamed = measure.style !== "decimal" && !hasSymbol && !hasPercentSign;
    this.#pattern = hasSymbol
      ? (ofCurrency("standard") ??
        ofCurrency("pattern") ??
        symbols.pattern("currencyFormats", `${measure.currencySign}/pattern`))
      : symbols.pattern(hasPercentSign ? "percentFormats" : "decimalFormats", "pattern");
    const compactKind = hasSymbol ? "currencyFormats/short/standard" : `decimalFormats/${compactDisplay}`;
    this.#compactForms = compactDisplay ? symbols.compactForms(compactKind) : [];
    const grouping = groupingOf(this.#pattern);
    this.#grouping = grouping.primary === 0 && useGrouping === "always" ? { primary: 3, secondary: 3 } : grouping;
    const leading = useGrouping === "auto" ? symbols.minimumGrouping : useGrouping === "min2" ? 2 : 1;
    this.#groupedLength = useGrouping && this.#grouping.primary > 0 ? this.#grouping.primary + leading : Infinity;
    this.#group = separator("group", "currencyGroup");
    this.#point = separator("decimal", "currencyDecimal");
  }

  /** They may be shared with other results, so `tidy` must copy them before a program has them. @fast */
  parts(value: Decimal, isApproximate = false): Part[] {
    const { digits, inner, form } = this.#layOut(value, isApproximate);
    const parts = surround(inner, digits);
    return this.#isNamed ? surround(this.#outer(form), parts) : parts;
  }

  pluralFormOf(value: Decimal): string {
    const { rounded, exponent } = this.#scale(value);
    return pluralForm(this.settings.dataLocale, "cardinal", rounded, exponent);
  }

  rangeParts(from: Decimal, to: Decimal): Part[] {
    if (textOf(this.parts(from)) === textOf(this.parts(to))) return fromSource("shared", this.parts(from, true));
    const [start, end] = [this.#layOut(from, false), this.#layOut(to, false)];
    // A lone sign or symbol is repeated, as in "$3 – $5".
    const sharesInner = areAlike(start.inner, end.inner) && lengthOf(start.inner) > 1;
    const side = ({ digits, inner }: Layout): Part[] => (sharesInner ? digits : surround(inner, digits));
    const { notation, dataLocale } = this.settings;
    const hasExponent = (notation === "scientific" || notation === "engineering") && !from.special;
    const needsRoom = (!sharesInner && lengthOf(start.inner) > 0) || hasExponent;
    const pattern = this.#symbols.pattern("miscPatterns", "range");
    const range = fillParts(needsRoom ? pattern.replace(/\} ?(.*?) ?\{/, "} $1 {") : pattern, [
      fromSource("startRange", side(start)),
      fromSource("endRange", side(end)),
    ]);
    const outer = this.#isNamed ? this.#outer(rangeForm(dataLocale, start.form, end.form)) : NO_AFFIXES;
    const parts = surround(outer, sharesInner ? surround(start.inner, range) : range);
    return parts.map(({ type, value, source = "shared" }) => ({ type, value, source }));
  }

  /** @fast */
  #scale(value: Decimal): Scaled {
    const { measure, precision, notation } = this.settings;
    return scale(measure.style === "percent" ? shifted(value, 2) : value, precision, notation, this.#compactForms);
  }

  /** @fast */
  #layOut(value: Decimal, isApproximate: boolean): Layout {
    const scaled = this.#scale(value);
    const { rounded, exponent } = scaled;
    const { dataLocale, notation } = this.settings;
    const plain = this.#signOf(value.special ? value : rounded.value);
    const sign: Sign = isApproximate ? `~${plain}` : plain;
    const compact = notation === "compact" ? this.#compactPattern(scaled) : undefined;
    const inner = this.#affixes(compact, sign, value.special !== undefined);
    if (value.special)
      return { digits: field(value.special, this.#symbols.symbol(value.special)), inner, form: "other" };
    const digits = this.#digits(rounded.integer, rounded.fraction);
    if (notation === "scientific" || notation === "engineering") digits.push(...this.#exponent(exponent));
    return { digits, inner, form: this.#isNamed ? pluralForm(dataLocale, "cardinal", rounded, exponent) : "other" };
  }

  #signOf({ isNegative, digits, special }: Decimal): "" | "-" | "+" {
    const { signDisplay } = this.settings;
    if (signDisplay === "auto") return isNegative ? "-" : "";
    const isZero = digits === "" && special !== "infinity";
    if (signDisplay === "never" || (isZero && signDisplay !== "always")) return "";
    return isNegative ? "-" : signDisplay === "negative" ? "" : "+";
  }

  #compactPattern({ rounded, exponent }: Scaled): string | undefined {
    if (exponent === 0) return undefined;
    const { patterns } = compactFormsAt(this.#compactForms, rounded.value.point - 1 + exponent);
    const isOne = rounded.integer === "1" && rounded.fraction === "" && !rounded.value.isNegative;
    const form = isOne && patterns[1] ? "1" : pluralForm(this.settings.dataLocale, "cardinal", rounded, 0);
    const pattern = patterns[form] ?? patterns.other;
    return pattern === "0" ? undefined : pattern;
  }

  /** @fast */
  #affixes(compact: string | undefined, sign: Sign, isSpecial: boolean): Affixes {
    const key = compact === undefined && !isSpecial ? sign : `${sign} ${isSpecial} ${compact}`;
    const known = this.#inner.get(key);
    if (known) return known;
    const { currency = "", currencyDisplay, unit } = this.settings.measure;
    const isCode = currency === "" || currencyDisplay === "code";
    const affixes = affixesOf(compact ?? this.#pattern, sign, {
      symbols: this.#symbols,
      currency: isCode
        ? currency
        : currencySymbol(this.settings.dataLocale, currency, currencyDisplay === "narrowSymbol"),
      percentType: unit ? "unit" : "percentSign",
      wordType: compact ? "compact" : "literal",
    });
    this.#inner.set(key, isSpecial || currency === "" ? affixes : withCurrencySpacing(affixes));
    return this.#inner.get(key)!;
  }

  /** @fast */
  #digits(integer: string, fraction: string): Part[] {
    const symbols = this.#symbols;
    const parts: Part[] = [];
    let start = 0;
    if (integer.length >= this.#groupedLength) {
      const { primary, secondary } = this.#grouping;
      const last = integer.length - primary;
      for (let end = last % secondary || secondary; end <= last; start = end, end += secondary)
        parts.push({ type: "integer", value: symbols.localize(integer.slice(start, end)) }, this.#group);
    }
    parts.push({ type: "integer", value: symbols.localize(integer.slice(start)) });
    if (fraction !== "") parts.push(this.#point, { type: "fraction", value: symbols.localize(fraction) });
    return parts;
  }

  #exponent(exponent: int): Part[] {
    const symbols = this.#symbols;
    return [
      ...field("exponentSeparator", symbols.symbol("exponential")),
      ...(exponent < 0 ? field("exponentMinusSign", symbols.symbol("minusSign")) : []),
      { type: "exponentInteger", value: symbols.localize(`${Math.abs(exponent)}`) },
    ];
  }

  #nameFor(form: string): Affixes {
    const { dataLocale, measure } = this.settings;
    const { currency, unit = "percent", unitDisplay = "short" } = measure;
    if (!currency) return namingAffixes(unitPattern(dataLocale, unit, unitDisplay, form), "unit");
    const pattern = this.#symbols.pattern("currencyFormats", `unitPattern/${form}`, "unitPattern/other");
    return namingAffixes(fill(pattern, "{0}", currencyName(dataLocale, currency, form)), "currency");
  }
}
