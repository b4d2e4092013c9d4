// What `toLocaleString` calls, for a date with the parts to show, and for a number without.
import type { Parts } from "../../es/locale.ts";
import { formatForLocale } from "./dates.ts";
import { formatNumber } from "./numbers.ts";

export function toLocaleString(value: number | bigint, locales: unknown, options: unknown, parts?: Parts): string {
  return parts ? formatForLocale(value as int, locales, options, parts) : formatNumber(value, locales, options);
}
