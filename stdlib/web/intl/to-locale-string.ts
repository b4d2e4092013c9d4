// What `toLocaleString` calls, for a date with the parts to show, and for a number without.
import type { Parts } from "../../es/locale.ts";
import { dateToLocaleString } from "./date/to-locale-string.ts";
import { toDecimal } from "./number/decimal.ts";
import { NumberWriter } from "./number/writer.ts";
import { reusing } from "./options.ts";
import { textOf } from "./parts.ts";

const writerFor = reusing((locales, options) => new NumberWriter(locales, options, "Number.prototype.toLocaleString"));

export function toLocaleString(value: number | bigint, locales: unknown, options: unknown, parts?: Parts): string {
  if (parts) return dateToLocaleString(value as int, locales, options, parts);
  return textOf(writerFor(locales, options).parts(toDecimal(value)));
}
