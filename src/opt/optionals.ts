// Keeps a number unboxed through a merge with undefined or null, as after `pop()`, `?.` or an optional field.
//
// The merge is split into the number and a flag that says whether it is there. Guards and tests use those, so
// only an exit makes the box.
import { type Inst, isConstant, rootOf } from "../ir/ir.ts";
import { remember } from "../ir/remember.ts";
import { Replacements } from "../ir/rewrite.ts";
import { isSubtype, type Rep, Type, TYPE_OF_REP } from "../ir/types.ts";
import type { FastGraph } from "./fast-graph.ts";
import { twinWeb, webOf, type WebRules } from "./phi-webs.ts";

const CHECKS: Partial<Record<Inst["op"], readonly Rep[]>> = {
  CheckInt: ["int"],
  CheckNumber: ["int", "double"],
  CheckBoolean: ["bool"],
};

const isMissing = (value: Inst): boolean => isConstant(value) && isSubtype(value.type, Type.Nullish);
const isBoxedPhi = ({ op, rep }: Inst): boolean => op === "Phi" && rep === "value";

/** A guard that unboxes is a source of its own. */
function behind(value: Inst): Inst {
  return value.rep === "value" && value.info.refines ? behind(value.args[0]) : value;
}

const BOXES: WebRules = { isMember: isBoxedPhi, behind };

export function splitOptionals(graph: FastGraph): void {
  const webs = new Map<string, (value: Inst) => Inst>();
  const twinOf = (phi: Inst, name: string, rep: Rep, ofSource: (source: Inst) => Inst): Inst =>
    remember(webs, name, () => twinWeb(graph, BOXES, rep, ofSource))(phi);
  const hasType = (phi: Inst, types: Type): Inst =>
    twinOf(phi, `is ${types}`, "bool", ({ type }) => graph.constant(isSubtype(type, types)));

  const replacements = new Replacements();
  const boxes = new Map<Inst, Inst[]>();
  for (const inst of graph.allInsts()) {
    const reps = CHECKS[inst.op];
    const phi = (reps || inst.op === "IsType" || inst.op === "NumberOrNaN") && rootOf(inst.args[0]);
    const sources = phi && isBoxedPhi(phi) ? webOf(phi, BOXES).sources : [];
    if (!phi || !sources.some(isMissing)) continue;
    if (inst.op === "NumberOrNaN") {
      const asNumber = (source: Inst): Inst => (isMissing(source) ? graph.constant(NaN) : source);
      const isNotNull = ({ type }: Inst): boolean => type !== Type.Null;
      if (sources.map(asNumber).every(({ rep }) => rep === "int" || rep === "double") && sources.every(isNotNull))
        replacements.set(inst, twinOf(phi, "NaN", "double", asNumber));
    } else if (reps && sources.every((source) => isMissing(source) || reps.includes(source.rep))) {
      const filler = graph.constant(inst.rep === "bool" ? false : 0);
      const unboxed = twinOf(phi, inst.rep, inst.rep, (source) => (isMissing(source) ? filler : source));
      const isPresent = hasType(phi, TYPE_OF_REP[inst.rep]!);
      inst.become("CheckPresent", [unboxed, isPresent]);
      graph.count("optional-split");
      const [missing, ...others] = sources.filter(isMissing);
      if (others.every(({ type }) => type === missing.type)) boxes.set(phi, [isPresent, unboxed, missing]);
    } else if (!reps && sources.every(({ type }) => isSubtype(type, inst.aux.types!) || !(type & inst.aux.types!))) {
      replacements.set(inst, hasType(phi, inst.aux.types!));
    }
  }
  for (const [phi, args] of boxes) {
    const box = Object.assign(graph.newInst("Select", args, {}, phi.position), { type: phi.type, origin: phi.origin });
    phi.block!.insts.unshift(Object.assign(box, { block: phi.block }));
    replacements.set(phi, box);
  }
  replacements.apply(graph);
}
