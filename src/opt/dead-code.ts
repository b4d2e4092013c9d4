// Removes what has no effect and no use. A guard is an effect, since later code relies on it; an overflow
// check is not.
import { type Inst, rootOf } from "../ir/ir.ts";
import { Heap } from "../ir/op-info.ts";
import { Replacements } from "../ir/rewrite.ts";
import type { FastGraph } from "./fast-graph.ts";

function mustStay({ op, info, state }: Inst): boolean {
  const isGuard = state !== undefined && info.exits === "guard";
  const mayThrow = info.throws && op !== "Concat";
  return isGuard || mayThrow || op === "Param" || info.writes !== Heap.None || info.terminator === true;
}

export function removeDeadCode(graph: FastGraph): void {
  const live = new Set(graph.allInsts().filter(mustStay));
  for (const inst of live) {
    for (const arg of inst.args) live.add(arg);
    if (inst.state) live.add(inst.state);
  }
  for (const block of graph.blocks) {
    block.phis = block.phis.filter((phi) => live.has(phi));
    block.insts = block.insts.filter((inst) => live.has(inst));
  }
}

/**
 * Removes a check for the hole that is followed, before any effect, by a guard that the hole would fail and
 * that exits to the same state.
 */
export function removeCoveredHoleChecks(graph: FastGraph): void {
  const replacements = new Replacements();
  for (const { insts } of graph.blocks) {
    const open = new Map<Inst, Inst>();
    for (const inst of insts) {
      const check = inst.info.rejectsHole ? open.get(rootOf(inst)) : undefined;
      const usesUnchecked = inst.args.some((arg) => open.get(rootOf(arg)) === arg);
      if (check && check.state === inst.state) {
        replacements.set(check, check.args[0]);
        graph.count("hole-check-covered");
        open.delete(rootOf(inst));
      } else if (inst.info.writes !== Heap.None || inst.info.throws || inst.op === "State" || usesUnchecked)
        open.clear();
      if (inst.op === "CheckInitialization") open.set(rootOf(inst), inst);
    }
  }
  replacements.apply(graph);
}

/** The states at loop entries are kept only for guards that passes may yet put there. */
export function releaseLoopStates(graph: FastGraph): void {
  for (const { terminator } of graph.blocks) if (terminator.op === "Jump") terminator.state = undefined;
  removeDeadCode(graph);
}
