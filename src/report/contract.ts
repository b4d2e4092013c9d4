// The contract of a fast loop: what it still does on an iteration besides arithmetic, loads and stores.
// The report shows these, and tests hold loops to them, so that no change deletes a fast path unnoticed.
import { findLoops, type Loop } from "../ir/cfg.ts";
import { type Inst, isConstant } from "../ir/ir.ts";
import type { Rep } from "../ir/types.ts";
import { hasBarrier } from "../opt/barriers.ts";
import type { FastGraph, OptContext } from "../opt/fast-graph.ts";
import { elementRep } from "../opt/specialize/elements.ts";

export const COSTS = ["call", "allocation", "box", "barrier", "guard"] as const;
export type Cost = (typeof COSTS)[number];

export interface LoopContract {
  readonly loop: Loop;
  /** The loop's own instructions that have each cost. Those of its inner loops are in their contracts. */
  readonly costs: Readonly<Record<Cost, readonly Inst[]>>;
}

function allocates({ op }: Inst): boolean {
  return /^(Allocate|New(Object|Array|FilledArray|Env|Closure)|CopyEnv|Concat)/.test(op);
}

function calls(inst: Inst): boolean {
  const { info, aux } = inst;
  if (aux.intrinsic) return !aux.intrinsic.inline;
  // The runtime's accessors of an environment's items are inline.
  return !allocates(inst) && (info.throws || /^rt_(?!item|set_item)/.test(info.c ?? ""));
}

/** The representation in which the instruction takes that argument. */
function wantedRep(context: OptContext, graph: FastGraph, inst: Inst, index: number): Rep {
  const { op, aux, args, info } = inst;
  const isStored = index === args.length - 1;
  if (op === "Phi" || op === "Narrow" || op === "CheckResult" || op === "CheckPresent") return inst.rep;
  if (op === "AllocateObject") return aux.shape!.reps[index];
  if (op === "StoreField" && isStored) return aux.shape!.reps[aux.index!];
  if (op === "AllocateArray" || (/^(StoreElement|Push|NewFilledArray)$/.test(op) && isStored))
    return elementRep(aux.kind!);
  if (op === "StoreTyped") return args[index].rep;
  if (op === "CallFast")
    return context.signatures.get(context.flow.world.func(aux.func!))?.parameters[index] ?? "value";
  if (op === "Return") return context.signatures.get(graph.func)?.result ?? "value";
  return info.args?.[index] ?? "value";
}

export function loopContracts(context: OptContext, graph: FastGraph): LoopContract[] {
  const { all, innermost } = findLoops(graph);
  const usersOf = graph.findUsers();
  // The C compiler moves such a choice into the exits.
  const isOnlyForExits = (inst: Inst): boolean =>
    inst.rep === "state" || ((inst.op === "Select" || inst.op === "Narrow") && usersOf(inst).every(isOnlyForExits));
  return all.map((loop) => {
    const blocks = [...loop.blocks].filter((block) => innermost.get(block) === loop);
    const insts = blocks.flatMap((block) => [...block.phis, ...block.insts]);
    const boxes = (inst: Inst): boolean =>
      !isOnlyForExits(inst) &&
      inst.args.some((arg, index) => {
        const isOnEntry = inst.op === "Phi" && !loop.blocks.has(inst.block!.preds[index]);
        const isNumber = !isConstant(arg) && (arg.rep === "int" || arg.rep === "double");
        return isNumber && !isOnEntry && wantedRep(context, graph, inst, index) === "value";
      });
    const costs = {
      call: insts.filter(calls),
      allocation: insts.filter(allocates),
      box: insts.filter(boxes),
      barrier: insts.filter(hasBarrier),
      guard: insts.filter(({ state, info }) => state && info.check),
    };
    return { loop, costs };
  });
}
