// Buffer's methods that read and write numbers. Each is spelt out, so that its kind is a constant when it is inlined.
import { Kind } from "../../../layout/kinds.ts";
import { outOfRange } from "../../host/errors.ts";
import { rangeError, requireNumber } from "../internal/errors.ts";
import { type Bytes, isBytes, requireBytes } from "./bytes.ts";

const MAX_INTEGER_BYTES = 6;

export function outOfBounds(name?: string): object {
  const message = name ? `"${name}" is outside of buffer bounds` : "Attempt to access memory outside buffer bounds";
  return rangeError("ERR_BUFFER_OUT_OF_BOUNDS", message);
}

function rangeProblem(value: unknown, name: string, min: int, max: int): object {
  requireNumber(value, name);
  if (Math.floor(value) !== value) return outOfRange(name, "an integer", value);
  return max < 0 ? outOfBounds() : outOfRange(name, `>= ${min} and <= ${max}`, value);
}

function offsetProblem(bytes: Bytes, offset: unknown, size: int): object {
  requireBytes(bytes, "buf");
  return rangeProblem(offset, "offset", 0, bytes.length - size);
}

function checkOffset(bytes: Bytes, offset: int, size: int): void {
  const fits = isBytes(bytes) && typeof offset === "number" && offset >= 0 && offset + size <= $viewLength(bytes);
  if (!fits || offset % 1 !== 0) throw offsetProblem(bytes, offset, size);
}

function read<T>(bytes: Bytes, offset: int, kind: Kind, littleEndian: boolean): T {
  checkOffset(bytes, offset, $elementSize(kind));
  return $readView(bytes, offset, kind, littleEndian) as T;
}

function write(bytes: Bytes, value: unknown, offset: int, kind: Kind, littleEndian: boolean): int {
  checkOffset(bytes, offset, $elementSize(kind));
  $writeView(bytes, offset, kind, value, littleEndian);
  return offset + $elementSize(kind);
}

function inRange(value: number, min: number, max: number): number {
  const number = +value;
  if (number < min || number > max) throw outOfRange("value", `>= ${min} and <= ${max}`, number);
  return number;
}

function inWideRange<T extends number | bigint>(value: T, bits: int, signed: boolean): T {
  const power = signed ? bits - 1 : bits;
  if (!(value >= 2 ** power || value < (signed ? -(2 ** power) : 0))) return value;
  const n = bits === 64 ? "n" : "";
  const limit = `2${n} ** ${power}${n}`;
  throw outOfRange("value", `>= ${signed ? `-(${limit})` : `0${n}`} and < ${limit}`, value);
}

function inRange64(value: bigint, signed: boolean): bigint {
  // The subtraction throws for what is no BigInt.
  return inWideRange(value, 64, signed) - 0n;
}

function checkSize(size: int): void {
  if (!Number.isInteger(size) || size < 1 || size > MAX_INTEGER_BYTES)
    throw rangeProblem(size, "byteLength", 1, MAX_INTEGER_BYTES);
}

function readSized(bytes: Bytes, offset: int, size: int, signed: boolean, littleEndian: boolean): number {
  requireNumber(offset, "offset");
  checkSize(size);
  checkOffset(bytes, offset, size);
  let value = 0;
  for (let i = 0; i < size; i++) value = value * 256 + bytes[offset + (littleEndian ? size - 1 - i : i)];
  return signed && value >= 2 ** (size * 8 - 1) ? value - 2 ** (size * 8) : value;
}

function writeSized(bytes: Bytes, value: number, offset: int, size: int, signed: boolean, littleEndian: boolean): int {
  checkSize(size);
  const min = signed ? -(2 ** (size * 8 - 1)) : 0;
  let rest = Math.trunc(size > 4 ? inWideRange(+value, size * 8, signed) : inRange(value, min, min + 256 ** size - 1));
  checkOffset(bytes, offset, size);
  for (let i = 0; i < size; i++, rest = Math.floor(rest / 256))
    bytes[offset + (littleEndian ? i : size - 1 - i)] = rest;
  return offset + size;
}

