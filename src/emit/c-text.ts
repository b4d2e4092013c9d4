// Spelling things in C. Text from a program reaches C only through these.
import { createHash } from "node:crypto";
import type { Source } from "../diagnostics/diagnostic.ts";
import { locate } from "../diagnostics/format.ts";
import type { Rep } from "../ir/types.ts";

export const C_TYPES: Record<Rep, string> = {
  value: "Value",
  int: "int64_t",
  double: "double",
  bool: "bool",
  pointer: "void *",
  state: "void",
  none: "void",
};

export function contentName(text: string): string {
  return createHash("sha1").update(text, "utf16le").digest("hex").slice(0, 16);
}

/** Every character of `latin1` stands for one byte. */
export function cBytes(latin1: string): string {
  return `"${latin1.replace(/[^ !#->@-[\]-~]/g, (char) => `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`)}"`;
}

export function cUtf8(text: string): string {
  return cBytes(Buffer.from(text).toString("latin1"));
}

export function lineDirective(source: Source, position: number): string {
  return `#line ${locate(source, position).line} ${cUtf8(source.path)}`;
}

export function cDouble(value: number): string {
  if (Number.isNaN(value)) return '__builtin_nan("")';
  if (!Number.isFinite(value)) return value > 0 ? "__builtin_inf()" : "(-__builtin_inf())";
  return `(${Object.is(value, -0) ? "-" : ""}${value.toExponential()})`;
}

export function cBoxedNumber(value: number): string {
  if (Object.is(value, value | 0)) return `(INT_TAG | ${value >>> 0}u)`;
  const bits = Number.isNaN(value) ? 0x7ff8n << 48n : new BigUint64Array(Float64Array.of(value).buffer)[0];
  return `(0x${bits.toString(16)}u + DOUBLE_OFFSET)`;
}

/** The runtime's `string_hash`. */
export function stringHash(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0 || 1;
}

export function isWide(text: string): boolean {
  return /[\u0100-\uffff]/.test(text);
}

/** The initializer of a static `String`. */
export function cString(text: string, isAtom: boolean): string {
  const wide = isWide(text);
  const flags = `${isAtom ? "TEXT_ATOM" : "0"}${wide ? " | TEXT_WIDE" : ""}`;
  const unitEscape = (char: string): string => `\\x${char.charCodeAt(0).toString(16)}""`;
  const chars = wide ? `u"${text.replace(/[^ !#->@-[\]-~]/g, unitEscape)}"` : cBytes(text);
  return `{{STATIC_HEADER(&string_shape, KIND_STRING, ${flags})}, ${text.length}, ${isAtom ? stringHash(text) : 0}u, ${chars}}`;
}
