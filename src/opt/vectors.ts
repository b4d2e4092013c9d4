// Vectors: finds the loops that the C compiler can be expected to vectorize, and hands the sums that it does
// poorly to the runtime.
import { Kind } from "../../layout/kinds.ts";
import { findLoops, type Loop } from "../ir/cfg.ts";
import { type Inst, rootOf } from "../ir/ir.ts";
import { hasOneExit } from "./counters.ts";
import type { FastGraph } from "./fast-graph.ts";
import { addAhead, isInvariant } from "./hoist.ts";

/** Straight-line code over elements, with no exit but its test. A sum of doubles must keep its order. */
function isVectorizable(loop: Loop): boolean {
  const insts = [...loop.blocks].flatMap((block) => block.insts);
  const isPlain = ({ state, info, op }: Inst): boolean => !state && !info.collects && op !== "LoadField";
  const streams = insts.some(({ op }) => /^(Load|Store)(Typed|Element)$|^LoadUnit$/.test(op));
  const carried = loop.header.phis;
  const isStraight = insts.filter(({ op }) => op === "Branch").length === 1;
  return (
    streams && isStraight && insts.every(isPlain) && carried.length <= 2 && carried.every(({ rep }) => rep === "int")
  );
}

/** The second copy costs build time, so only a small function gets one. */
export function gainsFromWideVectors(graph: FastGraph): boolean {
  return graph.allInsts().length < 250 && findLoops(graph).all.some(isVectorizable);
}

/**
 * Matches `for (; i < n; i++) sum += elements[i]` with no check left in it. The whole sum is taken ahead of
 * the loop, which then starts at its end.
 */
function takeSumAhead(graph: FastGraph, loop: Loop): void {
  const { phis, terminator, succs } = loop.header;
  const insts = [...loop.blocks]
    .flatMap((block) => block.insts)
    .filter(({ info }) => !info.refines && !info.terminator);
  const test = terminator.args[0];
  const load = insts.find(({ op }) => op === "LoadTyped");
  if (insts.length !== 4 || phis.length !== 2 || !load || load.aux.kind! > Kind.Uint16Array || test?.op !== "LessInt")
    return;
  const [counter, limit] = test.args;
  const sum = phis.find((phi) => phi !== counter)!;
  const adds = (phi: Inst, isAddend: (arg: Inst) => boolean): boolean => {
    const { op, args } = phi.args[1];
    return phi.args.length === 2 && op === "AddInt" && args.includes(phi) && args.some(isAddend);
  };
  const branchCount = [...loop.blocks].filter((block) => block.succs.length > 1).length;
  const hasChecks = [...loop.blocks].some((block) => block.insts.some(({ state }) => state));
  if (hasChecks || !hasOneExit(loop) || branchCount !== 1) return;
  if (!phis.includes(counter) || !loop.blocks.has(succs[0]) || rootOf(load.args[1]) !== counter) return;
  if (![limit, load.args[0]].every((value) => isInvariant(value, loop))) return;
  if (!adds(counter, ({ aux }) => aux.value === 1) || !adds(sum, (arg) => arg === load)) return;

  const ahead = (op: Inst["op"], args: Inst[]): Inst => addAhead(graph, loop, load, op, args, load.aux);
  sum.args[0] = ahead("AddInt", [sum.args[0], ahead("SumElements", [load.args[0], counter.args[0], limit])]);
  counter.args[0] = ahead("MaxInt", [counter.args[0], limit]);
}

export function vectorizeSums(graph: FastGraph): void {
  for (const loop of findLoops(graph).all) if (loop.children.length === 0) takeSumAhead(graph, loop);
}
