// Finds the loops that the C compiler can be expected to vectorize.
import { findLoops, type Loop } from "../ir/cfg.ts";
import type { Inst } from "../ir/ir.ts";
import type { FastGraph } from "./fast-graph.ts";

/** Straight-line code over elements, with no exit but its test. A sum of doubles must keep its order. */
function isVectorizable(loop: Loop): boolean {
  const insts = [...loop.blocks].flatMap((block) => block.insts);
  const isPlain = ({ state, info, op }: Inst): boolean => !state && !info.collects && op !== "LoadField";
  const streams = insts.some(({ op }) => /^(Load|Store)(Typed|Element)$|^LoadUnit$/.test(op));
  const carried = loop.header.phis;
  const isStraight = insts.filter(({ op }) => op === "Branch").length === 1;
  return streams && isStraight && insts.every(isPlain) && carried.length <= 2 && carried.every(({ rep }) => rep === "int");
}

/** The second copy costs build time, so only a small function gets one. */
export function gainsFromWideVectors(graph: FastGraph): boolean {
  return graph.allInsts().length < 250 && findLoops(graph).all.some(isVectorizable);
}
