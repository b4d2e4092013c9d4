// What a function gives to one caller, where that follows from the arguments in a few steps.
//
// A function has one summary for all of its calls, so a helper such as `last(list)` or `check(value)` would hand each
// caller what all the others gave it. The steps from its parameters to its results are evaluated again for each call.
// Packages go without: too little is known of their arguments to repay the time.
import type { Func, Inst } from "../ir/ir.ts";
import type { Op } from "../ir/ops.ts";
import { Type } from "../ir/types.ts";
import type { Flow } from "./flow.ts";
import { capturedInputs } from "./idioms.ts";
import { joinAll, NOTHING, type Prediction } from "./prediction.ts";
import type { Summary } from "./summary.ts";

const MAX_STEPS = 24;
const MAX_RETURNS = 8;
/** The ops whose result is one of their arguments, or is found through one. */
const FOLLOWED: ReadonlySet<Op> = new Set<Op>([
  "Phi",
  "CoerceThis",
  "CheckInitialized",
  "GetProperty",
  "GetPrivate",
  "GetElement",
  "Call",
]);

export interface ResultSlice {
  readonly returns: readonly Inst[];
  /** Each comes after those that it uses. */
  readonly steps: readonly Inst[];
  /** For the steps that load a captured parameter: that parameter. */
  readonly sources: ReadonlyMap<Inst, Inst>;
}

/** The parameters in the environment that the function itself never assigns, by variable. */
function steadyInputs(func: Func): Map<string, Inst> {
  const stores = capturedInputs(func);
  for (const inst of stores.size > 0 ? func.allInsts() : [])
    if (inst.op === "StoreEnv" && stores.get(inst.aux.variable!) !== inst) stores.delete(inst.aux.variable!);
  return new Map([...stores].map(([variable, store]) => [variable, store.args[1]]));
}

export function findResultSlice(func: Func): ResultSlice | undefined {
  const returns = func.blocks.map(({ terminator }) => terminator).filter(({ op }) => op === "Return");
  if (returns.length > MAX_RETURNS || func.info.role.endsWith("constructor")) return undefined;
  const [steps, sources, seen] = [new Set<Inst>(), new Map<Inst, Inst>(), new Set<Inst>()];
  let inputs: Map<string, Inst> | undefined;
  // A value that leads back to itself, around a loop, is not yet among the steps when it is met again.
  const follow = (inst: Inst): boolean => {
    if (seen.has(inst) || seen.size > 2 * MAX_STEPS || !(inst.type & Type.Object)) return steps.has(inst);
    seen.add(inst);
    const source = inst.op === "LoadEnv" ? (inputs ??= steadyInputs(func)).get(inst.aux.variable!) : undefined;
    if (source) sources.set(inst, source);
    const used = source ? [source] : FOLLOWED.has(inst.op) ? inst.args : [];
    const varies = inst.op === "Param" || inst.op === "This" || used.map(follow).includes(true);
    if (varies) steps.add(inst);
    return varies;
  };
  for (const { args } of returns) follow(args[0]);
  return steps.size > 0 && steps.size <= MAX_STEPS ? { returns, steps: [...steps], sources } : undefined;
}

/** `argument` gives the one at an index. */
export function resultOfCall(
  flow: Flow,
  summary: Summary,
  self: Prediction,
  argument: (index: number) => Prediction,
): Prediction {
  const { func } = summary;
  const { returns, steps, sources } = summary.resultSlice!;
  const values = new Map<Inst, Prediction>();
  const inputsOf = (inst: Inst): Prediction[] =>
    inst.args.map((arg, index) => flow.argumentOf(summary, inst, index, values.get(arg)));
  const valueOf = (step: Inst): Prediction => {
    if (step.op === "This") return self;
    if (step.op === "Param") return flow.withHint(argument(step.aux.index!), step.hint, func);
    const source = sources.get(step);
    return source ? (values.get(source) ?? NOTHING) : flow.transfer(func, step, inputsOf(step));
  };
  for (const step of steps) values.set(step, valueOf(step));
  return joinAll(returns.map((inst) => inputsOf(inst)[0]));
}
