// The tags of V8's format for serialized values, and the numbers and runs of bytes that it is made of.
import { Kind } from "../../../layout/kinds.ts";

export const FORMAT_VERSION = 15;

export enum Tag {
  Padding = 0x00,
  Latin1 = 0x22,
  EndDenseArray = 0x24,
  Set = 0x27,
  EndSet = 0x2c,
  Hole = 0x2d,
  Null = 0x30,
  EndMap = 0x3a,
  Map = 0x3b,
  EndSparseArray = 0x40,
  DenseArray = 0x41,
  ArrayBuffer = 0x42,
  Date = 0x44,
  False = 0x46,
  Int32 = 0x49,
  Double = 0x4e,
  RegExp = 0x52,
  Utf8 = 0x53,
  True = 0x54,
  Uint32 = 0x55,
  View = 0x56,
  BigInt = 0x5a,
  HostObject = 0x5c,
  Reference = 0x5e,
  Undefined = 0x5f,
  SparseArray = 0x61,
  Utf16 = 0x63,
  NumberObject = 0x6e,
  Object = 0x6f,
  Error = 0x72,
  StringObject = 0x73,
  TransferredBuffer = 0x74,
  SharedBuffer = 0x75,
  FalseObject = 0x78,
  TrueObject = 0x79,
  BigIntObject = 0x7a,
  EndObject = 0x7b,
  ResizableBuffer = 0x7e,
  Version = 0xff,
}

export enum ErrorTag {
  End = 0x2e,
  Cause = 0x63,
  Message = 0x6d,
  Stack = 0x73,
}

export enum ViewFlag {
  TracksLength = 1,
  IsResizable = 2,
}

/** The letter that stands for each of these types. */
export const ERROR_LETTERS = "ERFSTU";
export const ERROR_TYPES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
/** The letter for each kind of view, from the first on. */
export const VIEW_LETTERS = "bBCwWdDhfFqQ?";
export const FIRST_VIEW_KIND = Kind.Int8Array;
/** From the lowest bit up. */
export const REGEXP_FLAGS = "gimyusldv";

const doubleBytes = new Uint8Array(8);
const double = new Float64Array(doubleBytes.buffer);

export class ByteWriter {
  bytes = new Uint8Array(64);
  length: int = 0;

  /** Gives where the `count` bytes start. It may replace `bytes`. */
  reserve(count: int): int {
    const start = this.length;
    this.length += count;
    if (this.length > this.bytes.length) {
      const larger = new Uint8Array(this.length + start + 64);
      $copyBetween(larger, 0, this.bytes, 0, start);
      this.bytes = larger;
    }
    return start;
  }

  writeByte(byte: int): void {
    const at = this.reserve(1);
    this.bytes[at] = byte;
  }

  /** Seven bits to a byte, the lowest first. */
  writeVarint(number: int): void {
    for (; number > 0x7f; number = Math.floor(number / 0x80)) this.writeByte((number & 0x7f) | 0x80);
    this.writeByte(number);
  }

  writeBytes(bytes: Uint8Array): void {
    const at = this.reserve(bytes.length);
    $copyBetween(this.bytes, at, bytes, 0, bytes.length);
  }

  writeDouble(number: number): void {
    double[0] = number;
    this.writeBytes(doubleBytes);
  }

  /** Gives what was written, and starts again. */
  release(): Uint8Array<ArrayBuffer> {
    const written = this.bytes.subarray(0, this.length);
    this.bytes = new Uint8Array(0);
    this.length = 0;
    return written;
  }
}

export function unreadable(): Error {
  return new Error("Unable to deserialize cloned data.");
}

export class ByteReader {
  readonly bytes: Uint8Array;
  position: int = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get remaining(): int {
    return this.bytes.length - this.position;
  }

  /** Gives where the `count` bytes start. */
  skip(count: int): int {
    if (!(count <= this.remaining)) throw unreadable();
    this.position += count;
    return this.position - count;
  }

  readByte(): int {
    return this.bytes[this.skip(1)];
  }

  readVarint(): int {
    for (let number = 0, scale = 1; scale <= Number.MAX_SAFE_INTEGER; scale *= 0x80) {
      const byte = this.readByte();
      number += (byte & 0x7f) * scale;
      if (byte < 0x80 && number <= Number.MAX_SAFE_INTEGER) return number;
    }
    throw unreadable();
  }

  /** They are shared with the input. */
  readBytes(count: int): Uint8Array {
    const start = this.skip(count);
    return this.bytes.subarray(start, start + count);
  }

  readDouble(): number {
    $copyBetween(doubleBytes, 0, this.bytes, this.skip(8), 8);
    return double[0];
  }
}
