// Guards on types, shapes and protectors, and the tests that go with them.
import { Kind } from "../../../layout/kinds.ts";
import { Count, Mark, Offset, Word } from "../../../layout/machine.ts";
import type { Inst } from "../../ir/ir.ts";
import { describeConstant, type FieldRep } from "../../ir/types.ts";
import { type Destination, double, word } from "../../lir/builder.ts";
import {
  all,
  any,
  below,
  belowOrEqual,
  Comparison,
  type Condition,
  differs,
  equal,
  less,
  lessOrEqual,
  not,
  usually,
} from "../../lir/conditions.ts";
import { Address, Bank, Format, type Memory, type Operand, Test } from "../../lir/lir.ts";
import { writeRecord } from "../data.ts";
import { type Definition, type Emitter, Inlining } from "../emitter.ts";
import { hasShape, isChainClean, isExactArray, isPlainArray, shapeField } from "../heap.ts";
import {
  type Boxed,
  doubleIsInt,
  hasKind,
  hasType,
  isCell,
  isDenseArray,
  isInt32,
  isNumber,
  isObject,
  isOrdered,
  kindIsBetween,
  shapeIdOf,
  unboxDouble,
  unboxInt32,
  wrapDouble,
} from "../values.ts";
import { prototypeProperty } from "./properties.ts";

/** As `FieldRep` in runtime/object/shape.h. */
const FIELD_REPS: readonly FieldRep[] = ["value", "int", "double"];
/** See runtime/control/exit.h. */
const ODD_DOUBLE_BITS = word(0x7ff8_dead_0000_beefn);
const LAST_INDEX = word(2 ** 32 - 2);

type ValueTest = (e: Emitter, value: Boxed, inst: Inst) => Condition;

const testing =
  (test: ValueTest): Definition =>
  (e, inst) =>
    test(e, e.boxed(0), inst);

/** The result is the value itself. */
function guarding(test: ValueTest): Definition {
  return (e, inst) => {
    const value = e.boxed(0);
    e.check(test(e, value, inst));
    return value.word;
  };
}

/** The result of a direct call is the mark for one that its representation cannot hold. */
export function isOddResult(e: Emitter, result: Operand, rep: Inst["rep"]): Condition {
  if (rep === "bool") return equal(result, Mark.OddBoolean);
  // Only the least integer has nothing below it.
  if (rep === "int") return new Comparison(Test.DifferenceOverflows, Format.I64, result, 1);
  return not(usually(isOrdered(result), () => differs(e.copy(result, Bank.Word), ODD_DOUBLE_BITS)));
}

/** A shape with extras stands for a family: itself, and what its objects become by gaining those keys. */
const ofShape: ValueTest = (e, value, { aux }) => {
  const shape = e.unit.shape(aux.shape!);
  if (!aux.shape!.extras) return hasShape(e, value, shape);
  const field = (offset: Offset, format?: Format): Memory => shapeField(e, value.word, offset, format);
  const isKnown = (): Condition => equal(field(Offset.ShapeFamily, Format.U32), e.toImageOffset(shape), Format.U32);
  const isKin = (): Condition =>
    equal(e.copy(field(Offset.ShapeProto)), e.memory(Format.I64, shape, Offset.ShapeProto));
  return all(isCell(value), usually(isKnown, all(isKin, e.holds("rt_joins_family", [value.word, shape]))));
};

const ofKind: ValueTest = (e, value, { aux }) => hasKind(e, value, aux.kind!);

function hasCode(e: Emitter, value: Boxed, { aux }: Inst): Condition {
  return all(hasKind(e, value, Kind.Function), () =>
    equal(e.memory(Format.I64, value.word, Offset.FunctionCode), e.unit.code(aux.func!)),
  );
}

/** A key that the compiler names is a static cell, so its offset leaves room for a representation in 32 bits. */
function hasField(e: Emitter, value: Boxed, { aux }: Inst): Condition {
  const [index, key] = [aux.index!, e.unit.key(aux.key!) as Address];
  const rep = FIELD_REPS.indexOf(aux.shape!.reps[index]);
  const isKnown = (): Condition => {
    const known = shapeField(e, value.word, Offset.ShapeKnownFields + 4 * index, Format.U32);
    return equal(known, e.toImageOffset(new Address(key.label, key.offset + rep)), Format.U32);
  };
  return all(
    isCell(value),
    usually(index < Count.KnownFields && isKnown, e.holds("rt_has_field", [value.word, index, key, rep])),
  );
}

