// node:string_decoder: turns chunks into text without splitting a character.
import { invalidType } from "../host/errors.ts";
import { type Bytes, bytesOf, joinBytes, unfinishedUtf16, unfinishedUtf8 } from "./buffer/bytes.ts";
import { type Codec, codecFor, utf16, utf8 } from "./buffer/codecs.ts";

const kCodec = Symbol("kCodec");
const kPending = Symbol("kPending");

export interface StringDecoder {
  encoding: string;
  [kCodec]: Codec;
  [kPending]: Bytes | undefined;
  write(chunk: ArrayBufferView | string): string;
  end(chunk?: ArrayBufferView | string): string;
}

function unfinished(codec: Codec, bytes: Bytes): int {
  if (codec === utf8) return unfinishedUtf8(bytes);
  if (codec === utf16) return unfinishedUtf16(bytes);
  return codec.name.startsWith("base64") ? bytes.length % 3 : 0;
}

/** No class, since packages inherit from it with `StringDecoder.call(this)`. */
export const StringDecoder = function StringDecoder(this: StringDecoder, encoding?: string | null): void {
  const codec = codecFor(encoding || undefined);
  this.encoding = codec.name;
  this[kCodec] = codec;
  this[kPending] = undefined;
} as unknown as new (encoding?: string | null) => StringDecoder;

StringDecoder.prototype.write = function write(this: StringDecoder, chunk: unknown): string {
  if (typeof chunk === "string") return chunk;
  if (!ArrayBuffer.isView(chunk)) throw invalidType("buf", "an instance of Buffer, TypedArray, or DataView", chunk);
  const pending = this[kPending];
  const bytes = pending === undefined ? bytesOf(chunk)! : joinBytes(pending, bytesOf(chunk)!);
  const length = $viewLength(bytes);
  const end = length - unfinished(this[kCodec], bytes);
  this[kPending] = end < length ? Uint8Array.from(bytes.subarray(end)) : undefined;
  return this[kCodec].decode(bytes, 0, end);
};

StringDecoder.prototype.end = function end(this: StringDecoder, chunk?: ArrayBufferView | string): string {
  const text = chunk === undefined ? "" : this.write(chunk);
  const pending = this[kPending];
  this[kPending] = undefined;
  return pending === undefined ? text : text + this[kCodec].decode(pending, 0, pending.length);
};

export default { StringDecoder };
