// What the functions and classes of node:crypto share.
import { invalidType, outOfRange, requireFunction } from "../../host/errors.ts";
import { type Buffer, fromString, viewAsBuffer } from "../buffer/buffer.ts";
import { type Bytes, bytesOf } from "../buffer/bytes.ts";
import { findCodec } from "../buffer/codecs.ts";
import { runLater, type Steps } from "../foreign/steps.ts";
import { dataBytes } from "../internal/data.ts";
import { invalidValue } from "../internal/errors.ts";

export const MAX_INT32 = 2 ** 31 - 1;
export const MAX_UINT32 = 2 ** 32 - 1;
export const BYTE_SOURCES = "of type string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView";

/** Text, an ArrayBuffer or a view, of a length that OpenSSL's `int` can hold. */
export function sourceBytes(source: unknown, name: string, encoding?: unknown): Bytes {
  const bytes =
    typeof source === "string" ? fromString(source, encoding === "buffer" ? "utf8" : encoding) : bytesOf(source);
  if (bytes === undefined) throw invalidType(name, BYTE_SOURCES, source);
  if (bytes.length > MAX_INT32) throw outOfRange(name, `at most ${MAX_INT32} bytes long`, bytes.length);
  return bytes;
}

/** For `update`. Hexadecimal text must not lose a digit. */
export function updateBytes(data: unknown, encoding: unknown): Bytes {
  if (typeof data === "string" && encoding === "hex" && data.length % 2 !== 0)
    throw invalidValue("encoding", encoding, `is invalid for data of length ${data.length}`);
  return dataBytes(data, "data", encoding);
}

/** An encoding that is not known gives the bytes. */
export function present(bytes: Uint8Array, encoding: unknown): Buffer | string {
  const codec = encoding ? findCodec(`${encoding}`) : undefined;
  return codec === undefined ? viewAsBuffer(bytes) : codec.decode(bytes, 0, bytes.length);
}

export function exactBuffer(bytes: Uint8Array): ArrayBuffer {
  return (bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer;
}

export function callBack<Result>(steps: Steps<Result>, callback: unknown): void {
  requireFunction(callback, "callback");
  runLater(steps, (error, result) => (error ? callback(error) : callback(null, result)));
}

/** Node's older classes work without `new` too. */
export function callable<Class extends new (...args: never[]) => object>(type: Class): Class {
  const wrapper = function (...args: unknown[]): object {
    return Reflect.construct(type, args, new.target ?? type);
  };
  wrapper.prototype = type.prototype;
  type.prototype.constructor = wrapper;
  return Object.setPrototypeOf(Object.defineProperty(wrapper, "name", { value: type.name }), type);
}
