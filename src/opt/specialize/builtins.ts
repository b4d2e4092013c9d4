// The built-in functions that become ops. A protector has already shown that the callee is the original.
import type { Inst } from "../../ir/ir.ts";
import type { Op } from "../../ir/ops.ts";
import { expects } from "../../predict/prediction.ts";
import { isPlainArray } from "../../predict/transfer.ts";
import { Type } from "../../ir/types.ts";
import { call } from "./calls.ts";
import { append, checkBounds, checkPlainArray, indexUnits, kindOf, pinIndex, pop } from "./elements.ts";
import { compute, mayBeNumber, toBits, toInt, toNumber } from "./operators.ts";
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
    if (!scansToTheEnd(s)) return units.load(checkBounds(s, at, units.length));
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
  "FunctionPrototype.call": (s, self, [receiver = s.constant(undefined), ...args]) => call(s, self, receiver, args),
};

export function replaceBuiltin(s: Specializer, label: string, self: Inst, args: readonly Inst[]): Inst | undefined {
  return Object.hasOwn(REPLACEMENTS, label) ? REPLACEMENTS[label](s, self, args) : undefined;
}
