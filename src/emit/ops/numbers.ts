// Arithmetic on unboxed integers and doubles.
import { constantOf, type Inst, type Range } from "../../ir/ir.ts";
import { MAX_INT } from "../../ir/types.ts";
import { bitsOfDouble, double, doubleOfBits, word } from "../../lir/builder.ts";
import {
  all,
  below,
  Comparison,
  type Condition,
  decideBy,
  differs,
  equal,
  less,
  lessOrEqual,
  not,
  usually,
} from "../../lir/conditions.ts";
import { Bank, Format, Literal, Opcode, type Operand, Test } from "../../lir/lir.ts";
import { UINT32, within } from "../../opt/range-analysis.ts";
import type { Definition, Emitter } from "../emitter.ts";
import { absolute, isInt32, isNumber, isOrdered, unboxDouble, unboxInt32, wrapDouble } from "../values.ts";

/** Scaled by this, an integer overflows just where it leaves the exact range. That test needs no wide constant. */
const EXACT_SCALE = 2 ** 63 / MAX_INT;
const SIGN = doubleOfBits(1n << 63n);
const NATURAL: Range = [0, MAX_INT];

const isExact = (integer: Operand): Condition =>
  not(new Comparison(Test.ProductOverflows, Format.I64, integer, EXACT_SCALE));
const liesIn = ({ range, aux, op }: Inst, bounds: Range): boolean =>
  op === "Const"
    ? within([Number(aux.value), Number(aux.value)], bounds)
    : range !== undefined && within(range, bounds);

function exact(opcode: Opcode): Definition {
  return (e) => {
    const result = e.compute(opcode, Format.I64, e.arg(0), e.arg(1));
    e.check(isExact(result));
    return result;
  };
}

const multiply: Definition = (e, { aux }) => {
  const [left, right] = e.args();
  e.check(() => not(new Comparison(Test.ProductOverflows, Format.I64, e.multiply(left, EXACT_SCALE), right)));
  const result = e.multiply(left, right);
  if (!aux.ignoresZeroSign) e.check(usually(differs(result, 0), () => not(less(e.or(left, right), 0))));
  return result;
};

function numberOf(operand: Operand): number | undefined {
  return operand instanceof Literal
    ? Number(BigInt.asIntN(64, operand.bits))
    : typeof operand === "number"
      ? operand
      : undefined;
}

/**
 * Of a dividend from 0 to 2^53. With m = ceil(2^k / d), the product's error is below 2^54 / 2^k, which is less than
 * 1 / d once 2^k is at least 2^54 d.
 */
function divideByConstant(e: Emitter, dividend: Operand, divisor: number): Operand {
  const bits = BigInt(divisor - 1).toString(2).length;
  if (2 ** bits === divisor) return e.compute(Opcode.ShiftRightUnsigned, Format.I64, dividend, bits);
  const extra = Math.max(0, bits - 10);
  const multiplier = (1n << BigInt(64 + extra)) / BigInt(divisor) + 1n;
  const high = e.compute(Opcode.MultiplyHigh, Format.I64, dividend, word(multiplier));
  return extra === 0 ? high : e.compute(Opcode.ShiftRightUnsigned, Format.I64, high, extra);
}

function remainderOf(e: Emitter, { args }: Inst, left: Operand, right: Operand): Operand {
  const divisor = numberOf(right) ?? 0;
  const signed = (): Operand => e.compute(Opcode.Remainder, Format.I64, left, right);
  if (divisor > 1) {
    const isPowerOfTwo = (BigInt(divisor) & BigInt(divisor - 1)) === 0n;
    const natural = (): Operand =>
      isPowerOfTwo
        ? e.and(left, word(divisor - 1))
        : e.subtract(left, e.multiply(divideByConstant(e, left, divisor), right));
    return e.chooseUsually(liesIn(args[0], NATURAL) || not(less(left, 0)), natural, signed);
  }
  // A 32-bit division is much faster on many processors.
  const areSmall =
    args.every((arg) => liesIn(arg, UINT32)) || ((): Condition => below(e.or(left, right), word(2 ** 32)));
  return e.chooseUsually(areSmall, () => e.compute(Opcode.Remainder, Format.U32, left, right), signed);
}

const modulo: Definition = (e, inst) => {
  const [left, right] = e.args();
  e.check(differs(right, 0));
  const result = remainderOf(e, inst, left, right);
  if (!inst.aux.ignoresZeroSign) e.check(usually(not(less(left, 0)), differs(result, 0)));
  return result;
};

