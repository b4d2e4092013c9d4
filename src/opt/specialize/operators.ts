// Arithmetic, comparison and conversion on unboxed numbers and on strings.
import { foldNumbers } from "../../ir/fold.ts";
import { type Inst, isConstant } from "../../ir/ir.ts";
import type { Op } from "../../ir/ops.ts";
import { isSameValue } from "../../ir/rewrite.ts";
import { isAtomText, isStaticCell, isSubtype, Type } from "../../ir/types.ts";
import { guessOperands } from "../../predict/numeric-uses.ts";
import { expects, fieldRepFor } from "../../predict/prediction.ts";
import { staysGeneric } from "../../predict/transfer.ts";
import type { Specializer } from "./specializer.ts";

const ARITHMETIC: Partial<Record<Op, [int: Op | undefined, double: Op]>> = {
  Add: ["AddInt", "AddDouble"],
  Subtract: ["SubtractInt", "SubtractDouble"],
  Increment: ["AddInt", "AddDouble"],
  Decrement: ["SubtractInt", "SubtractDouble"],
  Multiply: ["MultiplyInt", "MultiplyDouble"],
  Modulo: ["ModuloInt", "ModuloDouble"],
  Divide: [undefined, "DivideDouble"],
  Exponentiate: [undefined, "PowerDouble"],
  Negate: [undefined, "NegateDouble"],
};

const BITWISE: Partial<Record<Op, Op>> = {
  BitAnd: "AndInt",
  BitOr: "OrInt",
  BitXor: "XorInt",
  BitNot: "XorInt",
  ShiftLeft: "ShiftLeftInt",
  ShiftRight: "ShiftRightInt",
  ShiftRightUnsigned: "ShiftRightUnsignedInt",
};

const ORDERINGS: Partial<Record<Op, [int: Op, double: Op, swapped: boolean]>> = {
  Less: ["LessInt", "LessDouble", false],
  LessOrEqual: ["LessOrEqualInt", "LessOrEqualDouble", false],
  Greater: ["LessInt", "LessDouble", true],
  GreaterOrEqual: ["LessOrEqualInt", "LessOrEqualDouble", true],
};

const MIN_SWITCH_CASES = 4;

/** Equal values of these types may be different words. */
const COMPARED_BY_CONTENT = Type.Numeric | Type.String;

export function isInt(s: Specializer, value: Inst): boolean {
  return value.rep === "bool" || expects(s.predictionOf(value), Type.Int);
}

export function isNumber(s: Specializer, value: Inst): boolean {
  return value.rep === "bool" || expects(s.predictionOf(value), Type.Number);
}

/** Nothing is known against it. That is enough for an op that is only good for numbers. */
export function mayBeNumber(s: Specializer, value: Inst): boolean {
  const { type, unknown } = s.predictionOf(value);
  return isNumber(s, value) || (unknown && isSubtype(type, Type.Number | Type.Nullish));
}

/** Where numbers reach an op that is good for nothing else, whatever else the flow saw probably does not. */
function isLikelyNumber(s: Specializer, value: Inst): boolean {
  const { type } = s.predictionOf(value);
  return mayBeNumber(s, value) || ((type & Type.Number) !== 0 && !(type & (Type.Boolean | Type.BigInt)));
}

export function toInt(s: Specializer, value: Inst): Inst {
  return value.rep === "bool" ? s.emit("OrInt", [value, s.constant(0)]) : s.inRep(value, "int");
}

export function toNumber(s: Specializer, value: Inst): Inst {
  const { type, unknown } = s.predictionOf(value);
  // Not a refinement: the value itself stays undefined.
  if (s.graph.isWary && s.known(value).rep === "value" && type & Type.Undefined) return s.emit("NumberOrNaN", [value]);
  const isWhole = !unknown && (type & Type.Number) === Type.Int;
  return isWhole || value.rep === "bool" ? toInt(s, value) : s.inRep(value, "double");
}

/** An integer with the same low 32 bits as ToInt32 gives. */
export function toBits(s: Specializer, value: Inst): Inst {
  const known = s.known(value);
  if (known.rep === "value" && !expects(s.predictionOf(known), Type.Number, Type.None))
    return s.emit("BitsOf", [known]);
  const number = toNumber(s, value);
  return number.rep === "int" ? number : compute(s, "WrapDouble", [number]);
}

