// Where each variable of a procedure is live.
//
// Instruction i reads at position 2i and writes at 2i + 1, so its result can take the place of an operand that dies
// there. Each variable is followed backwards from its reads, which costs only as much as its range is long.
import {
  type Bank,
  type BasicBlock,
  type Instruction,
  Memory,
  NOWHERE,
  type Operand,
  type Procedure,
  Variable,
} from "./lir.ts";

/** The positions at which one variable is live, or several that share a place. */
export class LiveRange {
  /** The first and last position of each stretch, in order. */
  segments: number[] = [];
  /** What keeping it in memory would cost: the frequencies of its reads and writes. */
  weight = 0;
  /** The greatest of those. */
  peak = 0;
  /** The range that it has become part of. */
  merged: LiveRange | undefined = undefined;
  /** The register in which it arrives or is wanted, and a range whose register would save a move. */
  hint = NOWHERE;
  partner: LiveRange | undefined = undefined;
  priority = 0;
  register = NOWHERE;
  slot = NOWHERE;

  constructor(readonly bank: Bank) {}

  get whole(): LiveRange {
    return this.merged ? (this.merged = this.merged.whole) : this;
  }

  add(from: number, to: number): void {
    const { segments } = this;
    const last = segments.length - 1;
    if (last > 0 && segments[last] + 1 >= from) segments[last] = to;
    else segments.push(from, to);
  }

  overlaps({ segments: others }: LiveRange): boolean {
    const { segments } = this;
    for (let own = 0, other = 0; own < segments.length && other < others.length;) {
      if (segments[own + 1] < others[other]) own += 2;
      else if (others[other + 1] < segments[own]) other += 2;
      else return true;
    }
    return false;
  }

  /** The two must not overlap. */
  absorb(part: LiveRange): void {
    const [first, second] = [this.segments, part.segments];
    this.segments = [];
    for (let own = 0, other = 0; own < first.length || other < second.length;) {
      const isOwnNext = other === second.length || (own < first.length && first[own] < second[other]);
      if (isOwnNext) this.add(first[own++], first[own++]);
      else this.add(second[other++], second[other++]);
    }
    this.weight += part.weight;
    this.peak = Math.max(this.peak, part.peak);
    if (this.hint === NOWHERE) this.hint = part.hint;
    this.partner ??= part.partner;
    part.merged = this;
  }
}

export class LiveRanges {
  /** By variable. */
  readonly ranges: LiveRange[];
  /** Instruction 0 stands for the entry, which writes the parameters. */
  positionCount = 2;
  /** By variable: the positions at which it is read or written, in order. */
  private readonly accesses: number[][];
  private readonly blockAt: number[] = [0];
  /** By block: its first position, and the blocks that lead to it. */
  private readonly starts: number[] = [];
  private readonly predecessors: number[][];
  /** By block: 1 + the variable that was last found to be live at its start, live at its end, or written in it. */
  private readonly liveIn: Int32Array;
  private readonly liveOut: Int32Array;
  private readonly written: Int32Array;

  constructor({ blocks, variables, parameters }: Procedure) {
    this.ranges = variables.map(({ bank }) => new LiveRange(bank));
    this.accesses = variables.map(() => []);
    this.predecessors = blocks.map(() => []);
    const marks = new Int32Array(3 * blocks.length);
    this.liveIn = marks.subarray(0, blocks.length);
    this.liveOut = marks.subarray(blocks.length, 2 * blocks.length);
    this.written = marks.subarray(2 * blocks.length);
    for (const parameter of parameters) if (parameter.uses > 0) this.note(parameter, 1, 1);
    for (const block of blocks) this.noteBlock(block);
    this.starts[0] = 0;
    this.starts.push(this.positionCount);
    for (let id = 0; id < variables.length; id++) if (this.accesses[id].length > 0) this.follow(id);
  }

  private note({ id }: Variable, position: number, frequency: number): void {
    if (id === NOWHERE) return;
    const range = this.ranges[id];
    this.accesses[id].push(position);
    range.weight += frequency;
    if (frequency > range.peak) range.peak = frequency;
  }

  private noteRead(operand: Operand | undefined, frequency: number): void {
    if (operand instanceof Variable) return this.note(operand, this.positionCount, frequency);
    if (!(operand instanceof Memory)) return;
    if (operand.base) this.note(operand.base, this.positionCount, frequency);
    if (operand.index) this.note(operand.index, this.positionCount, frequency);
  }

  private noteInstruction({ result, left, right, call, exit, choices }: Instruction, frequency: number): void {
    if (left !== undefined) this.noteRead(left, frequency);
    if (right !== undefined) this.noteRead(right, frequency);
    if (result instanceof Memory) this.noteRead(result, frequency);
    if (choices) for (const choice of choices) this.noteRead(choice, frequency);
    if (call) {
      this.noteRead(call.target, frequency);
      for (const arg of call.args) this.noteRead(arg, frequency);
    }
    // An exit finds a value wherever it is. It is taken after the result is written, so its values outlast that.
    if (exit) for (const value of exit.values) this.note(value, this.positionCount + (result ? 2 : 0), 0);
    if (result instanceof Variable) this.note(result, this.positionCount + 1, frequency);
  }

  private noteBlock({ index, instructions, successors, frequency }: BasicBlock): void {
    this.starts.push(this.positionCount);
    for (const next of successors) this.predecessors[next.index].push(index);
    for (const instruction of instructions) {
      this.noteInstruction(instruction, frequency);
      this.blockAt.push(index);
      this.positionCount += 2;
    }
  }

  private follow(id: number): void {
    const { liveIn, liveOut, written, blockAt } = this;
    const accesses = this.accesses[id];
    const mark = id + 1;
    const pending: number[] = [];
    for (const position of accesses) {
      const block = blockAt[position >> 1];
      if (position & 1) written[block] = mark;
      if (written[block] === mark || liveIn[block] === mark) continue;
      liveIn[block] = mark;
      pending.push(block);
    }
    let first = blockAt[accesses[0] >> 1];
    let last = blockAt[accesses[accesses.length - 1] >> 1];
    while (pending.length > 0) {
      for (const block of this.predecessors[pending.pop()!]) {
        liveOut[block] = mark;
        if (block < first) first = block;
        if (block > last) last = block;
        if (written[block] === mark || liveIn[block] === mark) continue;
        liveIn[block] = mark;
        pending.push(block);
      }
    }
    this.collectSegments(id, first, last);
  }

  /** A segment runs from a write, or a block's start, to the last read before the next write. */
  private collectSegments(id: number, firstBlock: number, lastBlock: number): void {
    const { starts } = this;
    const [range, accesses, mark] = [this.ranges[id], this.accesses[id], id + 1];
    let next = 0;
    for (let block = firstBlock; block <= lastBlock; block++) {
      const end = starts[block + 1];
      let from = this.liveIn[block] === mark ? starts[block] : NOWHERE;
      let to = from;
      for (; next < accesses.length && accesses[next] < end; next++) {
        const position = accesses[next];
        if (position & 1) {
          if (from !== NOWHERE) range.add(from, to);
          from = position;
        }
        to = position;
      }
      if (from !== NOWHERE) range.add(from, this.liveOut[block] === mark ? end - 1 : to);
    }
  }
}
