// Plain arrays of bytes, for what needs no Buffer.
import { Kind } from "../../../layout/kinds.ts";
import { viewBuffer } from "../../es/typed-array/view.ts";
import { invalidType, requireString } from "../../host/errors.ts";
import type { Codec } from "./codecs.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

export function isBytes(value: unknown): value is Bytes {
  return $kindOf(value) === Kind.Uint8Array;
}

/** Shared or not. */
export function isArrayBuffer(value: unknown): value is ArrayBuffer {
  return $kindOf(value) === Kind.ArrayBuffer || $kindOf(value) === Kind.SharedArrayBuffer;
}

export function requireBytes(value: unknown, name: string): asserts value is Bytes {
  if (!isBytes(value)) throw invalidType(name, "an instance of Buffer or Uint8Array", value);
}

/** Unlike the property, it cannot be wrong. */
export function byteLengthOf(view: object): int {
  return $viewLength(view) * $elementSize($kindOf(view));
}

/** Shares the bytes. A range that the view has lost, by being shrunk or detached, is empty. */
export function partOf(view: object, from: int, to: int, proto: object = Uint8Array.prototype): Bytes {
  const buffer = viewBuffer(view) as ArrayBuffer;
  const length = byteLengthOf(view);
  const isLost = to > length || (length === 0 && buffer.detached);
  if (isLost) return $newTypedArray(Kind.Uint8Array, proto, 0) as unknown as Bytes;
  return $newView(Kind.Uint8Array, proto, buffer, $viewByteOffset(view) + from, to - from) as unknown as Bytes;
}

/** Undefined unless the value is an ArrayBuffer or a view. Its `length` is true, so C may be told it. */
export function bytesOf(value: unknown): Bytes | undefined {
  if (isBytes(value) && value.length === $viewLength(value)) return value;
  if (isArrayBuffer(value)) return value.detached ? new Uint8Array(0) : new Uint8Array(value);
  return ArrayBuffer.isView(value) ? partOf(value, 0, byteLengthOf(value)) : undefined;
}

export function joinBytes(first: Uint8Array, second: Uint8Array): Bytes {
  const joined = new Uint8Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}

export function encodeText(text: string, codec: Codec, proto: object = Uint8Array.prototype): Bytes {
  // The codecs are C, which takes a string on trust.
  requireString(text, "string");
  const room = codec.byteLength(text);
  const bytes = $newTypedArray(Kind.Uint8Array, proto, room) as unknown as Bytes;
  const count = codec.encode(bytes, 0, room, text);
  return count === room ? bytes : partOf(bytes, 0, count, proto);
}

/** How many bytes at the end start a UTF-8 character that is not complete. */
export function unfinishedUtf8(bytes: Uint8Array): int {
  const { length } = bytes;
  for (let count = 1; count <= 3 && count <= length; count++) {
    const byte = bytes[length - count];
    if (byte >> 6 === 0b10) continue;
    const needed = byte >= 0xf8 ? 0 : byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : byte >= 0xc0 ? 2 : 0;
    return count < needed ? count : 0;
  }
  return 0;
}

/** The same for UTF-16: an odd byte, and a high surrogate before it. */
export function unfinishedUtf16(bytes: Uint8Array): int {
  const odd = bytes.length % 2;
  return bytes.length >= 2 && bytes[bytes.length - odd - 1] >> 2 === 0x36 ? odd + 2 : odd;
}
