// Reads values in V8's format. The input may be anything, so every length and offset in it is checked.
import { Attr, Kind } from "../../../layout/kinds.ts";
import { bufferByteLength, isAnyBuffer, isResizable } from "../../es/typed-array/buffer.ts";
import { typeOfKind } from "../../es/typed-array/constructors.ts";
import { TRACKING } from "../../es/typed-array/view.ts";
import {
  ByteReader,
  ERROR_LETTERS,
  ERROR_TYPES,
  ErrorTag,
  FIRST_VIEW_KIND,
  FORMAT_VERSION,
  REGEXP_FLAGS,
  Tag,
  unreadable,
  VIEW_LETTERS,
  ViewFlag,
} from "./bytes.ts";

const OLDEST_VERSION = 13;
const FIRST_VERSION_WITH_VIEW_FLAGS = 14;
const MAX_ARRAY_LENGTH = 2 ** 32 - 1;

/** Provides what the format leaves to its user. */
export interface ReaderHost {
  readHostObject(): unknown;
  /** For a buffer that was transferred or is shared. */
  bufferWithId(id: int): object | undefined;
}

function check(condition: unknown): asserts condition {
  if (!condition) throw unreadable();
}

export class ValueReader extends ByteReader {
  version: int = 0;
  readonly #host: ReaderHost;
  /** In the order that the writer numbered them. */
  readonly #objects: unknown[] = [];

  constructor(bytes: Uint8Array, host: ReaderHost) {
    super(bytes);
    this.#host = host;
  }

  readHeader(): void {
    if (this.#takes(Tag.Version)) this.version = this.readVarint();
    if (this.version < OLDEST_VERSION || this.version > FORMAT_VERSION)
      throw new Error("Unable to deserialize cloned data due to invalid or unsupported version.");
  }

  readValue(): unknown {
    this.#skipPadding();
    const value = this.#readTagged(this.readByte());
    return isAnyBuffer(value) && this.#takes(Tag.View) ? this.#keep(this.#readView(value as object)) : value;
  }

  #skipPadding(): void {
    while (this.bytes[this.position] === Tag.Padding) this.position++;
  }

