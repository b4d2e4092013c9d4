// Buffer's methods, but for those that read and write numbers.
import { relativeIndex, toIntegerOrInfinity } from "../../es/operations.ts";
import { invalidType, outOfRange, requireString } from "../../host/errors.ts";
import { customInspect, inspect } from "../../host/inspect/inspect.ts";
import { invalidValue, plainError, rangeError, requireIntegerIn, typeError } from "../internal/errors.ts";
import { Buffer } from "./buffer.ts";
import { type Bytes, bytesOf, encodeText, isBytes, partOf, requireBytes } from "./bytes.ts";
import { type Codec, codecFor, findCodec, utf16 } from "./codecs.ts";
import { outOfBounds } from "./numbers.ts";

export const MAX_STRING_LENGTH = 2 ** 29 - 24;
export const settings = { inspectMaxBytes: 50 };

function clamp(value: unknown, length: int): int {
  return Math.max(0, Math.min(toIntegerOrInfinity(value), length));
}

/** The length, which unlike the property cannot be wrong. */
function lengthOf(bytes: unknown): int {
  requireBytes(bytes, "this");
  return $viewLength(bytes);
}

function decodeLong(bytes: Bytes, codec: Codec, from: int, to: int): string {
  try {
    return codec.decode(bytes, from, to);
  } catch {
    throw plainError(
      "ERR_STRING_TOO_LONG",
      `Cannot create a string longer than 0x${MAX_STRING_LENGTH.toString(16)} characters`,
    );
  }
}

export function decodeRange(bytes: Bytes, codec: Codec, start: unknown, end: unknown): string {
  const from = clamp(start, Infinity);
  const to = Math.min(end === undefined ? Infinity : clamp(end, Infinity), lengthOf(bytes));
  if (to - from > MAX_STRING_LENGTH / 2) return decodeLong(bytes, codec, from, to);
  return to <= from ? "" : codec.decode(bytes, from, to);
}

export function encodeRange(bytes: Bytes, codec: Codec, text: unknown, offset: unknown = 0, room?: unknown): int {
  const length = lengthOf(bytes);
  requireIntegerIn(offset, "offset", 0, length);
  if (room !== undefined) requireIntegerIn(room, "length", 0, length);
  if (typeof text !== "string") throw typeError("ERR_INVALID_ARG_TYPE", "argument must be a string");
  return codec.encode(bytes, offset, room === undefined ? length : Math.min(offset + room, length), text);
}

function needleOf(value: unknown, codec: Codec): Bytes {
  if (typeof value === "string") return encodeText(value, codec);
  if (typeof value === "number") return Uint8Array.of(value);
  if (isBytes(value)) return value;
  throw invalidType("value", "one of type number or string or an instance of Buffer or Uint8Array", value);
}

/** An encoding may take the place of `start` or of `end`. */
function search(bytes: Bytes, value: unknown, start: unknown, end: unknown, encoding: unknown, forward: boolean): int {
  const named = typeof start === "string" ? start : typeof end === "string" ? end : encoding;
  if (!ArrayBuffer.isView(bytes)) throw invalidType("buffer", "an instance of Buffer, TypedArray, or DataView", bytes);
  const codec = typeof value === "string" ? codecFor(named) : findCodec(named);
  const offset = typeof start === "string" ? NaN : Math.trunc(+(start as number));
  const needle = needleOf(value, codec!);
  const length = lengthOf(bytes);
  const from = offset !== offset ? (forward ? 0 : length) : offset < 0 ? offset + length : offset;
  if (needle.length === 0) return clamp(from, length);
  const last = (typeof end === "number" ? clamp(end, length) : length) - $viewLength(needle);
  const step = codec === utf16 && typeof value !== "number" ? 2 : 1;
  if (last < 0 || needle.length < step || (forward ? from > last : from < 0)) return -1;
  const first = clamp(from, last);
  const found = $findBytes(bytes, needle, first - (first % step), forward ? step : -step);
  return found > last ? -1 : found;
}

