// How a wary loop differs from a fast one. It runs while the fast one's predictions keep failing, so it allows for
// the usual reasons: an integer that turns out to be a double or negative zero, an array of another kind, an index
// past the end, an object of another shape. It still keeps numbers unboxed and inlines.
import { Kind } from "../../../layout/kinds.ts";
import { type Inst, isConstant } from "../../ir/ir.ts";
import type { Op } from "../../ir/ops.ts";
import { Type } from "../../ir/types.ts";
import { expects, type Prediction } from "../../predict/prediction.ts";
import { checkBounds, checkDense, denseLength, getElement, pinIndex } from "./elements.ts";
import { isNumber, mayBeNumber, toInt } from "./operators.ts";
import type { Specializer } from "./specializer.ts";

/** The built-ins whose fast forms promise an integer. Their own code is inlined instead. */
export const GIVES_INTEGERS = /\.(ceil|floor|round|trunc|charCodeAt)$/;

const KEEPS_WHOLE = new Set<Op>(["Phi", "ToNumeric", "Increment", "Decrement", "Add", "Subtract"]);

export function widened(prediction: Prediction): Prediction {
  const { type } = prediction;
  return (type & Type.Number) === Type.Int ? { ...prediction, type: type | Type.Number } : prediction;
}

/** Whether every iteration gives the generic phi a step of a constant, or bits. */
export function staysWhole(phi: Inst): boolean {
  const isWhole = (value: Inst, depth: number): boolean => {
    const { args, info, type } = value;
    const givesBits = info.family === "operator" && !(type & Type.Fraction);
    if (value === phi || givesBits || (isConstant(value) && type === Type.Int)) return true;
    return depth < 4 && KEEPS_WHOLE.has(value.op) && args.every((arg) => isWhole(arg, depth + 1));
  };
  return phi.args.slice(1).every((arg) => isWhole(arg, 0));
}

function holdsNumbers(s: Specializer, array: Inst): boolean {
  const prediction = s.predictionOf(array);
  const isNumeric = ({ kind }: { kind?: Kind }): boolean => kind === Kind.ArrayInt || kind === Kind.ArrayDouble;
  return expects(prediction, Type.Array) && prediction.sites.every(isNumeric);
}

function read(s: Specializer, container: Inst, key: Inst): Inst | undefined {
  if (!holdsNumbers(s, container)) return getElement(s, container, key, true);
  const [array, index] = [checkDense(s, container, undefined), toInt(s, key)];
  s.state();
  return s.choose(
    s.emit("InBounds", [index, denseLength(s, array)]),
    () => s.emit("LoadNumber", [array, pinIndex(s, index)]),
    () => s.emit("CheckNoElement", [array, index]) && s.constant(undefined),
  );
}

function write(s: Specializer, container: Inst, key: Inst, value: Inst): Inst {
  const [array, index, number] = [checkDense(s, container, undefined), toInt(s, key), s.inRep(value, "double")];
  s.emit("Guard", [s.emit("Intrinsic", [array], { intrinsic: s.flow.world.library.intrinsics.get("$isPlainArray") })]);
  const limit = s.emit("AddInt", [denseLength(s, array), s.constant(1)]);
  s.emit("StoreNumber", [array, checkBounds(s, index, limit), number]);
  return value;
}

/** The ops that a wary loop treats in a way of its own. */
export function translateWarily(s: Specializer, args: readonly Inst[]): Inst | undefined {
  const [first, second, third] = args;
  switch (s.inst.op) {
    case "GetElement":
      return mayBeNumber(s, second) && second.rep !== "bool" ? read(s, first, second) : undefined;
    case "SetElement":
      if (!holdsNumbers(s, first)) return undefined;
      return isNumber(s, second) && isNumber(s, third) && third.rep !== "bool" && second.rep !== "bool"
        ? write(s, first, second, third)
        : s.generic(args);
    case "NewObject":
      return s.inst.aux.shape!.reps.includes("int") ? s.generic(args) : undefined;
    default:
      return undefined;
  }
}
