// The options of Intl.NumberFormat (ECMA-402, 16.1).
import { numberingSystemOf } from "../data.ts";
import { requestedLocales, resolveLocale } from "../locale/resolve.ts";
import { Options, type Width, WIDTHS } from "../options.ts";
import { digitsOfCurrency, isUnit } from "./names.ts";
import { type Notation, NOTATIONS, type Precision, readPrecision } from "./precision.ts";
import { numberingSetting } from "./symbols.ts";

interface Measure {
  readonly style: "decimal" | "percent" | "currency" | "unit";
  readonly currency?: string;
  readonly currencyDisplay?: "code" | "symbol" | "narrowSymbol" | "name";
  readonly currencySign?: "standard" | "accounting";
  readonly unit?: string;
  readonly unitDisplay?: Width;
}

export interface NumberSettings {
  readonly locale: string;
  readonly dataLocale: string;
  readonly numberingSystem: string;
  readonly measure: Measure;
  readonly precision: Precision;
  readonly useGrouping: "min2" | "auto" | "always" | false;
  readonly notation: Notation;
  readonly compactDisplay: "short" | "long" | undefined;
  readonly signDisplay: "auto" | "never" | "always" | "exceptZero" | "negative";
}

function readMeasure(options: Options): Measure {
  const style = options.choice("style", ["decimal", "percent", "currency", "unit"]) ?? "decimal";
  const currency = options.text("currency");
  if (currency === undefined && style === "currency")
    throw new TypeError("Currency code is required with currency style.");
  if (currency !== undefined && !/^[a-z]{3}$/i.test(currency))
    throw new RangeError(`Invalid currency code : ${currency}`);
  const currencyDisplay = options.choice("currencyDisplay", ["code", "symbol", "narrowSymbol", "name"]) ?? "symbol";
  const currencySign = options.choice("currencySign", ["standard", "accounting"]) ?? "standard";
  const unit = options.text("unit");
  if (unit === undefined ? style === "unit" : !isUnit(unit))
    throw new (unit === undefined ? TypeError : RangeError)(
      `Invalid unit argument for ${options.owner}() '${unit ?? ""}'`,
    );
  const unitDisplay = options.choice("unitDisplay", WIDTHS) ?? "short";
  if (style === "currency") return { style, currency: currency!.toUpperCase(), currencyDisplay, currencySign };
  return style === "unit" ? { style, unit, unitDisplay } : { style };
}

function readGrouping(options: Options, notation: Notation): NumberSettings["useGrouping"] {
  const given = options.raw("useGrouping");
  if (given === true) return "always";
  if (given !== undefined && !given) return false;
  const word = given === undefined ? "true" : `${given}`;
  if (word === "true" || word === "false") return notation === "compact" ? "min2" : "auto";
  if (word !== "min2" && word !== "auto" && word !== "always") throw options.outOfRange("useGrouping", word);
  return word;
}

export function readNumberSettings(locales: unknown, given: unknown, owner: string): NumberSettings {
  const requested = requestedLocales(locales);
  const options = Options.coerced(given, owner);
  options.checkMatcher();
  const { locale, dataLocale, values } = resolveLocale(requested, [
    numberingSetting(options.keyword("numberingSystem")),
  ]);
  const measure = readMeasure(options);
  const notation = options.choice("notation", NOTATIONS) ?? "standard";
  const cents = measure.currency && notation === "standard" ? digitsOfCurrency(measure.currency) : undefined;
  const precision = readPrecision(options, cents ?? 0, cents ?? (measure.style === "percent" ? 0 : 3), notation);
  const compactDisplay = options.choice("compactDisplay", ["short", "long"]) ?? "short";
  return {
    locale,
    dataLocale,
    numberingSystem: values[0] ?? numberingSystemOf(dataLocale),
    measure,
    precision,
    notation,
    compactDisplay: notation === "compact" ? compactDisplay : undefined,
    useGrouping: readGrouping(options, notation),
    signDisplay: options.choice("signDisplay", ["auto", "never", "always", "exceptZero", "negative"]) ?? "auto",
  };
}
