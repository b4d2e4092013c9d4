// A branch that only picks 1 or 0, as in `a === b ? 0 : 1`. The condition's truth is that number, with no jump to mispredict.
import { type Block, constantOf, type Inst } from "../ir/ir.ts";
import type { BodyWriter } from "./body.ts";

export interface Flag {
  readonly phi: Inst;
  /** It is 1 where the condition holds. */
  readonly sense: boolean;
}

/** Undefined unless both arms are empty, and differ in nothing but one integer phi. */
export function findFlag(w: BodyWriter, { succs }: Block): Flag | undefined {
  const isEmpty = (arm: Block): boolean =>
    arm.preds.length === 1 &&
    arm.phis.length === 0 &&
    w.isPlain(arm) &&
    arm.insts.every(({ op, rep }) => op === "Jump" || rep === "state");
  const [merge] = succs[0].succs;
  if (!succs.every(isEmpty) || succs[1].succs[0] !== merge || merge.preds.length !== 2) return undefined;
  const [phi, ...others] = merge.phis.filter(({ args }) => args[0] !== args[1]);
  if (phi?.rep !== "int" || others.length > 0) return undefined;
  const [ifTrue, ifFalse] = succs.map((arm) => constantOf(phi.args[merge.preds.indexOf(arm)]));
  const isFlag = (ifTrue === 1 && ifFalse === 0) || (ifTrue === 0 && ifFalse === 1);
  return isFlag ? { phi, sense: ifTrue === 1 } : undefined;
}
