// Removes allocations that nothing but this fast version can see.
//
// An object, array or environment that is only read, and never stored to, passed on or merged in a phi,
// always holds what it was made with; so its reads and guards fold. Once only states use an allocation,
// it becomes virtual, and an exit makes it if the generic code needs it.
import { type Inst, isConstant, rootOf } from "../ir/ir.ts";
import { Replacements } from "../ir/rewrite.ts";
import { remember } from "../predict/prediction.ts";
import { removeDeadCode } from "./dead-code.ts";
import type { FastGraph } from "./fast-graph.ts";

const READS =
  /^(Check(Shape|Field|Kind|Dense|ExactArray|Type|Initialization|Code)|Narrow|LoadField|LoadEnv|LoadDense|LoadElement|Elements|ArrayLength|ValueOrHole|State|Virtual)$/;

function isAllocation({ op }: Inst): boolean {
  return op.startsWith("Allocate");
}

function allocationBehind(value: Inst): Inst {
  const root = rootOf(value);
  return root.op === "Elements"
    ? allocationBehind(root.args[0])
    : root.op === "ValueOrHole"
      ? allocationBehind(root.args[1])
      : root;
}

/** Those that may change, or be seen from elsewhere. What an allocation holds can be read back, so it counts too. */
function findExposed(insts: readonly Inst[]): Set<Inst> {
  const exposed = new Set<Inst>();
  for (const inst of insts) {
    // A closure exposes its environment only if it is exposed itself.
    if (READS.test(inst.op) || inst.op === "AllocateClosure") continue;
    for (const arg of inst.args) exposed.add(allocationBehind(arg));
  }
  for (const value of exposed) if (value.op === "AllocateClosure") exposed.add(allocationBehind(value.args[0]));
  return exposed;
}

function foldRead(graph: FastGraph, read: Inst, made: Inst): Inst | undefined {
  const { op, aux, args } = read;
  switch (op) {
    case "CheckShape":
      return made.op === "AllocateObject" && made.aux.shape === aux.shape ? made : undefined;
    case "CheckKind":
      return made.op === "AllocateArray" && made.aux.kind === aux.kind ? made : undefined;
    case "CheckDense":
    case "CheckExactArray":
      return made.op === "AllocateArray" ? made : undefined;
    case "Narrow":
      return rootOf(read) === made ? made : undefined;
    case "ArrayLength":
      return made.op === "AllocateArray" ? graph.constant(made.args.length) : undefined;
    case "LoadField":
      return made.aux.shape?.keys[aux.index!] === aux.key && made.aux.shape?.reps[aux.index!] === read.rep
        ? made.args[aux.index!]
        : undefined;
    case "LoadEnv":
      return made.args[aux.index!];
    case "LoadDense":
    case "LoadElement":
      return made.op === "AllocateArray" && isConstant(args[1]) && (aux.kind ?? made.aux.kind) === made.aux.kind
        ? made.args[args[1].aux.value as number]
        : undefined;
    default:
      return undefined;
  }
}

export function foldPrivateReads(graph: FastGraph): void {
  removeDeadCode(graph);
  const insts = graph.allInsts();
  const exposed = findExposed(insts);
  const replacements = new Replacements();
  for (const inst of insts) {
    const made = inst.args.length > 0 ? allocationBehind(inst.args[0]) : inst;
    const folded = isAllocation(made) && !exposed.has(made) ? foldRead(graph, inst, made) : undefined;
    if (folded) replacements.set(inst, folded);
  }
  replacements.apply(graph);
}

export function makeVirtual(graph: FastGraph): void {
  removeDeadCode(graph);
  const insts = graph.allInsts();
  const users = new Map<Inst, Inst[]>();
  for (const inst of insts) for (const arg of inst.args) remember(users, arg, () => []).push(inst);
  for (const inst of insts.toReversed()) {
    if (!isAllocation(inst) || !(users.get(inst) ?? []).every((user) => user.rep === "state")) continue;
    Object.assign(inst, { op: "Virtual", rep: "state", aux: { ...inst.aux, virtual: inst.op } });
  }
}
