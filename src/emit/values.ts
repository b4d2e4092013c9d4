// Boxed values in the low-level IR: what they are, and how they are made and opened. See runtime/value.h.
import { Kind } from "../../layout/kinds.ts";
import { Mark, Offset, Word } from "../../layout/machine.ts";
import { isSubtype, MAX_INT, Type } from "../ir/types.ts";
import { bitsOfDouble, type Builder, double, doubleOfBits, word } from "../lir/builder.ts";
import {
  all,
  any,
  below,
  belowOrEqual,
  type Condition,
  disjoint,
  equal,
  less,
  lessOrEqual,
  not,
  usually,
} from "../lir/conditions.ts";
import { Bank, Format, Literal, type Memory, Opcode, type Operand } from "../lir/lir.ts";

const INT_TAG_BITS = 0xfffe_0000_0000_0000n;
const DOUBLE_OFFSET_BITS = 1n << 49n;
const INT_TAG = word(INT_TAG_BITS);
const DOUBLE_OFFSET = word(DOUBLE_OFFSET_BITS);
const NOT_CELL = word(INT_TAG_BITS | 2n);
const MAGNITUDE = doubleOfBits((1n << 63n) - 1n);

/** A value's word, with what is proved of it. */
export interface Boxed {
  readonly word: Operand;
  readonly type: Type;
}

export const unknown = (value: Operand): Boxed => ({ word: value, type: Type.All });

export function boxedNumber(value: number): Literal | number {
  return word(
    Object.is(value, value | 0) ? INT_TAG_BITS | BigInt(value >>> 0) : bitsOfDouble(value) + DOUBLE_OFFSET_BITS,
  );
}

/** Whether the value has one of the types, if that is proved either way; or else `test`. */
function decided({ type }: Boxed, types: Type, test: Condition): Condition {
  return isSubtype(type, types) || ((type & types) !== 0 && test);
}

export const isCell = (value: Boxed): Condition => decided(value, Type.Cell, disjoint(value.word, NOT_CELL));
export const isNumber = (value: Boxed): Condition => decided(value, Type.Number, not(below(value.word, DOUBLE_OFFSET)));

export function isInt32({ word: bits, type }: Boxed): Condition {
  if (bits instanceof Literal) return bits.bits >= INT_TAG_BITS;
  return (type & Type.Int) !== 0 && not(below(bits, INT_TAG));
}

export function areInt32(b: Builder, left: Boxed, right: Boxed): Condition {
  const [first, second] = [isInt32(left), isInt32(right)];
  if (typeof first === "boolean" || typeof second === "boolean") return all(first, second);
  return () => isInt32(unknown(b.and(left.word, right.word)));
}

export const kindOf = (b: Builder, cell: Operand): Memory => b.memory(Format.U8, cell, Offset.Kind);
export const shapeIdOf = (b: Builder, cell: Operand): Memory => b.memory(Format.U32, cell);

/** Of a cell. */
export function kindIsBetween(b: Builder, cell: Operand, first: Kind, last = first): Condition {
  if (first === last) return () => equal(kindOf(b, cell), first, Format.U32);
  return () => belowOrEqual(b.subtract(kindOf(b, cell), first, Format.U32), last - first, Format.U32);
}

export function hasKind(b: Builder, value: Boxed, first: Kind, last = first): Condition {
  return all(isCell(value), kindIsBetween(b, value.word, first, last));
}

export function isObject(b: Builder, value: Boxed): Condition {
  return decided(
    value,
    Type.Object,
    all(isCell(value), () => not(below(kindOf(b, value.word), Kind.Object, Format.U32))),
  );
}

export const isString = (b: Builder, value: Boxed): Condition =>
  decided(value, Type.String, hasKind(b, value, Kind.String));
export const isDenseArray = (b: Builder, value: Boxed): Condition =>
  (value.type & Type.Array) !== 0 && hasKind(b, value, Kind.ArrayInt, Kind.ArrayAny);

