// The operators on f32 and f64, and the conversions between those and integers.
import { double, word } from "../lir/builder.ts";
import { all, differs, equal, less, lessOrEqual } from "../lir/conditions.ts";
import { Bank, Format, Opcode, type Operand } from "../lir/lir.ts";
import { MISC } from "./instructions.ts";
import { Trap } from "./layout.ts";
import { int32, type Machine, narrow } from "./machine.ts";
import type { Emit, OperatorTable } from "./operator.ts";
import {
  CVTSD2SS,
  CVTSI2SS,
  CVTSS2SD,
  DOUBLE,
  FloatOp,
  type FloatShape,
  PAND,
  PANDN,
  POR,
  Predicate,
  PXOR,
  ROUNDINGS,
  SINGLE,
} from "./natives.ts";

const { F64, I64, U32 } = Format;
const SIGN_OF_WORD = word(1n << 63n);

export const absolute =
  ({ bytes, signBit }: FloatShape) =>
  (m: Machine, a: Operand): Operand =>
    m.combine(PAND, a, m.repeated(bytes, signBit - 1n));
export const negation =
  ({ bytes, signBit }: FloatShape): Emit =>
  (m, a) =>
    m.combine(PXOR, a, m.repeated(bytes, signBit));
export const rounding =
  (shape: FloatShape, mode: number): Emit =>
  (m, a) =>
    m.combine(shape.rounding(mode), a, a);
export const squareRoot =
  (shape: FloatShape): Emit =>
  (m, a) =>
    m.combine(shape.instruction(FloatOp.SquareRoot), a, a);

/** The processor gives the second operand for two zeros or a NaN, so it is asked both ways round. */
export function extreme(shape: FloatShape, op: FloatOp): Emit {
  return (m, a, b) => {
    const instruction = shape.instruction(op);
    const ordered = m.combine(
      op === FloatOp.Minimum ? POR : PAND,
      m.combine(instruction, a, b),
      m.combine(instruction, b, a),
    );
    const isNan = m.combine(shape.instruction(FloatOp.Compare, Predicate.Unordered), a, b);
    return m.combine(
      POR,
      m.combine(PANDN, isNan, ordered),
      m.combine(PAND, isNan, m.repeated(shape.bytes, shape.quietNan)),
    );
  };
}

/** Add, subtract, multiply, divide, minimum and maximum. */
export function floatArithmetic(shape: FloatShape): Emit[] {
  const plain = [FloatOp.Add, FloatOp.Subtract, FloatOp.Multiply, FloatOp.Divide].map((op): Emit => {
    const instruction = shape.instruction(op);
    return (m, a, b) => m.combine(instruction, a, b);
  });
  return [...plain, extreme(shape, FloatOp.Minimum), extreme(shape, FloatOp.Maximum)];
}

function widen(m: Machine, shape: FloatShape, a: Operand): Operand {
  return shape === SINGLE ? m.combine(CVTSS2SD, a, a) : a;
}

function comparisons(shape: FloatShape): Emit[] {
  const tests = [
    [equal, false],
    [differs, false],
    [less, false],
    [less, true],
    [lessOrEqual, false],
    [lessOrEqual, true],
  ] as const;
  return tests.map(([compare, isSwapped]): Emit => (m, a, b) => {
    const [left, right] = [widen(m, shape, a), widen(m, shape, b)];
    return isSwapped ? compare(right, left, F64) : compare(left, right, F64);
  });
}

function defineArithmetic(table: OperatorTable, shape: FloatShape, letter: string, first: number): void {
  const copySign: Emit = (m, a, b) =>
    m.combine(POR, absolute(shape)(m, a), m.combine(PAND, b, m.repeated(shape.bytes, shape.signBit)));
  table.define(
    first,
    `${letter}:${letter}`,
    absolute(shape),
    negation(shape),
    ...ROUNDINGS.map((mode) => rounding(shape, mode)),
    squareRoot(shape),
  );
  table.define(first + 7, `${letter}${letter}:${letter}`, ...floatArithmetic(shape), copySign);
}

/** A type of integer, with the nearest doubles on either side that it cannot take. */
interface Range {
  readonly under: number;
  readonly over: number;
  readonly least: Operand;
  readonly most: Operand;
  convert(m: Machine, number: Operand): Operand;
}

const toLowHalf = (m: Machine, number: Operand): Operand => m.extend(m.truncate(number), U32);

