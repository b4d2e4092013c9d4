// DataView (ECMA-262, 25.3).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { rangeError, typeError } from "../error/create.ts";
import { prototypeFor, requireKind, toIndex, toIntegerOrInfinity } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { bufferByteLength, isResizable, requireAttached } from "./buffer.ts";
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

function throwOutside(view: object, method: string): never {
  viewInBounds(view, method);
  throw rangeError(OUTSIDE_VIEW);
}

function read(value: unknown, byteOffset: unknown, littleEndian: unknown, kind: Kind, method: string): unknown {
  const view = thisDataView(value, method);
  const index = toIndex(byteOffset, OUTSIDE_VIEW);
  if (index + $elementSize(kind) > $viewLength(view)) throwOutside(view, method);
  return $readView(view, index, kind, !!littleEndian);
}

function write(
  value: unknown,
  byteOffset: unknown,
  element: unknown,
  littleEndian: unknown,
  kind: Kind,
  method: string,
): void {
  const view = thisDataView(value, method);
  const index = toIndex(byteOffset, OUTSIDE_VIEW);
  const numeric = toElement(kind, element);
  if (index + $elementSize(kind) > $viewLength(view)) throwOutside(view, method);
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
    throw typeError("Constructor DataView requires 'new'");
  },
  construct(this: unknown, buffer: unknown, byteOffset: unknown, byteLength: unknown): object {
    if ($kindOf(buffer) !== Kind.ArrayBuffer)
      throw typeError("First argument to DataView constructor must be an ArrayBuffer");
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
    getInt8(this: unknown, byteOffset: unknown): unknown {
      return read(this, byteOffset, true, Kind.Int8Array, "DataView.prototype.getInt8");
    },
    setInt8(this: unknown, byteOffset: unknown, value: unknown): void {
      write(this, byteOffset, value, true, Kind.Int8Array, "DataView.prototype.setInt8");
    },
    getUint8(this: unknown, byteOffset: unknown): unknown {
      return read(this, byteOffset, true, Kind.Uint8Array, "DataView.prototype.getUint8");
    },
    setUint8(this: unknown, byteOffset: unknown, value: unknown): void {
      write(this, byteOffset, value, true, Kind.Uint8Array, "DataView.prototype.setUint8");
    },
    getInt16(this: unknown, byteOffset: unknown, littleEndian?: unknown): unknown {
      return read(this, byteOffset, littleEndian, Kind.Int16Array, "DataView.prototype.getInt16");
    },
    setInt16(this: unknown, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      write(this, byteOffset, value, littleEndian, Kind.Int16Array, "DataView.prototype.setInt16");
    },
    getUint16(this: unknown, byteOffset: unknown, littleEndian?: unknown): unknown {
      return read(this, byteOffset, littleEndian, Kind.Uint16Array, "DataView.prototype.getUint16");
    },
    setUint16(this: unknown, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      write(this, byteOffset, value, littleEndian, Kind.Uint16Array, "DataView.prototype.setUint16");
    },
    getInt32(this: unknown, byteOffset: unknown, littleEndian?: unknown): unknown {
      return read(this, byteOffset, littleEndian, Kind.Int32Array, "DataView.prototype.getInt32");
    },
    setInt32(this: unknown, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      write(this, byteOffset, value, littleEndian, Kind.Int32Array, "DataView.prototype.setInt32");
    },
    getUint32(this: unknown, byteOffset: unknown, littleEndian?: unknown): unknown {
      return read(this, byteOffset, littleEndian, Kind.Uint32Array, "DataView.prototype.getUint32");
    },
    setUint32(this: unknown, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      write(this, byteOffset, value, littleEndian, Kind.Uint32Array, "DataView.prototype.setUint32");
    },
    getFloat16(this: unknown, byteOffset: unknown, littleEndian?: unknown): unknown {
      return read(this, byteOffset, littleEndian, Kind.Float16Array, "DataView.prototype.getFloat16");
    },
    setFloat16(this: unknown, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      write(this, byteOffset, value, littleEndian, Kind.Float16Array, "DataView.prototype.setFloat16");
    },
    getFloat32(this: unknown, byteOffset: unknown, littleEndian?: unknown): unknown {
      return read(this, byteOffset, littleEndian, Kind.Float32Array, "DataView.prototype.getFloat32");
    },
    setFloat32(this: unknown, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      write(this, byteOffset, value, littleEndian, Kind.Float32Array, "DataView.prototype.setFloat32");
    },
    getFloat64(this: unknown, byteOffset: unknown, littleEndian?: unknown): unknown {
      return read(this, byteOffset, littleEndian, Kind.Float64Array, "DataView.prototype.getFloat64");
    },
    setFloat64(this: unknown, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      write(this, byteOffset, value, littleEndian, Kind.Float64Array, "DataView.prototype.setFloat64");
    },
    getBigInt64(this: unknown, byteOffset: unknown, littleEndian?: unknown): unknown {
      return read(this, byteOffset, littleEndian, Kind.BigInt64Array, "DataView.prototype.getBigInt64");
    },
    setBigInt64(this: unknown, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      write(this, byteOffset, value, littleEndian, Kind.BigInt64Array, "DataView.prototype.setBigInt64");
    },
    getBigUint64(this: unknown, byteOffset: unknown, littleEndian?: unknown): unknown {
      return read(this, byteOffset, littleEndian, Kind.BigUint64Array, "DataView.prototype.getBigUint64");
    },
    setBigUint64(this: unknown, byteOffset: unknown, value: unknown, littleEndian?: unknown): void {
      write(this, byteOffset, value, littleEndian, Kind.BigUint64Array, "DataView.prototype.setBigUint64");
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "DataView"),
  },
});
