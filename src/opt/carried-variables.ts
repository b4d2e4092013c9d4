// Keeps in a register a module's variable, a captured variable or a field that a loop both reads and writes.
//
// The stores stay, so memory is right at every exit; only the loads go. Sound because nothing else in the loop can
// write that location: every write that might is a store to the very same place.
import { findLoops, type Loop } from "../ir/cfg.ts";
import { type Block, type Inst, rootOf } from "../ir/ir.ts";
import type { Op } from "../ir/ops.ts";
import { isSameValue, removeTrivialPhis, Replacements } from "../ir/rewrite.ts";
import type { FastGraph } from "./fast-graph.ts";
import { addAhead, isInvariant, preheaderOf } from "./hoist.ts";
import { locationOf, Writes } from "./memory.ts";
import { newPhi } from "./phi-webs.ts";

/** More than these would only be spilled. */
const MAX_VARIABLES = 4;
const CARRIED = new Set<Op>(["LoadGlobal", "LoadEnv", "LoadField"]);

function accessesSamePlace(load: Inst, other: Inst): boolean {
  if (other.op !== load.op && other.info.readBy !== load.op) return false;
  const repOf = ({ aux }: Inst): string | undefined => aux.shape?.reps[aux.index!];
  const isSameOwner = load.args.length === 0 || isSameValue(rootOf(load.args[0]), rootOf(other.args[0]));
  return (
    isSameOwner &&
    locationOf(load) === locationOf(other) &&
    load.aux.index === other.aux.index &&
    repOf(load) === repOf(other)
  );
}

function carry(graph: FastGraph, loop: Loop, load: Inst, accesses: ReadonlySet<Inst>): void {
  const first = Object.assign(addAhead(graph, loop, load, load.op, [...load.args], load.aux), { rep: load.rep });
  first.type = load.rep === "value" ? first.type : load.type;
  const atEnd = new Map<Block, Inst>([[preheaderOf(loop), first]]);
  const phis: Inst[] = [];
  const replacements = new Replacements();
  for (const block of loop.blocks) {
    if (block.preds.length > 1) phis.push(newPhi(graph, block, load, load.rep));
    let current = block.preds.length > 1 ? phis.at(-1)! : atEnd.get(block.preds[0])!;
    for (const access of block.insts.filter((inst) => accesses.has(inst))) {
      if (access.op === load.op) replacements.set(access, current);
      else current = access.args.at(-1)!;
    }
    atEnd.set(block, current);
  }
  for (const phi of phis) phi.args = phi.block!.preds.map((pred) => atEnd.get(pred)!);
  replacements.apply(graph);
}

function carryIn(graph: FastGraph, loop: Loop): void {
  const instsNow = (): Inst[] => [...loop.blocks].flatMap((block) => block.insts);
  const seen = new Set<Inst>();
  let count = 0;
  for (const load of instsNow().filter(({ op }) => CARRIED.has(op))) {
    if (count === MAX_VARIABLES || seen.has(load) || !load.args.every((arg) => isInvariant(arg, loop))) continue;
    const insts = instsNow();
    const accesses = new Set(insts.filter((inst) => accessesSamePlace(load, inst)));
    const otherWrites = new Writes();
    for (const inst of insts)
      if (accesses.has(inst)) seen.add(inst);
      else otherWrites.add(inst, 1);
    if (otherWrites.latestFor(load) > 0 || load.aux.immutable) continue;
    carry(graph, loop, load, accesses);
    graph.count("variable-carried");
    count++;
  }
}

export function carryVariables(graph: FastGraph): void {
  for (const loop of findLoops(graph).all) if (loop.children.length === 0) carryIn(graph, loop);
  removeTrivialPhis(graph);
}
