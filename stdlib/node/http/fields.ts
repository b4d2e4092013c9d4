// The names and values of header fields.
import { typeError } from "../internal/errors.ts";

export type Fields = Record<string, string | string[] | undefined>;

/** Of these, only the first counts. */
const SINGLE = new Set(
  (
    "age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since " +
    "last-modified location max-forwards proxy-authorization referer retry-after server user-agent"
  ).split(" "),
);

const tokenUnits = new Uint8Array(128);
for (const character of "!#$%&'*+-.^_`|~0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
  tokenUnits[character.charCodeAt(0)] = 1;

/** @fast */
export function isToken(text: string): boolean {
  for (let i: int = 0; i < text.length; i++) {
    const unit = $stringUnit(text, i);
    if (unit >= 128 || tokenUnits[unit] === 0) return false;
  }
  return text.length > 0;
}

/** Latin-1 with no control character but the tab, so that it cannot end its line. @fast */
export function isFieldText(text: string): boolean {
  for (let i: int = 0; i < text.length; i++) {
    const unit = $stringUnit(text, i);
    if ((unit < 0x20 && unit !== 9) || unit === 0x7f || unit > 0xff) return false;
  }
  return true;
}

export function validateHeaderName(name: unknown, label = "Header name"): asserts name is string {
  if (typeof name !== "string" || !isToken(name))
    throw typeError("ERR_INVALID_HTTP_TOKEN", `${label} must be a valid HTTP token ["${String(name)}"]`);
}

export function validateHeaderValue(name: string, value: unknown): void {
  if (value === undefined)
    throw typeError("ERR_HTTP_INVALID_HEADER_VALUE", `Invalid value "undefined" for header "${name}"`);
  if (typeof value !== "number" && !isFieldText(`${value}`))
    throw typeError("ERR_INVALID_CHAR", `Invalid character in header content ["${name}"]`);
}

/** `raw` has each name followed by its value. @fast */
export function mergeFields(raw: string[]): Fields {
  const fields: Fields = {};
  for (let i: int = 0; i < raw.length; i += 2) {
    const name = raw[i].toLowerCase();
    const value = raw[i + 1];
    const earlier = fields[name];
    if (name === "set-cookie") fields[name] = [...(earlier ?? []), value];
    else if (typeof earlier !== "string") fields[name] = value;
    else if (!SINGLE.has(name)) fields[name] = earlier + (name === "cookie" ? "; " : ", ") + value;
  }
  return fields;
}

export function distinctFields(raw: string[]): Record<string, string[]> {
  const fields: Record<string, string[]> = Object.create(null);
  for (let i = 0; i < raw.length; i += 2) (fields[raw[i].toLowerCase()] ??= []).push(raw[i + 1]);
  return fields;
}