export function compute(s: Specializer, op: Op, args: readonly Inst[]): Inst {
  const folded = args.every(isConstant)
    ? foldNumbers(
        op,
        args.map((arg) => arg.aux.value),
      )
    : undefined;
  return folded === undefined ? s.emit(op, args) : s.constant(folded);
}

function arithmetic(s: Specializer, [int, double]: [Op | undefined, Op], given: readonly Inst[]): Inst {
  const wantsInt =
    int !== undefined &&
    !(s.graph.isWary && (int === "MultiplyInt" || int === "ModuloInt")) &&
    given.every((arg) => isInt(s, arg)) &&
    expects(s.expected(given.map((arg) => toNumber(s, arg))), Type.Int);
  const operands = (int !== undefined && given.length === 1 ? [given[0], s.constant(1)] : given).map((arg) =>
    toNumber(s, arg),
  );
  if (double === "PowerDouble" && operands[1].aux.value === 2)
    return compute(s, "MultiplyDouble", [operands[0], operands[0]]);
  return compute(s, wantsInt ? int : double, operands);
}

export function toText(s: Specializer, value: Inst): Inst | undefined {
  if (expects(s.predictionOf(value), Type.String, Type.None)) return s.checkType(value, Type.String);
  if (value.rep !== "int" && value.rep !== "double") return undefined;
  const intrinsic = s.flow.world.library.intrinsics.get(value.rep === "int" ? "$intToString" : "$numberToString");
  return s.emit("Intrinsic", [value], { intrinsic });
}

function concatenate(s: Specializer, args: readonly Inst[]): Inst | undefined {
  const isText = (value: Inst): boolean => expects(s.predictionOf(value), Type.String, Type.None);
  if (!args.some(isText) || !args.every((arg) => isText(arg) || arg.rep === "int" || arg.rep === "double"))
    return undefined;
  return s.emit(
    "Concat",
    args.map((arg) => toText(s, arg)!),
  );
}

function compareNumbers(s: Specializer, int: Op, double: Op, args: readonly Inst[]): Inst {
  const operands = args.map((arg) => toNumber(s, arg));
  return compute(s, operands.every((operand) => operand.rep === "int") ? int : double, operands);
}

/** A value that meets many constants is interned once, and each comparison is then of two pointers. */
function isSwitchedOn({ activation, inst }: Specializer): boolean {
  const subject = inst.args.find((arg) => !isConstant(arg))!;
  const comparisons = activation.facts
    .usersOf(subject)
    .filter(({ op, args }) => op === "StrictEqual" && args.some(isConstant));
  return comparisons.length >= MIN_SWITCH_CASES;
}

/** Between numbers, or between objects, `==` converts nothing. Only null and undefined need care. */
function looseEqualOfAlike(s: Specializer, args: readonly Inst[]): Inst | undefined {
  const type = [Type.Number, Type.Object].find((each) => args.every((arg) => expects(s.predictionOf(arg), each)));
  if (type === undefined) return undefined;
  const [left, right] = args.map((arg) => s.checkType(arg, type | Type.Nullish));
  const same = (): Inst => s.emit(type === Type.Object ? "Identical" : "StrictEqual", [left, right]);
  if (!(left.type & Type.Nullish && right.type & Type.Nullish)) return same();
  const isNullish = (value: Inst): Inst => s.emit("IsType", [value], { types: Type.Nullish });
  return s.choose(isNullish(left), () => isNullish(right), same);
}

