// structuredClone (HTML, 2.7).
import { Kind } from "../../layout/kinds.ts";
import { typeOfKind } from "../es/typed-array/constructors.ts";
import { viewBuffer } from "../es/typed-array/view.ts";
import { isEnvironment } from "../host/process/env.ts";
import { missingArguments } from "../node/internal/errors.ts";
import { DOMException } from "./dom-exception.ts";
import { kClone } from "./interface.ts";

const ERROR_TYPES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const UNCLONEABLE = ["URL", "URLSearchParams", "Headers", "Request", "Response", "ReadableStream", "WritableStream"];

const uncloneable = new WeakSet<object>();
const untransferable = new WeakSet<object>();

export function markAsUncloneable(value: unknown): void {
  if (Object(value) === value) uncloneable.add(value as object);
}

export function markAsUntransferable(value: unknown): void {
  if (Object(value) === value) untransferable.add(value as object);
}

export function isMarkedAsUntransferable(value: unknown): boolean {
  return untransferable.has(value as object);
}

function refuse(message: string): never {
  throw new DOMException(message, "DataCloneError");
}

function refuseValue(value: unknown): never {
  refuse(
    `${typeof value === "object" ? `#<${value!.constructor?.name ?? "Object"}>` : String(value)} could not be cloned.`,
  );
}

class Cloner {
  private readonly copies = new Map<object, object>();

  clone(value: unknown): unknown {
    if (typeof value === "symbol" || typeof value === "function") refuseValue(value);
    if (typeof value !== "object" || value === null) return value;
    const known = this.copies.get(value);
    if (known !== undefined) return known;
    const kind = isEnvironment(value) ? Kind.Object : $kindOf(value);
    const copy = this.start(value, kind);
    this.copies.set(value, copy);
    this.fill(copy, value as Indexable, kind);
    return copy;
  }

  /** The copy, without what could lead back to it. */
  private start(value: object, kind: Kind): object {
    if (kind === Kind.Object && uncloneable.has(value)) refuse("Cannot clone object of unsupported type.");
    if (kind === Kind.Object) return cloneInterface(value) ?? {};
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
      case Kind.Error:
        return cloneError(value as Error);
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

/** Undefined for an ordinary object. The others keep their state out of sight. */
function cloneInterface(value: { [kClone]?(): object; [Symbol.toStringTag]?: string }): object | undefined {
  if (UNCLONEABLE.includes(value[Symbol.toStringTag]!)) refuse("Cannot clone object of unsupported type.");
  return value[kClone]?.();
}

function cloneBuffer(buffer: ArrayBuffer): ArrayBuffer {
  if (buffer.detached) refuse("An ArrayBuffer is detached and could not be cloned.");
  const copy = new ArrayBuffer(buffer.byteLength, buffer.resizable ? buffer : undefined);
  new Uint8Array(copy).set(new Uint8Array(buffer));
  return copy;
}

function cloneError(error: Error): Error {
  const type = ERROR_TYPES.find(({ name }) => name === error.name) ?? Error;
  const message = Object.hasOwn(error, "message") ? error.message : undefined;
  const copy = error instanceof DOMException ? new DOMException(error.message, error.name) : new type(message);
  copy.stack = error.stack;
  return copy;
}

export function structuredClone(value: unknown, options: { transfer?: Iterable<unknown> } | null = null): unknown {
  if (arguments.length === 0) throw missingArguments('"value" argument');
  const transferred = [...(options?.transfer ?? [])];
  transferred.forEach((item, index) => {
    if (isMarkedAsUntransferable(item)) refuse("Cannot transfer object of unsupported type.");
    if (!(item instanceof ArrayBuffer) || item.detached) refuse("Found invalid object in transferList.");
    if (transferred.indexOf(item) < index) refuse("Transfer list contains duplicate ArrayBuffer");
  });
  const copy = new Cloner().clone(value);
  for (const buffer of transferred) (buffer as ArrayBuffer).transfer(0);
  return copy;
}
