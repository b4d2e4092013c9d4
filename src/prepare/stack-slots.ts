// Gives the values of a generic function their places on the machine's stack.
//
// A value lasts from its definition to its last use in block order, and to the end of any loop that it enters
// from outside. Values whose spans do not meet share a slot.
import type { Block, Func, Inst } from "../ir/ir.ts";

const NO_SLOT = -1;
/** Only the next instruction uses the value, so it stays in a register. */
export const PASSED_ON = -2;

export class StackSlots {
  count = 0;
  /** These are all by instruction id. */
  private readonly slots: Int32Array;
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  private readonly uses: Int32Array;
  private readonly lastUsers: (Inst | undefined)[];
  private readonly values: Inst[] = [];

  /** `hasHome` says which values are kept elsewhere. */
  constructor(func: Func, hasHome: (value: Inst) => boolean) {
    const size = func.instCount;
    const table = new Int32Array(4 * size);
    this.slots = table.subarray(0, size).fill(NO_SLOT);
    this.starts = table.subarray(size, 2 * size);
    this.ends = table.subarray(2 * size, 3 * size);
    this.uses = table.subarray(3 * size);
    this.lastUsers = Array<undefined>(size).fill(undefined);
    const loops = this.findSpans(func);
    this.assign(loops, hasHome);
  }

  /** Negative if it has none. */
  of(value: Inst): number {
    return this.slots[value.id];
  }

  lastUserOf(value: Inst): Inst | undefined {
    return this.lastUsers[value.id];
  }

  private use(value: Inst, user: Inst, time: number): void {
    this.lastUsers[value.id] = user;
    this.uses[value.id]++;
    if (this.ends[value.id] < time) this.ends[value.id] = time;
  }

  /** Returns the times at which each loop starts and ends, in order of their ends. */
  private findSpans(func: Func): [start: number, end: number][] {
    const { starts, ends, values } = this;
    const loops: [number, number][] = [];
    const blockStarts: number[] = [];
    let now = 0;
    const leave = (block: Block, successor: Block): void => {
      if (blockStarts[successor.id] !== undefined) loops.push([blockStarts[successor.id], now]);
      if (successor.phis.length === 0) return;
      const index = successor.preds.indexOf(block);
      for (const phi of successor.phis) {
        this.use(phi.args[index], phi, now);
        if (starts[phi.id] === 0) values.push(phi);
        starts[phi.id] ||= now;
        ends[phi.id] = Math.max(ends[phi.id], now);
      }
    };
    for (const block of func.blocks) {
      blockStarts[block.id] = ++now;
      for (const inst of block.insts) {
        starts[inst.id] = ++now;
        for (const arg of inst.args) this.use(arg, inst, now);
        if (inst.rep !== "none") values.push(inst);
      }
      // A branch's own code comes between its operand and what its edges move.
      if (block.terminator.op !== "Jump") now++;
      for (const successor of block.succs) leave(block, successor);
    }
    return loops;
  }

  private assign(loops: readonly [number, number][], hasHome: (value: Inst) => boolean): void {
    const { slots, starts, ends, uses } = this;
    const free: number[] = [];
    const freedAt: number[][] = [];
    let [now, firstLoop] = [0, 0];
    for (const value of this.values) {
      const { id } = value;
      if (uses[id] === 0 || hasHome(value)) continue;
      if (uses[id] === 1 && ends[id] === starts[id] + 1 && value.op !== "Phi" && !value.info.prologue) {
        slots[id] = PASSED_ON;
        continue;
      }
      for (; now < starts[id]; now++) freedAt[now]?.forEach((slot) => free.push(slot));
      while (firstLoop < loops.length && loops[firstLoop][1] < now) firstLoop++;
      for (let index = firstLoop; index < loops.length; index++) {
        const loop = loops[index];
        if (starts[id] < loop[0] && ends[id] >= loop[0] && ends[id] < loop[1]) ends[id] = loop[1];
      }
      slots[id] = free.pop() ?? this.count++;
      (freedAt[ends[id]] ??= []).push(slots[id]);
    }
  }
}
