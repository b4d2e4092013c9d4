// The class Buffer. There is no shared pool: every new Buffer has an ArrayBuffer of its own, filled with zeros.
import { Kind } from "../../../layout/kinds.ts";
import { isTypedArray } from "../../es/typed-array/view.ts";
import { invalidType, outOfRange } from "../../host/errors.ts";
import { requireArray, requireIntegerIn, requireNumber } from "../internal/errors.ts";
import { byteLengthOf, type Bytes, bytesOf, encodeText, isArrayBuffer, partOf, requireBytes } from "./bytes.ts";
import { codecFor, findCodec, utf8 } from "./codecs.ts";
import { aliases, decodeRange, encodeRange, fillRange, type Methods, methods } from "./methods.ts";
import { numberMethods, outOfBounds } from "./numbers.ts";

export type Buffer = Methods & typeof numberMethods & Bytes;

export const MAX_LENGTH = Number.MAX_SAFE_INTEGER;

const prototype = Object.create(Uint8Array.prototype) as Buffer;

export function allocate(size: int): Buffer {
  return $newTypedArray(Kind.Uint8Array, prototype, size) as unknown as Buffer;
}

/** Shares the bytes. */
export function viewAsBuffer(view: ArrayBufferView): Buffer {
  return partOf(view, 0, byteLengthOf(view), prototype) as Buffer;
}

export function fromString(text: string, encoding?: unknown): Buffer {
  return encodeText(text, typeof encoding === "string" && encoding ? codecFor(encoding) : utf8, prototype) as Buffer;
}

function fromArrayBuffer(buffer: ArrayBuffer, byteOffset: unknown, length: unknown): Buffer {
  const offset = Math.trunc(+(byteOffset as number)) || 0;
  const room = buffer.byteLength - offset;
  if (room < 0) throw outOfBounds("offset");
  const count = length === undefined ? undefined : Math.max(Math.trunc(+(length as number)) || 0, 0);
  if (count !== undefined && count > room) throw outOfBounds("length");
  return viewAsBuffer(new Uint8Array(buffer, offset, count));
}

function fromArrayLike(source: ArrayLike<number>): Buffer {
  const buffer = allocate(typeof source.length === "number" && source.length > 0 ? Math.trunc(source.length) : 0);
  if (buffer.length > 0) buffer.set(source);
  return buffer;
}

function fromObject(value: Indexable, encoding: unknown, length: unknown): Buffer | undefined {
  if (isArrayBuffer(value)) return fromArrayBuffer(value, encoding, length);
  const plain: unknown = value.valueOf?.();
  if (plain !== value && plain !== null && (typeof plain === "string" || typeof plain === "object"))
    return from(plain, encoding, length);
  if (value.length !== undefined || isArrayBuffer(value.buffer)) return fromArrayLike(value as unknown as number[]);
  if (value.type === "Buffer" && Array.isArray(value.data)) return fromArrayLike(value.data);
  const text = (value[Symbol.toPrimitive] as Callable | undefined)?.call(value, "string");
  return typeof text === "string" ? fromString(text, encoding) : undefined;
}

function from(value: unknown, encodingOrOffset?: unknown, length?: unknown): Buffer {
  if (typeof value === "string") return fromString(value, encodingOrOffset);
  const buffer = typeof value === "object" && value && fromObject(value as Indexable, encodingOrOffset, length);
  if (buffer) return buffer;
  const expected = "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object";
  throw invalidType("first argument", expected, value);
}

function allocUnsafe(size: number): Buffer {
  requireNumber(size, "size");
  if (!(size >= 0 && size <= MAX_LENGTH)) throw outOfRange("size", `>= 0 && <= ${MAX_LENGTH}`, size);
  return allocate(Math.trunc(size));
}

const statics = {
  poolSize: 65536,
  from,
  allocUnsafe,
  allocUnsafeSlow: allocUnsafe,
  alloc(size: number, fill?: unknown, encoding?: string): Buffer {
    const buffer = allocUnsafe(size);
    if (fill !== undefined && fill !== 0) fillRange(buffer, fill, 0, buffer.length, encoding);
    return buffer;
  },
  of(...items: number[]): Buffer {
    return fromArrayLike(items);
  },
  copyBytesFrom(view: Uint8Array, offset: int = 0, length: int = MAX_LENGTH): Buffer {
    if (!isTypedArray(view)) throw invalidType("view", "an instance of TypedArray", view);
    requireIntegerIn(offset, "offset", 0);
    requireIntegerIn(length, "length", 0);
    return fromArrayLike(bytesOf(view.subarray(offset, offset + length))!);
  },
  isBuffer(value: unknown): value is Buffer {
    return $inheritsFrom(value, prototype);
  },
  isEncoding(encoding: unknown): encoding is string {
    return typeof encoding === "string" && findCodec(encoding) !== undefined;
  },
  compare(buf1: Uint8Array, buf2: Uint8Array): int {
    requireBytes(buf1, "buf1");
    requireBytes(buf2, "buf2");
    return $compareBytes(buf1, buf2);
  },
  concat(list: readonly Uint8Array[], length?: int): Buffer {
    requireArray(list, "list");
    if (list.length === 0) return allocate(0);
    if (length !== undefined) requireIntegerIn(length, "length", 0);
    let total = 0;
    for (let i = 0; i < list.length; i++) {
      if ($kindOf(list[i]) !== Kind.Uint8Array) requireBytes(list[i], `list[${i}]`);
      total += $viewLength(list[i]);
    }
    const joined = allocate(length ?? total);
    let filled = 0;
    for (const part of list) filled += methods.copy.call(part as Bytes, joined, filled);
    return joined;
  },
  byteLength(value: unknown, encoding?: string): int {
    if (typeof value === "string") return (findCodec(encoding) ?? utf8).byteLength(value);
    if (ArrayBuffer.isView(value) || isArrayBuffer(value)) return value.byteLength;
    throw invalidType("string", "of type string or an instance of Buffer or ArrayBuffer", value);
  },
};

/** Old code calls it with `new` and without. Inherited methods such as `map` construct it with a length. */
export const Buffer = Object.assign(function Buffer(value: unknown, encodingOrOffset?: unknown, length?: unknown) {
  if (typeof value !== "number") return from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === "string") throw invalidType("string", "of type string", value);
  return allocUnsafe(value);
}, statics);

Buffer.prototype = prototype;
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperties(prototype, {
  constructor: { value: Buffer, writable: true, configurable: true },
  parent: {
    get(this: Buffer) {
      return ArrayBuffer.isView(this) ? this.buffer : undefined;
    },
    enumerable: true,
  },
  offset: {
    get(this: Buffer) {
      return ArrayBuffer.isView(this) ? this.byteOffset : undefined;
    },
    enumerable: true,
  },
});
Object.assign(prototype, numberMethods, methods, aliases);

const members = prototype as unknown as Indexable;
for (const name of Object.keys(numberMethods)) members[name.replace("UInt", "Uint")] = members[name];
for (const name of ["ascii", "base64", "base64url", "latin1", "hex", "ucs2", "utf8"]) {
  const codec = codecFor(name);
  members[`${name}Slice`] = function (this: Bytes, start?: int, end?: int): string {
    return decodeRange(this, codec, start, end);
  };
  members[`${name}Write`] = function (this: Bytes, text: string, offset: int = 0, length?: int): int {
    if (offset < 0 || offset > this.byteLength) throw outOfBounds("offset");
    if (length !== undefined && (length < 0 || length > this.byteLength - offset)) throw outOfBounds("length");
    return encodeRange(this, codec, text, offset, length);
  };
}
