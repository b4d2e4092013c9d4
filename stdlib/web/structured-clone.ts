// structuredClone (HTML, 2.7).
import { Kind } from "../../layout/kinds.ts";
import { typeOfKind } from "../es/typed-array/constructors.ts";
import { viewBuffer } from "../es/typed-array/view.ts";
import { isEnvironment } from "../host/process/env.ts";
import { missingArguments } from "../node/internal/errors.ts";
import {
  checkTransferList,
  cloneError,
  cloneInterface,
  describeUncloneable,
  describeUncloneableInterface,
  detachBuffers,
  isInterface,
  type Transferable,
} from "./cloneable.ts";
import { kTransfer } from "./interface.ts";

const ERROR_TYPES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

function refuseValue(value: unknown): never {
  throw cloneError(describeUncloneable(value));
}

class Cloner {
  readonly copies = new Map<object, object>();

  clone(value: unknown): unknown {
    if (typeof value === "symbol" || typeof value === "function") refuseValue(value);
    if (typeof value !== "object" || value === null) return value;
    const known = this.copies.get(value);
    if (known !== undefined) return known;
    const kind = isEnvironment(value) ? Kind.Object : $kindOf(value);
    const isOpaque = isInterface(value);
    const copy = isOpaque ? copyInterface(value) : this.start(value, kind);
    this.copies.set(value, copy);
    if (!isOpaque) this.fill(copy, value as Indexable, kind);
    return copy;
  }

  /** The copy, without what could lead back to it. */
  private start(value: object, kind: Kind): object {
    if (kind === Kind.Object) return {};
    if (kind >= Kind.ArrayInt && kind <= Kind.ArraySparse) return [];
    if (kind >= Kind.Int8Array && kind <= Kind.DataView) {
      const buffer = this.clone(viewBuffer(value)) as ArrayBuffer;
      const proto = kind === Kind.DataView ? DataView.prototype : typeOfKind(kind).proto;
      return $newView(kind, proto, buffer, $viewByteOffset(value), $tracksLength(value) ? -1 : $viewLength(value));
    }
    switch (kind) {
      case Kind.Map:
        return new Map();
      case Kind.Set:
        return new Set();
      case Kind.Date:
        return new Date($slot<number>(value, 0));
      case Kind.RegExp:
        return new RegExp(value as RegExp);
      case Kind.ArrayBuffer:
        return cloneBuffer(value as ArrayBuffer);
      case Kind.SharedArrayBuffer:
        return $aliasSharedBuffer(value);
      case Kind.Error:
        return copyError(value as Error);
      case Kind.StringObject:
      case Kind.NumberObject:
      case Kind.BooleanObject:
      case Kind.BigIntObject:
        return Object($slot(value, 0));
      default:
        refuseValue(value);
    }
  }

  private fill(copy: object, value: Indexable, kind: Kind): void {
    if (kind <= Kind.ArraySparse) {
      for (const key of Object.keys(value)) $defineElement(copy, key, this.clone(value[key]));
      if (Array.isArray(copy)) copy.length = value.length as int;
    } else if (copy instanceof Map) {
      for (const [key, item] of Array.from(value as unknown as typeof copy))
        copy.set(this.clone(key), this.clone(item));
    } else if (copy instanceof Set) {
      for (const item of Array.from(value as unknown as typeof copy)) copy.add(this.clone(item));
    } else if (kind === Kind.Error && Object.hasOwn(value, "cause")) {
      Object.defineProperty(copy, "cause", { value: this.clone(value.cause), writable: true, configurable: true });
    }
  }
}

function copyInterface(value: object): object {
  const copy = cloneInterface(value);
  if (!copy) throw cloneError(describeUncloneableInterface(value));
  return copy;
}

function cloneBuffer(buffer: ArrayBuffer): ArrayBuffer {
  if (buffer.detached) throw cloneError("An ArrayBuffer is detached and could not be cloned.");
  const copy = new ArrayBuffer(buffer.byteLength, buffer.resizable ? buffer : undefined);
  new Uint8Array(copy).set(new Uint8Array(buffer));
  return copy;
}

function copyError(error: Error): Error {
  const type = ERROR_TYPES.find(({ name }) => name === error.name) ?? Error;
  const message = Object.hasOwn(error, "message") ? error.message : undefined;
  const copy = new type(message);
  copy.stack = error.stack;
  return copy;
}

export function structuredClone(value: unknown, options: { transfer?: Iterable<unknown> } | null = null): unknown {
  if (arguments.length === 0) throw missingArguments('"value" argument');
  const transfer = checkTransferList([...(options?.transfer ?? [])]);
  const cloner = new Cloner();
  for (const item of transfer) {
    const move = (item as Transferable)[kTransfer];
    if (move) cloner.copies.set(item, move());
  }
  const copy = cloner.clone(value);
  detachBuffers(transfer);
  return copy;
}
