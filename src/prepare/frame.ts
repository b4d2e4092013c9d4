// Lays out the frame of a resumable function.
//
// A value that is live at any entry has a slot, and lives there from its definition on. So an entry loads
// nothing: whoever resumes the function has only to fill the slots that are live there.
import { type Block, countVariables, type Func, hasHandlers, type Inst, isConstant, isCoroutine } from "../ir/ir.ts";
import type { Liveness } from "../ir/liveness.ts";

/** The slots that `Slot` in layout/machine.ts names. */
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
  /** By Suspend. */
  readonly entryAfter: ReadonlyMap<Inst, number>;
  readonly hasHandlers: boolean;
  readonly isLiveAt: (value: Inst, entry: Inst) => boolean;
}

function firstInstOf(func: Func): Inst {
  return func.blocks[0].insts.find((inst) => !inst.info.prologue)!;
}

/** Adds the values that are live at one of the block's entries. Each is looked at once, however many entries it spans. */
function addLiveAtEntries(block: Block, liveness: Liveness, entries: ReadonlySet<Inst>, kept: Set<Inst>): void {
  const { insts } = block;
  const first = insts.findIndex((inst) => entries.has(inst));
  const unseen = new Set(liveness.liveAtEnd(block));
  for (let index = insts.length - 1; index >= first; index--) {
    const inst = insts[index];
    unseen.delete(inst);
    for (const arg of inst.args) if (!isConstant(arg)) unseen.add(arg);
    if (!entries.has(inst)) continue;
    for (const value of unseen) kept.add(value);
    unseen.clear();
  }
}

/** For each value, the span of instructions, in block order, outside which it is never needed. */
function findLifetimes(func: Func, liveness: Liveness, values: ReadonlySet<Inst>): Map<Inst, [number, number]> {
  const lifetimes = new Map<Inst, [number, number]>();
  let now = 0;
  const touch = (value: Inst): void => {
    if (!values.has(value)) return;
    const lifetime = lifetimes.get(value);
    if (lifetime) lifetime[1] = now;
    else lifetimes.set(value, [now, now]);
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

/** `lifetimes` is in order of their starts. Values whose lifetimes do not meet share a slot. Returns the slots' count. */
function assignSlots(lifetimes: Map<Inst, [number, number]>, first: number, slots: Map<Inst, number>): number {
  const byEnd = [...lifetimes].toSorted((a, b) => a[1][1] - b[1][1]);
  const free: number[] = [];
  let [count, ended] = [0, 0];
  for (const [value, [from]] of lifetimes) {
    while (byEnd[ended][1][1] < from) free.push(slots.get(byEnd[ended++][0])!);
    slots.set(value, free.pop() ?? first + count++);
  }
  return count;
}

/** `exits` are the places where fast code may hand over to this function. */
export function planFrame(func: Func, liveness: Liveness, exits: Iterable<Inst>): Frame {
  const insts = func.allInsts();
  const points = new Set([firstInstOf(func), ...insts.filter(({ op }) => op === "Caught" || op === "Sent"), ...exits]);
  const entries = new Map([...points].map((point, index) => [point, index]));
  const entryAfter = new Map<Inst, number>();
  insts.forEach((inst, index) => {
    if (inst.op === "Suspend") entryAfter.set(inst, entries.get(insts[index + 1])!);
  });
  const firstVariable = isCoroutine(func) ? COROUTINE_SLOTS : hasHandlers(func) ? HANDLER_SLOTS : 0;
  const firstValue = firstVariable + countVariables(func);

  const kept = new Set<Inst>();
  for (const block of new Set([...points].map((point) => point.block!)))
    addLiveAtEntries(block, liveness, points, kept);
  const slots = new Map<Inst, number>();
  const valueCount = assignSlots(findLifetimes(func, liveness, kept), firstValue, slots);
  return {
    size: Math.max(1, firstValue + valueCount),
    slots,
    firstVariable,
    firstValue,
    entries,
    entryAfter,
    hasHandlers: hasHandlers(func),
    isLiveAt: (value, entry) => slots.has(value) && liveness.liveBefore(entry).includes(value),
  };
}
