// Register allocation.
//
// Variables that a move joins share one live range, unless they overlap. The ranges then choose, hottest first, the
// cheapest of three places: a register that calls preserve, which the procedure must save once; a register that they
// do not, which is saved around each call that the range crosses; or the stack. So a value stays in a register through
// a loop whatever calls come before and after, and is in one place at every exit, which can share its table.
import { type LiveRange, LiveRanges } from "./live-ranges.ts";
import { Bank, Format, type Instruction, NOWHERE, Opcode, type Operand, type Procedure, Variable } from "./lir.ts";

/** A target's registers. Sets of them are bit masks. */
export interface RegisterFile {
  /** By bank: those that calls overwrite, in order of preference. */
  readonly volatile: readonly (readonly number[])[];
  /** For words. */
  readonly preserved: readonly number[];
  /** Where each argument goes, or NOWHERE for the stack. */
  placeArguments(args: readonly (Operand | undefined)[]): number[];
  /** Those that the instruction needs for itself. */
  reservedBy(instruction: Instruction): number;
}

export interface Allocation {
  /** In words. */
  readonly slotCount: number;
  /** Those that the procedure must save. */
  readonly preserved: readonly number[];
  /** The volatile registers that are live across a call. */
  readonly savedAround: ReadonlyMap<Instruction, number>;
  /** For each `Scrub`. */
  readonly scrubbed: ReadonlyMap<Instruction, DeadPlaces>;
}

export interface DeadPlaces {
  readonly registers: readonly number[];
  readonly slots: readonly number[];
}

/** A range of no more positions is a temporary. These go first, and in order, which packs them into few registers. */
const MAX_TEMPORARY_LENGTH = 12;
/** In accesses to memory: a store and a load. */
const SAVE_COST = 2;
const CHUNK_SHIFT = 6;
const CHUNK_SIZE = 1 << CHUNK_SHIFT;

/** The registers that are taken at each position, and anywhere in each chunk of positions. */
class Occupancy {
  readonly at: Int32Array;
  private readonly inChunk: Int32Array;

  constructor(positionCount: number) {
    const table = new Int32Array(positionCount + (positionCount >> CHUNK_SHIFT) + 1);
    this.at = table.subarray(0, positionCount);
    this.inChunk = table.subarray(positionCount);
  }

  take(from: number, to: number, registers: number): void {
    const { at, inChunk } = this;
    for (let position = from; position <= to; position++) at[position] |= registers;
    for (let chunk = from >> CHUNK_SHIFT; chunk <= to >> CHUNK_SHIFT; chunk++) inChunk[chunk] |= registers;
  }

  takenIn(segments: readonly number[]): number {
    const { at, inChunk } = this;
    let taken = 0;
    for (let index = 0; index < segments.length; index += 2) {
      const to = segments[index + 1];
      for (let position = segments[index]; position <= to;) {
        const coversChunk = (position & (CHUNK_SIZE - 1)) === 0 && position + CHUNK_SIZE <= to;
        taken |= coversChunk ? inChunk[position >> CHUNK_SHIFT] : at[position];
        position += coversChunk ? CHUNK_SIZE : 1;
      }
    }
    return taken;
  }
}

interface Copy {
  readonly to: LiveRange;
  readonly from: LiveRange;
  readonly frequency: number;
}

const endOf = ({ segments }: LiveRange): number => segments[segments.length - 1];

function firstFree(registers: readonly number[], taken: number): number {
  for (const register of registers) if (!(taken & (1 << register))) return register;
  return NOWHERE;
}

class Allocator {
  private readonly ranges: readonly LiveRange[];
  private readonly occupancy: Occupancy;
  /** By instruction: the summed frequencies of the calls before it. */
  private readonly callsBefore = [0, 0];
  private readonly calls = new Map<Instruction, number>();
  private readonly scrubs = new Map<Instruction, number>();
  private readonly copies: Copy[] = [];
  private readonly preservedSet: number;
  private preservedInUse = 0;

