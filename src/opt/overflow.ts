// Drops the overflow check of a sum where a check just after it does as well. An int64 has room for it meanwhile.
//
// An index that passes its bounds check is exact. And rounding keeps order, so if the minimum or maximum of exact
// sums is an exact integer, that of the rounded sums is the same integer.
import type { Inst } from "../ir/ir.ts";
import { Heap } from "../ir/op-info.ts";
import type { FastGraph } from "./fast-graph.ts";

const isExtreme = ({ op }: Inst): boolean => op === "MinInt" || op === "MaxInt";

/** The state is good only until the next effect, so the search ends there. */
function nextUser(insts: readonly Inst[], index: number, users: readonly Inst[]): Inst | undefined {
  for (let at = index + 1; at < insts.length; at++) {
    if (users.includes(insts[at])) return insts[at];
    if (insts[at].info.writes !== Heap.None) return undefined;
  }
  return undefined;
}

export function sinkOverflowChecks(graph: FastGraph): void {
  const usersOf = graph.findUsers();
  for (const { insts } of graph.blocks) {
    insts.forEach((inst, index) => {
      if (!inst.state || !(inst.op === "AddInt" || inst.op === "SubtractInt" || isExtreme(inst))) return;
      const users = usersOf(inst);
      const next = nextUser(insts, index, users);
      const isIndex = next?.op === "CheckBounds" && next.state !== undefined && next.args[1] !== inst;
      if (!isIndex && !(next && isExtreme(next) && users.length === 1)) return;
      next!.state ??= inst.state;
      inst.state = undefined;
      // Until that check, it may be any int64.
      inst.range = undefined;
      graph.count("overflow-check-sunk");
    });
  }
}
