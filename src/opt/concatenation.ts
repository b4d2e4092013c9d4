// Joins a chain of concatenations into one, which allocates once. Only a string that nothing else uses, not
// even a state, is left out.
import type { Inst } from "../ir/ir.ts";
import type { FastGraph } from "./fast-graph.ts";

export function joinConcatenations(graph: FastGraph): void {
  const insts = graph.allInsts();
  const useCounts = new Map<Inst, number>();
  for (const inst of insts) for (const arg of inst.args) useCounts.set(arg, (useCounts.get(arg) ?? 0) + 1);
  for (const inst of insts) {
    const [left, right] = inst.args;
    if (inst.op !== "Concat" || !left.op.startsWith("Concat") || useCounts.get(left) !== 1 || left.block !== inst.block)
      continue;
    Object.assign(inst, { op: "ConcatAll", args: [...left.args, right] });
    left.block!.insts.splice(left.block!.insts.indexOf(left), 1);
  }
}
