// What a recorded run says of the code that is being translated.
import { type Func, type Inst, isConstant } from "../../ir/ir.ts";
import { Type } from "../../ir/types.ts";
import type { ObservedFunction } from "../../predict/observations.ts";
import { covers, type Prediction, type Site } from "../../predict/prediction.ts";
import type { Activation, Specializer } from "./specializer.ts";

/** Shares of the instructions of the whole run. A call that is made more often is hot, and less often, cold. */
const HOT_CALL_SHARE = 1 / 4000;
const COLD_CALL_SHARE = 1 / 400_000;

export function observedIn(s: Specializer, func = s.activation.func): ObservedFunction | undefined {
  return s.flow.observations?.funcs.get(func);
}

/** Undefined if the run has nothing to say. */
export function wasEver(s: Specializer, value: Inst, type: Type): boolean | undefined {
  const seen = observedIn(s)?.values.get(value);
  return seen && (seen.type & type) !== 0;
}

export function wasOutOfBounds(s: Specializer): boolean {
  return observedIn(s)?.indices.get(s.inst)?.wasOutOfBounds ?? false;
}

/** How often this copy of the instruction ran, if inlined functions behave alike for all their callers. */
function runsOf(s: Specializer, { func, caller }: Activation, inst: Inst): number | undefined {
  const observed = observedIn(s, func);
  const calls = caller ? runsOf(s, caller.activation, caller.call) : observed?.calls;
  if (observed) return calls === undefined ? undefined : (calls * observed.countOf(inst.block!)) / observed.calls;
  // The library's loops are not recorded.
  return func.source || s.context.factsOf(func).loops.all.length > 0 ? undefined : calls;
}

export function heatOfCall(s: Specializer): "hot" | "cold" | undefined {
  const runs = runsOf(s, s.activation, s.inst);
  const share = runs === undefined ? NaN : runs / s.flow.observations!.work;
  return share > HOT_CALL_SHARE ? "hot" : share < COLD_CALL_SHARE ? "cold" : undefined;
}

/** Whether a pattern was seen to run out of elements at this step. The block ends with the test for that. */
export function wasExhausted(s: Specializer): boolean {
  return (observedIn(s)?.branches.get(s.inst.block!.terminator)?.[0] ?? 0) > 0;
}

/** An object that generic code constructs takes its typed shape only once it has all its fields. */
export function isUnderConstruction({ flow }: Specializer, func: Func, inst: Inst): boolean {
  const { op, args } = inst;
  if (op === "LoadEnv" && args[0].op === "NewEnv") {
    // As after `const self = this`.
    const { seesUnfinished, self } = flow.summary(func);
    const isOwnInstance = (site: Site): boolean =>
      site.instanceOf === func || (seesUnfinished && self.value.sites.includes(site));
    return flow.valueOf(func, inst).sites.some(isOwnInstance);
  }
  return op === "CreateThis" || op === "FinishInstance" || (op === "Construct" && args[0] !== args[1]);
}

function isUnfinished(s: Specializer, func: Func, inst: Inst): boolean {
  return inst.op === "This" ? s.flow.summary(func).seesUnfinished : isUnderConstruction(s, func, inst);
}

/** The value that `generic` of `func` has become, with what was observed in place of a vaguer prediction. */
export function asObserved(s: Specializer, func: Func, generic: Inst, value: Inst, observed: () => Prediction): Inst {
  if (value.rep !== "value" || isConstant(value) || value.op === "Unborn") return value;
  if (!observedIn(s, func)?.values.has(generic) || isUnfinished(s, func, generic)) return value;
  const [expected, current] = [observed(), s.predictionOf(value)];
  return covers(expected, current) ? value : s.refine("Narrow", value, Type.All, {}, expected);
}