  constructor(
    private readonly procedure: Procedure,
    private readonly registers: RegisterFile,
  ) {
    const { ranges, positionCount } = new LiveRanges(procedure);
    this.ranges = ranges;
    this.occupancy = new Occupancy(positionCount);
    this.preservedSet = registers.preserved.reduce((set, register) => set | (1 << register), 0);
  }

  run(): Allocation {
    const { blocks, parameters, variables } = this.procedure;
    this.hintArguments(parameters);
    for (const { instructions, frequency } of blocks)
      for (const instruction of instructions) this.survey(instruction, frequency);
    this.coalesce();

    const wholes = this.ranges.filter(({ merged, segments }) => !merged && segments.length > 0);
    for (const range of wholes) range.priority = priorityOf(range);
    wholes.sort((a, b) => b.priority - a.priority);
    for (const range of wholes) this.assign(range);
    const spilled = wholes.filter(({ register }) => register === NOWHERE);
    const slotCount = assignSlots(spilled);
    for (const variable of variables) {
      const { register, slot } = this.ranges[variable.id].whole;
      variable.register = register;
      variable.slot = slot;
    }
    const preserved = this.registers.preserved.filter((register) => this.preservedInUse & (1 << register));
    return { slotCount, preserved, savedAround: this.findSaves(), scrubbed: this.findDead(preserved, spilled) };
  }

  private rangeOf(operand: Operand | undefined): LiveRange | undefined {
    return operand instanceof Variable && operand.id !== NOWHERE ? this.ranges[operand.id] : undefined;
  }

  private hintArguments(args: readonly (Operand | undefined)[]): void {
    const places = this.registers.placeArguments(args);
    for (let index = 0; index < args.length; index++) {
      const range = this.rangeOf(args[index]);
      if (range?.hint === NOWHERE) range.hint = places[index];
    }
  }

  private survey(instruction: Instruction, frequency: number): void {
    const { callsBefore } = this;
    const { opcode, format, call } = instruction;
    const index = callsBefore.length - 1;
    callsBefore.push(callsBefore[index] + (opcode === Opcode.Call ? frequency : 0));
    if (opcode === Opcode.Call) this.calls.set(instruction, 2 * index);
    if (opcode === Opcode.Scrub) this.scrubs.set(instruction, 2 * index);
    if (call) return this.hintArguments(call.args);

    const reserved = this.registers.reservedBy(instruction);
    if (reserved) this.occupancy.take(2 * index, 2 * index + 1, reserved);
    const to = this.rangeOf(instruction.result);
    const from = to && this.rangeOf(instruction.left);
    if (!from || from.bank !== to.bank) return;
    if (opcode === Opcode.Move && format === Format.I64) this.copies.push({ to, from, frequency });
    to.partner ??= from;
    from.partner ??= to;
  }

  private coalesce(): void {
    this.copies.sort((a, b) => b.frequency - a.frequency);
    for (const copy of this.copies) {
      const [to, from] = [copy.to.whole, copy.from.whole];
      if (to !== from && !to.overlaps(from)) to.absorb(from);
      // A move within one range is no access, wherever that is kept.
      if (to.whole === from.whole) to.whole.weight -= 2 * copy.frequency;
    }
  }

  private callsCrossed({ segments }: LiveRange): number {
    let sum = 0;
    for (let index = 0; index < segments.length; index += 2)
      sum += this.callsBefore[(segments[index + 1] + 1) >> 1] - this.callsBefore[(segments[index] + 1) >> 1];
    return sum;
  }

  private chooseVolatile(range: LiveRange, taken: number): number {
    const choices = this.registers.volatile[range.bank];
    const shared = range.partner?.whole.register ?? NOWHERE;
    if (!(taken & (1 << range.hint)) && choices.includes(range.hint)) return range.hint;
    if (!(taken & (1 << shared)) && choices.includes(shared)) return shared;
    return firstFree(choices, taken);
  }

