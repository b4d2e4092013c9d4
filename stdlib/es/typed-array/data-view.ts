// DataView (ECMA-262, 25.3).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { rangeError, typeError } from "../error/create.ts";
import { prototypeFor, requireKind, throwRequiresNew, toIndex, toIntegerOrInfinity } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { bufferByteLength, isAnyBuffer, isResizable, requireAttached } from "./buffer.ts";
import { outOfBoundsError, startOffsetError, toElement, toViewIndex, TRACKING, viewBuffer } from "./view.ts";

const OUTSIDE_VIEW = "Offset is outside the bounds of the DataView";
const INVALID_LENGTH = "Invalid DataView length";

function thisDataView(value: unknown, method: string): object {
  requireKind(value, Kind.DataView, method);
  return value as object;
}

function viewInBounds(value: unknown, method: string): object {
  const view = thisDataView(value, method);
  if ($isOutOfBounds(view)) throw outOfBoundsError(method);
  return view;
}

function outsideError(view: object, method: string): object {
  return $isOutOfBounds(view) ? outOfBoundsError(method) : rangeError(OUTSIDE_VIEW);
}

/** The first steps of every access. */
function indexIn(value: unknown, byteOffset: unknown, method: string): int {
  requireKind(value, Kind.DataView, method);
  const index: int = $isInt(byteOffset) ? byteOffset : toIndex(byteOffset, OUTSIDE_VIEW);
  if (index < 0) throw rangeError(OUTSIDE_VIEW);
  return index;
}

function requireBytes(view: object, index: int, size: int, method: string): void {
  if (index > $viewLength(view) - size) throw outsideError(view, method);
}

function readBits(view: object, byteOffset: unknown, littleEndian: unknown, size: int, method: string): int {
  const index = indexIn(view, byteOffset, method);
  requireBytes(view, index, size, method);
  return $readBits(view, index, size, !!littleEndian);
}

function readFloat(view: object, byteOffset: unknown, littleEndian: unknown, size: int, method: string): number {
  const index = indexIn(view, byteOffset, method);
  requireBytes(view, index, size, method);
  return $readFloat(view, index, size, !!littleEndian);
}

function writeBits(
  view: object,
  byteOffset: unknown,
  value: unknown,
  littleEndian: unknown,
  size: int,
  method: string,
): void {
  const index = indexIn(view, byteOffset, method);
  const bits: int = $isInt(value) ? value : +(value as number) | 0;
  requireBytes(view, index, size, method);
  $writeBits(view, index, size, bits, !!littleEndian);
}

function writeFloat(
  view: object,
  byteOffset: unknown,
  value: unknown,
  littleEndian: unknown,
  size: int,
  method: string,
): void {
  const index = indexIn(view, byteOffset, method);
  const number = +(value as number);
  requireBytes(view, index, size, method);
  $writeFloat(view, index, size, number, !!littleEndian);
}

function read(view: object, byteOffset: unknown, littleEndian: unknown, kind: Kind, method: string): unknown {
  const index = indexIn(view, byteOffset, method);
  requireBytes(view, index, $elementSize(kind), method);
  return $readView(view, index, kind, !!littleEndian);
}

function write(
  view: object,
  byteOffset: unknown,
  element: unknown,
  littleEndian: unknown,
  kind: Kind,
  method: string,
): void {
  const index = indexIn(view, byteOffset, method);
  const numeric = toElement(kind, element);
  requireBytes(view, index, $elementSize(kind), method);
  $writeView(view, index, kind, numeric, !!littleEndian);
}

/** The bytes from `offset` to the end of the buffer. */
function bytesFrom(buffer: unknown, offset: number): int {
  if (offset >= 0) requireAttached(buffer, "DataView");
  if (offset < 0 || offset > bufferByteLength(buffer)) throw startOffsetError(offset);
  return bufferByteLength(buffer) - offset;
}

export const DataViewConstructor: object = $builtinFunction({
  name: "DataView",
  length: 1,
  prototype: () => DataViewPrototype,
  call(): never {
    throwRequiresNew("DataView");
  },
  construct(this: unknown, buffer: unknown, byteOffset: unknown, byteLength: unknown): object {
    if (!isAnyBuffer(buffer)) throw typeError("First argument to DataView constructor must be an ArrayBuffer");
    const offset = toIntegerOrInfinity(byteOffset);
    const available = bytesFrom(buffer, offset);
    const rest = isResizable(buffer) ? TRACKING : available;
    const length = byteLength === undefined ? rest : toViewIndex(byteLength, INVALID_LENGTH);
    if (length > available) throw rangeError(`${INVALID_LENGTH} ${length}`);
    const proto = prototypeFor(this, DataViewPrototype);
    // Reading the prototype can have detached or shrunk the buffer.
    if (length > bytesFrom(buffer, offset)) throw rangeError(`${INVALID_LENGTH} ${length}`);
    return $newView(Kind.DataView, proto, buffer as object, offset, length);
  },
});