function repeatPattern(bytes: Bytes, pattern: Bytes, from: int, to: int): void {
  let filled = Math.min($viewLength(pattern), to - from);
  $copyTypedElements(bytes, from, pattern, 0, filled);
  for (; from + filled < to; filled *= 2)
    $copyTypedElements(bytes, from + filled, bytes, from, Math.min(filled, to - from - filled));
}

export function fillRange(bytes: Bytes, value: unknown, from: int, to: int, encoding: unknown): void {
  const isText = typeof value === "string";
  if (isText && encoding !== undefined && encoding !== null) requireString(encoding, "encoding");
  const pattern = isText ? encodeText(value, codecFor(encoding || undefined)) : bytesOf(value);
  if (from >= to) return;
  const byte = pattern === undefined ? (value as number) & 0xff : 0;
  // Converting the value or the encoding may have shrunk the buffer.
  if (to > lengthOf(bytes)) throw outOfBounds();
  if (pattern === undefined || value === "") return $fillTyped(bytes, byte, from, to);
  if ($viewLength(pattern) === 0) throw invalidValue("value", value);
  repeatPattern(bytes, pattern, from, to);
}

function comparedPart(bytes: Bytes, name: string, start: unknown = 0, end: unknown = bytes.length): Bytes {
  requireIntegerIn(start, `${name}Start`, 0);
  requireIntegerIn(end, `${name}End`, 0, lengthOf(bytes));
  return partOf(bytes, Math.min(start, end), end);
}

function copyPosition(value: unknown, name: string): number {
  const position = Math.floor(+(value as number));
  if (!Number.isSafeInteger(position)) return 0;
  if (position < 0) throw outOfRange(name, ">= 0", position);
  return position;
}

function swap(bytes: Bytes, size: int): Buffer {
  const length = lengthOf(bytes);
  if (length % size !== 0)
    throw rangeError("ERR_INVALID_BUFFER_SIZE", `Buffer size must be a multiple of ${size * 8}-bits`);
  for (let start = 0; start < length; start += size) {
    for (let low = start, high = start + size - 1; low < high; low++, high--) {
      const byte = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = byte;
    }
  }
  return bytes as Buffer;
}

function share(bytes: Bytes, start: unknown, end: unknown): Buffer {
  const length = lengthOf(bytes);
  const from = relativeIndex(start, length, 0);
  return partOf(bytes, from, Math.max(from, relativeIndex(end, length, length)), Buffer.prototype) as Buffer;
}

function showExtras(bytes: Bytes, options: object | undefined): string[] {
  const extras = Object.create(null) as Indexable;
  for (const key of $hasNamedProperties(bytes) ? Object.keys(bytes).slice(bytes.length) : [])
    extras[key] = (bytes as unknown as Indexable)[key];
  const shown = inspect(extras, { ...options, breakLength: Infinity, compact: true });
  return shown.endsWith("{}") && Object.keys(extras).length === 0 ? [] : [shown.slice(shown.indexOf("{") + 2, -2)];
}

export interface Methods {
  toString(encoding?: string, start?: number, end?: number): string;
  write(text: string, offset?: number | string, length?: number | string, encoding?: string): int;
  toJSON(): { type: string; data: number[] };
  equals(otherBuffer: Uint8Array): boolean;
  compare(target: Uint8Array, targetStart?: int, targetEnd?: int, start?: int, end?: int): int;
  copy(target: ArrayBufferView, targetStart?: number, sourceStart?: number, sourceEnd?: number): int;
  fill(value: unknown, offset?: number | string, end?: number | string, encoding?: string): Buffer;
  indexOf(value: unknown, byteOffset?: number | string, end?: number | string, encoding?: string): int;
  lastIndexOf(value: unknown, byteOffset?: number | string, end?: number | string, encoding?: string): int;
  includes(value: unknown, byteOffset?: number | string, end?: number | string, encoding?: string): boolean;
  subarray(start?: number, end?: number): Buffer;
  slice(start?: number, end?: number): Buffer;
  swap16(): Buffer;
  swap32(): Buffer;
  swap64(): Buffer;
  inspect(depth?: number, options?: object): string;
}

