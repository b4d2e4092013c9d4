// The built-in functions that become ops. A protector has already shown that the callee is the original.
import { type Inst, type Intrinsic, isConstant, prologueOf, rootOf } from "../../ir/ir.ts";
import type { Op } from "../../ir/ops.ts";
import { mayRunGetter } from "../../predict/accessors.ts";
import { isPlainArray, isUnseen } from "../../predict/containers.ts";
import { expects } from "../../predict/prediction.ts";
import { ALLOCATES, Heap, pure } from "../../ir/op-info.ts";
import { type Constant, isInt, isStaticCell, keyOfConstant, Type } from "../../ir/types.ts";
import { call } from "./calls.ts";
import { append, checkBounds, checkPlainArray, indexUnits, kindOf, pinIndex, pop } from "./elements.ts";
import { checkArraySpecies } from "./intrinsics.ts";
import { wasEver } from "./observed.ts";
import { compute, mayBeNumber, toBits, toInt, toNumber, toText } from "./operators.ts";
import type { Specializer } from "./specializer.ts";

type Replacement = (s: Specializer, self: Inst, args: readonly Inst[]) => Inst | undefined;

/** Applies only where there are `count` arguments, or any number but none, that may be numbers. */
function onNumbers(count: number | undefined, build: (s: Specializer, args: readonly Inst[]) => Inst): Replacement {
  return (s, _, args) =>
    args.length === (count ?? (args.length || 1)) && args.every((arg) => mayBeNumber(s, arg))
      ? build(s, args)
      : undefined;
}

const onDouble = (op: Op): Replacement => onNumbers(1, (s, [x]) => s.emit(op, [toNumber(s, x)]));

function rounding(op: Op): Replacement {
  return onNumbers(1, (s, [x]) => (toNumber(s, x).rep === "int" ? toNumber(s, x) : s.emit(op, [toNumber(s, x)])));
}

function extreme(int: Op, double: Op): Replacement {
  return onNumbers(undefined, (s, args) =>
    args
      .map((arg) => toNumber(s, arg))
      .reduce((a, b) => s.emit(a.rep === "int" && b.rep === "int" ? int : double, [a, b])),
  );
}

/** A loop whose own test is on the unit, and not on the length, stops at the NaN past the end. */
function scansToTheEnd({ activation, inst }: Specializer): boolean {
  const header = activation.facts.loops.innermost.get(inst.block!)?.header;
  return header === inst.block;
}

function mayBeProxy(s: Specializer, value: Inst): boolean {
  return isUnseen(s.predictionOf(value)) && s.flow.world.mayIntercept();
}

/** For `in`, and for the test by which `for…in` skips a key that has been deleted. */
export function hasProperty(s: Specializer, object: Inst, key: Inst): Inst | undefined {
  const prediction = s.predictionOf(object);
  const mayBePrimitive = prediction.type & Type.Any & ~(Type.Object | Type.Nullish);
  if (mayBePrimitive || s.isLibrary() || mayBeProxy(s, object)) return undefined;
  return s.emit("LessInt", [s.constant(0), s.emit("HasQuietly", [object, key])]);
}

/** A function that passes its own arguments on has them in an array that nothing else can have changed. */
function isPassedArguments(s: Specializer, list: Inst): boolean {
  const { func, facts, values } = s.activation;
  const makesArguments = ({ aux }: Inst): boolean => aux.intrinsic?.name === "$createArguments";
  const rest = prologueOf(func).find((read) => read.op === "Rest" && rootOf(values[read.id] ?? read) === rootOf(list));
  return rootOf(list).op === "AllocateArray" && rest !== undefined && facts.usersOf(rest).some(makesArguments);
}

const apply: Replacement = (s, self, [receiver, list]) => {
  if (!list || !expects(s.predictionOf(self), Type.Function)) return undefined;
  if (isPassedArguments(s, list)) return call(s, self, receiver, rootOf(list).args);
  if (!isPlainArray(s.predictionOf(list))) return undefined;
  return s.emit("Intrinsic", [s.checkType(self, Type.Function), receiver, checkPlainArray(s, list)], {
    intrinsic: s.flow.world.library.intrinsics.get("$apply"),
  });
};

const ELEMENTS_FROM: Intrinsic = {
  ...pure({ ...ALLOCATES, reads: Heap.All, writes: Heap.Internal, type: Type.Array }),
  name: "$elementsFrom",
  cName: "rt_elements_from",
  args: ["value", "int"],
  inline: false,
  noReturn: false,
};

/** A copy from a start that is known not to be negative. */
const slice: Replacement = (s, self, [start = s.constant(0), end]) => {
  const from = start.aux.value;
  if (end || !isPlainArray(s.predictionOf(self)) || !isConstant(start) || !isInt(from) || from < 0) return undefined;
  const array = checkPlainArray(s, self);
  checkArraySpecies(s);
  return s.emit("Intrinsic", [array, start], { intrinsic: ELEMENTS_FROM });
};

/** The test by which `slice.call(arguments)` does without an `arguments` object. */
const isSliceCall: Replacement = (s, _, args) => {
  const [callee, receiver] = args.map((arg) => rootOf(arg).aux.value);
  const is = (value: Constant, label: string): boolean =>
    isStaticCell(value) && s.flow.world.labelOf(value.name) === label;
  if (
    !args.every((arg) => isConstant(rootOf(arg))) ||
    !is(callee, "FunctionPrototype.call") ||
    !is(receiver, "ArrayPrototype.slice")
  )
    return undefined;
  s.emit("CheckCleanChain");
  return checkArraySpecies(s);
};