export const isWide =
  (b: Builder, text: Operand): Condition =>
  () =>
    not(disjoint(b.memory(Format.U8, text, Offset.Flags), Mark.Wide, Format.U32));

export const absolute = (b: Builder, number: Operand): Operand => b.and(number, MAGNITUDE, Format.F64);
export const isOrdered = (number: Operand): Condition => equal(number, number, Format.F64);

/** Negative zero is none. */
export function doubleIsInt(b: Builder, number: Operand, truncated = b.truncate(number)): Condition {
  return all(
    () => lessOrEqual(absolute(b, number), double(MAX_INT), Format.F64),
    () => equal(b.copy(b.toDouble(truncated), Bank.Word), b.copy(number, Bank.Word)),
  );
}

export const unboxDouble = (b: Builder, value: Operand): Operand =>
  b.copy(b.subtract(value, DOUBLE_OFFSET), Bank.Double);

export function unboxInt32(b: Builder, value: Operand): Operand {
  return value instanceof Literal ? Number(BigInt.asIntN(32, value.bits)) : b.extend(value, Format.I32);
}

export function isInt(b: Builder, value: Boxed): Condition {
  const isWholeDouble = all(isNumber(value), () => doubleIsInt(b, unboxDouble(b, value.word)));
  return decided(value, Type.Int, usually(isInt32(value), isWholeDouble));
}

export function unboxInt(b: Builder, value: Operand): Operand {
  return b.chooseUsually(
    isInt32(unknown(value)),
    () => unboxInt32(b, value),
    () => b.truncate(unboxDouble(b, value)),
  );
}

export function unboxNumber(b: Builder, value: Operand): Operand {
  return b.choose(
    not(isInt32(unknown(value))),
    () => unboxDouble(b, value),
    () => b.toDouble(unboxInt32(b, value)),
  );
}

export const boxBoolean = (b: Builder, truth: Operand): Operand =>
  typeof truth === "number" ? Word.False + truth : b.add(truth, Word.False);
export const boxDouble = (b: Builder, number: Operand): Operand => b.add(b.copy(number, Bank.Word), DOUBLE_OFFSET);
/** Of a word whose upper half is zero. */
export const tagInt32 = (b: Builder, low: Operand): Operand => b.or(low, INT_TAG);

export function boxInt32(b: Builder, integer: Operand): Operand {
  return typeof integer === "number" ? boxedNumber(integer) : tagInt32(b, b.extend(integer, Format.U32));
}

export function boxInt(b: Builder, integer: Operand): Operand {
  if (typeof integer === "number") return boxedNumber(integer);
  const held = b.hold(integer);
  return b.chooseUsually(
    () => equal(b.extend(held, Format.I32), held),
    () => boxInt32(b, held),
    () => boxDouble(b, b.toDouble(held)),
  );
}

/** As an int32 if it is one. Negative zero differs in its bits. */
export function boxNumber(b: Builder, number: Operand): Operand {
  const held = b.hold(number);
  const integer = b.extend(b.truncate(held), Format.I32);
  const isSame = equal(b.copy(b.toDouble(integer), Bank.Word), b.copy(held, Bank.Word));
  return b.choose(
    isSame,
    () => boxInt32(b, integer),
    () => boxDouble(b, held),
  );
}

/** A NaN from a buffer or from C may carry a payload that would read as another kind of value. */
export function purify(b: Builder, number: Operand): Operand {
  const result = b.copy(number);
  b.rarely(not(isOrdered(result)), () => b.move(result, double(NaN)));
  return result;
}

export const isNonZero =
  (b: Builder, number: Operand): Condition =>
  () =>
    less(double(0), absolute(b, number), Format.F64);

const EXPONENT_BIAS = 1023;