  private assign(range: LiveRange): void {
    const { segments } = range;
    const { preserved } = this.registers;
    // Only the low half of a register is saved around a call.
    if (range.bank === Bank.Vector && this.callsCrossed(range) > 0) return;
    const taken = this.occupancy.takenIn(segments);
    let [best, leastCost] = [NOWHERE, range.weight];
    const consider = (register: number, cost: number): void => {
      if (register !== NOWHERE && cost < leastCost) [best, leastCost] = [register, cost];
    };
    const shared = range.partner?.whole.register ?? NOWHERE;
    if (shared !== NOWHERE && this.preservedInUse & ~taken & (1 << shared)) consider(shared, 0);
    consider(this.chooseVolatile(range, taken), SAVE_COST * this.callsCrossed(range));
    if (range.bank === Bank.Word && leastCost > 0) {
      consider(firstFree(preserved, taken | ~this.preservedInUse), 0);
      consider(firstFree(preserved, taken), SAVE_COST);
    }
    if (best === NOWHERE) return;
    range.register = best;
    this.preservedInUse |= this.preservedSet & (1 << best);
    for (let index = 0; index < segments.length; index += 2)
      this.occupancy.take(segments[index], segments[index + 1], 1 << best);
  }

  /** Each scrub takes the slots that have died since the one before. */
  private findDead(preserved: readonly number[], spilled: readonly LiveRange[]): Map<Instruction, DeadPlaces> {
    const dead = new Map<Instruction, DeadPlaces>();
    let since = 0;
    this.scrubs.forEach((position, scrub) => {
      const slots = new Set<number>();
      for (const range of spilled)
        if (range.bank === Bank.Word && endOf(range) >= since && endOf(range) < position) slots.add(range.slot);
      for (const range of spilled)
        if (range.segments[0] <= position && endOf(range) >= position) slots.delete(range.slot);
      const registers = preserved.filter((register) => !(this.occupancy.at[position] & (1 << register)));
      dead.set(scrub, { registers, slots: [...slots] });
      since = position;
    });
    return dead;
  }

  /** Whatever is live just after a call, but for its result, has lived through it. */
  private findSaves(): Map<Instruction, number> {
    const saves = new Map<Instruction, number>();
    this.calls.forEach((position, call) => {
      const result = call.result instanceof Variable ? call.result.register : NOWHERE;
      const live = this.occupancy.at[position + 1] & ~this.preservedSet & ~(result === NOWHERE ? 0 : 1 << result);
      if (live) saves.set(call, live);
    });
    return saves;
  }
}

/** By the depth of the hottest loop that it is used in; then temporaries; then by weight. */
function priorityOf({ segments, peak, weight }: LiveRange): number {
  const isTemporary = segments[segments.length - 1] - segments[0] <= MAX_TEMPORARY_LENGTH;
  const depth = Math.ceil(Math.log2(peak) / 3);
  return depth + (isTemporary ? 0.9 : (0.8 * weight) / (weight + 8 ** (depth + 1)));
}

/** Ranges that do not meet share a slot. Returns how many there are. */
function assignSlots(spilled: LiveRange[]): number {
  const byEnd = spilled.toSorted((a, b) => endOf(a) - endOf(b));
  const free: number[] = [];
  let [count, ended] = [0, 0];
  for (const range of spilled.toSorted((a, b) => a.segments[0] - b.segments[0])) {
    while (endOf(byEnd[ended]) < range.segments[0]) free.push(byEnd[ended++].slot);
    // A vector takes its slot and the one before.
    range.slot = range.bank === Bank.Vector ? (count += 2) - 1 : (free.pop() ?? count++);
  }
  return count;
}

/** Sets each variable's `register` or `slot`. The procedure must be tidy. */
export function allocateRegisters(procedure: Procedure, registers: RegisterFile): Allocation {
  return new Allocator(procedure, registers).run();
}
