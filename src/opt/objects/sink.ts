// Moves an allocation down to where the object escapes, so that the paths on which it does not allocate nothing.
//
// Each place gets an object of its own. That is sound if no run passes two of them with one object, and every use
// that can follow a place is reached only through it. The states before see the original, which becomes virtual.
import { Dominators } from "../../ir/cfg.ts";
import type { Inst } from "../../ir/ir.ts";
import type { FastGraph } from "../fast-graph.ts";
import { hasFieldOf } from "./reads.ts";
import { copyBefore, escapesAmong, mayFollow, objectBehind, precedesInBlock, type Use, Uses } from "./uses.ts";

/** An allocation may move elements, so it cannot come between an address and its use. */
function aheadOfAddresses(point: Inst): Inst {
  const { insts } = point.block!;
  let index = insts.indexOf(point);
  while (insts[index - 1]?.rep === "pointer") index--;
  return insts[index];
}

/** The first escapes, and the uses that each of them takes over. Undefined if the object cannot be divided so. */
function divideUses(made: Inst, uses: readonly Use[], dominators: Dominators): Map<Inst, Use[]> | undefined {
  const isCoveredBy = (place: Inst, inst: Inst): boolean =>
    place.block === inst.block ? !precedesInBlock(inst, place) : dominators.dominates(place.block!, inst.block!);
  const escapes = [...new Set(escapesAmong(uses))];
  const places = escapes.filter((escape) => !escapes.some((other) => other !== escape && isCoveredBy(other, escape)));
  const placeOf = ({ at }: Use): Inst | undefined => places.find((place) => isCoveredBy(place, at));
  const isSeparate = (place: Inst): boolean => {
    const follows = mayFollow(made, [place]);
    return !follows(place) && uses.every((use) => !follows(use.at) || placeOf(use) === place);
  };
  // What is made before a place, and holds or stands for the object, would go on with the original.
  const isDirect = (use: Use): boolean =>
    placeOf(use) ? use.user === use.at || use.user.op === "Phi" : use.kind === "state";
  if (places.length === 0 || !places.every(isSeparate) || !uses.every(isDirect)) return undefined;
  return new Map(places.map((place) => [place, uses.filter((use) => placeOf(use) === place)]));
}

function remake(graph: FastGraph, made: Inst, items: Inst[], place: Inst, uses: readonly Use[]): Inst {
  const copy = copyBefore(graph, made, items, aheadOfAddresses(place));
  for (const { user, at } of uses) {
    const isHere = (index: number): boolean => user.op !== "Phi" || user.block!.preds[index] === at.block;
    user.args = user.args.map((arg, index) => (arg === made && isHere(index) ? copy : arg));
  }
  return copy;
}

export function sinkAllocations(graph: FastGraph): void {
  const allocations = graph.allInsts().filter(({ op }) => op === "AllocateObject" || op === "AllocateArray");
  if (allocations.length === 0) return;
  const dominators = new Dominators(graph);
  let uses = new Uses(graph);
  // What an object holds can follow it down.
  for (const made of allocations.toReversed()) {
    const places = divideUses(made, uses.of(made), dominators);
    if (!places || [...places.keys()].some(({ block }) => block === made.block)) continue;
    for (const [place, taken] of places) remake(graph, made, [...made.args], place, taken);
    graph.count("allocation-sunk");
    uses = new Uses(graph);
  }
}

/**
 * Where the first thing done to an object is a store, as in `{ ...point, x }`, makes it there with that value. So too
 * for the `i++` on the environment that a `for` loop hands to its next iteration.
 */
export function absorbStores(graph: FastGraph): void {
  const carried = new Set(graph.blocks.flatMap(({ phis }) => phis.flatMap(({ args }) => args)));
  const isIntoNew = (store: Inst): boolean => {
    const [made] = store.args;
    if (store.op === "StoreEnv") return made.op === "AllocateEnv" && carried.has(made);
    return store.op === "StoreField" && made.op === "AllocateObject" && hasFieldOf(made, store);
  };
  const stores = graph.allInsts().filter(isIntoNew);
  if (stores.length === 0) return;
  const dominators = new Dominators(graph);
  for (const store of stores) {
    const [made, value] = store.args;
    const places = divideUses(made, new Uses(graph).of(made), dominators);
    if (places?.size !== 1 || !places.has(store) || objectBehind(value) === made) continue;
    remake(graph, made, made.args.with(store.aux.index!, value), store, places.get(store)!);
    graph.count("store-absorbed");
    store.block!.insts.splice(store.block!.insts.indexOf(store), 1);
  }
}
