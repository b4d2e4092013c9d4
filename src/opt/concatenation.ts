// Joins a chain of concatenations into one, which allocates once. Only a string that nothing else uses, not
// even a state, is left out.
import type { Inst } from "../ir/ir.ts";
import { Heap } from "../ir/op-info.ts";
import type { FastGraph } from "./fast-graph.ts";

export function joinConcatenations(graph: FastGraph): void {
  const usersOf = graph.findUsers();
  for (const block of graph.blocks) {
    // A string that is too long must be refused before any effect that follows.
    const open = new Set<Inst>();
    const joined = new Set<Inst>();
    for (const inst of block.insts) {
      if (inst.info.writes !== Heap.None) open.clear();
      if (inst.op !== "Concat") continue;
      const [left, right] = inst.args;
      if (open.has(left) && usersOf(left).length === 1) {
        inst.become("ConcatAll", [...left.args, right]);
        joined.add(left);
        graph.count("concatenation-joined");
      }
      open.add(inst);
    }
    if (joined.size > 0) block.insts = block.insts.filter((inst) => !joined.has(inst));
  }
}