/** The result is extended only if something looks at its upper half, and it may be negative. */
function wrapping(opcode: Opcode): Definition {
  return (e, inst) => {
    const isUnsigned = opcode === Opcode.ShiftRightUnsigned || e.isNarrow(inst) || liesIn(inst, NATURAL);
    const [left, right] = e.args().map((operand) => (operand instanceof Literal ? unboxInt32(e, operand) : operand));
    const format = isUnsigned ? Format.U32 : Format.I32;
    if (opcode === Opcode.Or && right === 0) return e.isNarrow(inst) ? left : e.extend(left, format);
    // For a hash's 31, a shift and a difference take less time than a product.
    const shift = opcode === Opcode.Multiply && typeof right === "number" ? Math.log2(right + 1) : NaN;
    if (Number.isInteger(shift) && shift > 1 && shift < 31)
      return e.compute(Opcode.Subtract, format, e.compute(Opcode.ShiftLeft, Format.U32, left, shift), left);
    return e.compute(opcode, format, left, right);
  };
}

const onDoubles =
  (opcode: Opcode): Definition =>
  (e) =>
    e.compute(opcode, Format.F64, e.arg(0), e.args(1)[0]);

/** A power of two has an exact reciprocal. */
const divideDoubles: Definition = (e, { args }) => {
  const divisor = Number(constantOf(args[1]));
  const isPowerOfTwo = divisor >= 2 && divisor <= MAX_INT && 2 ** Math.round(Math.log2(divisor)) === divisor;
  return isPowerOfTwo
    ? e.compute(Opcode.Multiply, Format.F64, e.arg(0), double(1 / divisor))
    : e.compute(Opcode.Divide, Format.F64, e.arg(0), e.arg(1));
};

const moduloOfDoubles: Definition = (e) => {
  const [left, right] = e.args();
  const [dividend, divisor] = [e.truncate(left), e.truncate(right)];
  const isWhole = (number: Operand, truncated: Operand): Condition =>
    all(
      () => less(absolute(e, number), double(2 ** 63), Format.F64),
      () => equal(e.toDouble(truncated), number, Format.F64),
    );
  const withSign = (): Operand => {
    const magnitude = absolute(e, e.toDouble(e.compute(Opcode.Remainder, Format.I64, dividend, divisor)));
    return e.or(magnitude, e.and(left, SIGN, Format.F64), Format.F64);
  };
  const areWhole = all(isWhole(left, dividend), isWhole(right, divisor), less(0, divisor));
  return e.chooseUsually(areWhole, withSign, () => e.ask("rt_remainder", [left, right], Format.F64), Bank.Double);
};

/** Equal operands may be the two zeros, whose bits then say which is meant. */
function extremeOfDoubles(opcode: Opcode, onBits: Opcode): Definition {
  return (e) => {
    const [left, right] = [e.hold(e.arg(0)), e.hold(e.arg(1))];
    const areUnequal = less(double(0), absolute(e, e.subtract(left, right, Format.F64)), Format.F64);
    const tie = (): Operand =>
      e.choose(
        all(isOrdered(left), isOrdered(right)),
        () => e.compute(onBits, Format.F64, left, right),
        () => double(NaN),
      );
    return e.chooseUsually(areUnequal, () => e.compute(opcode, Format.F64, left, right), tie, Bank.Double);
  };
}

function floorOf(e: Emitter, number: Operand): Operand {
  const truncated = e.truncate(number);
  return e.subtract(truncated, e.truthOf(less(number, e.toDouble(truncated), Format.F64)));
}

/** A negative number within `band` of zero rounds to negative zero. */
function rounding(band: number, round: (e: Emitter, number: Operand) => Operand): Definition {
  return (e, { aux }) => {
    const number = e.hold(e.arg(0));
    const limit = double(2 ** 52);
    const isSmall = (): Condition => less(absolute(e, number), limit, Format.F64);
    const isSmallPositive = (): Condition => below(e.copy(number, Bank.Word), word(bitsOfDouble(2 ** 52)));
    const staysNegative = all(
      less(number, double(0), Format.F64),
      lessOrEqual(number, double(-band), Format.F64),
      isSmall,
    );
    e.check(aux.ignoresZeroSign ? isSmall : usually(isSmallPositive, staysNegative));
    return round(e, number);
  };
}