export const numberMethods = {
  readUInt8(this: Bytes, offset: int = 0): number {
    return read(this, offset, Kind.Uint8Array, true);
  },
  writeUInt8(this: Bytes, value: number, offset: int = 0): int {
    return write(this, inRange(value, 0, 0xff), offset, Kind.Uint8Array, true);
  },
  readInt8(this: Bytes, offset: int = 0): number {
    return read(this, offset, Kind.Int8Array, true);
  },
  writeInt8(this: Bytes, value: number, offset: int = 0): int {
    return write(this, inRange(value, -0x80, 0x7f), offset, Kind.Int8Array, true);
  },
  readUInt16LE(this: Bytes, offset: int = 0): number {
    return read(this, offset, Kind.Uint16Array, true);
  },
  writeUInt16LE(this: Bytes, value: number, offset: int = 0): int {
    return write(this, inRange(value, 0, 0xffff), offset, Kind.Uint16Array, true);
  },
  readUInt16BE(this: Bytes, offset: int = 0): number {
    return read(this, offset, Kind.Uint16Array, false);
  },
  writeUInt16BE(this: Bytes, value: number, offset: int = 0): int {
    return write(this, inRange(value, 0, 0xffff), offset, Kind.Uint16Array, false);
  },
  readInt16LE(this: Bytes, offset: int = 0): number {
    return read(this, offset, Kind.Int16Array, true);
  },
  writeInt16LE(this: Bytes, value: number, offset: int = 0): int {
    return write(this, inRange(value, -0x8000, 0x7fff), offset, Kind.Int16Array, true);
  },
  readInt16BE(this: Bytes, offset: int = 0): number {
    return read(this, offset, Kind.Int16Array, false);
  },
  writeInt16BE(this: Bytes, value: number, offset: int = 0): int {
    return write(this, inRange(value, -0x8000, 0x7fff), offset, Kind.Int16Array, false);
  },
  readUInt32LE(this: Bytes, offset: int = 0): number {
    return read(this, offset, Kind.Uint32Array, true);
  },
  writeUInt32LE(this: Bytes, value: number, offset: int = 0): int {
    return write(this, inRange(value, 0, 0xffffffff), offset, Kind.Uint32Array, true);
  },
  readUInt32BE(this: Bytes, offset: int = 0): number {
    return read(this, offset, Kind.Uint32Array, false);
  },
  writeUInt32BE(this: Bytes, value: number, offset: int = 0): int {
    return write(this, inRange(value, 0, 0xffffffff), offset, Kind.Uint32Array, false);
  },
  readInt32LE(this: Bytes, offset: int = 0): number {
    return read(this, offset, Kind.Int32Array, true);
  },
  writeInt32LE(this: Bytes, value: number, offset: int = 0): int {
    return write(this, inRange(value, -0x80000000, 0x7fffffff), offset, Kind.Int32Array, true);
  },
  readInt32BE(this: Bytes, offset: int = 0): number {
    return read(this, offset, Kind.Int32Array, false);
  },
  writeInt32BE(this: Bytes, value: number, offset: int = 0): int {
    return write(this, inRange(value, -0x80000000, 0x7fffffff), offset, Kind.Int32Array, false);
  },
  readFloatLE(this: Bytes, offset: int = 0): number {
    return read(this, offset, Kind.Float32Array, true);
  },
  writeFloatLE(this: Bytes, value: number, offset: int = 0): int {
    return write(this, +value, offset, Kind.Float32Array, true);
  },
  readFloatBE(this: Bytes, offset: int = 0): number {
    return read(this, offset, Kind.Float32Array, false);
  },
  writeFloatBE(this: Bytes, value: number, offset: int = 0): int {
    return write(this, +value, offset, Kind.Float32Array, false);
  },
  readDoubleLE(this: Bytes, offset: int = 0): number {
    return read(this, offset, Kind.Float64Array, true);
  },
  writeDoubleLE(this: Bytes, value: number, offset: int = 0): int {
    return write(this, +value, offset, Kind.Float64Array, true);
  },
  readDoubleBE(this: Bytes, offset: int = 0): number {
    return read(this, offset, Kind.Float64Array, false);
  },
  writeDoubleBE(this: Bytes, value: number, offset: int = 0): int {
    return write(this, +value, offset, Kind.Float64Array, false);
  },
  readBigUInt64LE(this: Bytes, offset: int = 0): bigint {
    return read(this, offset, Kind.BigUint64Array, true);
  },
  writeBigUInt64LE(this: Bytes, value: bigint, offset: int = 0): int {
    return write(this, inRange64(value, false), offset, Kind.BigUint64Array, true);
  },
  readBigUInt64BE(this: Bytes, offset: int = 0): bigint {
    return read(this, offset, Kind.BigUint64Array, false);
  },
  writeBigUInt64BE(this: Bytes, value: bigint, offset: int = 0): int {
    return write(this, inRange64(value, false), offset, Kind.BigUint64Array, false);
  },
  readBigInt64LE(this: Bytes, offset: int = 0): bigint {
    return read(this, offset, Kind.BigInt64Array, true);
  },
  writeBigInt64LE(this: Bytes, value: bigint, offset: int = 0): int {
    return write(this, inRange64(value, true), offset, Kind.BigInt64Array, true);
  },
  readBigInt64BE(this: Bytes, offset: int = 0): bigint {
    return read(this, offset, Kind.BigInt64Array, false);
  },
  writeBigInt64BE(this: Bytes, value: bigint, offset: int = 0): int {
    return write(this, inRange64(value, true), offset, Kind.BigInt64Array, false);
  },
  readUIntLE(this: Bytes, offset: int, byteLength: int): number {
    return readSized(this, offset, byteLength, false, true);
  },
  writeUIntLE(this: Bytes, value: number, offset: int, byteLength: int): int {
    return writeSized(this, value, offset, byteLength, false, true);
  },
  readUIntBE(this: Bytes, offset: int, byteLength: int): number {
    return readSized(this, offset, byteLength, false, false);
  },
  writeUIntBE(this: Bytes, value: number, offset: int, byteLength: int): int {
    return writeSized(this, value, offset, byteLength, false, false);
  },
  readIntLE(this: Bytes, offset: int, byteLength: int): number {
    return readSized(this, offset, byteLength, true, true);
  },
  writeIntLE(this: Bytes, value: number, offset: int, byteLength: int): int {
    return writeSized(this, value, offset, byteLength, true, true);
  },
  readIntBE(this: Bytes, offset: int, byteLength: int): number {
    return readSized(this, offset, byteLength, true, false);
  },
  writeIntBE(this: Bytes, value: number, offset: int, byteLength: int): int {
    return writeSized(this, value, offset, byteLength, true, false);
  },
};