export const methods: Methods & ThisType<Bytes> = {
  toString(encoding, start, end) {
    return decodeRange(this, codecFor(encoding), start, end);
  },
  write(text, offset, length, encoding) {
    if (typeof offset === "string" && length === undefined) return encodeRange(this, codecFor(offset), text);
    if (typeof length === "string") return encodeRange(this, codecFor(length), text, offset);
    return encodeRange(this, codecFor(encoding || undefined), text, offset, length);
  },
  toJSON() {
    return { type: "Buffer", data: Array.from(this) };
  },
  equals(otherBuffer) {
    requireBytes(otherBuffer, "otherBuffer");
    return lengthOf(this) === otherBuffer.length && $compareBytes(this, otherBuffer) === 0;
  },
  compare(target, targetStart, targetEnd, start, end) {
    requireBytes(target, "target");
    const other = comparedPart(target, "target", targetStart, targetEnd);
    return $compareBytes(comparedPart(this, "source", start, end), other);
  },
  copy(target, targetStart, sourceStart, sourceEnd) {
    if (!ArrayBuffer.isView(target)) requireBytes(target, "target");
    const bytes = bytesOf(target)!;
    const to = copyPosition(targetStart, "targetStart");
    const from = copyPosition(sourceStart, "sourceStart");
    const end = sourceEnd === undefined ? Infinity : copyPosition(sourceEnd, "sourceEnd");
    const length = lengthOf(this);
    if (from > length) throw outOfRange("sourceStart", `>= 0 && <= ${length}`, from);
    const count = Math.min(Math.min(end, length) - from, $viewLength(bytes) - to);
    if (count <= 0) return 0;
    $copyTypedElements(bytes, to, this, from, count);
    return count;
  },
  fill(value, offset, end, encoding) {
    const isText = typeof value === "string";
    if (isText && typeof offset === "string") [encoding, offset, end] = [offset, undefined, undefined];
    else if (isText && typeof end === "string") [encoding, end] = [end, undefined];
    const length = lengthOf(this);
    const from = offset ?? 0;
    const to = offset === undefined || end === undefined ? length : end;
    requireIntegerIn(from, "offset", 0);
    requireIntegerIn(to, "end", 0, length);
    fillRange(this, value, from, to, encoding);
    return this as Buffer;
  },
  indexOf(value, byteOffset, end, encoding) {
    if (typeof value === "number" && typeof byteOffset !== "string" && end === undefined) {
      const offset = toIntegerOrInfinity(byteOffset);
      const length = lengthOf(this);
      return $findTyped(this, value & 0xff, relativeIndex(offset, length, 0), length);
    }
    return search(this, value, byteOffset, end, encoding, true);
  },
  lastIndexOf: function lastIndexOf(value, byteOffset, end, encoding) {
    return search(this, value, byteOffset, end, encoding, false);
  },
  includes(value, byteOffset, end, encoding) {
    return search(this, value, byteOffset, end, encoding, true) !== -1;
  },
  subarray(start, end) {
    return share(this, start, end);
  },
  slice(start, end) {
    return this.subarray(start, end) as Buffer;
  },
  swap16() {
    return swap(this, 2);
  },
  swap32() {
    return swap(this, 4);
  },
  swap64() {
    return swap(this, 8);
  },
  inspect(_depth, options) {
    const more = this.length - settings.inspectMaxBytes;
    const shown = Array.from(share(this, 0, settings.inspectMaxBytes), (byte) => byte.toString(16).padStart(2, "0"));
    if (more > 0) shown.push(`... ${more} more byte${more > 1 ? "s" : ""}`);
    const parts = [...(this.length > 0 ? [shown.join(" ")] : []), ...showExtras(this, options)];
    return `<${this.constructor?.name ?? "Buffer"} ${parts.join(", ")}>`;
  },
};

export const aliases = { toLocaleString: methods.toString, [customInspect]: methods.inspect };