  #takes(tag: Tag): boolean {
    if (this.bytes[this.position] !== tag) return false;
    this.position++;
    return true;
  }

  #keep<T>(object: T): T {
    this.#objects.push(object);
    return object;
  }

  #readTagged(tag: Tag): unknown {
    switch (tag) {
      case Tag.Latin1:
      case Tag.Utf16:
      case Tag.Utf8:
        return this.#readCharacters(tag);
      case Tag.Int32: {
        const zigzag = this.readVarint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
      case Tag.Uint32:
        return this.readVarint() >>> 0;
      case Tag.Double:
        return this.readDouble();
      case Tag.True:
      case Tag.False:
        return tag === Tag.True;
      case Tag.Null:
        return null;
      case Tag.Undefined:
        return undefined;
      case Tag.BigInt:
        return this.#readBigInt();
      case Tag.Object:
        return this.#readProperties(this.#keep({}), Tag.EndObject);
      case Tag.DenseArray:
      case Tag.SparseArray:
        return this.#readArray(tag === Tag.DenseArray);
      case Tag.Reference: {
        const object = this.#objects[this.readVarint()];
        check(object);
        return object;
      }
      case Tag.Map:
        return this.#readMap();
      case Tag.Set:
        return this.#readSet();
      case Tag.Error:
        return this.#readError();
      case Tag.HostObject: {
        const id = this.#objects.push(undefined) - 1;
        return (this.#objects[id] = this.#host.readHostObject());
      }
      default:
        return this.#keep(this.#readLeaf(tag));
    }
  }

  /** An object that holds no other. */
  #readLeaf(tag: Tag): object {
    switch (tag) {
      case Tag.Date:
        return new Date(this.readDouble());
      case Tag.TrueObject:
      case Tag.FalseObject:
        return Object(tag === Tag.TrueObject);
      case Tag.NumberObject:
        return Object(this.readDouble());
      case Tag.BigIntObject:
        return Object(this.#readBigInt());
      case Tag.StringObject:
        return Object(this.#readString());
      case Tag.RegExp:
        return this.#readRegExp();
      case Tag.ArrayBuffer:
      case Tag.ResizableBuffer:
        return this.#readBuffer(tag === Tag.ResizableBuffer);
      default: {
        const buffer =
          (tag === Tag.TransferredBuffer || tag === Tag.SharedBuffer) && this.#host.bufferWithId(this.readVarint());
        check(buffer);
        return buffer;
      }
    }
  }

  #readCharacters(tag: Tag): string {
    const start = this.skip(this.readVarint());
    if (tag === Tag.Latin1) return $decodeLatin1(this.bytes, start, this.position, 0xff);
    if (tag === Tag.Utf8) return $decodeUtf8(this.bytes, start, this.position);
    check((this.position - start) % 2 === 0);
    return $decodeUtf16(this.bytes, start, this.position);
  }

  #readString(): string {
    const text = this.readValue();
    check(typeof text === "string");
    return text;
  }

  #readBigInt(): bigint {
    const sizeAndSign = this.readVarint();
    const bytes = this.readBytes(Math.floor(sizeAndSign / 2)).toReversed();
    const magnitude = BigInt(`0x0${$decodeHex(bytes, 0, bytes.length)}`);
    return sizeAndSign % 2 === 1 ? -magnitude : magnitude;
  }

  #readProperties(object: object, end: Tag): object {
    let count = 0;
    for (; !this.#takes(end); count++) {
      const key = this.readValue();
      check(typeof key === "string" || typeof key === "number");
      $defineElement(object, key, this.readValue());
    }
    check(this.readVarint() === count);
    return object;
  }

  #readArray(isDense: boolean): unknown[] {
    const length = this.readVarint();
    check(length <= (isDense ? this.remaining : MAX_ARRAY_LENGTH));
    const array = this.#keep<unknown[]>([]);
    for (let i = 0; isDense && i < length; i++) if (!this.#takes(Tag.Hole)) $defineElement(array, i, this.readValue());
    this.#readProperties(array, isDense ? Tag.EndDenseArray : Tag.EndSparseArray);
    check(this.readVarint() === length);
    if (array.length < length) array.length = length;
    return array;
  }

  #readMap(): object {
    const map = this.#keep(new Map());
    let count = 0;
    for (; !this.#takes(Tag.EndMap); count += 2) map.set(this.readValue(), this.readValue());
    check(this.readVarint() === count);
    return map;
  }

  #readSet(): object {
    const set = this.#keep(new Set());
    let count = 0;
    for (; !this.#takes(Tag.EndSet); count++) set.add(this.readValue());
    check(this.readVarint() === count);
    return set;
  }

  #readRegExp(): RegExp {
    const source = this.#readString();
    const bits = this.readVarint();
    return new RegExp(source, [...REGEXP_FLAGS].filter((_, bit) => (bits >> bit) & 1).join(""));
  }

  #readError(): Error {
    const type = ERROR_LETTERS.indexOf(String.fromCharCode(this.bytes[this.position]));
    if (type >= 0) this.position++;
    const error = this.#keep(new (ERROR_TYPES[type] ?? Error)());
    error.stack = undefined;
    for (let tag; (tag = this.readByte()) !== ErrorTag.End;) {
      if (tag === ErrorTag.Stack) error.stack = this.#readString();
      else if (tag === ErrorTag.Message) $defineData(error, "message", this.#readString(), Attr.Hidden);
      else if (tag === ErrorTag.Cause) $defineData(error, "cause", this.readValue(), Attr.Hidden);
      else throw unreadable();
    }
    return error;
  }

  #readBuffer(hasMaximum: boolean): ArrayBuffer {
    const length = this.readVarint();
    const maxByteLength = hasMaximum ? this.readVarint() : undefined;
    const bytes = this.readBytes(length);
    const buffer = new ArrayBuffer(length, { maxByteLength });
    new Uint8Array(buffer).set(bytes);
    return buffer;
  }

  #readView(buffer: object): object {
    const kind = FIRST_VIEW_KIND + VIEW_LETTERS.indexOf(String.fromCharCode(this.readByte()));
    const offset = this.readVarint();
    const size = this.readVarint();
    const flags = this.version < FIRST_VERSION_WITH_VIEW_FLAGS ? 0 : this.readVarint();
    const tracks = (flags & ViewFlag.TracksLength) !== 0;
    check(kind >= FIRST_VIEW_KIND && offset + size <= bufferByteLength(buffer) && (!tracks || isResizable(buffer)));
    check(offset % $elementSize(kind) === 0 && size % $elementSize(kind) === 0);
    const proto = kind === Kind.DataView ? DataView.prototype : typeOfKind(kind).proto;
    return $newView(kind, proto, buffer, offset, tracks ? TRACKING : size / $elementSize(kind));
  }
}