function toUnsigned64(m: Machine, number: Operand): Operand {
  const half = double(2 ** 63);
  const large = (): Operand => m.compute(Opcode.Xor, I64, m.truncate(m.subtract(number, half, F64)), SIGN_OF_WORD);
  return m.choose(less(number, half, F64), () => m.truncate(number), large);
}

const RANGES_32: Range[] = [
  { under: -(2 ** 31) - 1, over: 2 ** 31, least: int32(2 ** 31), most: 2 ** 31 - 1, convert: toLowHalf },
  { under: -1, over: 2 ** 32, least: 0, most: int32(-1), convert: toLowHalf },
];
const RANGES_64: Range[] = [
  {
    under: -(2 ** 63) - 2048,
    over: 2 ** 63,
    least: SIGN_OF_WORD,
    most: word((1n << 63n) - 1n),
    convert: (m, number) => m.truncate(number),
  },
  { under: -1, over: 2 ** 64, least: 0, most: -1, convert: toUnsigned64 },
];

function truncation(shape: FloatShape, { under, over, least, most, convert }: Range, saturates: boolean): Emit {
  return (m, a) => {
    const number = widen(m, shape, a);
    const fits = all(less(double(under), number, F64), less(number, double(over), F64));
    const saturate = (): Operand =>
      m.select(less(double(0), number, F64), most, m.select(less(number, double(0), F64), least, 0));
    if (saturates) return m.chooseUsually(fits, () => convert(m, number), saturate);
    m.jumpUnless(fits, m.trapBlock(Trap.Unrepresentable));
    return convert(m, number);
  };
}

/** From a signed word. */
function fromWord(m: Machine, shape: FloatShape, a: Operand): Operand {
  return shape === SINGLE ? m.combine(CVTSI2SS, double(0), a) : m.toDouble(a);
}

/** A large one is halved, with its lowest bit kept for the rounding. */
function fromUnsigned64(shape: FloatShape): Emit {
  return (m, a) => {
    const large = (): Operand => {
      const half = fromWord(m, shape, m.or(m.compute(Opcode.ShiftRightUnsigned, I64, a, 1), m.and(a, 1)));
      return m.combine(shape.instruction(FloatOp.Add), half, half);
    };
    return m.choose(less(a, 0), large, () => fromWord(m, shape, a));
  };
}

function defineConversions(
  table: OperatorTable,
  shape: FloatShape,
  letter: string,
  offset: number,
  first: number,
): void {
  const truncations = (ranges: Range[], saturates: boolean): Emit[] =>
    ranges.map((range) => truncation(shape, range, saturates));
  table.define(0xa8 + offset, `${letter}:i`, ...truncations(RANGES_32, false));
  table.define(0xae + offset, `${letter}:l`, ...truncations(RANGES_64, false));
  table.define(MISC + offset, `${letter}:i`, ...truncations(RANGES_32, true));
  table.define(MISC + 4 + offset, `${letter}:l`, ...truncations(RANGES_64, true));
  const fromSigned: Emit = (m, a) => fromWord(m, shape, a);
  table.define(first, `i:${letter}`, (m, a) => fromWord(m, shape, m.extend(narrow(a), Format.I32)), fromSigned);
  table.define(first + 2, `l:${letter}`, fromSigned, fromUnsigned64(shape));
}

export function defineFloats(table: OperatorTable): void {
  table.define(0x5b, "ff:i", ...comparisons(SINGLE));
  table.define(0x61, "dd:i", ...comparisons(DOUBLE));
  defineArithmetic(table, SINGLE, "f", 0x8b);
  defineArithmetic(table, DOUBLE, "d", 0x99);
  defineConversions(table, SINGLE, "f", 0, 0xb2);
  defineConversions(table, DOUBLE, "d", 2, 0xb7);
  table.define(0xb6, "d:f", (m, a) => m.combine(CVTSD2SS, a, a));
  table.define(0xbb, "f:d", (m, a) => widen(m, SINGLE, a));
  table.define(0xbc, "f:i", (m, a) => m.extend(m.copy(a, Bank.Word), U32));
  table.define(0xbd, "d:l", (m, a) => m.copy(a, Bank.Word));
  table.define(0xbe, "i:f", (m, a) => m.copy(a, Bank.Double));
  table.define(0xbf, "l:d", (m, a) => m.copy(a, Bank.Double));
}
