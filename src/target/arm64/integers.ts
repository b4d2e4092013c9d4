// Operations on words, and comparisons of them.
import { Format, type Instruction, type Memory, Opcode, type Operand, Test } from "../../lir/lir.ts";
import { Flags, WIDE } from "./assembler.ts";
import { arithmeticField, maskField } from "./constants.ts";
import { type Operands, widthOf } from "./operands.ts";
import { NUMBERS, Reg } from "./registers.ts";

const ON_REGISTERS: Partial<Record<Opcode, number>> = {
  [Opcode.Add]: 0x0b000000,
  [Opcode.Subtract]: 0x4b000000,
  [Opcode.Multiply]: 0x1b007c00,
  [Opcode.MultiplyHigh]: 0x9bc07c00,
  [Opcode.And]: 0x0a000000,
  [Opcode.Or]: 0x2a000000,
  [Opcode.Xor]: 0x4a000000,
  [Opcode.ShiftLeft]: 0x1ac02000,
  [Opcode.ShiftRightUnsigned]: 0x1ac02400,
  [Opcode.ShiftRight]: 0x1ac02800,
};
const WITH_MASK: Partial<Record<Opcode, number>> = {
  [Opcode.And]: 0x12000000,
  [Opcode.Or]: 0x32000000,
  [Opcode.Xor]: 0x52000000,
};
const [ADD_IMMEDIATE, SUBTRACT_IMMEDIATE] = [0x11000000, 0x51000000];
const SETS_FLAGS = 1 << 29;
const AND_SETS_FLAGS = 3 << 29;
const [UNSIGNED_FIELD, SIGNED_FIELD, ROTATE_RIGHT] = [0x53000000, 0x13000000, 0x1ac02c00];
const [DIVIDE_UNSIGNED, DIVIDE_SIGNED, SUBTRACT_PRODUCT] = [0x1ac00800, 0x1ac00c00, 0x1b008000];
const [MULTIPLY_LONG, MULTIPLY_HIGH_SIGNED] = [0x9b207c00, 0x9b407c00];
/** These compare with the right operand's low half, extended; and with its sign in every bit. */
const [COMPARE_WITH_LOW_HALF, COMPARE_WITH_SIGN] = [0xeb20c000, 0xeb80fc00];
export const SELECT = 0x1a800000;
const LEADING_ZEROS = 0x5ac01000;
const [SWAP_FOUR_BYTES, SWAP_EIGHT_BYTES] = [0x5ac00800, 0xdac00c00];

const COMMUTATIVE = new Set([Opcode.Add, Opcode.Multiply, Opcode.And, Opcode.Or, Opcode.Xor]);
/** By test: the flags where it holds, with the operands in order and swapped. */
const TEST_FLAGS = [Flags.Equal, Flags.Less, Flags.LessOrEqual, Flags.Below, Flags.BelowOrEqual, Flags.Equal];
const SWAPPED_FLAGS = [Flags.Equal, Flags.Greater, Flags.GreaterOrEqual, Flags.Above, Flags.AboveOrEqual, Flags.Equal];

/** A shift by a constant is the move of a field of bits. */
function shiftCode(opcode: Opcode, constant: number, isWide: boolean): number {
  const last = isWide ? 63 : 31;
  const count = constant & last;
  const [rotation, top] = opcode === Opcode.ShiftLeft ? [-count & last, last - count] : [count, last];
  const code = opcode === Opcode.ShiftRight ? SIGNED_FIELD : UNSIGNED_FIELD;
  return code | (isWide ? 1 << 22 : 0) | (rotation << 16) | (top << 10);
}

/** The instruction that holds the constant, if there is one. */
function codeWithConstant(opcode: Opcode, constant: number, isWide: boolean): number | undefined {
  if (opcode === Opcode.ShiftLeft || opcode === Opcode.ShiftRight || opcode === Opcode.ShiftRightUnsigned)
    return shiftCode(opcode, constant, isWide);
  if (opcode === Opcode.Add || opcode === Opcode.Subtract) {
    const field = arithmeticField(Math.abs(constant));
    const adds = constant < 0 ? opcode === Opcode.Subtract : opcode === Opcode.Add;
    return field === undefined ? undefined : (adds ? ADD_IMMEDIATE : SUBTRACT_IMMEDIATE) | field;
  }
  const mask = opcode in WITH_MASK ? maskField(constant, isWide) : undefined;
  return mask === undefined ? undefined : WITH_MASK[opcode]! | mask;
}