export const DataViewPrototype: object = $builtinObject({
  properties: {
    constructor: DataViewConstructor,
    get buffer(): object {
      return viewBuffer(thisDataView(this, "DataView.prototype.buffer"));
    },
    get byteLength(): int {
      return $viewLength(viewInBounds(this, "get DataView.prototype.byteLength"));
    },
    get byteOffset(): int {
      return $viewByteOffset(viewInBounds(this, "get DataView.prototype.byteOffset"));
    },
    getInt8(this: object, byteOffset: unknown): int {
      return (readBits(this, byteOffset, true, 1, "DataView.prototype.getInt8") << 24) >> 24;
    },
    setInt8(this: object, byteOffset: unknown, value: unknown): void {
      writeBits(this, byteOffset, value, true, 1, "DataView.prototype.setInt8");
    },
    getUint8(this: object, byteOffset: unknown): int {
      return readBits(this, byteOffset, true, 1, "DataView.prototype.getUint8");
    },
    setUint8(this: object, byteOffset: unknown, value: unknown): void {
      writeBits(this, byteOffset, value, true, 1, "DataView.prototype.setUint8");
    },
    getInt16(this: object, byteOffset: unknown, littleEndian?: unknown): int {
      return (readBits(this, byteOffset, littleEndian, 2, "DataView.prototype.getInt16") << 16) >> 16;
    },
    setInt16(this: object, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      writeBits(this, byteOffset, value, littleEndian, 2, "DataView.prototype.setInt16");
    },
    getUint16(this: object, byteOffset: unknown, littleEndian?: unknown): int {
      return readBits(this, byteOffset, littleEndian, 2, "DataView.prototype.getUint16");
    },
    setUint16(this: object, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      writeBits(this, byteOffset, value, littleEndian, 2, "DataView.prototype.setUint16");
    },
    getInt32(this: object, byteOffset: unknown, littleEndian?: unknown): int {
      return readBits(this, byteOffset, littleEndian, 4, "DataView.prototype.getInt32") | 0;
    },
    setInt32(this: object, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      writeBits(this, byteOffset, value, littleEndian, 4, "DataView.prototype.setInt32");
    },
    getUint32(this: object, byteOffset: unknown, littleEndian?: unknown): int {
      return readBits(this, byteOffset, littleEndian, 4, "DataView.prototype.getUint32");
    },
    setUint32(this: object, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      writeBits(this, byteOffset, value, littleEndian, 4, "DataView.prototype.setUint32");
    },
    getFloat16(this: object, byteOffset: unknown, littleEndian?: unknown): unknown {
      return read(this, byteOffset, littleEndian, Kind.Float16Array, "DataView.prototype.getFloat16");
    },
    setFloat16(this: object, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      write(this, byteOffset, value, littleEndian, Kind.Float16Array, "DataView.prototype.setFloat16");
    },
    getFloat32(this: object, byteOffset: unknown, littleEndian?: unknown): number {
      return readFloat(this, byteOffset, littleEndian, 4, "DataView.prototype.getFloat32");
    },
    setFloat32(this: object, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      writeFloat(this, byteOffset, value, littleEndian, 4, "DataView.prototype.setFloat32");
    },
    getFloat64(this: object, byteOffset: unknown, littleEndian?: unknown): number {
      return readFloat(this, byteOffset, littleEndian, 8, "DataView.prototype.getFloat64");
    },
    setFloat64(this: object, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      writeFloat(this, byteOffset, value, littleEndian, 8, "DataView.prototype.setFloat64");
    },
    getBigInt64(this: object, byteOffset: unknown, littleEndian?: unknown): unknown {
      return read(this, byteOffset, littleEndian, Kind.BigInt64Array, "DataView.prototype.getBigInt64");
    },
    setBigInt64(this: object, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      write(this, byteOffset, value, littleEndian, Kind.BigInt64Array, "DataView.prototype.setBigInt64");
    },
    getBigUint64(this: object, byteOffset: unknown, littleEndian?: unknown): unknown {
      return read(this, byteOffset, littleEndian, Kind.BigUint64Array, "DataView.prototype.getBigUint64");
    },
    setBigUint64(this: object, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      write(this, byteOffset, value, littleEndian, Kind.BigUint64Array, "DataView.prototype.setBigUint64");
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "DataView"),
  },
});
