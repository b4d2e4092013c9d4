// Lays out the frame of a resumable function.
//
// A value that is live at any entry has a slot, and lives there from its definition on. So an entry loads
// nothing: whoever resumes the function has only to fill the slots that are live there.
import { type Func, hasHandlers, type Inst, isCoroutine } from "../ir/ir.ts";
import type { Liveness } from "../ir/liveness.ts";

/** The slots that runtime/ingot.h names. */
const HANDLER_SLOTS = 1;
const COROUTINE_SLOTS = 5;

export interface Frame {
  readonly size: number;
  readonly slots: ReadonlyMap<Inst, number>;
  /** The slot of variable 0. */
  readonly firstVariable: number;
  /** The first slot after the variables. */
  readonly firstValue: number;
  /** By the instruction that runs first. Entry 0 is the function's start. */
  readonly entries: ReadonlyMap<Inst, number>;
  readonly hasHandlers: boolean;
  readonly isLiveAt: (value: Inst, entry: Inst) => boolean;
}

function firstInstOf(func: Func): Inst {
  return func.blocks[0].insts.find((inst) => !inst.info.prologue)!;
}

/** For each value, the span of instructions, in block order, outside which it is never needed. */
function findLifetimes(func: Func, liveness: Liveness, values: ReadonlySet<Inst>): Map<Inst, [number, number]> {
  const lifetimes = new Map<Inst, [number, number]>();
  let now = 0;
  const touch = (value: Inst): void => {
    if (values.has(value)) lifetimes.set(value, [lifetimes.get(value)?.[0] ?? now, now]);
  };
  for (const block of func.blocks) {
    liveness.liveAtStart(block).forEach(touch);
    for (const inst of block.insts) {
      now++;
      touch(inst);
      inst.args.forEach(touch);
    }
    liveness.liveAtEnd(block).forEach(touch);
    for (const successor of block.succs) successor.phis.forEach(touch);
  }
  return lifetimes;
}

/** `exits` are the places where fast code may hand over to this function. */
export function planFrame(func: Func, liveness: Liveness, exits: Iterable<Inst>): Frame {
  const insts = func.allInsts();
  const points = new Set([
    firstInstOf(func),
    ...insts.filter((inst) => inst.op === "Caught" || inst.op === "Sent"),
    ...exits,
  ]);
  const firstVariable = isCoroutine(func) ? COROUTINE_SLOTS : hasHandlers(func) ? HANDLER_SLOTS : 0;
  const variableCount = insts.reduce(
    (count, { op, aux }) => (op === "StoreVariable" ? Math.max(count, aux.index! + 1) : count),
    0,
  );

  const live = new Map([...points].map((point) => [point, liveness.liveBefore(point)]));
  const kept = new Set([...live.values()].flat());
  const slots = new Map<Inst, number>();
  const busyUntil: number[] = [];
  for (const [value, [from, to]] of findLifetimes(func, liveness, kept)) {
    const free = busyUntil.findIndex((until) => until < from);
    const slot = free < 0 ? busyUntil.length : free;
    busyUntil[slot] = to;
    slots.set(value, firstVariable + variableCount + slot);
  }
  return {
    size: Math.max(1, firstVariable + variableCount + busyUntil.length),
    slots,
    firstVariable,
    firstValue: firstVariable + variableCount,
    entries: new Map([...points].map((point, index) => [point, index])),
    hasHandlers: hasHandlers(func),
    isLiveAt: (value, entry) => live.get(entry)!.includes(value),
  };
}
