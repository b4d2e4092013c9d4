// The generic operators, with their cases for numbers in line.
import { Kind } from "../../../layout/kinds.ts";
import { Mark, Offset } from "../../../layout/machine.ts";
import { constantOf, type Inst, isConstant } from "../../ir/ir.ts";
import { isAtomText, Type } from "../../ir/types.ts";
import {
  all,
  any,
  Comparison,
  type Condition,
  decideBy,
  disjoint,
  equal,
  less,
  lessOrEqual,
  not,
} from "../../lir/conditions.ts";
import { Bank, type BasicBlock, Format, Opcode, type Operand, Test } from "../../lir/lir.ts";
import { type Definition, type Emitter, Inlining } from "../emitter.ts";
import { lengthOfString } from "../heap.ts";
import {
  areInt32,
  boxDouble,
  type Boxed,
  boxedNumber,
  hasType,
  isCell,
  isInt32,
  isNumber,
  isObject,
  isString,
  tagInt32,
  unboxInt32,
  unboxNumber,
} from "../values.ts";

/** Gives the low half of the result for two int32s, with zeros above it, or goes to `otherwise`. */
type OnInt32 = (e: Emitter, left: Operand, right: Operand, otherwise: BasicBlock) => Operand;

/** An operation on 32 bits needs no unboxing, but takes a constant best as a number. */
const lowHalf = (e: Emitter, { word }: Boxed): Operand =>
  isInt32({ word, type: Type.All }) === true ? unboxInt32(e, word) : word;

const wrapping =
  (opcode: Opcode): OnInt32 =>
  (e, left, right) =>
    e.compute(opcode, Format.U32, left, right);

function checked(test: Test): OnInt32 {
  return (e, left, right, otherwise) => {
    const result = e.variable();
    e.jumpIf(new Comparison(test, Format.U32, left, right, result), otherwise);
    return result;
  };
}

const product: OnInt32 = (e, left, right, otherwise) => {
  const result = checked(Test.ProductOverflows)(e, left, right, otherwise);
  e.jumpIf(
    all(equal(result, 0, Format.I32), () => less(e.or(left, right, Format.U32), 0, Format.I32)),
    otherwise,
  );
  return result;
};

const remainder: OnInt32 = (e, left, right, otherwise) => {
  e.jumpIf(any(less(left, 0, Format.I32), lessOrEqual(right, 0, Format.I32)), otherwise);
  return e.compute(Opcode.Remainder, Format.U32, left, right);
};

const unsignedShift: OnInt32 = (e, left, right, otherwise) => {
  const result = e.compute(Opcode.ShiftRightUnsigned, Format.U32, left, right);
  if (typeof right !== "number" || (right & 31) === 0) e.jumpIf(less(result, 0, Format.I32), otherwise);
  return result;
};

/** `constant` is the second operand of an operator that has only one in the source. */
function operator(name: string, onInt32?: OnInt32, onDoubles?: Opcode, constant?: number): Definition {
  return (e, { args }) => {
    if (e.inlining === Inlining.None || !args.every(({ type }) => type & Type.Number)) return e.run(name, e.args());
    const left = e.boxed(0);
    const right = constant === undefined ? e.boxed(1) : { word: boxedNumber(constant), type: Type.Int };
    const call = (): Operand => e.run(name, constant === undefined ? [left.word, right.word] : [left.word]);
    const withDoubles = (): Operand => {
      if (onDoubles === undefined || e.inlining < Inlining.Thorough) return call();
      const compute = (): Operand =>
        boxDouble(e, e.compute(onDoubles, Format.F64, unboxNumber(e, left.word), unboxNumber(e, right.word)));
      return e.chooseUsually(all(isNumber(left), isNumber(right)), compute, call);
    };
    if (!onInt32) return withDoubles();
    return e.attemptValue((otherwise) => {
      e.jumpUnless(areInt32(e, left, right), otherwise);
      return tagInt32(e, onInt32(e, lowHalf(e, left), lowHalf(e, right), otherwise));
    }, withDoubles);
  };
}

function ordering(name: string, compare: typeof less, isSwapped: boolean): Definition {
  return (e) => {
    if (e.inlining === Inlining.None) return e.holds(name, e.args());
    const [left, right] = [e.boxed(0), e.boxed(1)];
    const [low, high] = isSwapped ? [right, left] : [left, right];
    const ask = e.holds(name, [left.word, right.word]);
    const asDoubles = (): Condition => compare(unboxNumber(e, low.word), unboxNumber(e, high.word), Format.F64);
    const otherwise =
      e.inlining < Inlining.Thorough ? ask : decideBy(all(isNumber(left), isNumber(right)), asDoubles, ask);
    return decideBy(areInt32(e, left, right), compare(lowHalf(e, low), lowHalf(e, high), Format.I32), otherwise);
  };
}

/** Whether the value equals an atom only if it is that atom. One comparison covers the kind and the flag. */
export function isCanonical(e: Emitter, value: Boxed): Condition {
  const isLoose = (): Condition =>
    equal(
      e.and(e.memory(Format.U16, value.word, Offset.Kind), 0xff | (Mark.Atom << 8), Format.U32),
      Kind.String,
      Format.U32,
    );
  return !(value.type & Type.String) || not(all(isCell(value), isLoose));
}

export function equalsAtom(e: Emitter, text: Operand, atom: Inst, canonical: Condition): Condition {
  const { length } = constantOf(atom) as string;
  const hasSameText = all(
    () => equal(lengthOfString(e, text), length, Format.U32),
    e.holds("rt_equals_atom", [text, e.use(atom)]),
  );
  return any(equal(text, e.use(atom)), decideBy(canonical, false, hasSameText));
}

