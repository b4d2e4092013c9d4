// Loop counters, and the indices that are made from them.
import type { Loop } from "../ir/cfg.ts";
import { type Inst, isConstant, rootOf } from "../ir/ir.ts";
import { isInvariant } from "./hoist.ts";

/** The value as a base plus a constant. */
export function linear(given: Inst): [base: Inst, offset: number] {
  const value = rootOf(given);
  const [left, right] = value.args;
  if (value.op === "AddInt" && isConstant(left)) return shifted(right, left.aux.value as number);
  if ((value.op !== "AddInt" && value.op !== "SubtractInt") || !isConstant(right)) return [value, 0];
  return shifted(left, (value.op === "AddInt" ? 1 : -1) * (right.aux.value as number));
}

function shifted(value: Inst, by: number): [Inst, number] {
  const [base, offset] = linear(value);
  return [base, offset + by];
}

/** Whether the value is a phi of this loop that every iteration raises by one. */
export function isCounterOf(loop: Loop, value: Inst): boolean {
  const stepsByOne = (next: Inst): boolean => linear(next)[0] === value && linear(next)[1] === 1;
  return value.rep === "int" && loop.header.phis.includes(value) && value.args.slice(1).every(stepsByOne);
}

export function hasOneExit(loop: Loop): boolean {
  return [...loop.blocks].filter((block) => block.succs.some((next) => !loop.blocks.has(next))).length === 1;
}

/** For `for (i = first; i < limit; i++)` with no other way out. With `<=`, the excess is 1. */
export function boundsOf(loop: Loop): { counter: Inst; first: Inst; limit: Inst; excess: number } | undefined {
  const { terminator, succs } = loop.header;
  const { op, args } = terminator.args[0] ?? terminator;
  if (terminator.op !== "Branch") return undefined;
  if ((op !== "LessInt" && op !== "LessOrEqualInt") || loop.blocks.has(succs[1]) || !hasOneExit(loop)) return undefined;
  const [counter, limit] = [rootOf(args[0]), args[1]];
  if (!isCounterOf(loop, counter) || !isInvariant(limit, loop)) return undefined;
  return { counter, first: counter.args[0], limit, excess: op === "LessInt" ? 0 : 1 };
}
