// Operations on words, and comparisons of them.
import { bytesOf, Format, type Instruction, Memory, Opcode, type Operand, Test } from "../../lir/lir.ts";
import { Flags, Mem, type RegOrMem } from "./assembler.ts";
import { type Operands, widthOf } from "./operands.ts";
import { Reg } from "./registers.ts";

/** The number that picks an operation within its group of instructions. */
const ARITHMETIC: Partial<Record<Opcode, number>> = {
  [Opcode.Add]: 0,
  [Opcode.Or]: 1,
  [Opcode.And]: 4,
  [Opcode.Subtract]: 5,
  [Opcode.Xor]: 6,
};
const COMPARE = 7;
const SHIFTS: Partial<Record<Opcode, number>> = {
  [Opcode.RotateLeft]: 0,
  [Opcode.ShiftLeft]: 4,
  [Opcode.ShiftRightUnsigned]: 5,
  [Opcode.ShiftRight]: 7,
};

/** By test: the flags where it holds, with the operands in order and swapped. */
const TEST_FLAGS = [Flags.Equal, Flags.Less, Flags.LessOrEqual, Flags.Below, Flags.BelowOrEqual, Flags.Equal];
const SWAPPED_FLAGS = [Flags.Equal, Flags.Greater, Flags.GreaterOrEqual, Flags.Above, Flags.AboveOrEqual, Flags.Equal];
const OVERFLOWING = [Opcode.Add, Opcode.Subtract, Opcode.Multiply];

function combine(o: Operands, operation: number, to: RegOrMem, operand: Operand, width: number): void {
  if (typeof operand === "number") return o.withImmediate(0x83, operation, to, operand, width);
  if (o.isImmediate(operand)) {
    o.asm.encode(0x81, operation, to, width, 4);
    return o.immediate(operand);
  }
  if (typeof to !== "number") return o.asm.encode(8 * operation + 1, o.inRegister(operand, Reg.Rax), to, width);
  o.asm.encode(8 * operation + 3, to, o.source(operand, width === 64 ? Format.I64 : Format.I32, Reg.Rcx), width);
}

/** Returns the register that has the result. Unless `needsFlags`, a sum may be taken as an address. */
function arithmetic(o: Operands, instruction: Instruction, opcode: Opcode, needsFlags: boolean): Reg {
  const { format, result } = instruction;
  const width = widthOf(format);
  let [left, right] = [instruction.left!, instruction.right!];
  const isRightBetter =
    typeof left === "number" || (o.registerOf(right) !== Reg.None && o.registerOf(right) === o.registerOf(result));
  if (opcode !== Opcode.Subtract && isRightBetter) [left, right] = [right, left];
  const work = o.workRegister(result, Reg.Rax, left === right ? undefined : right);
  const [first, second] = [o.registerOf(left), o.registerOf(right)];

  if (opcode === Opcode.Multiply && typeof right === "number") {
    o.withImmediate(0x6b, work, o.source(left, format, Reg.Rax), right, width);
    return work;
  }
  if (!needsFlags && first !== Reg.None && first !== work) {
    const offset =
      typeof right !== "number" ? NaN : opcode === Opcode.Add ? right : opcode === Opcode.Subtract ? -right : NaN;
    const isSum = opcode === Opcode.Add && second !== Reg.None;
    if (isSum || offset === (offset | 0)) {
      o.asm.encode(0x8d, work, isSum ? new Mem(first, 0, undefined, second) : new Mem(first, offset), width);
      return work;
    }
  }
  o.load(work, left);
  if (opcode === Opcode.Multiply) o.asm.encode(0x0faf, work, o.source(right, format, Reg.Rcx), width);
  else combine(o, ARITHMETIC[opcode]!, work, right, width);
  return work;
}

function shift(o: Operands, { opcode, format, result, left, right }: Instruction): Reg {
  const width = widthOf(format);
  const work = o.workRegister(result, Reg.Rax, right);
  o.load(work, left!);
  if (typeof right !== "number") {
    o.load(Reg.Rcx, right!);
    o.asm.encode(0xd3, SHIFTS[opcode]!, work, width);
  } else if ((right & (width - 1)) !== 0) {
    o.asm.encode(0xc1, SHIFTS[opcode]!, work, width, 1);
    o.asm.byte(right & (width - 1));
  } else if (width === 32) o.loadAs(Format.U32, work, work);
  return work;
}

/** These work in `Rax` and `Rdx`. */
function wideArithmetic(o: Operands, { opcode, format, left, right }: Instruction): Reg {
  const { asm } = o;
  const width = widthOf(format);
  o.load(Reg.Rax, left!);
  const operand = o.source(right!, format, Reg.Rcx);
  if (opcode === Opcode.MultiplyHigh) asm.encode(0xf7, 4, operand);
  else if (format === Format.U32) {
    o.load(Reg.Rdx, 0);
    asm.encode(0xf7, 6, operand, width);
  } else {
    if (width === 64) asm.byte(0x48);
    asm.byte(0x99);
    asm.encode(0xf7, 7, operand, width);
  }
  return opcode === Opcode.Divide ? Reg.Rax : Reg.Rdx;
}

