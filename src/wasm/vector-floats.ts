// The operators on vectors of floats, and the conversions between those and vectors of integers.
import { bitsOfDouble } from "../lir/builder.ts";
import { Opcode, type Operand } from "../lir/lir.ts";
import { absolute, extreme, floatArithmetic, negation, rounding, squareRoot } from "./floats.ts";
import { SIMD } from "./instructions.ts";
import { selectBits, zeros } from "./lanes.ts";
import type { Machine } from "./machine.ts";
import type { Emit, OperatorTable } from "./operator.ts";
import * as x from "./natives.ts";
import { DOUBLES, FloatOp, type FloatShape, Predicate, SINGLES } from "./natives.ts";
import { shiftLanes } from "./vector-integers.ts";

const TOWARDS_ZERO = x.ROUNDINGS[2];

const singles = (m: Machine, value: number): Operand =>
  m.repeated(4, new Uint32Array(Float32Array.of(value).buffer)[0]);
const doubles = (m: Machine, value: number): Operand => m.repeated(8, bitsOfDouble(value));

function apply(m: Machine, shape: FloatShape, op: FloatOp, a: Operand, b: Operand): Operand {
  return m.combine(shape.instruction(op), a, b);
}

function compare(m: Machine, shape: FloatShape, predicate: Predicate, a: Operand, b: Operand): Operand {
  return m.combine(shape.instruction(FloatOp.Compare, predicate), a, b);
}

function comparisons(shape: FloatShape): Emit[] {
  const test =
    (predicate: Predicate): Emit =>
    (m, a, b) =>
      compare(m, shape, predicate, a, b);
  const swapped =
    (predicate: Predicate): Emit =>
    (m, a, b) =>
      compare(m, shape, predicate, b, a);
  const orders = [Predicate.Less, Predicate.LessOrEqual].flatMap((predicate) => [test(predicate), swapped(predicate)]);
  return [test(Predicate.Equal), test(Predicate.NotEqual), ...orders];
}

function zeroForNan(m: Machine, shape: FloatShape, a: Operand): Operand {
  return m.combine(x.PAND, a, compare(m, shape, Predicate.Equal, a, a));
}

const reaches = (m: Machine, a: Operand, bound: number): Operand =>
  compare(m, SINGLES, Predicate.LessOrEqual, singles(m, bound), a);

const singlesToSigned: Emit = (m, a) => {
  const number = zeroForNan(m, SINGLES, a);
  return selectBits(m, m.repeated(4, 2 ** 31 - 1), m.derive(x.CVTTPS2DQ, number), reaches(m, number, 2 ** 31));
};

const singlesToUnsigned: Emit = (m, a) => {
  const number = apply(m, SINGLES, FloatOp.Maximum, a, zeros(m));
  const excess = m.derive(x.CVTTPS2DQ, apply(m, SINGLES, FloatOp.Subtract, number, singles(m, 2 ** 31)));
  const large = m.combine(x.POR, excess, m.repeated(4, 2 ** 31));
  const whole = selectBits(m, large, m.derive(x.CVTTPS2DQ, number), reaches(m, number, 2 ** 31));
  return m.combine(x.POR, whole, reaches(m, number, 2 ** 32));
};

const doublesToSigned: Emit = (m, a) =>
  m.derive(x.CVTTPD2DQ, apply(m, DOUBLES, FloatOp.Minimum, zeroForNan(m, DOUBLES, a), doubles(m, 2 ** 31 - 1)));

// Added to 2^52, a small whole number is the low bits of the sum.
const doublesToUnsigned: Emit = (m, a) => {
  const clamped = apply(
    m,
    DOUBLES,
    FloatOp.Minimum,
    apply(m, DOUBLES, FloatOp.Maximum, a, zeros(m)),
    doubles(m, 2 ** 32 - 1),
  );
  const biased = apply(m, DOUBLES, FloatOp.Add, m.derive(DOUBLES.rounding(TOWARDS_ZERO), clamped), doubles(m, 2 ** 52));
  return m.combine(x.SHUFPS_EVEN, biased, zeros(m));
};

const unsignedToDoubles: Emit = (m, a) => {
  const biased = m.combine(x.UNPCKLPS, a, m.repeated(4, bitsOfDouble(2 ** 52) >> 32n));
  return apply(m, DOUBLES, FloatOp.Subtract, biased, doubles(m, 2 ** 52));
};

// Each half is exact, so only the sum rounds.
const unsignedToSingles: Emit = (m, a) => {
  const low = m.derive(x.CVTDQ2PS, m.combine(x.PAND, a, m.repeated(4, 0xffff)));
  const high = m.derive(x.CVTDQ2PS, shiftLanes(m, Opcode.ShiftRightUnsigned, 2, a, 16));
  return apply(m, SINGLES, FloatOp.Add, apply(m, SINGLES, FloatOp.Multiply, high, singles(m, 2 ** 16)), low);
};

function defineShape(table: OperatorTable, shape: FloatShape, place: number, roundings: number[]): void {
  const first = SIMD + 224 + 12 * place;
  const pseudo =
    (op: FloatOp): Emit =>
    (m, a, b) =>
      apply(m, shape, op, b, a);
  const withProduct =
    (op: FloatOp): Emit =>
    (m, a, b, c) =>
      apply(m, shape, op, c, apply(m, shape, FloatOp.Multiply, a, b));
  table.define(SIMD + 65 + 6 * place, "vv:v", ...comparisons(shape));
  roundings.forEach((op, index) => table.define(SIMD + op, "v:v", rounding(shape, x.ROUNDINGS[index])));
  table.define(first, "v:v", absolute(shape), negation(shape));
  table.define(first + 3, "v:v", squareRoot(shape));
  table.define(first + 4, "vv:v", ...floatArithmetic(shape), pseudo(FloatOp.Minimum), pseudo(FloatOp.Maximum));
  table.define(SIMD + 261 + 2 * place, "vvv:v", withProduct(FloatOp.Add), withProduct(FloatOp.Subtract));
  table.define(SIMD + 269 + 2 * place, "vv:v", extreme(shape, FloatOp.Minimum), extreme(shape, FloatOp.Maximum));
}

export function defineVectorFloats(table: OperatorTable): void {
  defineShape(table, SINGLES, 0, [103, 104, 105, 106]);
  defineShape(table, DOUBLES, 1, [116, 117, 122, 148]);
  table.define(
    SIMD + 94,
    "v:v",
    (m, a) => m.derive(x.CVTPD2PS, a),
    (m, a) => m.derive(x.CVTPS2PD, a),
  );
  table.define(
    SIMD + 248,
    "v:v",
    singlesToSigned,
    singlesToUnsigned,
    (m, a) => m.derive(x.CVTDQ2PS, a),
    unsignedToSingles,
  );
  table.define(
    SIMD + 252,
    "v:v",
    doublesToSigned,
    doublesToUnsigned,
    (m, a) => m.derive(x.CVTDQ2PD, a),
    unsignedToDoubles,
  );
  table.define(SIMD + 257, "v:v", singlesToSigned, singlesToUnsigned, doublesToSigned, doublesToUnsigned);
}
