// Checks the result of a minimum or maximum for overflow, in place of each sum that goes into it.
//
// Rounding keeps order, so if the extreme of the exact sums is an exact integer, the extreme of the rounded ones is
// that integer too. An int64 has room for the sums meanwhile.
import type { Inst } from "../ir/ir.ts";
import { Heap } from "../ir/op-info.ts";
import type { FastGraph } from "./fast-graph.ts";

const isExtreme = ({ op }: Inst): boolean => op === "MinInt" || op === "MaxInt";

export function sinkOverflowChecks(graph: FastGraph): void {
  const usersOf = graph.findUsers();
  for (const { insts } of graph.blocks) {
    insts.forEach((inst, index) => {
      const [user, ...others] = usersOf(inst);
      const isChecked = inst.state && (inst.op === "AddInt" || inst.op === "SubtractInt" || isExtreme(inst));
      if (!isChecked || !user || others.length > 0 || !isExtreme(user) || user.block !== inst.block) return;
      // The state is good only until the next effect.
      if (insts.slice(index, insts.indexOf(user)).some(({ info }) => info.writes !== Heap.None)) return;
      user.state ??= inst.state;
      inst.state = undefined;
    });
  }
}