/** Equal values of these types may be different words. */
const COMPARED_BY_CONTENT = Type.Numeric | Type.String;

const strictEqual: Definition = (e, { args }) => {
  const [first, second] = isConstant(args[0]) ? [1, 0] : [0, 1];
  if (args.some(({ type }) => !(type & COMPARED_BY_CONTENT))) return equal(e.arg(0), e.arg(1));
  if (e.inlining === Inlining.None) return e.holds("rt_strict_equal", e.args());
  const [left, right] = [e.boxed(first), e.boxed(second)];
  const constant = constantOf(args[second]);
  if (typeof constant === "string" && isAtomText(constant))
    return equalsAtom(e, left.word, args[second], isCanonical(e, left));
  const [isSame, ask] = [equal(left.word, right.word), e.holds("rt_strict_equal", [left.word, right.word])];
  if (isInt32(right) === true)
    return decideBy(isInt32(left), equal(left.word, lowHalf(e, right), Format.I32), all(isNumber(left), ask));
  const isSimple = (value: Boxed): Condition => any(isObject(e, value), all(not(isCell(value)), not(isNumber(value))));
  const areAtoms = (): Condition => {
    const flagsOf = ({ word }: Boxed): Operand => e.memory(Format.U8, word, Offset.Flags);
    return not(disjoint(e.and(flagsOf(left), flagsOf(right), Format.U32), Mark.Atom, Format.U32));
  };
  // Whatever has an object's bits for an atom's flag differs from any other cell too.
  const areEqualCells = any(isSame, all(isCell(right), not(areAtoms), ask));
  const asDoubles = (): Condition => equal(unboxNumber(e, left.word), unboxNumber(e, right.word), Format.F64);
  const byContent =
    e.inlining === Inlining.Thorough
      ? decideBy(isCell(left), areEqualCells, all(isNumber(right), asDoubles))
      : any(all(isString(e, left), isSame), ask);
  return decideBy(any(areInt32(e, left, right), isSimple(left)), isSame, byContent);
};

const looseEqual: Definition = (e) => {
  if (e.inlining === Inlining.None) return e.holds("rt_loose_equal", e.args());
  const [left, right] = [e.boxed(0), e.boxed(1)];
  const ask = e.holds("rt_loose_equal", [left.word, right.word]);
  if (left.type === Type.String || right.type === Type.String) return any(equal(left.word, right.word), ask);
  return decideBy(areInt32(e, left, right), equal(left.word, right.word), ask);
};

/** The value as it is where it passes the test. */
function conversion(name: string, isAlready: (e: Emitter, value: Boxed) => Condition): Definition {
  return (e) => {
    if (e.inlining === Inlining.None) return e.run(name, e.args());
    const value = e.boxed(0);
    return e.chooseUsually(
      isAlready(e, value),
      () => value.word,
      () => e.run(name, [value.word]),
    );
  };
}

const toNumber: Definition = (e) => {
  if (e.inlining === Inlining.None) return e.run("rt_to_number", e.args(), Format.F64);
  const value = e.boxed(0);
  return e.chooseUsually(
    isNumber(value),
    () => unboxNumber(e, value.word),
    () => e.run("rt_to_number", [value.word], Format.F64),
    Bank.Double,
  );
};

export const OPERATORS = {
  Add: operator("rt_add", checked(Test.SumOverflows), Opcode.Add),
  Subtract: operator("rt_subtract", checked(Test.DifferenceOverflows), Opcode.Subtract),
  Multiply: operator("rt_multiply", product, Opcode.Multiply),
  Divide: operator("rt_divide", undefined, Opcode.Divide),
  Modulo: operator("rt_modulo", remainder),
  Exponentiate: operator("rt_exponentiate"),
  BitAnd: operator("rt_bit_and", wrapping(Opcode.And)),
  BitOr: operator("rt_bit_or", wrapping(Opcode.Or)),
  BitXor: operator("rt_bit_xor", wrapping(Opcode.Xor)),
  ShiftLeft: operator("rt_shift_left", wrapping(Opcode.ShiftLeft)),
  ShiftRight: operator("rt_shift_right", wrapping(Opcode.ShiftRight)),
  ShiftRightUnsigned: operator("rt_shift_right_unsigned", unsignedShift),
  Negate: operator("rt_negate", product, undefined, -1),
  BitNot: operator("rt_bit_not", wrapping(Opcode.Xor), undefined, -1),
  Increment: operator("rt_increment", checked(Test.SumOverflows), undefined, 1),
  Decrement: operator("rt_decrement", checked(Test.DifferenceOverflows), undefined, 1),

  ToNumber: toNumber,
  ToNumeric: conversion("rt_to_numeric", (_, value) => isNumber(value)),
  ToString: conversion("rt_to_string", isString),
  ToKey: (e) => e.run("rt_to_key", e.args()),
  CoerceThis: conversion("rt_coerce_this", isObject),
  Concat: (e) => e.run("rt_concat", e.args()),
  TypeOf: (e) => e.ask("rt_type_of", e.args()),

  Less: ordering("rt_less", less, false),
  LessOrEqual: ordering("rt_less_or_equal", lessOrEqual, false),
  Greater: ordering("rt_greater", less, true),
  GreaterOrEqual: ordering("rt_greater_or_equal", lessOrEqual, true),
  LooseEqual: looseEqual,
  StrictEqual: strictEqual,
  In: (e) => e.holds("rt_in", e.args()),
  InstanceOf: (e) => e.holds("rt_instance_of", e.args()),
  IsType: (e, { aux }) => hasType(e, e.boxed(0), aux.types!),
  Not: (e, { args }) => not(e.test(args[0])),
  Identical: (e) => equal(e.arg(0), e.arg(1)),
} satisfies Record<string, Definition>;
