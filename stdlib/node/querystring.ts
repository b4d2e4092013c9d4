// node:querystring.
import { percentDecode } from "../web/url/percent.ts";
import { type Buffer, fromString } from "./buffer/buffer.ts";

interface ParseOptions {
  maxKeys?: number;
  decodeURIComponent?: (text: string) => string;
}

interface StringifyOptions {
  encodeURIComponent?: (text: string) => string;
}

type Query = Record<string, string | string[]>;

const DEFAULT_MAX_KEYS = 1000;

/** Node takes any surrogate and the unit after it for a pair. */
function joinSurrogates(pair: string): string {
  if (pair.length < 2) throw Object.assign(new URIError("URI malformed"), { code: "ERR_INVALID_URI" });
  return String.fromCodePoint(0x10000 + (((pair.charCodeAt(0) & 0x3ff) << 10) | (pair.charCodeAt(1) & 0x3ff)));
}

export function escape(value: unknown): string {
  const text = `${value}`;
  return encodeURIComponent(text.isWellFormed() ? text : text.replace(/[\ud800-\udfff][^]?/g, joinSurrogates));
}

/** As in Node, `decodesSpaces` counts only for text with a malformed escape. */
export function unescape(text: string, decodesSpaces?: boolean): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return percentDecode(decodesSpaces ? `${text}`.replaceAll("+", " ") : `${text}`);
  }
}

export function unescapeBuffer(text: string, decodesSpaces?: boolean): Buffer {
  const spaced = decodesSpaces ? text.replaceAll("+", " ") : text;
  const bytes = spaced.replace(/%([\da-f]{2})/gi, (_, digits: string) => String.fromCharCode(parseInt(digits, 16)));
  return fromString(bytes, "latin1");
}

function textOf(value: unknown): string {
  const isShown = typeof value === "string" || typeof value === "bigint" || typeof value === "boolean";
  return isShown || Number.isFinite(value) ? `${value}` : "";
}

export function stringify(query: unknown, separator?: string, equals?: string, options?: StringifyOptions): string {
  if (typeof query !== "object" || query === null) return "";
  const encodeText = typeof options?.encodeURIComponent === "function" ? options.encodeURIComponent : module.escape;
  const fields: string[] = [];
  for (const [key, value] of Object.entries(query)) {
    const prefix = encodeText(key) + (equals || "=");
    for (const item of Array.isArray(value) ? value : [value]) fields.push(prefix + encodeText(textOf(item)));
  }
  return fields.join(separator || "&");
}

function decodeField(field: string, decodeText: (text: string) => string): string {
  if (field === "" || decodeText === unescape) return percentDecode(field.replaceAll("+", " "));
  const text = field.replaceAll("+", "%20");
  try {
    return decodeText(text);
  } catch {
    return percentDecode(text);
  }
}

export function parse(text: unknown, separator?: string, equals?: string, options?: ParseOptions): Query {
  const query: Query = Object.create(null);
  if (typeof text !== "string") return query;
  const maxKeys = typeof options?.maxKeys === "number" ? options.maxKeys : DEFAULT_MAX_KEYS;
  const decodeText = typeof options?.decodeURIComponent === "function" ? options.decodeURIComponent : module.unescape;
  const mark = `${equals || "="}`;
  for (const field of text.split(`${separator || "&"}`, maxKeys > 0 && maxKeys < Infinity ? maxKeys : undefined)) {
    if (field === "") continue;
    const index = field.indexOf(mark);
    const key = decodeField(index < 0 ? field : field.slice(0, index), decodeText);
    const value = index < 0 ? "" : decodeField(field.slice(index + mark.length), decodeText);
    const earlier = query[key];
    if (Array.isArray(earlier)) earlier.push(value);
    else query[key] = earlier === undefined ? value : [earlier, value];
  }
  return query;
}

export { parse as decode, stringify as encode };

/** A program may replace `escape` and `unescape` here. */
const module = { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse };

export default module;
