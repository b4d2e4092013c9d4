// ArrayBuffer (ECMA-262, 25.1).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { rangeError, typeError } from "../error/create.ts";
import {
  isObject,
  prototypeFor,
  relativeIndex,
  requireKind,
  speciesConstructor,
  throwRequiresNew,
  toIndex,
} from "../operations.ts";
import { symbolSpecies, symbolToStringTag } from "../symbol/well-known.ts";
import { isView } from "./view.ts";

/** The fields of ArrayBuffer in runtime/cell.h. */
enum Slot {
  /** Undefined once the buffer is detached. */
  Bytes,
  ByteLength,
  MaxByteLength,
}

/** In place of a maximum, for a buffer that cannot be resized. */
const FIXED = -1;

/** An ArrayBuffer or a SharedArrayBuffer. */
export function isAnyBuffer(value: unknown): boolean {
  const kind = $kindOf(value);
  return kind === Kind.ArrayBuffer || kind === Kind.SharedArrayBuffer;
}

/** A buffer that another thread may grow keeps its length with its bytes. */
export function bufferByteLength(buffer: unknown): int {
  return $slot<int | undefined>(buffer, Slot.ByteLength) ?? $growableByteLength(buffer);
}

export function bufferMaximum(buffer: unknown): int {
  return $slot<int | undefined>(buffer, Slot.MaxByteLength) ?? FIXED;
}

export function isResizable(buffer: unknown): boolean {
  return bufferMaximum(buffer) !== FIXED;
}

export function isDetached(buffer: unknown): boolean {
  return $slot(buffer, Slot.Bytes) === undefined;
}

export function requireAttached(buffer: unknown, method: string): void {
  if (isDetached(buffer)) throw typeError(`Cannot perform ${method} on a detached ArrayBuffer`);
}

function thisBuffer(value: unknown, method: string): object {
  requireKind(value, Kind.ArrayBuffer, method);
  return value as object;
}

function transferBuffer(value: unknown, newLength: unknown, keepsMaximum: boolean, method: string): object {
  const buffer = thisBuffer(value, method);
  const length = newLength === undefined ? bufferByteLength(buffer) : toIndex(newLength, "Invalid array buffer length");
  requireAttached(buffer, method);
  const maximum = keepsMaximum ? bufferMaximum(buffer) : FIXED;
  if (maximum !== FIXED && length > maximum) throw rangeError("Invalid array buffer length");
  return $transferBuffer(buffer, length, maximum);
}

function slice(this: unknown, start: unknown, end: unknown): object {
  const method = "ArrayBuffer.prototype.slice";
  const buffer = thisBuffer(this, method);
  requireAttached(buffer, method);
  const length = bufferByteLength(buffer);
  const from = relativeIndex(start, length, 0);
  const to = relativeIndex(end, length, length);
  const count = to > from ? to - from : 0;
  const species = speciesConstructor(buffer, ArrayBufferConstructor);
  const result = thisBuffer($constructWithList(species, species, [count]), method);
  requireAttached(result, method);
  if (result === buffer) throw typeError("ArrayBuffer subclass returned this from species constructor");
  if (bufferByteLength(result) < count) throw typeError("ArrayBuffer subclass returned too short a buffer");
  requireAttached(buffer, method);
  const left = bufferByteLength(buffer) - from;
  if (left > 0) $copyBytes(result, 0, buffer, from, count < left ? count : left);
  return result;
}

function resize(this: unknown, newLength: unknown): void {
  const method = "ArrayBuffer.prototype.resize";
  const problem = `${method}: Invalid length parameter`;
  const buffer = thisBuffer(this, method);
  if (!isResizable(buffer)) throw typeError(`Method ${method} called on incompatible receiver #<ArrayBuffer>`);
  const length = toIndex(newLength, problem);
  requireAttached(buffer, method);
  if (length > bufferMaximum(buffer)) throw rangeError(problem);
  $resizeBuffer(buffer, length);
}

export const ArrayBufferConstructor: object = $builtinFunction({
  name: "ArrayBuffer",
  length: 1,
  prototype: () => ArrayBufferPrototype,
  call(): never {
    throwRequiresNew("ArrayBuffer");
  },
  construct(this: unknown, byteLength: unknown, options: unknown): object {
    const length = toIndex(byteLength, "Invalid array buffer length");
    const wanted = isObject(options) ? options.maxByteLength : undefined;
    const maximum = wanted === undefined ? FIXED : toIndex(wanted, "Invalid array buffer max length");
    if (maximum !== FIXED && length > maximum) throw rangeError("Invalid array buffer max length");
    return $newArrayBuffer(prototypeFor(this, ArrayBufferPrototype), length, maximum);
  },
  properties: {
    isView,
    get [symbolSpecies](): unknown {
      return this;
    },
  },
});

export const ArrayBufferPrototype: object = $builtinObject({
  properties: {
    constructor: ArrayBufferConstructor,
    get byteLength(): int {
      return bufferByteLength(thisBuffer(this, "ArrayBuffer.prototype.byteLength"));
    },
    slice,
    get maxByteLength(): int {
      const buffer = thisBuffer(this, "ArrayBuffer.prototype.maxByteLength");
      return isResizable(buffer) && !isDetached(buffer) ? bufferMaximum(buffer) : bufferByteLength(buffer);
    },
    get resizable(): boolean {
      return isResizable(thisBuffer(this, "ArrayBuffer.prototype.resizable"));
    },
    resize,
    transfer(this: unknown, newLength?: unknown): object {
      return transferBuffer(this, newLength, true, "ArrayBuffer.prototype.transfer");
    },
    transferToFixedLength(this: unknown, newLength?: unknown): object {
      return transferBuffer(this, newLength, false, "ArrayBuffer.prototype.transferToFixedLength");
    },
    get detached(): boolean {
      return isDetached(thisBuffer(this, "ArrayBuffer.prototype.detached"));
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "ArrayBuffer"),
  },
});
