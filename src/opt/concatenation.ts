// Joins a chain of concatenations into one, which allocates once. Only a string that nothing else uses, not
// even a state, is left out.
import type { FastGraph } from "./fast-graph.ts";

export function joinConcatenations(graph: FastGraph): void {
  const usersOf = graph.findUsers();
  for (const inst of graph.allInsts()) {
    const [left, right] = inst.args;
    if (inst.op !== "Concat" || !left.op.startsWith("Concat") || usersOf(left).length > 1 || left.block !== inst.block)
      continue;
    Object.assign(inst, { op: "ConcatAll", args: [...left.args, right] });
    left.block!.insts.splice(left.block!.insts.indexOf(left), 1);
  }
}
