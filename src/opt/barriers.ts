// Removes the write barrier where a store cannot make an old cell point at a young one: the value is no
// heap cell, or the object was allocated since the last point that could collect.
import { Kind } from "../../layout/kinds.ts";
import { type Inst, isConstant, rootOf } from "../ir/ir.ts";
import { Heap } from "../ir/op-info.ts";
import { Type } from "../ir/types.ts";
import type { FastGraph } from "./fast-graph.ts";

/** Whether the instruction stores a boxed value into the heap. */
export function hasBarrier({ op, aux }: Inst): boolean {
  const isBoxed =
    op === "StoreEnv" ||
    (op === "StoreField"
      ? aux.shape!.reps[aux.index!] === "value"
      : /^(StoreElement|Push)$/.test(op) && aux.kind === Kind.ArrayAny);
  return isBoxed && !aux.needsNoBarrier;
}

export function removeBarriers(graph: FastGraph): void {
  for (const { insts } of graph.blocks) {
    let fresh: Inst | undefined;
    for (const inst of insts) {
      // A guard that fills a cache may make a built-in's properties.
      if (inst.info.collects || inst.info.reads & Heap.Watched)
        fresh = inst.op.startsWith("Allocate") ? inst : undefined;
      if (!hasBarrier(inst)) continue;
      const value = inst.args.at(-1)!;
      if (isConstant(value) || !(value.type & Type.Cell) || rootOf(inst.args[0]) === fresh)
        inst.aux = { ...inst.aux, needsNoBarrier: true };
    }
  }
}