function ownsShape(e: Emitter, { word: constructor }: Boxed, { aux }: Inst): Condition {
  const shape = e.unit.shape(aux.shape!);
  return usually(
    equal(e.memory(Format.I64, shape, Offset.ShapeOwner), constructor),
    e.holds("rt_claim_shape", [shape, constructor]),
  );
}

const prototypeIn = (e: Emitter, { aux }: Inst): Memory =>
  e.memory(Format.I64, e.unit.shape(aux.shape!), Offset.ShapeProto);

function holderOf(e: Emitter, inst: Inst): Operand {
  const { holder, maker, shape } = inst.aux;
  if (holder) return e.unit.constant({ cell: "builtin", name: holder });
  return maker ? e.ask("rt_prototype_for", [e.unit.shape(shape!), e.unit.constant(maker)]) : prototypeIn(e, inst);
}

/** A protector is a cache that stays filled while a lookup from a watched object gives what was expected. */
function protecting(fill: string, expected: (e: Emitter, inst: Inst) => Operand[]): Definition {
  return (e, inst) => {
    const { holder, shape, key, func, value } = inst.aux;
    const protector = e.unit.sharedCache(
      [fill, holder ?? e.unit.shape(shape!).label.name, func, describeConstant(value), key].join(),
    );
    const found = e.memory(Format.I64, protector, Offset.CacheValue);
    e.check(
      usually(differs(found, 0), () =>
        e.holds(fill, [protector, holderOf(e, inst), e.unit.key(key!), ...expected(e, inst)]),
      ),
    );
    return inst.rep === "none" ? undefined : found;
  };
}

const theValue = (e: Emitter, { aux }: Inst): Operand[] => [e.unit.constant(aux.value)];

function inheriting(isGetter: boolean): Definition {
  return guarding((e, value, { aux }) => {
    const site = e.unit.newCache();
    const isKnown = (): Condition =>
      equal(shapeIdOf(e, value.word), e.memory(Format.U32, site, Offset.CacheShape), Format.U32);
    const fill = e.holds("rt_protect_receiver", [
      site,
      value.word,
      e.unit.key(aux.key!),
      e.unit.constant(aux.value),
      Number(isGetter),
    ]);
    return all(isCell(value), usually(isKnown, fill));
  });
}

export function checkInt(e: Emitter, value: Boxed, otherwise: Destination | undefined): Operand {
  const fromDouble = (): Operand => {
    if (otherwise) e.jumpUnless(isNumber(value), otherwise);
    const number = unboxDouble(e, value.word);
    const integer = e.truncate(number);
    if (otherwise) e.jumpUnless(doubleIsInt(e, number, integer), otherwise);
    return integer;
  };
  return e.chooseUsually(isInt32(value), () => unboxInt32(e, value.word), fromDouble);
}

/** `missing` gives the result for what is no number, or else does not return. */
export function checkNumber(e: Emitter, value: Boxed, missing: () => Operand): Operand {
  const fromDouble = (): Operand =>
    e.chooseUsually(isNumber(value), () => unboxDouble(e, value.word), missing, Bank.Double);
  return e.choose(not(isInt32(value)), fromDouble, () => e.toDouble(value.word, Format.I32));
}

function exitWith(e: Emitter, allowed: Condition): Operand {
  e.check(allowed);
  return double(NaN);
}

/** It exits if the chain has an object whose prototype only code can tell. */
const inheritsFrom: Definition = (e) => {
  const [value, wanted] = [e.boxed(0), e.held(1)];
  const result = e.copy(0);
  e.when(isObject(e, value), () => {
    const [link, again, done] = [e.copy(value.word), e.newBlock(), e.newBlock()];
    e.bind(again);
    e.check(not(kindIsBetween(e, link, Kind.CallableProxy, Kind.Scripted)));
    e.move(link, shapeField(e, link, Offset.ShapeProto));
    e.jumpIf(equal(link, Word.Null), done);
    e.jumpUnless(equal(link, wanted), again);
    e.move(result, 1);
    e.bind(done);
  });
  return result;
};

/** A watched object has a shape to itself. The cache keeps that shape, and the epoch at which the members were compared. */
const checkMembers: Definition = (e, { aux }) => {
  const [object, members] = [e.boxed(0), [...aux.members!]];
  const [cache, table] = e.unit.perOwner(aux.members!, () => [
    e.unit.newCache(),
    writeRecord(
      e.unit,
      members.flatMap(([key, value]) => [e.unit.key(key), e.unit.constant(value)]),
    ),
  ]);
  const isKnown = all(
    () => equal(shapeIdOf(e, object.word), e.memory(Format.U32, cache, Offset.CacheShape), Format.U32),
    () => equal(e.global("protector_epoch"), e.memory(Format.I64, cache, Offset.CacheValue)),
  );
  e.check(
    all(isCell(object), usually(isKnown, e.holds("rt_protect_members", [cache, object.word, table, members.length]))),
  );
};

