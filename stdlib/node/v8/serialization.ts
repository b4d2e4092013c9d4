// v8.serialize, v8.deserialize and their classes.
import { isAnyBuffer } from "../../es/typed-array/buffer.ts";
import { inspect } from "../../host/inspect/inspect.ts";
import { describeUncloneable } from "../../web/cloneable.ts";
import { Buffer, viewAsBuffer } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { typeError } from "../internal/errors.ts";
import { unreadable } from "./bytes.ts";
import { ValueReader } from "./reader.ts";
import { ValueWriter } from "./writer.ts";

interface ViewType {
  new (buffer: ArrayBufferLike, byteOffset: int, length: int): ArrayBufferView;
  readonly name: string;
  readonly BYTES_PER_ELEMENT?: int;
}

/** Node writes a view as its place in this list, and its bytes. */
const VIEW_TYPES = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  DataView,
  Buffer,
  BigInt64Array,
  BigUint64Array,
  Float16Array,
] as unknown as ViewType[];
const BUFFER_TYPE = 10;

function viewBytes(view: unknown, name: string): Uint8Array {
  if (!ArrayBuffer.isView(view)) throw typeError("ERR_INVALID_ARG_TYPE", `${name} must be a TypedArray or a DataView`);
  return bytesOf(view)!;
}

function requireBuffer(buffer: unknown): asserts buffer is object {
  if (!isAnyBuffer(buffer)) throw typeError("ERR_INVALID_ARG_TYPE", "arrayBuffer must be an ArrayBuffer");
}

function orFail<T>(method: string, read: () => T): T {
  try {
    return read();
  } catch {
    throw new Error(`${method}() failed`);
  }
}

export class Serializer {
  declare _getDataCloneError: (message: string) => unknown;
  _writeHostObject?(object: object): void;
  _getSharedArrayBufferId?(buffer: SharedArrayBuffer): int;

  readonly #writer = new ValueWriter({
    refusal: (message) => this._getDataCloneError(message),
    writeHostObject: (object) => (this._writeHostObject ? this._writeHostObject(object) : this.#refuse(object)),
    sharedBufferId: (buffer) =>
      this._getSharedArrayBufferId ? this._getSharedArrayBufferId(buffer) >>> 0 : this.#refuse(buffer),
  });

  #refuse(object: object): never {
    throw this._getDataCloneError(describeUncloneable(object));
  }

  writeHeader(): void {
    this.#writer.writeHeader();
  }

  writeValue(value: unknown): true {
    this.#writer.writeValue(value);
    return true;
  }

  releaseBuffer(): Buffer {
    return viewAsBuffer(this.#writer.release().slice());
  }

  transferArrayBuffer(id: int, buffer: unknown): void {
    requireBuffer(buffer);
    this.#writer.transferred.set(buffer, id >>> 0);
  }

  writeUint32(value: int): void {
    this.#writer.writeVarint(value >>> 0);
  }

  writeUint64(high: int, low: int): void {
    let rest = (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
    for (; rest > 0x7fn; rest >>= 7n) this.#writer.writeByte(Number(rest & 0x7fn) | 0x80);
    this.#writer.writeByte(Number(rest));
  }

  writeDouble(value: number): void {
    this.#writer.writeDouble(+value);
  }

  writeRawBytes(source: unknown): void {
    this.#writer.writeBytes(viewBytes(source, "source"));
  }

  _setTreatArrayBufferViewsAsHostObjects(flag: unknown): void {
    this.#writer.treatsViewsAsHostObjects = !!flag;
  }
}

Serializer.prototype._getDataCloneError = Error;

export class Deserializer {
  _readHostObject?(): unknown;
  readonly buffer: unknown;
  readonly #buffers = new Map<int, object>();
  readonly #reader: ValueReader;

  constructor(buffer: unknown) {
    this.buffer = buffer;
    this.#reader = new ValueReader(viewBytes(buffer, "buffer"), {
      readHostObject: () => this.#readHostObject(),
      bufferWithId: (id) => this.#buffers.get(id),
    });
  }

  #readHostObject(): unknown {
    if (!this._readHostObject) throw unreadable();
    const object = this._readHostObject();
    if (Object(object) !== object) throw new TypeError("readHostObject must return an object");
    return object;
  }

  readHeader(): true {
    this.#reader.readHeader();
    return true;
  }

  getWireFormatVersion(): int {
    return this.#reader.version;
  }

  readValue(): unknown {
    return this.#reader.readValue();
  }

  transferArrayBuffer(id: int, buffer: unknown): void {
    requireBuffer(buffer);
    this.#buffers.set(id >>> 0, buffer);
  }

  readUint32(): int {
    return orFail("ReadUint32", () => this.#reader.readVarint() >>> 0);
  }

  readUint64(): [high: int, low: int] {
    let value = 0n;
    for (let shift = 0n, byte = 0x80; byte >= 0x80; shift += 7n) {
      byte = orFail("ReadUint64", () => this.#reader.readByte());
      if (shift < 64n) value |= BigInt(byte & 0x7f) << shift;
    }
    return [Number(BigInt.asUintN(32, value >> 32n)), Number(BigInt.asUintN(32, value))];
  }

  readDouble(): number {
    return orFail("ReadDouble", () => this.#reader.readDouble());
  }

  readRawBytes(length: int): Buffer {
    return viewAsBuffer(orFail("ReadRawBytes", () => this.#reader.readBytes(length >>> 0)));
  }
}

export class DefaultSerializer extends Serializer {
  constructor() {
    super();
    this._setTreatArrayBufferViewsAsHostObjects(true);
  }

  override _writeHostObject(object: object): void {
    if (!ArrayBuffer.isView(object)) throw this._getDataCloneError(`Unserializable host object: ${inspect(object)}`);
    const tag = (object as Uint8Array)[Symbol.toStringTag];
    const isBuffer = (object.constructor as unknown) === Buffer;
    this.writeUint32(isBuffer ? BUFFER_TYPE : VIEW_TYPES.findIndex(({ name }) => name === tag));
    this.writeUint32(object.byteLength);
    this.writeRawBytes(object);
  }
}

export class DefaultDeserializer extends Deserializer {
  override _readHostObject(): unknown {
    const type = this.readUint32();
    const bytes = this.readRawBytes(this.readUint32());
    if (type >= VIEW_TYPES.length) throw unreadable();
    if (type === BUFFER_TYPE) return bytes;
    // As under Node, it shares the input's bytes if they are aligned.
    const size = VIEW_TYPES[type].BYTES_PER_ELEMENT ?? 1;
    const { buffer, byteOffset, length } = bytes.byteOffset % size === 0 ? bytes : new Uint8Array(bytes);
    return new VIEW_TYPES[type](buffer, byteOffset, length / size);
  }
}

export function serialize(value: unknown): Buffer {
  const serializer = new DefaultSerializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

export function deserialize(buffer: unknown): unknown {
  const deserializer = new DefaultDeserializer(buffer);
  deserializer.readHeader();
  return deserializer.readValue();
}
