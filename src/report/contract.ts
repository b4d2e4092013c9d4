// The contract of a fast loop: what it still does on an iteration besides arithmetic, loads and stores.
// The report shows these, and tests hold loops to them, so that no change deletes a fast path unnoticed.
import { findLoops, type Loop } from "../ir/cfg.ts";
import { type Inst, isConstant } from "../ir/ir.ts";
import { hasBarrier } from "../opt/barriers.ts";
import type { FastGraph } from "../opt/fast-graph.ts";

export const COSTS = ["call", "allocation", "box", "barrier", "guard"] as const;
export type Cost = (typeof COSTS)[number];

export interface LoopContract {
  readonly loop: Loop;
  /** The loop's own instructions that have each cost. Those of its inner loops are in their contracts. */
  readonly costs: Readonly<Record<Cost, readonly Inst[]>>;
}

const allocates = ({ info }: Inst): boolean => info.family === "creation";

function calls(inst: Inst): boolean {
  const { info, aux } = inst;
  if (aux.intrinsic) return !aux.intrinsic.inline;
  return !allocates(inst) && (info.throws || info.outOfLine === true);
}

export function loopContracts(graph: FastGraph): LoopContract[] {
  const { all, innermost } = findLoops(graph);
  const usersOf = graph.findUsers();
  const isOnlyForExits = (inst: Inst): boolean =>
    inst.rep === "state" || ((inst.op === "Select" || inst.op === "Narrow") && usersOf(inst).every(isOnlyForExits));
  const isNumber = (value: Inst): boolean => !isConstant(value) && (value.rep === "int" || value.rep === "double");
  /** A box is put down to the instruction that wants it. */
  const wantingBox = (inst: Inst): readonly Inst[] => {
    if (inst.op === "Select") return isOnlyForExits(inst) || !isNumber(inst.args[1]) ? [] : [inst];
    return inst.op === "Convert" && inst.rep === "value" && isNumber(inst.args[0]) ? usersOf(inst) : [];
  };
  return all.map((loop) => {
    const insts = [...loop.blocks].filter((block) => innermost.get(block) === loop).flatMap((block) => block.insts);
    const costs = {
      call: insts.filter(calls),
      allocation: insts.filter(allocates),
      box: [...new Set(insts.flatMap(wantingBox))].filter(({ block }) => loop.blocks.has(block!)),
      barrier: insts.filter((inst) => hasBarrier(graph, inst)),
      guard: insts.filter(({ state, info }) => state && info.exits),
    };
    return { loop, costs };
  });
}
