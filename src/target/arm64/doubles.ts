// Operations on doubles and vectors.
import { Bank, bankOf, bytesOf, Format, type Instruction, Opcode } from "../../lir/lir.ts";
import { Flags } from "./assembler.ts";
import { FROM_SINGLE, type Operands, TO_SINGLE, widthOf } from "./operands.ts";
import { Reg } from "./registers.ts";

/** For one double, and for two. */
const ON_DOUBLES: Partial<Record<Opcode, readonly [number, number]>> = {
  [Opcode.Add]: [0x1e602800, 0x4e60d400],
  [Opcode.Subtract]: [0x1e603800, 0x4ee0d400],
  [Opcode.Multiply]: [0x1e600800, 0x6e60dc00],
  [Opcode.Divide]: [0x1e601800, 0x6e60fc00],
  [Opcode.Minimum]: [0x1e605800, 0x4ee0f400],
  [Opcode.Maximum]: [0x1e604800, 0x4e60f400],
  [Opcode.SquareRoot]: [0x1e61c000, 0x6ee1f800],
};
const ON_BITS: Partial<Record<Opcode, number>> = {
  [Opcode.And]: 0x4e201c00,
  [Opcode.Or]: 0x4ea01c00,
  [Opcode.Xor]: 0x6e201c00,
};
const ON_LANES: Partial<Record<Opcode, number>> = {
  [Opcode.Add]: 0x4e208400,
  [Opcode.Subtract]: 0x6e208400,
  [Opcode.Multiply]: 0x4e209c00,
};
const LANE_SHIFTS: Partial<Record<Opcode, number>> = {
  [Opcode.ShiftLeft]: 0x4f005400,
  [Opcode.ShiftRight]: 0x4f000400,
  [Opcode.ShiftRightUnsigned]: 0x6f000400,
};
const [SPLAT_WORD, SPLAT_DOUBLE, ADD_PAIRS] = [0x4e000c00, 0x4e080400, 0x6e202800];
const [WORD_TO_DOUBLE, DOUBLE_TO_WORD, COMPARE] = [0x1e620000, 0x9e780000, 0x1e602000];
/** By test. Each fails for a NaN. */
const TEST_FLAGS = [Flags.Equal, Flags.Negative, Flags.BelowOrEqual];

const laneSize = (format: Format): number => Math.log2(bytesOf(format)) << 22;

/** One field has both the size of a lane and the count. */
function shiftLanes(o: Operands, { opcode, format, right }: Instruction, to: Reg, from: Reg): void {
  const bits = 8 * bytesOf(format);
  const count = Math.min(right as number, bits);
  if (count === 0) o.copyRegister(to, from);
  else if (opcode !== Opcode.ShiftLeft) o.asm.emit(LANE_SHIFTS[opcode]! | ((2 * bits - count) << 16), to, from);
  else if (count < bits) o.asm.emit(LANE_SHIFTS[opcode]! | ((bits + count) << 16), to, from);
  else o.load(to, 0);
}

function compute(o: Operands, instruction: Instruction, to: Reg): void {
  const { asm } = o;
  const { opcode, format, left, right } = instruction;
  if (opcode === Opcode.WordToDouble)
    return asm.emit(WORD_TO_DOUBLE | widthOf(format), to, o.inRegister(left!, Reg.Left));
  if (opcode === Opcode.Splat && format !== Format.F64)
    return asm.emit(SPLAT_WORD | (bytesOf(format) << 16), to, o.inRegister(left!, Reg.Left));

  const first = o.inRegister(left!, Reg.LeftVector);
  if (opcode === Opcode.Splat) asm.emit(SPLAT_DOUBLE, to, first);
  else if (opcode in LANE_SHIFTS) shiftLanes(o, instruction, to, first);
  else if (opcode === Opcode.RoundToSingle) {
    asm.emit(TO_SINGLE, to, first);
    asm.emit(FROM_SINGLE, to, to);
  } else if (opcode === Opcode.SumBytes) {
    asm.emit(ADD_PAIRS, to, first);
    for (const lanes of [Format.U16, Format.U32]) asm.emit(ADD_PAIRS | laneSize(lanes), to, to);
  } else {
    const onNumbers = (): number =>
      format === Format.F64
        ? ON_DOUBLES[opcode]![bankOf(left!) === Bank.Vector ? 1 : 0]
        : ON_LANES[opcode]! | laneSize(format);
    const second = right === undefined ? undefined : o.inRegister(right, Reg.RightVector);
    asm.emit(ON_BITS[opcode] ?? onNumbers(), to, first, second);
  }
}

/** For a result that is a double or a vector. */
export function computeInVector(o: Operands, instruction: Instruction): void {
  const work = o.workRegister(instruction.result, Reg.LeftVector);
  compute(o, instruction, work);
  o.store(instruction.result, work);
}

export function truncateDouble(o: Operands, { result, left }: Instruction): void {
  const work = o.workRegister(result, Reg.Left);
  o.asm.emit(DOUBLE_TO_WORD, work, o.inRegister(left!, Reg.LeftVector));
  o.store(result, work);
}

/** Returns the flags in which the test holds. */
export function compareDoubles(o: Operands, { test, left, right }: Instruction): Flags {
  o.asm.emit(COMPARE, undefined, o.inRegister(left!, Reg.LeftVector), o.inRegister(right!, Reg.RightVector));
  return TEST_FLAGS[test];
}
