// How `inspect` shows primitives and property keys.
import { hexText, isDigit, isWordUnit } from "../../es/string/ascii.ts";
import { isLeadSurrogate, isSurrogate, isTrailSurrogate } from "../../es/string/code-points.ts";
import { symbolDescriptiveString } from "../../es/symbol/symbol.ts";
import { from, includes, join, plural, spaces, split } from "../text.ts";
import type { Inspection } from "./options.ts";

/** A string this short is never split at its line ends. */
const SHORT_STRING = 16;

function escapeUnit(unit: int): string {
  if (unit >= 8 && unit <= 13 && unit !== 11) return `\\${"btn fr"[unit - 8]}`;
  if (isSurrogate(unit)) return `\\u${hexText(unit, 4, false)}`;
  return unit < 0x20 || unit >= 0x7f ? `\\x${hexText(unit, 2, true)}` : `\\${$stringFromUnit(unit)}`;
}

function escape(text: string, quote: string): string {
  let escaped = "";
  let start = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = $stringUnit(text, at);
    if (isLeadSurrogate(unit) && at + 1 < text.length && isTrailSurrogate($stringUnit(text, at + 1))) {
      at++;
    } else if (
      unit < 0x20 ||
      (unit >= 0x7f && unit <= 0x9f) ||
      isSurrogate(unit) ||
      unit === 0x5c ||
      text[at] === quote
    ) {
      escaped += $substring(text, start, at) + escapeUnit(unit);
      start = at + 1;
    }
  }
  return escaped + from(text, start);
}

function quoteFor(text: string): string {
  if (!includes(text, "'")) return "'";
  if (!includes(text, '"')) return '"';
  return includes(text, "`") || includes(text, "${") ? "'" : "`";
}

function quoted(text: string): string {
  const quote = quoteFor(text);
  return quote + escape(text, quote) + quote;
}

function showString(inspection: Inspection, whole: string): string {
  const { options, style, indentation } = inspection;
  const limit = options.maxStringLength ?? Infinity;
  const text = whole.length > limit ? $substring(whole, 0, limit > 0 ? limit | 0 : 0) : whole;
  const omitted = whole.length > limit ? `... ${plural(whole.length - limit, "more character")}` : "";
  if (options.compact === true || text.length <= SHORT_STRING || text.length <= options.breakLength - indentation - 4)
    return style(quoted(text), "string") + omitted;
  const lines = split(text, "\n");
  const shown: string[] = [];
  for (let i = 0; i < lines.length; i++) {
    const line = i + 1 < lines.length ? `${lines[i]}\n` : lines[i];
    if (line !== "") $append(shown, style(quoted(line), "string"));
  }
  return join(shown, ` +\n${spaces(indentation + 2)}`) + omitted;
}

function separateDigits(text: string): string {
  if (includes(text, "e") || !isDigit($stringUnit(text, text.length - 1))) return text;
  const point = includes(text, ".") ? $indexOfText(text, ".", 0) : text.length;
  let separated = "";
  for (let at = 0; at < text.length; at++) {
    const startsGroup = (at < point ? point - at : at - point - 1) % 3 === 0;
    if (startsGroup && at > 0 && isDigit($stringUnit(text, at - 1))) separated += "_";
    separated += text[at];
  }
  return separated;
}

export function numberText(value: number | bigint, separated: boolean): string {
  if ($sameValue(value, -0)) return "-0";
  const digits = separated ? separateDigits(`${value}`) : `${value}`;
  return typeof value === "bigint" ? `${digits}n` : digits;
}

export function showPrimitive(inspection: Inspection, value: unknown): string {
  const { style, options } = inspection;
  if (typeof value === "string") return showString(inspection, value);
  if (typeof value === "number" || typeof value === "bigint")
    return style(numberText(value, options.numericSeparator), typeof value);
  if (typeof value === "symbol") return style(symbolDescriptiveString(value), "symbol");
  return style(`${value}`, value === null ? "null" : typeof value);
}

function needsQuotes(key: string): boolean {
  for (let at = 0; at < key.length; at++) if (!isWordUnit($stringUnit(key, at))) return true;
  return key === "" || isDigit($stringUnit(key, 0));
}

export function showKey({ style }: Inspection, key: string | symbol, isEnumerable: boolean): string {
  let name: string;
  if (typeof key === "symbol") name = style(escape(symbolDescriptiveString(key), "'"), "symbol");
  else if (key === "__proto__") return "['__proto__']";
  else name = needsQuotes(key) ? style(quoted(key), "string") : style(key, "name");
  return isEnumerable ? name : `[${name}]`;
}
