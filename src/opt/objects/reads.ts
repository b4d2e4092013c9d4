// Removes allocations that nothing but this fast version can see.
//
// Until an object, array or environment is stored to, passed on or merged in a phi, it holds what it was made
// with; so its reads and guards fold. Once only states use an allocation, it becomes virtual, and an exit makes
// it if the generic code needs it.
import { type Inst, isConstant, rootOf } from "../../ir/ir.ts";
import { Replacements } from "../../ir/rewrite.ts";
import { removeDeadCode } from "../dead-code.ts";
import type { FastGraph } from "../fast-graph.ts";
import { escapesAmong, isAllocation, mayFollow, objectBehind, Uses } from "./uses.ts";

/** Whether the object has the field where, and as, the access expects it. */
export function hasFieldOf({ aux: { shape } }: Inst, { aux }: Inst): boolean {
  const index = aux.index!;
  return shape !== undefined && shape.keys[index] === aux.key && shape.reps[index] === aux.shape!.reps[index];
}

/** What the read gives while the allocation holds `items`. */
export function foldRead(graph: FastGraph, read: Inst, made: Inst, items: readonly Inst[]): Inst | undefined {
  const { op, aux, args } = read;
  switch (op) {
    case "CheckShape":
      return made.aux.shape === aux.shape ? made : undefined;
    case "HasShape":
      return made.op === "AllocateObject" ? graph.constant(made.aux.shape === aux.shape) : undefined;
    case "CheckField":
      return hasFieldOf(made, read) ? made : undefined;
    case "CheckKind":
      return made.op === "AllocateArray" && made.aux.kind === aux.kind ? made : undefined;
    case "CheckDense":
    case "CheckExactArray":
      return made.op === "AllocateArray" ? made : undefined;
    case "Narrow":
      return rootOf(read) === made ? made : undefined;
    case "ArrayLength":
      return made.op === "AllocateArray" ? graph.constant(items.length) : undefined;
    case "LoadField":
      return hasFieldOf(made, read) ? items[aux.index!] : undefined;
    case "ParentEnv":
      return items[0];
    case "LoadEnv":
      return items[aux.index!];
    case "LoadDense":
    case "LoadElement":
      return made.op === "AllocateArray" && isConstant(args[1]) && (aux.kind ?? made.aux.kind) === made.aux.kind
        ? items[args[1].aux.value as number]
        : undefined;
    default:
      return undefined;
  }
}

export function foldPrivateReads(graph: FastGraph): void {
  if (!graph.allInsts().some(isAllocation)) return;
  removeDeadCode(graph);
  const allUses = new Uses(graph);
  const replacements = new Replacements();
  for (const made of graph.allInsts().filter(isAllocation)) {
    const uses = allUses.of(made);
    const isExposed = mayFollow(made, escapesAmong(uses));
    for (const { user, kind } of uses) {
      const isPrivate = kind === "read" && objectBehind(user.args[0]) === made && !isExposed(user);
      const folded = isPrivate && foldRead(graph, user, made, made.args);
      if (folded) replacements.set(user, folded);
    }
  }
  graph.count("private-read-folded", replacements.size);
  replacements.apply(graph);
}

export function virtualize(made: Inst): Inst {
  const aux = { ...made.aux, virtual: made.op };
  return Object.assign(made.become("Virtual"), { rep: "state", aux });
}

export function makeVirtual(graph: FastGraph): void {
  removeDeadCode(graph);
  const usersOf = graph.findUsers();
  for (const inst of graph.allInsts().toReversed()) {
    if (!isAllocation(inst) || !usersOf(inst).every((user) => user.rep === "state")) continue;
    virtualize(inst);
    graph.count("allocation-removed");
  }
}
