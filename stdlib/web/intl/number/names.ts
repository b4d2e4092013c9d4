// The names of currencies and units.
import { type Dictionary, fill, section, table } from "../data.ts";
import type { Width } from "../options.ts";
import SIMPLE_UNITS from "./units.json" with { type: "json" };

export const currencies = section("currencies");
const units = section("units");
const currencyDigits = table<Dictionary<int>>("currencyDigits");

export function digitsOfCurrency(code: string): int {
  return currencyDigits()[code] ?? 2;
}

export function currencySymbol(locale: string, code: string, isNarrow: boolean): string {
  const narrow = isNarrow ? currencies.get(locale, `${code}/symbol/narrow`) : undefined;
  return narrow ?? currencies.get(locale, `${code}/symbol`) ?? code;
}

export function currencyName(locale: string, code: string, form: string): string {
  const counted = currencies.get(locale, `${code}/displayName/${form}`, `${code}/displayName/other`);
  return counted ?? currencies.get(locale, `${code}/displayName`) ?? code;
}

export function isUnit(name: string): boolean {
  const parts = name.split("-per-");
  return parts.length <= 2 && parts.every((part) => SIMPLE_UNITS.includes(part));
}

/** Such as "{0} hours". */
export function unitPattern(locale: string, unit: string, width: Width, form: string): string {
  const patternOf = (name: string, wanted: string): string | undefined =>
    units.get(locale, `${width}/${name}/unitPattern/${wanted}`, `${width}/${name}/unitPattern/other`);
  const own = patternOf(unit, form);
  if (own !== undefined) return own;
  const [numerator, denominator] = unit.split("-per-");
  const perUnit =
    units.get(locale, `${width}/${denominator}/perUnitPattern`) ??
    fill(
      units.get(locale, `${width}/per/compoundUnitPattern`)!,
      "{0}",
      fill(patternOf(denominator, "one")!, "").trim(),
    );
  return fill(perUnit, patternOf(numerator, form)!);
}

/** What goes between the hours, minutes and seconds of a duration. */
export function durationSeparator(locale: string): string {
  return /h+(.*?)m/.exec(units.get(locale, "hms/durationUnitPattern")!)![1];
}
