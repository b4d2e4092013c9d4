// Which objects can be copied or moved: the rules that structuredClone, messages and v8.serialize share.
import { Kind } from "../../layout/kinds.ts";
import { DOMException } from "./dom-exception.ts";
import { kClone, kTransfer } from "./interface.ts";

/** These keep their state out of sight, and have no way to copy it. */
const UNCLONEABLE_TAGS = new Set<unknown>([
  "URL",
  "URLSearchParams",
  "Headers",
  "Request",
  "Response",
  "ReadableStream",
  "WritableStream",
  "TransformStream",
]);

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

export interface Interface {
  [kClone]?(): object;
  [Symbol.toStringTag]?: string;
}

/** Whether it is more than its properties, so that only its `kClone` method can copy it. */
export function isInterface(value: Interface): boolean {
  if ($kindOf(value) === Kind.Error) return kClone in value;
  if ($kindOf(value) !== Kind.Object) return false;
  // A prototype inherits the marks of an interface, and has none of its state.
  if (Object.hasOwn(value, "constructor") && value.constructor?.prototype === value) return uncloneable.has(value);
  // An exception is of the kind Error, so this object only borrows its prototype.
  if (value instanceof DOMException) return false;
  return (
    kClone in value || kTransfer in value || UNCLONEABLE_TAGS.has(value[Symbol.toStringTag]) || uncloneable.has(value)
  );
}

/** Undefined if it cannot be copied. */
export function cloneInterface(value: Interface): object | undefined {
  return uncloneable.has(value) ? undefined : value[kClone]?.();
}

export function cloneError(message: string): DOMException {
  return new DOMException(message, "DataCloneError");
}

export function describeUncloneableInterface(value: object): string {
  if (kTransfer in value) return "Object that needs transfer was found in message but not listed in transferList";
  return "Cannot clone object of unsupported type.";
}

export interface Transferable {
  readonly [kTransfer]?: () => object;
}

function transferProblem(item: unknown, isRepeat: boolean): string | undefined {
  const isBuffer = $kindOf(item) === Kind.ArrayBuffer;
  if (isMarkedAsUntransferable(item) || (isBuffer && (item as ArrayBuffer).detached))
    return "Cannot transfer object of unsupported type.";
  if (!isBuffer && !(kTransfer in Object(item))) return "Found invalid value in transferList.";
  if (!isBuffer && !(item as Transferable)[kTransfer]) return "MessagePort in transfer list is already detached";
  return isRepeat ? `Transfer list contains duplicate ${isBuffer ? "ArrayBuffer" : "MessagePort"}` : undefined;
}

/** Each item must be a buffer or a port. */
export function checkTransferList(items: unknown[]): object[] {
  const seen = new Set<unknown>();
  for (const item of items) {
    const problem = transferProblem(item, seen.has(item));
    if (problem) throw cloneError(problem);
    seen.add(item);
  }
  return items as object[];
}

export function detachBuffers(transfer: readonly object[]): void {
  for (const item of transfer)
    if ($kindOf(item) === Kind.ArrayBuffer && !(item as ArrayBuffer).detached) $transferBuffer(item, 0, -1);
}

export function describeUncloneable(value: unknown): string {
  const shown = typeof value === "object" ? `#<${value!.constructor?.name ?? "Object"}>` : String(value);
  return `${shown} could not be cloned.`;
}
