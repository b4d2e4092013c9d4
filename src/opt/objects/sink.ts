// Moves an allocation down to where the object escapes, so that the paths on which it does not allocate nothing.
//
// Each place gets an object of its own. That is sound if no run passes two of them with one object, and every use
// that can follow a place is reached only through it. The states before see the original, which becomes virtual.
import { Dominators } from "../../ir/cfg.ts";
import type { Inst } from "../../ir/ir.ts";
import type { FastGraph } from "../fast-graph.ts";
import { copyBefore, escapesAmong, mayFollow, precedesInBlock, type Use, Uses } from "./uses.ts";

/** An allocation may move elements, so it cannot come between an address and its use. */
function aheadOfAddresses(point: Inst): Inst {
  const { insts } = point.block!;
  let index = insts.indexOf(point);
  while (insts[index - 1]?.rep === "pointer") index--;
  return insts[index];
}

function sink(graph: FastGraph, made: Inst, uses: readonly Use[], dominators: Dominators): boolean {
  const isCoveredBy = (place: Inst, inst: Inst): boolean =>
    place.block === inst.block ? !precedesInBlock(inst, place) : dominators.dominates(place.block!, inst.block!);
  const escapes = [...new Set(escapesAmong(uses))];
  const places = escapes.filter((escape) => !escapes.some((other) => other !== escape && isCoveredBy(other, escape)));
  if (places.length === 0 || places.some(({ block }) => block === made.block)) return false;

  const placeOf = ({ at }: Use): Inst | undefined => places.find((place) => isCoveredBy(place, at));
  const isSeparate = (place: Inst): boolean => {
    const follows = mayFollow(made, [place]);
    return !follows(place) && uses.every((use) => !follows(use.at) || placeOf(use) === place);
  };
  // What is made before a place, and holds or stands for the object, would go on with the original.
  const isDirect = (use: Use): boolean =>
    placeOf(use) ? use.user === use.at || use.user.op === "Phi" : use.kind === "state";
  if (!places.every(isSeparate) || !uses.every(isDirect)) return false;

  for (const place of places) {
    const copy = copyBefore(graph, made, [...made.args], aheadOfAddresses(place));
    for (const { user, at } of uses.filter((use) => placeOf(use) === place)) {
      const isHere = (index: number): boolean => user.op !== "Phi" || user.block!.preds[index] === at.block;
      user.args = user.args.map((arg, index) => (arg === made && isHere(index) ? copy : arg));
    }
  }
  return true;
}

export function sinkAllocations(graph: FastGraph): void {
  const allocations = graph.allInsts().filter(({ op }) => op === "AllocateObject" || op === "AllocateArray");
  if (allocations.length === 0) return;
  const dominators = new Dominators(graph);
  let uses = new Uses(graph);
  // What an object holds can follow it down.
  for (const made of allocations.toReversed()) {
    if (sink(graph, made, uses.of(made), dominators)) uses = new Uses(graph);
  }
}
