// SharedArrayBuffer (ECMA-262, 25.2).
import { Kind } from "../../../layout/kinds.ts";
import {
  isObject,
  prototypeFor,
  relativeIndex,
  requireKind,
  speciesConstructor,
  toIndex,
} from "../../es/operations.ts";
import { bufferByteLength, bufferMaximum, isResizable } from "../../es/typed-array/buffer.ts";

/** In place of a maximum. */
const FIXED = -1;

function thisBuffer(value: unknown, member: string): object {
  requireKind(value, Kind.SharedArrayBuffer, `SharedArrayBuffer.prototype.${member}`);
  return value as object;
}

// A derived class has no instance made for it, which would read the prototype before the arguments are checked.
export class SharedArrayBuffer extends null {
  constructor(byteLength: unknown, options: unknown = undefined) {
    const length = toIndex(byteLength, "Invalid array buffer length");
    const wanted = isObject(options) ? options.maxByteLength : undefined;
    const maximum = wanted === undefined ? FIXED : toIndex(wanted, "Invalid array buffer max length");
    if (maximum !== FIXED && length > maximum) throw new RangeError("Invalid array buffer max length");
    return $newSharedBuffer(
      prototypeFor(new.target, SharedArrayBuffer.prototype),
      length,
      maximum,
    ) as SharedArrayBuffer;
  }

  static get [Symbol.species](): unknown {
    return this;
  }

  get byteLength(): int {
    return bufferByteLength(thisBuffer(this, "byteLength"));
  }

  slice(start: unknown, end: unknown): object {
    const length = bufferByteLength(thisBuffer(this, "slice"));
    const from = relativeIndex(start, length, 0);
    const count = Math.max(0, relativeIndex(end, length, length) - from);
    const species = speciesConstructor(this, SharedArrayBuffer);
    const result = thisBuffer($constructWithList(species, species, [count]), "slice");
    if ($shareBytes(result, this))
      throw new TypeError("SharedArrayBuffer subclass returned this from species constructor");
    if (bufferByteLength(result) < count) throw new TypeError("SharedArrayBuffer subclass returned too short a buffer");
    $copyBytes(result, 0, this, from, count);
    return result;
  }

  get maxByteLength(): int {
    return isResizable(thisBuffer(this, "maxByteLength")) ? bufferMaximum(this) : bufferByteLength(this);
  }

  get growable(): boolean {
    return isResizable(thisBuffer(this, "growable"));
  }

  grow(newLength: unknown): void {
    const method = "SharedArrayBuffer.prototype.grow";
    const problem = `${method}: Invalid length parameter`;
    if (!isResizable(thisBuffer(this, "grow")))
      throw new TypeError(`Method ${method} called on incompatible receiver #<SharedArrayBuffer>`);
    const length = toIndex(newLength, problem);
    if (length > bufferMaximum(this) || !$growSharedBuffer(this, length)) throw new RangeError(problem);
  }
}

Object.setPrototypeOf(SharedArrayBuffer.prototype, Object.prototype);
Object.defineProperty(SharedArrayBuffer.prototype, Symbol.toStringTag, {
  value: "SharedArrayBuffer",
  configurable: true,
});
