// The names and values of header fields.
import { typeError } from "../internal/errors.ts";
import { Class, isAllOfClass } from "./syntax.ts";

export type Fields = Record<string, string | string[] | undefined>;

/** Of these, only the first counts, unless `joinDuplicateHeaders` is set. */
const SINGLE = new Set(
  (
    "age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since " +
    "last-modified location max-forwards proxy-authorization referer retry-after server user-agent"
  ).split(" "),
);

export function isToken(text: string): boolean {
  return text.length > 0 && isAllOfClass(text, Class.Token);
}

/** Latin-1 with no control character but the tab, so that it cannot end its line. */
export function isFieldText(text: string): boolean {
  return isAllOfClass(text, Class.Text);
}

export function validateHeaderName(name: unknown, label = "Header name"): asserts name is string {
  if (typeof name !== "string" || !isToken(name))
    throw typeError("ERR_INVALID_HTTP_TOKEN", `${label} must be a valid HTTP token ["${String(name)}"]`);
}

export function requireFieldText(name: string, value: unknown, isLenient: boolean, kind: "header" | "trailer"): void {
  if (typeof value !== "number" && !isAllOfClass(`${value}`, isLenient ? Class.LaxText : Class.Text))
    throw typeError("ERR_INVALID_CHAR", `Invalid character in ${kind} content ["${name}"]`);
}

export function validateHeaderValue(name: string, value: unknown, isLenient = false): void {
  if (value === undefined)
    throw typeError("ERR_HTTP_INVALID_HEADER_VALUE", `Invalid value "undefined" for header "${name}"`);
  requireFieldText(name, value, isLenient, "header");
}

export function mergeField(fields: Fields, givenName: string, value: string, joinsAll: boolean): void {
  const name = givenName.toLowerCase();
  const earlier = fields[name];
  if (name === "set-cookie") ((fields[name] ??= []) as string[]).push(value);
  else if (typeof earlier !== "string") fields[name] = value;
  else if (joinsAll || !SINGLE.has(name)) fields[name] = earlier + (name === "cookie" ? "; " : ", ") + value;
}

/** `raw` has each name followed by its value. @fast */
export function mergeFields(raw: string[], joinsAll: boolean): Fields {
  const fields: Fields = {};
  for (let i: int = 0; i < raw.length; i += 2) mergeField(fields, raw[i], raw[i + 1], joinsAll);
  return fields;
}

export function distinctFields(raw: string[]): Record<string, string[]> {
  const fields: Record<string, string[]> = Object.create(null);
  for (let i = 0; i < raw.length; i += 2) (fields[raw[i].toLowerCase()] ??= []).push(raw[i + 1]);
  return fields;
}