const bitsOf: Definition = (e) => {
  const value = e.boxed(0);
  const convert = (): Operand => {
    const bits = e.ask("rt_bits_of", [value.word]);
    e.check(equal(e.extend(bits, Format.I32), bits));
    return bits;
  };
  // Hashes are often kept unsigned, and so half of them are doubles.
  const fromDouble = (): Operand =>
    e.chooseUsually(isNumber(value), () => wrapDouble(e, unboxDouble(e, value.word), convert), convert);
  return e.chooseUsually(
    isInt32(value),
    () => unboxInt32(e, value.word),
    e.inlining === Inlining.Thorough ? fromDouble : convert,
  );
};

export const GUARDS = {
  Guard: (e, { args }) => e.check(e.test(args[0])),
  Narrow: (e) => e.arg(0),
  CheckType: guarding((e, value, { aux }) => hasType(e, value, aux.types!)),
  CheckInt: (e, { state }) => checkInt(e, e.boxed(0), state && e.exit()),
  CheckNumber: (e) => checkNumber(e, e.boxed(0), () => exitWith(e, false)),
  NumberOrNaN: (e) => checkNumber(e, e.boxed(0), () => exitWith(e, equal(e.arg(0), Word.Undefined))),
  BitsOf: bitsOf,
  CheckBoolean: (e) => {
    const truth = e.subtract(e.arg(0), Word.False);
    e.check(belowOrEqual(truth, 1));
    return truth;
  },
  DoubleToInt: (e) => {
    const integer = e.truncate(e.arg(0));
    e.check(doubleIsInt(e, e.arg(0), integer));
    return integer;
  },
  CheckPresent: (e, { args }) => {
    e.check(e.test(args[1]));
    return e.arg(0);
  },
  CheckInitialization: guarding((_, value) => differs(value.word, Word.Hole)),
  CheckValue: guarding((e, value, { aux }) => equal(value.word, e.unit.constant(aux.value))),
  CheckCode: guarding(hasCode),
  CheckShape: guarding(ofShape),
  CheckField: guarding(hasField),
  CheckExactArray: guarding(isExactArray),
  CheckKind: guarding(ofKind),
  CheckFixedKind: guarding(ofKind),
  CheckDense: guarding(isDenseArray),
  CheckNoProxy: guarding((e, value) => not(hasKind(e, value, Kind.Proxy))),
  CheckBounds: (e) => {
    e.check(below(e.arg(0), e.arg(1)));
    return e.arg(0);
  },
  CheckSpan: (e) => {
    const [first, offset, limit, excess, length] = e.args();
    const [start, end] = [e.add(first, offset), e.add(limit, excess)];
    e.check(usually(all(not(less(start, 0)), lessOrEqual(end, length)), lessOrEqual(end, start)));
  },
  CheckClass: guarding(ownsShape),
  CheckConstructor: guarding((e, value, inst) =>
    all(ownsShape(e, value, inst), () => equal(prototypeProperty(e, value.word), prototypeIn(e, inst))),
  ),
  CheckResult: (e, { rep }) => {
    e.check(not(isOddResult(e, e.arg(0), rep)));
    return e.arg(0);
  },

  CheckProtected: protecting("rt_protect_value", (e, { aux }) =>
    aux.func ? [0, e.unit.code(aux.func)] : [e.unit.constant(aux.value), 0],
  ),
  CheckProtectedGetter: protecting("rt_protect_getter", theValue),
  CheckProtectedSetter: protecting("rt_protect_setter", theValue),
  CheckAssignable: protecting("rt_protect_assignable", () => []),
  CheckCleanChain: (e) => e.check(isChainClean(e)),
  CheckMembers: checkMembers,
  CheckMethod: inheriting(false),
  CheckGetter: inheriting(true),
  CheckNoElement: (e) => {
    const index = e.held(1);
    const isUnprotected = equal(e.global("rt_minus_one_protector", Format.I64, Offset.CacheValue), 0);
    const lacksNegative = usually(
      all(equal(index, -1), not(isUnprotected)),
      all(less(index, 0), e.holds("rt_has_no_negative_element", [index])),
    );
    e.check(all(isPlainArray(e, e.boxed(0)), any(belowOrEqual(index, LAST_INDEX), lacksNegative)));
  },

  HasShape: testing(ofShape),
  HasKind: testing(ofKind),
  HasCode: testing(hasCode),
  InheritsFrom: inheritsFrom,
} satisfies Record<string, Definition>;
