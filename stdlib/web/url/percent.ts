// Percent-encoding (URL, 1.3), and application/x-www-form-urlencoded (URL, 5).
import { encodeText } from "../../node/buffer/bytes.ts";
import { utf8 } from "../../node/buffer/codecs.ts";

// The percent-encode sets. Each holds the controls and everything beyond ASCII.
export const CONTROL_SET = /[^ -~]+/g;
export const FRAGMENT_SET = /(?:[^!-~]|["<>`])+/g;
export const QUERY_SET = /(?:[^!-~]|["#<>])+/g;
export const SPECIAL_QUERY_SET = /(?:[^!-~]|["#<>'])+/g;
export const PATH_SET = /(?:[^!-~]|["#<>?^`{}])+/g;
export const USER_SET = /[^\w!$%&'()*+,.~-]+/g;
const FORM_SET = /[^\w *.-]+/g;

const DIGITS = "0123456789ABCDEF";

export type Pair = [name: string, value: string];

function encodeAll(text: string): string {
  let encoded = "";
  for (const byte of encodeText(text, utf8)) encoded += `%${DIGITS[byte >> 4]}${DIGITS[byte & 15]}`;
  return encoded;
}

export function percentEncode(text: string, set: RegExp): string {
  return text.replace(set, encodeAll);
}

function decodeAll(escapes: string): string {
  const bytes = Uint8Array.fromHex(escapes.replaceAll("%", ""));
  return utf8.decode(bytes, 0, bytes.length);
}

/** A malformed escape stays as it is, and malformed UTF-8 becomes U+FFFD. */
export function percentDecode(text: string): string {
  return text.includes("%") ? text.replace(/(?:%[\da-f]{2})+/gi, decodeAll) : text;
}

function decodeField(text: string): string {
  return percentDecode(text.replaceAll("+", " "));
}

function encodeField(text: string): string {
  return percentEncode(text, FORM_SET).replaceAll(" ", "+");
}

export function parseForm(text: string): Pair[] {
  const pairs: Pair[] = [];
  for (const field of text.split("&")) {
    const equals = field.indexOf("=");
    if (equals >= 0) pairs.push([decodeField(field.slice(0, equals)), decodeField(field.slice(equals + 1))]);
    else if (field !== "") pairs.push([decodeField(field), ""]);
  }
  return pairs;
}

export function serializeForm(pairs: readonly Pair[]): string {
  return pairs.map((pair) => `${encodeField(pair[0])}=${encodeField(pair[1])}`).join("&");
}

/** Web IDL's USVString. */
export function toScalars(value: unknown): string {
  return `${value}`.toWellFormed();
}
