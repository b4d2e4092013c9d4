// WebAssembly's types of error, and its traps.
import type { Trap } from "#wasm/describe";

export class CompileError extends Error {}
export class LinkError extends Error {}
export class RuntimeError extends Error {}

for (const { prototype, name } of [CompileError, LinkError, RuntimeError])
  for (const [key, value] of [
    ["name", name],
    ["message", ""],
  ])
    Object.defineProperty(prototype, key, { value, writable: true, configurable: true });

/** By Trap. Programs match on these, so they are V8's. */
const TRAP_MESSAGES = [
  "",
  "memory access out of bounds",
  "unreachable",
  "divide by zero",
  "remainder by zero",
  "divide result unrepresentable",
  "float unrepresentable in integer range",
  "table index is out of bounds",
  "null function",
  "function signature mismatch",
  "rethrowing null value",
];

/** No handler in WebAssembly catches these. */
export const traps = new WeakSet<object>();

export function trapError(trap: Trap): Error {
  const error = new RuntimeError(TRAP_MESSAGES[trap]);
  traps.add(error);
  return error;
}
