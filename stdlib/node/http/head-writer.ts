// Writes the head of an outgoing message, and adds the fields that say how its body is framed.
import { fromString } from "../buffer/buffer.ts";
import { invalidValue, plainError } from "../internal/errors.ts";
import { validateHeaderName, validateHeaderValue } from "./fields.ts";
import type { OutgoingMessage } from "./outgoing.ts";
import { isNamed, Validation } from "./syntax.ts";

/** The fields that are otherwise added to a head, or that change how it is sent. */
export enum Seen {
  Connection = 1,
  Length = 2,
  Encoding = 4,
  Date = 8,
  KeepAlive = 16,
  Trailer = 32,
  Expect = 64,
}

export const CHUNKED = /\bchunked\b/i;
const CLOSE = /\bclose\b/i;

let dateLine = "";
let dateSecond = 0;
const keepAlive = { timeout: 0, limit: 0, lines: "Connection: keep-alive\r\n" };

function currentDateLine(): string {
  const second = $floor(Date.now() / 1000);
  if (second !== dateSecond) dateLine = `Date: ${new Date((dateSecond = second) * 1000).toUTCString()}\r\n`;
  return dateLine;
}

/** They are the same for nearly every response, so the last ones are kept. */
function keepAliveLines(timeout: number, limit: number): string {
  if (timeout !== keepAlive.timeout || limit !== keepAlive.limit) {
    const hint = `Keep-Alive: timeout=${Math.floor(timeout / 1000)}${limit >= 1 ? `, max=${limit}` : ""}\r\n`;
    Object.assign(keepAlive, { timeout, limit, lines: `Connection: keep-alive\r\n${timeout ? hint : ""}` });
  }
  return keepAlive.lines;
}

export function kindOfField(name: string): Seen | 0 {
  switch (name.length) {
    case 4:
      return isNamed(name, "date") ? Seen.Date : 0;
    case 6:
      return isNamed(name, "expect") ? Seen.Expect : 0;
    case 7:
      return isNamed(name, "trailer") ? Seen.Trailer : 0;
    case 10:
      return isNamed(name, "connection") ? Seen.Connection : isNamed(name, "keep-alive") ? Seen.KeepAlive : 0;
    case 14:
      return isNamed(name, "content-length") ? Seen.Length : 0;
    default:
      return isNamed(name, "transfer-encoding") ? Seen.Encoding : 0;
  }
}

/** The values that go out on a line each. */
export function lineValues(message: OutgoingMessage, name: string, values: unknown[]): unknown[] {
  const isJoined = (values.length > 1 && isNamed(name, "cookie")) || message._uniqueHeaders?.has(name.toLowerCase());
  return isJoined ? [values.join("; ")] : values;
}

function fieldLine(message: OutgoingMessage, name: string, value: unknown): string {
  const text = `${value}`;
  // An array or an object may have changed since it was checked.
  if (typeof value !== "string")
    validateHeaderValue(name, value === undefined ? value : text, message._validation !== Validation.Strict);
  const kind = kindOfField(name);
  message._seen |= kind;
  message._removed &= ~kind;
  if (kind === Seen.Length) message._contentLength = +text;
  else if (kind === Seen.Encoding) message.chunkedEncoding ||= CHUNKED.test(text);
  else if (kind === Seen.Connection && CLOSE.test(text)) message._last = true;
  else if (kind === Seen.Connection) message.shouldKeepAlive = true;
  // Node takes this field's characters for UTF-8, so that a file's name survives going out with a string.
  const isDecoded = message._contentLength && isNamed(name, "content-disposition");
  return `${name}: ${isDecoded ? fromString(text, "latin1").toString() : text}\r\n`;
}

function fieldLines(message: OutgoingMessage, name: string, value: unknown): string {
  if (typeof value !== "object" || !Array.isArray(value)) return fieldLine(message, name, value);
  return lineValues(message, name, value)
    .map((item) => fieldLine(message, name, item))
    .join("");
}

/** Visits an object's properties, a list of pairs, or a flat list of names and values. */
export function forEachField(fields: object, visit: (name: string, value: unknown) => void): void {
  if (!Array.isArray(fields)) for (const name of Object.keys(fields)) visit(name, (fields as Indexable)[name]);
  else if (Array.isArray(fields[0])) for (const [name, value] of fields) visit(name, value);
  else if (fields.length % 2 !== 0) throw invalidValue("headers", fields);
  else for (let i = 0; i < fields.length; i += 2) visit(fields[i], fields[i + 1]);
}

function connectionLines(message: OutgoingMessage): string {
  if (message._removed & Seen.Connection) {
    message._last = !message.shouldKeepAlive;
    return "";
  }
  const isDelimited = (message._seen & Seen.Length) !== 0 || message.useChunkedEncodingByDefault || !!message.agent;
  const staysOpen = message.shouldKeepAlive && isDelimited;
  if (!staysOpen) message._last = true;
  if (!staysOpen || message.maxRequestsOnConnectionReached) return "Connection: close\r\n";
  if (message._seen & Seen.KeepAlive) return "Connection: keep-alive\r\n";
  return keepAliveLines(message._keepAliveTimeout, message._maxRequestsPerSocket);
}

function framingLine(message: OutgoingMessage): string {
  if (!message._hasBody) {
    message.chunkedEncoding = false;
    return "";
  }
  if (message.useChunkedEncodingByDefault) {
    if (message._contentLength !== null && !(message._seen & Seen.Trailer) && !(message._removed & Seen.Length))
      return `Content-Length: ${message._contentLength}\r\n`;
    if ((message.chunkedEncoding = !(message._removed & Seen.Encoding))) return "Transfer-Encoding: chunked\r\n";
  }
  // Only the end of the connection can end the body of this response.
  message._last = true;
  return "";
}

/** Fixes the head, from `given` or else from the fields that were set. It goes out with the first of the body. */
export function storeHead(message: OutgoingMessage, firstLine: string, given: object | undefined): void {
  let head = firstLine;
  const fields = message._fields;
  message._seen = 0;
  if (given) {
    forEachField(given, (name, value) => {
      validateHeaderName(name);
      if (typeof value === "string") validateHeaderValue(name, value, message._validation !== Validation.Strict);
      head += fieldLines(message, name, value);
    });
  } else if (fields !== undefined) {
    for (let i: int = 0; i < fields.length; i++) head += fieldLines(message, fields[i].name, fields[i].value);
  }
  if (message.sendDate && !(message._seen & Seen.Date)) head += currentDateLine();
  // The peer may wait for a last chunk that such a response must not have, so the connection ends instead.
  if (message.chunkedEncoding && (message.statusCode === 204 || message.statusCode === 304))
    message.chunkedEncoding = message.shouldKeepAlive = false;
  if (!(message._seen & Seen.Connection)) head += connectionLines(message);
  if (!(message._seen & (Seen.Length | Seen.Encoding))) head += framingLine(message);
  if (message._seen & Seen.Trailer && !message.chunkedEncoding)
    throw plainError("ERR_HTTP_TRAILER_INVALID", "Trailers are invalid with this transfer encoding");
  message._header = `${head}\r\n`;
  message._headerSent = false;
  if (message._seen & Seen.Expect) message._send("");
}
