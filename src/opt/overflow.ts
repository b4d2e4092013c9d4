// Drops the overflow check of a sum where a check just after it does as well. An int64 has room for it meanwhile.
//
// An index that passes its bounds check is exact. And rounding keeps order, so if the minimum or maximum of exact
// sums is an exact integer, that of the rounded sums is the same integer.
import type { Inst } from "../ir/ir.ts";
import { Heap } from "../ir/op-info.ts";
import type { FastGraph } from "./fast-graph.ts";

const isExtreme = ({ op }: Inst): boolean => op === "MinInt" || op === "MaxInt";

export function sinkOverflowChecks(graph: FastGraph): void {
  const usersOf = graph.findUsers();
  for (const { insts } of graph.blocks) {
    insts.forEach((inst, index) => {
      if (!inst.state || !(inst.op === "AddInt" || inst.op === "SubtractInt" || isExtreme(inst))) return;
      const users = usersOf(inst);
      // The state is good only until the next effect.
      const next = insts.slice(index).find((later) => users.includes(later) || later.info.writes !== Heap.None);
      if (!next || !users.includes(next)) return;
      if (next.op === "CheckBounds" && next.state && next.args[1] !== inst) {
        inst.state = undefined;
      } else if (isExtreme(next) && users.length === 1) {
        next.state ??= inst.state;
        inst.state = undefined;
      }
    });
  }
}