/** ToInt32, as a word with the same low half. */
export function wrapDouble(b: Builder, number: Operand, huge: () => Operand): Operand {
  // With its sign shifted out, a double's bits are in the order of its magnitude.
  const magnitude = b.compute(Opcode.ShiftLeft, Format.I64, b.copy(number, Bank.Word), 1);
  const isSmall = below(magnitude, word(BigInt(EXPONENT_BIAS + 63) << 53n));
  return b.chooseUsually(isSmall, () => b.extend(b.truncate(number), Format.I32), huge);
}

type TypeTest = (b: Builder, value: Boxed) => Condition;

const is =
  (constant: Word): TypeTest =>
  (_, value) =>
    equal(value.word, constant);
const ofKind =
  (first: Kind, last = first): TypeTest =>
  (b, value) =>
    hasKind(b, value, first, last);
const isCallable = ofKind(Kind.Function, Kind.CallableProxy);
const isArray = ofKind(Kind.ArrayInt, Kind.ArraySparse);
const isTypedArray = ofKind(Kind.Int8Array, Kind.BigUint64Array);
const objectUnless =
  (...tests: TypeTest[]): TypeTest =>
  (b, value) =>
    all(isObject(b, value), ...tests.map((test) => not(test(b, { word: value.word, type: Type.Object }))));

/** Wider tests come first, so that few are needed. */
const TYPE_TESTS: readonly [Type, TypeTest][] = [
  [Type.Cell, (_, value) => isCell(value)],
  [Type.Object, isObject],
  [Type.Object & ~Type.Function, objectUnless(isCallable)],
  [Type.Number, (_, value) => isNumber(value)],
  [Type.Nullish, (b, value) => () => equal(b.and(value.word, ~(Word.Null ^ Word.Undefined)), Word.Null)],
  [Type.Undefined, is(Word.Undefined)],
  [Type.Null, is(Word.Null)],
  [Type.Hole, is(Word.Hole)],
  [Type.Boolean, (b, value) => () => equal(b.or(value.word, 1), Word.True)],
  [Type.Int, isInt],
  [Type.Fraction, (b, value) => all(isNumber(value), not(isInt(b, value)))],
  [Type.String, isString],
  [Type.Symbol, ofKind(Kind.Symbol)],
  [Type.BigInt, ofKind(Kind.BigInt)],
  [Type.Function, isCallable],
  [Type.Array, isArray],
  [Type.TypedArray, isTypedArray],
  [Type.OtherObject, objectUnless(isCallable, isArray, isTypedArray)],
];

/** It goes by the word alone where `value.type` says nothing. */
export function hasType(b: Builder, value: Boxed, types: Type): Condition {
  const parts: Condition[] = [];
  for (const [tested, test] of TYPE_TESTS) {
    if ((types & tested) !== tested) continue;
    if (value.type & tested) parts.push(test(b, value));
    types &= ~tested;
  }
  return any(...parts);
}

/** `ask` has the runtime decide. */
export function isTruthy(b: Builder, value: Boxed, ask: Condition): Condition {
  const { word: bits, type } = value;
  const isTrue = (type & Type.Boolean) !== 0 && equal(bits, Word.True);
  if (isSubtype(type, Type.Boolean | Type.Nullish)) return isTrue;
  // Every word up to the hole's is falsy, but for that one.
  const isLarge = not(belowOrEqual(bits, Word.Hole));
  if (isSubtype(type, Type.Boolean | Type.Nullish | Type.Object)) return any(isTrue, isLarge);
  const isNonZeroInt = (): Condition => all(isInt32(value), not(equal(bits, 0, Format.I32)));
  const hasLength = (): Condition => not(equal(b.memory(Format.U32, bits, Offset.StringLength), 0, Format.U32));
  if (type === Type.String) return hasLength;
  if (isSubtype(type, Type.Number)) return usually(isNonZeroInt, ask);
  return any(isTrue, all(isLarge, usually(isObject(b, value), any(isNonZeroInt, ask))));
}
