// Operations on doubles and vectors, with the SSE2 that every x86-64 has.
import { Bank, bankOf, bytesOf, Format, type Instruction, Opcode, Test } from "../../lir/lir.ts";
import { Flags } from "./assembler.ts";
import { type Operands, widthOf } from "./operands.ts";
import { Reg } from "./registers.ts";

const SCALAR = 0xf20f00;
const PACKED = 0x660f00;

const ON_DOUBLES: Partial<Record<Opcode, number>> = {
  [Opcode.Add]: 0x58,
  [Opcode.Multiply]: 0x59,
  [Opcode.Subtract]: 0x5c,
  [Opcode.Minimum]: 0x5d,
  [Opcode.Divide]: 0x5e,
  [Opcode.Maximum]: 0x5f,
};
const ON_BITS: Partial<Record<Opcode, number>> = { [Opcode.And]: 0x0f54, [Opcode.Or]: 0x0f56, [Opcode.Xor]: 0x0f57 };
/** By the base-2 logarithm of a lane's bytes. */
const ON_LANES: Partial<Record<Opcode, readonly number[]>> = {
  [Opcode.Add]: [0xfc, 0xfd, 0xfe, 0xd4],
  [Opcode.Subtract]: [0xf8, 0xf9, 0xfa, 0xfb],
  [Opcode.Multiply]: [NaN, 0xd5],
};
const LANE_SHIFTS: Partial<Record<Opcode, number>> = {
  [Opcode.ShiftRightUnsigned]: 2,
  [Opcode.ShiftRight]: 4,
  [Opcode.ShiftLeft]: 6,
};
const COMMUTATIVE = new Set([Opcode.Add, Opcode.Multiply, Opcode.And, Opcode.Or, Opcode.Xor]);

const laneOrder = (format: Format): number => Math.log2(bytesOf(format));

function splat(o: Operands, { format, result, left }: Instruction): Reg {
  const work = o.workRegister(result, Reg.Xmm15);
  if (format === Format.F64) o.load(work, left!);
  else o.copyRegister(work, o.inRegister(left!, Reg.Rax));
  // Each step doubles the lowest lane.
  for (const interleave of [0x60, 0x61, 0x62, 0x6c].slice(laneOrder(format)))
    o.asm.encode(PACKED | interleave, work, work, 32);
  return work;
}

function binary(o: Operands, instruction: Instruction): Reg {
  const { opcode, format, result } = instruction;
  let [left, right] = [instruction.left!, instruction.right!];
  const isInPlace = o.registerOf(right) !== Reg.None && o.registerOf(right) === o.registerOf(result);
  if (isInPlace && COMMUTATIVE.has(opcode)) [left, right] = [right, left];
  const work = o.workRegister(result, Reg.Xmm15, left === right ? undefined : right);
  o.load(work, left);
  if (opcode in LANE_SHIFTS) {
    o.asm.encode(PACKED | (0x70 + laneOrder(format)), LANE_SHIFTS[opcode]!, work, 32, 1);
    o.asm.byte(right as number);
    return work;
  }
  const isScalar = bankOf(left) === Bank.Double && !(opcode in ON_BITS);
  // The other instructions read 16 bytes of memory, which would have to be aligned.
  const operand = isScalar ? o.source(right, format, Reg.Xmm14) : o.inRegister(right, Reg.Xmm14);
  const onLanes = (): number => (format === Format.F64 ? ON_DOUBLES[opcode]! : ON_LANES[opcode]![laneOrder(format)]);
  o.asm.encode(ON_BITS[opcode] ?? (isScalar ? SCALAR : PACKED) | onLanes(), work, operand, 32);
  return work;
}

function unary(o: Operands, { opcode, format, result, left }: Instruction): Reg {
  const { asm } = o;
  const work = o.workRegister(result, Reg.Xmm15);
  if (opcode === Opcode.WordToDouble) {
    const integer = o.source(left!, format, Reg.Rax);
    // The conversion would wait for what the register held.
    asm.encode(0x0f57, work, work, 32);
    asm.encode(SCALAR | 0x2a, work, integer, widthOf(format));
    return work;
  }
  o.load(work, left!);
  if (opcode === Opcode.SquareRoot)
    asm.encode((bankOf(left!) === Bank.Vector ? PACKED : SCALAR) | 0x51, work, work, 32);
  else if (opcode === Opcode.RoundToSingle)
    for (const convert of [0xf20f5a, 0xf30f5a]) asm.encode(convert, work, work, 32);
  else {
    asm.encode(0x0f57, Reg.Xmm14, Reg.Xmm14, 32);
    asm.encode(PACKED | 0xf6, work, Reg.Xmm14, 32);
  }
  return work;
}

/** For a result that is a double or a vector. */
export function computeInXmm(o: Operands, instruction: Instruction): void {
  const compute = instruction.opcode === Opcode.Splat ? splat : instruction.right === undefined ? unary : binary;
  o.store(instruction.result, compute(o, instruction));
}

export function truncateDouble(o: Operands, { result, left }: Instruction): void {
  const work = o.workRegister(result, Reg.Rax);
  o.asm.encode(SCALAR | 0x2c, work, o.source(left!, Format.F64, Reg.Xmm15));
  o.store(result, work);
}

/** Returns the flags in which the test holds. `Equal` holds only if the parity flag is clear too. */
export function compareDoubles(o: Operands, { test, left, right }: Instruction): Flags {
  // A NaN sets the flags as "below" does, so the test is turned round.
  const greater = o.inRegister(right!, Reg.Xmm15);
  o.asm.encode(PACKED | 0x2e, greater, o.source(left!, Format.F64, Reg.Xmm14), 32);
  if (test !== Test.Equal) return test === Test.Less ? Flags.Above : Flags.AboveOrEqual;
  return left === right ? Flags.NoParity : Flags.Equal;
}
