// The operators on i32 and i64.
import { word } from "../lir/builder.ts";
import { all, below, belowOrEqual, type Condition, differs, equal, less, lessOrEqual } from "../lir/conditions.ts";
import { Format, Opcode, type Operand } from "../lir/lir.ts";
import { Trap } from "./layout.ts";
import { type Machine, narrow } from "./machine.ts";
import type { Emit, OperatorTable } from "./operator.ts";
import { BSF, POPCNT } from "./natives.ts";

type Compare = (left: Operand, right: Operand, format: Format) => Condition;

const swapped =
  (compare: Compare): Compare =>
  (left, right, format) =>
    compare(right, left, format);
const COMPARISONS = [
  equal,
  differs,
  less,
  below,
  swapped(less),
  swapped(below),
  lessOrEqual,
  belowOrEqual,
  swapped(lessOrEqual),
  swapped(belowOrEqual),
];

const fit = (operand: Operand, format: Format): Operand => (format === Format.I64 ? operand : narrow(operand));

function operation(opcode: Opcode, format: Format): Emit {
  return (m, a, b) => m.compute(opcode, format, fit(a, format), fit(b, format));
}

/** The low-level IR divides words only as signed, so a large dividend is halved first, and the result corrected. */
function divideUnsigned64(m: Machine, opcode: Opcode, a: Operand, b: Operand): Operand {
  const generally = (): Operand => {
    const halved = (): Operand =>
      m.compute(Opcode.Divide, Format.I64, m.compute(Opcode.ShiftRightUnsigned, Format.I64, a, 1), b);
    const guess = m.compute(
      Opcode.ShiftLeft,
      Format.I64,
      m.choose(less(b, 0), () => 0, halved),
      1,
    );
    const quotient = m.add(guess, m.truthOf(belowOrEqual(b, m.subtract(a, m.multiply(guess, b)))));
    return opcode === Opcode.Divide ? quotient : m.subtract(a, m.multiply(quotient, b));
  };
  return m.choose(less(m.or(a, b), 0), generally, () => m.compute(opcode, Format.I64, a, b));
}

function unsignedDivision(opcode: Opcode, format: Format, byZero: Trap): Emit {
  return (m, a, b) => {
    m.trapIf(equal(fit(b, format), 0, format), byZero);
    if (format === Format.I64) return divideUnsigned64(m, opcode, a, b);
    if (typeof b !== "number" || b < 2) return m.compute(opcode, format, a, b);
    // For 32-bit operands, the upper word of the product with 2^64 / b, rounded up, is exact.
    const quotient = m.compute(Opcode.MultiplyHigh, Format.I64, a, word(((1n << 64n) - 1n) / BigInt(b) + 1n));
    return opcode === Opcode.Divide ? quotient : m.subtract(a, m.multiply(quotient, b, format), format);
  };
}

function signedDivision(opcode: Opcode, format: Format, byZero: Trap): Emit {
  const [signed, least] = format === Format.I64 ? [format, word(1n << 63n)] : [Format.I32, -(2 ** 31)];
  return (m, dividend, divisor) => {
    const [a, b] = [fit(dividend, format), fit(divisor, format)];
    const divide = (): Operand => m.extend(m.compute(opcode, signed, a, b), format);
    m.trapIf(equal(b, 0, format), byZero);
    // The processor faults where the quotient overflows, even if only the remainder is wanted.
    if (opcode === Opcode.Remainder) return m.chooseUsually(differs(b, -1, format), divide, () => 0);
    m.trapIf(all(equal(b, -1, format), equal(a, least, format)), Trap.DivisionOverflow);
    return divide();
  };
}

function arithmetic(format: Format): Emit[] {
  const rotateRight: Emit = (m, a, b) =>
    m.compute(Opcode.RotateLeft, format, a, typeof b === "number" ? -b & 63 : m.subtract(0, fit(b, format), format));
  return [
    ...[Opcode.Add, Opcode.Subtract, Opcode.Multiply].map((opcode) => operation(opcode, format)),
    signedDivision(Opcode.Divide, format, Trap.DivisionByZero),
    unsignedDivision(Opcode.Divide, format, Trap.DivisionByZero),
    signedDivision(Opcode.Remainder, format, Trap.RemainderByZero),
    unsignedDivision(Opcode.Remainder, format, Trap.RemainderByZero),
    ...[Opcode.And, Opcode.Or, Opcode.Xor].map((opcode) => operation(opcode, format)),
    ...[Opcode.ShiftLeft, Opcode.ShiftRight, Opcode.ShiftRightUnsigned, Opcode.RotateLeft].map(
      (opcode): Emit =>
        (m, a, b) =>
          m.compute(opcode, format, a, narrow(b)),
    ),
    rotateRight,
  ];
}

function comparisons(format: Format): Emit[] {
  return COMPARISONS.map(
    (compare): Emit =>
      (_, a, b) =>
        compare(fit(a, format), fit(b, format), format),
  );
}

const highestBit = (m: Machine, a: Operand): Operand => m.compute(Opcode.HighestBit, Format.I64, a);
const countBits: Emit = (m, a) => m.derive(POPCNT, a);
const extension =
  (from: Format): Emit =>
  (m, a) =>
    m.extend(a, from);
const extensionTo32 =
  (from: Format): Emit =>
  (m, a) =>
    m.extend(m.extend(a, from), Format.U32);

export const I32_EQZ = 0x45;

export function defineIntegers(table: OperatorTable): void {
  table.define(I32_EQZ, "i:i", (_, a) => equal(narrow(a), 0, Format.U32));
  table.define(0x46, "ii:i", ...comparisons(Format.U32));
  table.define(0x50, "l:i", (_, a) => equal(a, 0));
  table.define(0x51, "ll:i", ...comparisons(Format.I64));
  // An extra bit beyond either end gives the answer for zero.
  table.define(
    0x67,
    "i:i",
    (m, a) => m.subtract(32, highestBit(m, m.add(m.add(a, a), 1))),
    (m, a) => m.derive(BSF, m.or(a, word(2 ** 32))),
    countBits,
  );
  table.define(0x6a, "ii:i", ...arithmetic(Format.U32));
  table.define(
    0x79,
    "l:l",
    (m, a) => m.select(equal(a, 0), 64, m.subtract(63, highestBit(m, a))),
    (m, a) => m.select(equal(a, 0), 64, m.derive(BSF, a)),
    countBits,
  );
  table.define(0x7c, "ll:l", ...arithmetic(Format.I64));
  table.define(0xa7, "l:i", extension(Format.U32));
  table.define(0xac, "i:l", extension(Format.I32), (_, a) => a);
  table.define(0xc0, "i:i", extensionTo32(Format.I8), extensionTo32(Format.I16));
  table.define(0xc2, "l:l", extension(Format.I8), extension(Format.I16), extension(Format.I32));
}