/** `super.key`. Only a getter would see the receiver. */
const getSuper: Replacement = (s, _, [parent, name]) => {
  const key = isConstant(name) ? keyOfConstant(name.aux.value) : undefined;
  const isData = key !== undefined && !mayRunGetter(s.flow, s.activation.func, s.predictionOf(parent), key);
  return isData ? s.loadCached(parent, { key, likely: "METHOD" }) : undefined;
};

/** The library's own function, for the cases that a replacement leaves to it. */
function callOriginal(s: Specializer, holder: string, key: string, self: Inst, args: readonly Inst[]): Inst {
  const original = s.constant(s.flow.world.builtinProperty(holder, key)!.value);
  return s.predict(s.emit("Call", [original, self, ...args]), s.flow.valueOf(s.activation.func, s.inst));
}

const fromCodePoint = onNumbers(1, (s, [given]) => {
  const point = toInt(s, given);
  return s.choose(
    s.emit("InBounds", [point, s.constant(0x10000)]),
    () => s.emit("UnitString", [pinIndex(s, point)]),
    () => callOriginal(s, "StringConstructor", "fromCodePoint", s.constant(undefined), [point]),
  );
});

const REPLACEMENTS: Record<string, Replacement> = {
  "MathObject.abs": onNumbers(1, (s, [x]) =>
    s.emit(toNumber(s, x).rep === "int" ? "AbsInt" : "AbsDouble", [toNumber(s, x)]),
  ),
  "MathObject.ceil": rounding("CeilToInt"),
  "MathObject.clz32": onNumbers(1, (s, [x]) => s.emit("CountLeadingZeros", [toBits(s, x)])),
  "MathObject.floor": rounding("FloorToInt"),
  "MathObject.fround": onDouble("RoundToFloat"),
  "MathObject.imul": onNumbers(2, (s, args) =>
    s.emit(
      "MultiplyWrapping",
      args.map((arg) => toBits(s, arg)),
    ),
  ),
  "MathObject.max": extreme("MaxInt", "MaxDouble"),
  "MathObject.min": extreme("MinInt", "MinDouble"),
  "MathObject.pow": onNumbers(2, (s, args) =>
    compute(
      s,
      "PowerDouble",
      args.map((arg) => toNumber(s, arg)),
    ),
  ),
  "MathObject.round": rounding("RoundToInt"),
  "MathObject.sqrt": onDouble("SqrtDouble"),
  "MathObject.trunc": rounding("TruncateToInt"),

  "ArrayConstructor.isArray": (s, _, [value = s.constant(undefined)]) =>
    mayBeProxy(s, value)
      ? undefined
      : s.emit("IsType", [s.refine("CheckNoProxy", value, Type.All)], { types: Type.Array }),
  getSuper,
  isSliceCall,
  "ArrayPrototype.slice": slice,
  "ArrayPrototype.pop": (s, self) => pop(s, self),
  "ArrayPrototype.push": (s, self, args) => {
    const prediction = s.predictionOf(self);
    return isPlainArray(prediction) && kindOf(prediction) !== undefined
      ? append(s, checkPlainArray(s, self), args)
      : undefined;
  },
  "StringPrototype.charCodeAt": (s, self, [index = s.constant(0)]) => {
    if (!expects(s.predictionOf(self), Type.String) || !mayBeNumber(s, index)) return undefined;
    const units = indexUnits(s, self);
    const at = toInt(s, index);
    if (!(wasEver(s, s.inst, Type.Fraction) ?? (scansToTheEnd(s) || s.resultMayBeMissing())))
      return units.load(checkBounds(s, at, units.length));
    return s.choose(
      s.emit("InBounds", [at, units.length]),
      () => units.load(pinIndex(s, at)),
      () => s.constant(NaN),
    );
  },
  "StringPrototype.charAt": (s, self, [index = s.constant(0)]) => {
    if (!expects(s.predictionOf(self), Type.String) || !mayBeNumber(s, index)) return undefined;
    const [units, at] = [indexUnits(s, self), toInt(s, index)];
    return s.choose(
      s.emit("InBounds", [at, units.length]),
      () => s.emit("UnitString", [units.load(pinIndex(s, at))]),
      () => s.constant(""),
    );
  },
  "StringConstructor.fromCharCode": onNumbers(1, (s, [unit]) =>
    s.emit("UnitString", [s.emit("AndInt", [toBits(s, unit), s.constant(0xffff)])]),
  ),
  "StringConstructor.fromCodePoint": fromCodePoint,
  BooleanConstructor: (s, _, [value]) => value && s.emit("Not", [s.emit("Not", [value])]),
  NumberConstructor: (s, _, [value]) => {
    const isNumeric = value && (value.rep === "bool" || expects(s.predictionOf(value), Type.Number, Type.None));
    return isNumeric ? toNumber(s, value) : undefined;
  },
  StringConstructor: (s, _, [value]) => value && toText(s, value),
  "FunctionPrototype.apply": apply,
  "FunctionPrototype.call": (s, self, [receiver = s.constant(undefined), ...args]) => call(s, self, receiver, args),
};

export function replaceBuiltin(s: Specializer, label: string, self: Inst, args: readonly Inst[]): Inst | undefined {
  return Object.hasOwn(REPLACEMENTS, label) ? REPLACEMENTS[label](s, self, args) : undefined;
}
