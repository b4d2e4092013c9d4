// Moves out of a loop what gives the same answer on every iteration: guards, loads and arithmetic.
//
// A hoisted guard exits to the state at the loop's entry, which is always right. It could be slow, though,
// if the loop would never have run it, so only guards that every iteration runs are moved, and those on
// built-ins, classes and constants, which do not depend on the path. What relies on a guard uses its result, and so follows it.
import { Dominators, findLoops, type Loop } from "../ir/cfg.ts";
import { type Aux, type Block, type Inst, isConstant } from "../ir/ir.ts";
import { Heap } from "../ir/op-info.ts";
import type { Op } from "../ir/ops.ts";
import type { FastGraph } from "./fast-graph.ts";
import { Writes } from "./memory.ts";

export function preheaderOf(loop: Loop): Block {
  return loop.header.preds.find((pred) => !loop.blocks.has(pred))!;
}

export function isInvariant(value: Inst, loop: Loop): boolean {
  return isConstant(value) || !loop.blocks.has(value.block!);
}

function placeAhead(inst: Inst, loop: Loop): void {
  const preheader = preheaderOf(loop);
  if (inst.state) inst.state = preheader.terminator.state;
  inst.block = preheader;
  preheader.insts.splice(-1, 0, inst);
}

/** A new instruction, with no check, that stands for the same source as `model`. */
export function addAhead(graph: FastGraph, loop: Loop, model: Inst, op: Op, args: Inst[], aux: Aux = {}): Inst {
  const inst = graph.newInst(op, args, aux, model.position);
  inst.origin = model.origin;
  placeAhead(inst, loop);
  return inst;
}

/** A guard on how the program was set up, and not on its data, has the same answer on every path. */
function checksSetUp({ op, aux, args, info }: Inst): boolean {
  if (op === "CheckInitialization") return args[0].op === "LoadGlobal" && args[0].aux.immutable === true;
  if (op === "CheckAssigned") return true;
  if (info.protects) return !aux.shape?.owner || aux.maker !== undefined;
  return op === "CheckClass" && isConstant(args[0]);
}

function canMove(inst: Inst, alwaysRuns: boolean): boolean {
  const { info, op } = inst;
  if (info.idempotent) return alwaysRuns;
  if (
    info.writes !== Heap.None ||
    info.throws ||
    info.collects ||
    info.terminator ||
    info.pinned ||
    inst.rep === "state"
  )
    return false;
  // An intrinsic may rely on a branch before it, and so may a read of a closure or of a class's parent.
  if (op === "Intrinsic") return info.reads === Heap.None && inst.args.every((arg) => arg.rep !== "value");
  return !inst.state || alwaysRuns || checksSetUp(inst);
}

/** Returns whether it moved something that wrote, which may free more. */
function hoistFrom(graph: FastGraph, loop: Loop, dominators: Dominators): boolean {
  const writes = new Writes();
  for (const block of loop.blocks) for (const inst of block.insts) writes.add(inst, 1);
  let movedWrite = false;
  for (const block of loop.blocks) {
    const alwaysRuns = loop.latches.every((latch) => dominators.dominates(block, latch));
    block.insts = block.insts.filter((inst) => {
      if (!canMove(inst, alwaysRuns) || !inst.args.every((arg) => isInvariant(arg, loop)) || writes.latestFor(inst) > 0)
        return true;
      placeAhead(inst, loop);
      graph.count(inst.state ? "guard-hoisted" : "invariant-hoisted");
      movedWrite ||= inst.info.collects;
      return false;
    });
  }
  return movedWrite;
}

export function hoistInvariants(graph: FastGraph): void {
  const dominators = new Dominators(graph);
  for (const loop of findLoops(graph).all.toReversed()) {
    if (hoistFrom(graph, loop, dominators)) hoistFrom(graph, loop, dominators);
  }
}
