// Which objects can be copied or moved: the rules that structuredClone, messages and v8.serialize share.
import { Kind } from "../../layout/kinds.ts";
import { kClone } from "./interface.ts";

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
  "MessagePort",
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
  return kClone in value || UNCLONEABLE_TAGS.has(value[Symbol.toStringTag]) || uncloneable.has(value);
}

/** Undefined if it cannot be copied. */
export function cloneInterface(value: Interface): object | undefined {
  return uncloneable.has(value) ? undefined : value[kClone]?.();
}

export function describeUncloneable(value: unknown): string {
  const shown = typeof value === "object" ? `#<${value!.constructor?.name ?? "Object"}>` : String(value);
  return `${shown} could not be cloned.`;
}