function nearestOf(e: Emitter, number: Operand): Operand {
  const floor = floorOf(e, number);
  return e.add(
    floor,
    e.truthOf(lessOrEqual(double(0.5), e.subtract(number, e.toDouble(floor), Format.F64), Format.F64)),
  );
}

const negated = (e: Emitter, number: Operand): Operand => e.compute(Opcode.Xor, Format.F64, number, SIGN);
const comparison =
  (compare: typeof less, format: Format): Definition =>
  (e) =>
    compare(e.arg(0), e.arg(1), format);

export const NUMBERS = {
  AddInt: exact(Opcode.Add),
  SubtractInt: exact(Opcode.Subtract),
  MultiplyInt: multiply,
  ModuloInt: modulo,
  DivideInt: (e) => divideByConstant(e, e.arg(0), numberOf(e.arg(1))!),
  AndInt: wrapping(Opcode.And),
  OrInt: wrapping(Opcode.Or),
  XorInt: wrapping(Opcode.Xor),
  ShiftLeftInt: wrapping(Opcode.ShiftLeft),
  ShiftRightInt: wrapping(Opcode.ShiftRight),
  ShiftRightUnsignedInt: wrapping(Opcode.ShiftRightUnsigned),
  RotateLeftInt: wrapping(Opcode.RotateLeft),
  AddWrapping: wrapping(Opcode.Add),
  SubtractWrapping: wrapping(Opcode.Subtract),
  MultiplyWrapping: wrapping(Opcode.Multiply),
  // A 1 below the bits gives zero a highest bit too.
  CountLeadingZeros: (e) => {
    const doubled = e.compute(Opcode.ShiftLeft, Format.I64, e.extend(e.arg(0), Format.U32), 1);
    return e.compute(Opcode.Subtract, Format.I64, 32, e.compute(Opcode.HighestBit, Format.I64, e.or(doubled, 1)));
  },
  AbsInt: (e) => e.compute(Opcode.Maximum, Format.I64, e.compute(Opcode.Subtract, Format.I64, 0, e.arg(0)), e.arg(0)),
  MinInt: exact(Opcode.Minimum),
  MaxInt: exact(Opcode.Maximum),
  WrapDouble: (e) => wrapDouble(e, e.arg(0), () => e.ask("rt_wrap_huge_double", e.args(), Format.I32)),

  AddDouble: onDoubles(Opcode.Add),
  SubtractDouble: onDoubles(Opcode.Subtract),
  MultiplyDouble: onDoubles(Opcode.Multiply),
  DivideDouble: divideDoubles,
  ModuloDouble: moduloOfDoubles,
  PowerDouble: (e) => e.ask("rt_power", e.args(), Format.F64),
  MinDouble: extremeOfDoubles(Opcode.Minimum, Opcode.Or),
  MaxDouble: extremeOfDoubles(Opcode.Maximum, Opcode.And),
  NegateDouble: (e) => negated(e, e.arg(0)),
  AbsDouble: (e) => absolute(e, e.arg(0)),
  SqrtDouble: onDoubles(Opcode.SquareRoot),
  RoundToFloat: onDoubles(Opcode.RoundToSingle),
  FloorToInt: rounding(0, floorOf),
  CeilToInt: rounding(1, (e, number) => e.compute(Opcode.Subtract, Format.I64, 0, floorOf(e, negated(e, number)))),
  TruncateToInt: rounding(1, (e, number) => e.truncate(number)),
  RoundToInt: rounding(0.5000001, nearestOf),

  LessInt: comparison(less, Format.I64),
  LessOrEqualInt: comparison(lessOrEqual, Format.I64),
  EqualInt: comparison(equal, Format.I64),
  InBounds: comparison(below, Format.I64),
  LessDouble: comparison(less, Format.F64),
  LessOrEqualDouble: comparison(lessOrEqual, Format.F64),
  EqualDouble: comparison(equal, Format.F64),
  EqualsInt: (e) => {
    const [value, integer] = [e.boxed(0), e.arg(1)];
    const asInt32 = (): Condition =>
      typeof integer === "number" ? equal(value.word, integer, Format.I32) : equal(unboxInt32(e, value.word), integer);
    const asDouble = (): Condition => equal(unboxDouble(e, value.word), e.toDouble(integer), Format.F64);
    return decideBy(isInt32(value), asInt32, all(isNumber(value), asDouble));
  },
} satisfies Record<string, Definition>;