function extreme(o: Operands, { opcode, format, result, left, right }: Instruction): Reg {
  const work = o.workRegister(result, Reg.Rax, right);
  o.load(work, left!);
  const other = o.source(right!, format, Reg.Rcx);
  o.asm.encode(8 * COMPARE + 3, work, other, widthOf(format));
  o.asm.encode(0x0f40 | (opcode === Opcode.Minimum ? Flags.Greater : Flags.Less), work, other, widthOf(format));
  return work;
}

function unary(o: Operands, { opcode, format, result, left }: Instruction): Reg {
  const work = o.workRegister(result, Reg.Rax);
  if (opcode === Opcode.AddressOf) o.asm.encode(0x8d, work, o.addressOf(left as Memory));
  else if (opcode === Opcode.HighestBit) o.asm.encode(0x0fbd, work, o.source(left!, format, Reg.Rax), widthOf(format));
  else {
    o.load(work, left!);
    o.asm.encodeShort(0x0fc8, work, widthOf(format));
  }
  return work;
}

function compute(o: Operands, instruction: Instruction): Reg {
  const { opcode } = instruction;
  if (opcode === Opcode.Multiply || opcode in ARITHMETIC) return arithmetic(o, instruction, opcode, false);
  if (opcode in SHIFTS) return shift(o, instruction);
  if (opcode === Opcode.Minimum || opcode === Opcode.Maximum) return extreme(o, instruction);
  return instruction.right === undefined ? unary(o, instruction) : wideArithmetic(o, instruction);
}

export function computeWord(o: Operands, instruction: Instruction): void {
  const { opcode, format, result, left, right } = instruction;
  const isUpdate = result === left && result instanceof Memory && opcode in ARITHMETIC;
  if (isUpdate && typeof right === "number" && bytesOf(result.format) >= 4)
    return combine(o, ARITHMETIC[opcode]!, o.addressOf(result), right, 8 * bytesOf(result.format));
  const register = compute(o, instruction);
  if (format !== Format.I32) return o.store(result, register);
  const extended = o.workRegister(result, register);
  o.loadAs(Format.I32, extended, register);
  o.store(result, extended);
}

/** The width at which memory can be compared with a constant, or 0 if it must be loaded. */
function widthInPlace(memory: Memory, constant: Operand, { test, format }: Instruction): number {
  const bits = 8 * bytesOf(memory.format);
  if (bits >= widthOf(format)) return widthOf(format);
  const isUnsigned = memory.format === Format.U8 || memory.format === Format.U16 || memory.format === Format.U32;
  const fits = typeof constant === "number" && constant >= 0 && constant < 2 ** bits;
  return isUnsigned && fits && test !== Test.Less && test !== Test.LessOrEqual ? bits : 0;
}

function testBits(o: Operands, place: RegOrMem, mask: Operand, width: number): void {
  if (typeof mask !== "number") {
    if (typeof place !== "number") return o.asm.encode(0x85, o.inRegister(mask, Reg.Rax), place, width);
    return o.asm.encode(0x85, place, o.source(mask, width === 64 ? Format.I64 : Format.I32, Reg.Rcx), width);
  }
  const narrowest = mask >= 0 && mask <= 0xff ? 8 : width;
  o.asm.encode(narrowest === 8 ? 0xf6 : 0xf7, 0, place, narrowest, Math.min(narrowest / 8, 4));
  if (narrowest === 8) o.asm.byte(mask);
  else if (narrowest === 16) o.asm.int16(mask);
  else o.asm.int32(mask);
}

/** Returns the flags in which the test holds. */
export function compareWords(o: Operands, instruction: Instruction): Flags {
  const { test, format, result } = instruction;
  if (test >= Test.SumOverflows) {
    o.store(result, arithmetic(o, instruction, OVERFLOWING[test - Test.SumOverflows], true));
    return Flags.Overflow;
  }
  const isSwapped =
    o.isImmediate(instruction.left) ||
    (o.registerOf(instruction.left) === Reg.None && o.registerOf(instruction.right) !== Reg.None);
  const [left, right] = isSwapped ? [instruction.right!, instruction.left!] : [instruction.left!, instruction.right!];
  let width = widthOf(format);
  let place: RegOrMem;
  if (!o.isImmediate(right)) place = o.inRegister(left, Reg.Rax);
  else if (left instanceof Memory && widthInPlace(left, right, instruction) > 0) {
    width = widthInPlace(left, right, instruction);
    place = o.addressOf(left);
  } else place = o.source(left, format, Reg.Rax);

  if (test === Test.Disjoint) testBits(o, place, right, width);
  else if (right === 0 && typeof place === "number") o.asm.encode(0x85, place, place, width);
  else if (width === 8) {
    o.asm.encode(0x80, COMPARE, place, 32, 1);
    o.asm.byte(right as number);
  } else combine(o, COMPARE, place, right, width);
  return (isSwapped ? SWAPPED_FLAGS : TEST_FLAGS)[test];
}