function strictEqual(s: Specializer, args: readonly Inst[]): Inst | undefined {
  if (args.every((arg) => isConstant(arg) && isStaticCell(arg.aux.value)))
    return s.constant(isSameValue(args[0], args[1]));
  const [left, right] = isConstant(args[0]) ? args.toReversed() : args;
  const widen = (type: Type): Type => (type & Type.Number ? type | Type.Number : type);
  if (!(widen(left.type) & right.type)) return s.constant(false);
  if (args.every((arg) => expects(s.predictionOf(arg), Type.Number, Type.None)))
    return compareNumbers(s, "EqualInt", "EqualDouble", args);
  const [integer, other] = left.rep === "int" ? [left, right] : [right, left];
  if (other.rep === "value" && (integer.rep === "int" || expects(s.predictionOf(integer), Type.Int, Type.None)))
    return s.emit("EqualsInt", [other, toInt(s, integer)]);
  const { value } = right.aux;
  if (isConstant(right) && typeof value === "string" && isAtomText(value)) {
    if (isConstant(left)) return s.constant(left.aux.value === value);
    if (isSwitchedOn(s)) return s.emit("Identical", [s.emit("Canonical", [left]), right]);
    return s.emit("EqualsAtom", [left, right, s.emit("IsCanonical", [left])]);
  }
  if (args.some((arg) => !(arg.type & COMPARED_BY_CONTENT))) return s.emit("Identical", args);
  const object = args.find((arg) => expects(s.predictionOf(arg), Type.Object));
  return object && s.checkType(object, Type.Object | Type.Nullish) && s.emit("Identical", args);
}

/** Guards the unknown operands of a sum or a difference, where the flow has guessed from its uses what they are. */
function checkAsUsed(s: Specializer, args: readonly Inst[]): void {
  const predictions = args.map((arg) => s.predictionOf(arg));
  if (s.graph.isWary || !predictions.some(({ unknown }) => unknown)) return;
  const guessed = guessOperands(s.flow, s.activation.func, s.inst, predictions);
  if (guessed === predictions) return;
  s.graph.count("operand-guessed-from-use");
  args.forEach((arg, index) => predictions[index].unknown && s.inRep(arg, fieldRepFor(guessed[index])));
}

export function translateOperator(s: Specializer, args: readonly Inst[]): Inst | undefined {
  const { op } = s.inst;
  if (op === "Add" || op === "Subtract") checkAsUsed(s, args);
  const isNumeric = op === "Add" ? isNumber : ORDERINGS[op] ? mayBeNumber : isLikelyNumber;
  const needsDoubles = op === "Divide" || op === "Exponentiate";
  const predictions = args.map((arg) => s.predictionOf(arg));
  const isGeneric = !BITWISE[op] && !needsDoubles && staysGeneric(s.flow, s.activation.func, predictions);
  const numeric = !isGeneric && args.every((arg) => isNumeric(s, arg));
  if (ARITHMETIC[op])
    return numeric ? arithmetic(s, ARITHMETIC[op], args) : op === "Add" ? concatenate(s, args) : undefined;
  if (BITWISE[op] && numeric)
    return compute(
      s,
      BITWISE[op],
      (op === "BitNot" ? [args[0], s.constant(-1)] : args).map((arg) => toBits(s, arg)),
    );
  if (ORDERINGS[op] && numeric && args.some((arg) => isNumber(s, arg))) {
    const [int, double, swapped] = ORDERINGS[op];
    return compareNumbers(s, int, double, swapped ? args.toReversed() : args);
  }
  if (ORDERINGS[op] && args.every((arg) => expects(s.predictionOf(arg), Type.String))) {
    const [int, , swapped] = ORDERINGS[op];
    const operands = [
      s.emit(
        "CompareStrings",
        args.map((arg) => s.checkType(arg, Type.String)),
      ),
      s.constant(0),
    ];
    return s.emit(int, swapped ? operands.toReversed() : operands);
  }
  switch (op) {
    case "ToNumeric":
      if (!args.every((arg) => isLikelyNumber(s, arg))) return undefined;
      return predictions[0].unknown && !s.graph.isWary && expects(s.expected(args), Type.Int)
        ? toInt(s, args[0])
        : toNumber(s, args[0]);
    case "ToNumber":
      return isNumber(s, args[0]) ? toNumber(s, args[0]) : undefined;
    case "ToString":
      return toText(s, args[0]);
    case "StrictEqual":
      return strictEqual(s, args);
    case "LooseEqual":
      if (args.every((arg) => expects(s.predictionOf(arg), Type.Number, Type.None)))
        return compareNumbers(s, "EqualInt", "EqualDouble", args);
      if (!args.every((arg) => expects(s.predictionOf(arg), Type.String, Type.None))) return looseEqualOfAlike(s, args);
      return strictEqual(
        s,
        args.map((arg) => s.checkType(arg, Type.String)),
      );
    default:
      return undefined;
  }
}
