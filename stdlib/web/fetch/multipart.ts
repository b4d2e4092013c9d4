// The encoding multipart/form-data (RFC 7578).
import { Buffer, fromString, viewAsBuffer } from "../../node/buffer/buffer.ts";
import { randomUUID } from "../../node/crypto/random.ts";
import { isToken } from "../../node/http/fields.ts";
import { Blob, File } from "./blob.ts";
import { trimField } from "./mime-type.ts";

export type Entry = [name: string, value: string | File];

/** A name, a star if the value has a charset (RFC 8187), and a quoted or a bare value. */
const PARAMETER = /[ \t]*;[ \t]*(?:([^\s;=*]+)(\*?)=(?:"([^"]*)"|([^\s;"]*))|[^\s;=]*)/y;

export function encodeMultipart(entries: readonly Entry[]): [content: Blob, type: string] {
  const boundary = `----formdata-${randomUUID()}`;
  const withLineEnds = (text: string): string => text.replace(/\r?\n|\r/g, "\r\n");
  const quote = (text: string): string => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
  const parts = entries.flatMap(([name, value]) => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quote(withLineEnds(name))}`;
    if (typeof value === "string") return [`${head}\r\n\r\n${withLineEnds(value)}\r\n`];
    const type = value.type || "application/octet-stream";
    return [`${head}; filename=${quote(value.name)}\r\nContent-Type: ${type}\r\n\r\n`, value, "\r\n"];
  });
  return [new Blob([...parts, `--${boundary}--\r\n`]), `multipart/form-data; boundary=${boundary}`];
}

function malformed(problem: string): TypeError {
  return new TypeError("Failed to parse body as FormData.", { cause: new TypeError(problem) });
}

/** By lower-case name. The last of a name counts. */
function readFields(head: string): Map<string, string> {
  const fields = new Map<string, string>();
  for (const line of head.split("\r\n")) {
    const colon = line.indexOf(":");
    const name = trimField(line.slice(0, Math.max(colon, 0)));
    if (!isToken(name) || /[\r\n]/.test(line)) throw malformed("a part has an invalid header");
    fields.set(name.toLowerCase(), trimField(line.slice(colon + 1)));
  }
  return fields;
}

function readDisposition(field: string): { name?: string; filename?: string } {
  const kind = "form-data";
  if (field.slice(0, kind.length).toLowerCase() !== kind) throw malformed("a part is not form-data");
  const [plain, extended] = [new Map<string, string>(), new Map<string, string>()];
  for (PARAMETER.lastIndex = kind.length; PARAMETER.lastIndex < field.length;) {
    const match = PARAMETER.exec(field);
    if (!match) throw malformed("a part has an invalid Content-Disposition");
    const [, name, star, quoted, bare] = match;
    if (name === undefined) continue;
    const value = quoted ?? bare;
    if (!star) plain.set(name.toLowerCase(), value.replace(/%(?:22|0D|0A)/gi, decodeURIComponent));
    else if (/^utf-8''/i.test(value)) extended.set(name.toLowerCase(), decodeURIComponent(value.slice(7)));
    else throw malformed("a parameter is not in UTF-8");
  }
  const parameter = (name: string): string | undefined => extended.get(name) ?? plain.get(name);
  return { name: parameter("name"), filename: parameter("filename") };
}

function readPart(part: Buffer): Entry {
  const headEnd = part.indexOf("\r\n\r\n");
  if (headEnd < 0) throw malformed("a part's headers do not end");
  const fields = readFields(part.toString("utf8", 0, headEnd));
  const { name, filename } = readDisposition(fields.get("content-disposition") ?? "");
  if (name === undefined) throw malformed("a part has no name");
  const sent = part.subarray(headEnd + 4);
  const isBase64 = fields.get("content-transfer-encoding") === "base64";
  const content = isBase64 ? fromString(sent.toString("latin1"), "base64") : sent;
  if (filename === undefined) return [name, content.toString()];
  return [name, new File([content], filename, { type: fields.get("content-type") ?? "text/plain" })];
}

/** What comes before the first boundary and after the last is passed over. */
export function decodeMultipart(bytes: Uint8Array, boundary: string | undefined): Entry[] {
  if (boundary === undefined) throw malformed("the Content-Type has no boundary");
  const body = viewAsBuffer(bytes);
  const delimiter = Buffer.from(`\r\n--${boundary}`);
  const opening = delimiter.subarray(2);
  const first = body.indexOf(opening);
  if (first < 0) throw malformed("there is no boundary in the body");
  const entries: Entry[] = [];
  for (let at = first + opening.length; ;) {
    const next = body.toString("latin1", at, at + 2);
    if (next === "--") return entries;
    const end = body.indexOf(delimiter, at);
    if (next !== "\r\n" || end < 0) throw malformed("a part is not between two boundaries");
    entries.push(readPart(body.subarray(at + 2, end)));
    at = end + delimiter.length;
  }
}
