// The default export of node:buffer, and its functions that need no file of their own.
import { invalidType, outOfRange } from "../../host/errors.ts";
import { atob, btoa } from "../../web/base64.ts";
import { Blob, File } from "../../web/fetch/blob.ts";
import { resolveObjectURL } from "../../web/url/object-urls.ts";
import { Buffer, fromString, MAX_LENGTH } from "./buffer.ts";
import { type Bytes, bytesOf, requireBytes } from "./bytes.ts";
import { codecFor } from "./codecs.ts";
import { decodeRange, MAX_STRING_LENGTH, settings } from "./methods.ts";
import { requireNumber } from "../internal/errors.ts";

export const kMaxLength = MAX_LENGTH;
export const kStringMaxLength = MAX_STRING_LENGTH;
export const constants = { MAX_LENGTH, MAX_STRING_LENGTH };
export const INSPECT_MAX_BYTES = settings.inspectMaxBytes;

function inputBytes(input: unknown): Bytes {
  const bytes = input instanceof DataView ? undefined : bytesOf(input);
  if (bytes === undefined) throw invalidType("input", "an instance of ArrayBuffer, Buffer, or TypedArray", input);
  return bytes;
}

export function isUtf8(input: unknown): boolean {
  return $isValidUtf8(inputBytes(input));
}

export function isAscii(input: unknown): boolean {
  return $isAllAscii(inputBytes(input));
}

export function transcode(source: unknown, fromEncoding: string, toEncoding: string): Buffer {
  requireBytes(source, "source");
  const text = decodeRange(source, codecFor(fromEncoding), 0, undefined);
  const { name } = codecFor(toEncoding);
  const limit = name === "ascii" ? 0x7f : name === "latin1" ? 0xff : Infinity;
  return fromString(
    Array.from(text, (character) => (character.codePointAt(0)! > limit ? "?" : character)).join(""),
    name,
  );
}

export default {
  Buffer,
  transcode,
  isUtf8,
  isAscii,
  kMaxLength,
  kStringMaxLength,
  btoa,
  atob,
  constants,
  get INSPECT_MAX_BYTES(): number {
    return settings.inspectMaxBytes;
  },
  set INSPECT_MAX_BYTES(count: number) {
    requireNumber(count, "INSPECT_MAX_BYTES");
    if (!(count >= 0)) throw outOfRange("INSPECT_MAX_BYTES", ">= 0", count);
    settings.inspectMaxBytes = count;
  },
  Blob,
  File,
  resolveObjectURL,
};