/** `bits` has the width, and whether the flags are set. */
function combine(o: Operands, opcode: Opcode, bits: number, to: Reg, left: Operand, right: Operand): void {
  if (typeof left === "number" && COMMUTATIVE.has(opcode)) [left, right] = [right, left];
  const first = o.inRegister(left, Reg.Left);
  const code = typeof right === "number" ? codeWithConstant(opcode, right, (bits & WIDE) !== 0) : undefined;
  if (code !== undefined) o.asm.emit(code | bits, to, first);
  else o.asm.emit(ON_REGISTERS[opcode]! | bits, to, first, o.inRegister(right, Reg.Right));
}

function unary(o: Operands, { opcode, format, left }: Instruction, to: Reg): void {
  if (opcode === Opcode.AddressOf) return o.loadAddressOf(to, left as Memory);
  const width = widthOf(format);
  const operand = o.inRegister(left!, Reg.Left);
  if (opcode === Opcode.SwapBytes) return o.asm.emit(width ? SWAP_EIGHT_BYTES : SWAP_FOUR_BYTES, to, operand);
  o.asm.emit(LEADING_ZEROS | width, to, operand);
  combine(o, Opcode.Xor, width, to, o.variableIn(to), width ? 63 : 31);
}

/** The operations that take two instructions, or depend on the sign. */
function compound(o: Operands, { opcode, format, left, right }: Instruction, to: Reg): void {
  const { asm } = o;
  const width = widthOf(format);
  const [first, second] = [o.inRegister(left!, Reg.Left), o.inRegister(right!, Reg.Right)];
  const subtract = ON_REGISTERS[Opcode.Subtract]! | width;
  if (opcode === Opcode.RotateLeft) {
    asm.emit(subtract, Reg.Right, Reg.Zero, second);
    asm.emit(ROTATE_RIGHT | width, to, first, Reg.Right);
  } else if (opcode === Opcode.Minimum || opcode === Opcode.Maximum) {
    asm.emit(subtract | SETS_FLAGS, Reg.Zero, first, second);
    asm.emit(SELECT | width | ((opcode === Opcode.Minimum ? Flags.Less : Flags.Greater) << 12), to, first, second);
  } else {
    const divide = (format === Format.U32 ? DIVIDE_UNSIGNED : DIVIDE_SIGNED) | width;
    asm.emit(divide, opcode === Opcode.Divide ? to : Reg.Spare, first, second);
    if (opcode === Opcode.Remainder) asm.emit(SUBTRACT_PRODUCT | width | (NUMBERS[first] << 10), to, Reg.Spare, second);
  }
}

export function computeWord(o: Operands, instruction: Instruction): void {
  const { opcode, format, result, left, right } = instruction;
  const work = o.workRegister(result, Reg.Left);
  if (right === undefined) unary(o, instruction, work);
  else if (opcode in ON_REGISTERS) combine(o, opcode, widthOf(format), work, left!, right);
  else compound(o, instruction, work);
  if (format === Format.I32) o.extend(format, work, work);
  o.store(result, work);
}

/** A product overflows if its upper half is more than the sign of its lower. */
function checkProduct(o: Operands, { format, left, right }: Instruction, to: Reg): void {
  const { asm } = o;
  const [first, second] = [o.inRegister(left!, Reg.Left), o.inRegister(right!, Reg.Right)];
  if (format === Format.I64) {
    asm.emit(MULTIPLY_HIGH_SIGNED, Reg.Spare, first, second);
    asm.emit(ON_REGISTERS[Opcode.Multiply]! | WIDE, to, first, second);
    asm.emit(COMPARE_WITH_SIGN, Reg.Zero, Reg.Spare, to);
  } else {
    asm.emit(MULTIPLY_LONG, to, first, second);
    asm.emit(COMPARE_WITH_LOW_HALF, Reg.Zero, to, to);
    o.extend(Format.U32, to, to);
  }
}

/** Returns the flags in which the test holds. */
export function compareWords(o: Operands, instruction: Instruction): Flags {
  const { test, format, result, left, right } = instruction;
  const width = widthOf(format);
  if (test >= Test.SumOverflows) {
    const work = o.workRegister(result, Reg.Left);
    if (test === Test.ProductOverflows) checkProduct(o, instruction, work);
    else combine(o, test === Test.SumOverflows ? Opcode.Add : Opcode.Subtract, width | SETS_FLAGS, work, left!, right!);
    o.store(result, work);
    return test === Test.ProductOverflows ? Flags.NotEqual : Flags.Overflow;
  }
  const isSwapped = typeof left === "number";
  const [first, second] = isSwapped ? [right!, left] : [left!, right!];
  if (test === Test.Disjoint) combine(o, Opcode.And, width | AND_SETS_FLAGS, Reg.Zero, first, second);
  else combine(o, Opcode.Subtract, width | SETS_FLAGS, Reg.Zero, first, second);
  return (isSwapped ? SWAPPED_FLAGS : TEST_FLAGS)[test];
}
