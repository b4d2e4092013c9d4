// What the uses of a sum or a difference say of operands that the flow knows nothing about.
import { type Func, type Inst, isConstant } from "../ir/ir.ts";
import { remember } from "../ir/remember.ts";
import { Type } from "../ir/types.ts";
import type { Flow } from "./flow.ts";
import { isOwn } from "./origins.ts";
import { ofType, type Prediction } from "./prediction.ts";

/** `x | 0`, `x >> 0` and `~~x` are how fractions are cut off, so they say only that it is a number. */
function wantedBy({ op, info, args, type }: Inst): Type {
  if (info.family !== "operator" || op === "Add") return Type.None;
  const isBitwise = !(type & Type.Fraction);
  const truncates = op === "BitNot" || args.some((arg) => isConstant(arg) && arg.aux.value === 0);
  return isBitwise && !truncates ? Type.Int : Type.Number;
}

/** Gives `Type.Int` for the values whose bits are taken apart, and `Type.Number` for others that are computed with. */
function findNumericUses(func: Func): Map<Inst, Type> {
  const wanted = new Map<Inst, Type>();
  const want = (value: Inst, type: Type): void => {
    const isSum = value.op === "Add" || value.op === "Subtract";
    if (!isSum || wanted.get(value) === type || wanted.get(value) === Type.Int) return;
    wanted.set(value, type);
    for (const operand of value.args) want(operand, type);
  };
  for (const inst of func.allInsts()) {
    const type = wantedBy(inst);
    if (type !== Type.None) for (const operand of inst.args) want(operand, type);
    // A product is seldom made into text without first being rounded.
    if (inst.op === "Add" && inst.args.some(({ op }) => op === "Multiply")) want(inst, Type.Number);
  }
  return wanted;
}

function mayBeNumber({ type, unknown }: Prediction): boolean {
  return !(type & Type.BigInt) && (type & Type.Number ? true : unknown && !(type & Type.String));
}

/** Gives `operands` itself unless some are unknown, and the uses of `sum` say what they are. */
export function guessOperands(
  flow: Flow,
  func: Func,
  sum: Inst,
  operands: readonly Prediction[],
): readonly Prediction[] {
  const isOpen = isOwn(func) && !flow.summary(func).observed && operands.some(({ unknown }) => unknown);
  if (!isOpen || !operands.every(mayBeNumber)) return operands;
  const wanted = remember(flow.numericUses, func, () => findNumericUses(func)).get(sum);
  if (wanted === undefined) return operands;
  return operands.map(({ type, unknown }) => ofType(unknown ? wanted : type & Type.Number));
}
