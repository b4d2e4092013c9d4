// Runs of generic instructions that are translated better together than one by one.
import { type Inst, isConstant } from "../../ir/ir.ts";
import { elementRep } from "../../ir/operands.ts";
import { type Site } from "../../predict/prediction.ts";
import { checkTarget } from "./calls.ts";
import { MAX_DENSE_LENGTH } from "./construction.ts";
import { checkBounds } from "./elements.ts";
import { mayBeNumber, toInt } from "./operators.ts";
import { casesByShape, inheritedMethod, MAX_SHAPES, protectBuiltin } from "./properties.ts";
import type { Specializer } from "./specializer.ts";
import { after } from "./states.ts";
import { valueOf } from "./walk.ts";

/** In generic instructions, each of which is copied for every shape. */
const MAX_SPLIT_LENGTH = 16;

type Step = (inst: Inst) => void;

const fastValue = (s: Specializer, generic: Inst): Inst => s.known(valueOf(s, s.activation, generic));

/** `new Array(n).fill(x)` allocates its elements once, in their final kind. */
function filledArray(s: Specializer, [made, method, call]: readonly Inst[]): number {
  const isFilled = method.aux.key === "fill" && call?.op === "Call" && call.args[0] === method && call.args[1] === made;
  if (!isFilled || method.args[0] !== made || made.args.length !== 3 || call.args.length !== 3) return 0;
  const [callee, newTarget, length] = made.args;
  const [target] = s.predictionOf(fastValue(s, callee)).sites;
  const [site] = s.flow.valueOf(s.activation.func, made).sites;
  if (callee !== newTarget || target?.builtin?.label !== "ArrayConstructor" || site?.kind === undefined) return 0;
  // Arithmetic takes a boolean for a number, but `new Array` takes it for an element.
  const isLength = mayBeNumber(s, fastValue(s, length)) && fastValue(s, length).rep !== "bool";
  if (!isLength || call.args[2] === made || call.args[2] === method) return 0;

  checkTarget(s, fastValue(s, callee), target);
  protectBuiltin(s, "ArrayPrototype", "fill", s.flow.world.builtinProperty("ArrayPrototype", "fill")!.value);
  s.emit("CheckCleanChain");
  const count = checkBounds(s, toInt(s, fastValue(s, length)), s.constant(MAX_DENSE_LENGTH));
  const element = s.inRep(fastValue(s, call.args[2]), elementRep(site.kind));
  const array = s.predict(s.emit("NewFilledArray", [count, element], { kind: site.kind }), site.prediction);
  s.activation.values[made.id] = s.activation.values[call.id] = array;
  return 3;
}

/** The classes that the receiver may have, if they are few and differ in this method. */
function overridingSites(s: Specializer, receiver: Inst, key: string): readonly Site[] | undefined {
  const prediction = s.predictionOf(receiver);
  const sites = prediction.sites;
  if (sites.length < 2 || sites.length > MAX_SHAPES || !sites.every((site) => site.shape)) return undefined;
  const methods = new Set(
    sites.map((site) => (site.shape!.keys.includes(key) ? undefined : inheritedMethod(s, site, key))),
  );
  return methods.size > 1 && !methods.has(undefined) && !prediction.unknown ? sites : undefined;
}

/**
 * One branch on the receiver's shape serves for the lookup of a method, for its call, and for the calls on the same
 * receiver that follow closely. Merging in between would mean branching again on what was just found out.
 */
function splitDispatch(s: Specializer, insts: readonly Inst[], step: Step): number {
  const { activation } = s;
  const [receiver] = insts[0].args;
  if (isConstant(receiver) || s.context.disabledPasses.has("split-dispatch")) return 0;
  const sites = overridingSites(s, fastValue(s, receiver), insts[0].aux.key!);
  const last = insts.findLastIndex(({ op, args }) => op === "Call" && args[1] === receiver);
  if (!sites || last < 0) return 0;
  const run = insts.slice(0, last + 1);
  const live = activation.facts.liveness.liveBefore(after(run[last])).filter((value) => run.includes(value));
  const translateRun = (): Inst[] => {
    run.forEach(step);
    return live.map((generic) => activation.values[generic.id]);
  };
  s.state();
  const merged = s.dispatchAll(casesByShape(s, fastValue(s, receiver), sites, translateRun));
  live.forEach((generic, index) => (activation.values[generic.id] = merged[index]));
  return run.length;
}

/** Returns how many instructions it translated, from `index` on. `step` translates one in the ordinary way. */
export function translateIdiom(s: Specializer, insts: readonly Inst[], index: number, step: Step): number {
  const { op } = insts[index];
  if (op === "Construct") return filledArray(s, insts.slice(index, index + 3));
  return op === "GetProperty" ? splitDispatch(s, insts.slice(index, index + MAX_SPLIT_LENGTH), step) : 0;
}
