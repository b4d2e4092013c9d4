// Removes the write barrier where a store cannot make an old cell point at a young one: the value is no
// heap cell, or the object was allocated since the last point that could collect.
import { type Graph, type Inst, isConstant, rootOf } from "../ir/ir.ts";
import { Heap } from "../ir/op-info.ts";
import { wantedRep } from "../ir/operands.ts";
import { Type } from "../ir/types.ts";
import type { FastGraph } from "./fast-graph.ts";

/** Whether the instruction stores a boxed value into the heap. */
export function hasBarrier(graph: Graph, inst: Inst): boolean {
  const { info, aux, args } = inst;
  const storesInCell = inst.op === "Push" || (info.readBy !== undefined && !(info.writes & (Heap.Global | Heap.Frame)));
  return storesInCell && !aux.needsNoBarrier && wantedRep(graph, inst, args.length - 1) === "value";
}

export function removeBarriers(graph: FastGraph): void {
  for (const { insts } of graph.blocks) {
    let fresh: Inst | undefined;
    for (const inst of insts) {
      // A guard that fills a cache may make a built-in's properties.
      if (inst.info.collects || inst.info.reads & Heap.Watched) fresh = inst.info.allocation ? inst : undefined;
      if (!hasBarrier(graph, inst)) continue;
      const value = inst.args.at(-1)!;
      if (isConstant(value) || !(value.type & Type.Cell) || rootOf(inst.args[0]) === fresh) {
        inst.aux = { ...inst.aux, needsNoBarrier: true };
        graph.count("barrier-removed");
      }
    }
  }
}
