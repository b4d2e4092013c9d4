// Writes the head of an outgoing message, and adds the fields that say how its body is framed.
import { validateHeaderName, validateHeaderValue } from "./fields.ts";
import type { OutgoingMessage } from "./outgoing.ts";
import { isNamed, listsToken } from "./parser.ts";

/** The fields that are otherwise added to a head. */
export enum Seen {
  Connection = 1,
  Length = 2,
  Encoding = 4,
  Date = 8,
  KeepAlive = 16,
  Trailer = 32,
}

let dateLine = "";
let dateSecond = 0;

function currentDateLine(): string {
  const second = Math.floor(Date.now() / 1000);
  if (second !== dateSecond) dateLine = `Date: ${new Date((dateSecond = second) * 1000).toUTCString()}\r\n`;
  return dateLine;
}

export function kindOfField(name: string): Seen | 0 {
  if (isNamed(name, "content-length")) return Seen.Length;
  if (isNamed(name, "connection")) return Seen.Connection;
  if (isNamed(name, "transfer-encoding")) return Seen.Encoding;
  if (isNamed(name, "date")) return Seen.Date;
  return isNamed(name, "keep-alive") ? Seen.KeepAlive : isNamed(name, "trailer") ? Seen.Trailer : 0;
}

function fieldLines(message: OutgoingMessage, name: string, value: unknown): string {
  if (typeof value === "object" && Array.isArray(value)) {
    if (!isNamed(name, "cookie")) return value.map((item) => fieldLines(message, name, item)).join("");
    value = value.join("; ");
  }
  const text = `${value}`;
  const kind = kindOfField(name);
  message._seen |= kind;
  if (kind === Seen.Connection) message._last = !(message.shouldKeepAlive = !listsToken(text, "close"));
  else if (kind === Seen.Encoding && listsToken(text, "chunked")) message.chunkedEncoding = true;
  return `${name}: ${text}\r\n`;
}

/** Visits an object's properties, a list of pairs, or a flat list of names and values. */
export function forEachField(fields: object, visit: (name: string, value: unknown) => void): void {
  if (!Array.isArray(fields)) for (const name of Object.keys(fields)) visit(name, (fields as Indexable)[name]);
  else if (Array.isArray(fields[0])) for (const [name, value] of fields) visit(name, value);
  else for (let i = 0; i < fields.length; i += 2) visit(fields[i], fields[i + 1]);
}

function connectionLines(message: OutgoingMessage): string {
  const isDelimited = (message._seen & Seen.Length) !== 0 || message.useChunkedEncodingByDefault || message._isRequest;
  if (message._removed & Seen.Connection) {
    message._last = !message.shouldKeepAlive;
    return "";
  }
  if (!message.shouldKeepAlive || !isDelimited) {
    message._last = true;
    return "Connection: close\r\n";
  }
  return message._seen & Seen.KeepAlive ? "Connection: keep-alive\r\n" : message._keepAliveLines;
}

function framingLine(message: OutgoingMessage): string {
  if (!message._hasBody) return "";
  if (message.useChunkedEncodingByDefault) {
    if (message._contentLength >= 0 && !(message._seen & Seen.Trailer) && !(message._removed & Seen.Length))
      return `Content-Length: ${message._contentLength}\r\n`;
    if ((message.chunkedEncoding = !(message._removed & Seen.Encoding))) return "Transfer-Encoding: chunked\r\n";
  }
  // Only the end of the connection can end this body.
  message._last = true;
  return "";
}

/** Fixes the head, from the fields that were set or else from `given`. It goes out with the first of the body. @fast */
export function storeHead(message: OutgoingMessage, firstLine: string, given: object | undefined): void {
  let head = firstLine;
  const fields = message._fields;
  if (fields !== undefined) {
    for (let i: int = 0; i < fields.length; i++) head += fieldLines(message, fields[i].name, fields[i].value);
  } else if (given) {
    forEachField(given, (name, value) => {
      validateHeaderName(name);
      validateHeaderValue(name, value);
      head += fieldLines(message, name, value);
    });
  }
  if (message.sendDate && !(message._seen & Seen.Date)) head += currentDateLine();
  if (!message._hasBody) message.chunkedEncoding = false;
  if (!(message._seen & Seen.Connection)) head += connectionLines(message);
  if (!(message._seen & (Seen.Length | Seen.Encoding))) head += framingLine(message);
  message._header = `${head}\r\n`;
}
