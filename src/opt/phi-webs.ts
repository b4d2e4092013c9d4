// A web is a phi together with the phis that feed it. Several passes replace a web as a whole.
import type { Block, Inst } from "../ir/ir.ts";
import { type Rep, TYPE_OF_REP } from "../ir/types.ts";
import type { FastGraph } from "./fast-graph.ts";

/** Which values belong to a web, and what stands behind an input. */
export interface WebRules {
  readonly isMember: (value: Inst) => boolean;
  readonly behind: (input: Inst) => Inst;
}

export interface Web {
  readonly phis: readonly Inst[];
  /** The values that enter from outside. */
  readonly sources: readonly Inst[];
}

/** With no inputs yet. It stands for the same source as `model`. */
export function newPhi(graph: FastGraph, block: Block, model: Inst, rep: Rep = "value"): Inst {
  const phi = block.append(graph.newInst("Phi", [], {}, model.position));
  return Object.assign(phi, { origin: model.origin, rep, type: TYPE_OF_REP[rep] ?? phi.type });
}

/** A value that is no member is its own only source. */
export function webOf(value: Inst, { isMember, behind }: WebRules): Web {
  const reached = new Set([behind(value)]);
  for (const each of reached) if (isMember(each)) for (const input of each.args) reached.add(behind(input));
  return { phis: [...reached].filter(isMember), sources: [...reached].filter((each) => !isMember(each)) };
}

/** Returns a function that gives a value's twin: a new phi for a member, and what `ofSource` says for a source. */
export function twinWeb(
  graph: FastGraph,
  { isMember, behind }: WebRules,
  rep: Rep,
  ofSource: (source: Inst) => Inst,
): (value: Inst) => Inst {
  const twins = new Map<Inst, Inst>();
  const twinOf = (input: Inst): Inst => {
    const value = behind(input);
    if (!isMember(value)) return ofSource(value);
    if (!twins.has(value)) {
      // It is listed before its inputs are made, since a loop leads back to it.
      twins.set(value, newPhi(graph, value.block!, value, rep));
      twins.get(value)!.args = value.args.map(twinOf);
    }
    return twins.get(value)!;
  };
  return twinOf;
}
