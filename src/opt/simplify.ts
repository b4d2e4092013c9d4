// Folds what constants and proved types decide: arithmetic, type tests, guards and branches.
import { joinBlocks, orderBlocks, removeEdge } from "../ir/cfg.ts";
import { foldNumbers } from "../ir/fold.ts";
import { constantOf, type Inst, isConstant, rootOf } from "../ir/ir.ts";
import { isSameValue, removeTrivialPhis, Replacements } from "../ir/rewrite.ts";
import { isInt, isSubtype, Type } from "../ir/types.ts";
import type { FastGraph } from "./fast-graph.ts";
import { truthOf } from "./specialize/walk.ts";

const MAX_ROUNDS = 8;

function fold(graph: FastGraph, inst: Inst): Inst | undefined {
  const { op, args, aux } = inst;
  const [first, second] = args;
  const constants = args.length > 0 && args.every(isConstant) ? args.map((arg) => arg.aux.value) : undefined;
  const number = constants && foldNumbers(op, constants);
  if (number !== undefined) return inst.rep !== "int" || isInt(number) ? graph.constant(number) : undefined;
  switch (op) {
    case "Narrow":
      // An index stays pinned under the branch that bounds it, even if it is constant.
      return inst.rep !== "int" && (isConstant(first) || first.rep !== inst.rep) ? first : undefined;
    case "Not":
      return truthOf(first) === undefined ? undefined : graph.constant(!truthOf(first));
    case "IsType":
      return isSubtype(first.type, aux.types!) || !(first.type & aux.types!)
        ? graph.constant((first.type & aux.types!) !== 0)
        : undefined;
    case "Identical":
      return constants ? graph.constant(isSameValue(first, second)) : undefined;
    case "Guard":
      return truthOf(first) ? first : undefined;
    case "CheckType":
      return isSubtype(first.type, aux.types!) ? first : undefined;
    case "CheckInitialization":
      return first.type & Type.Hole ? undefined : first;
    case "CheckInt":
    case "DoubleToInt":
      if (first.rep === "double") inst.become("DoubleToInt");
      return first.rep === "int" ? first : undefined;
    case "CheckNumber":
      return first.rep === "int" || first.rep === "double" ? first : undefined;
    case "CheckBoolean":
      return first.rep === "bool" ? first : undefined;
    case "CheckValue":
      return isSameValue(first, graph.constant(aux.value)) ? first : undefined;
    case "CheckCode":
      return first.op === "AllocateClosure" && first.aux.func === aux.func ? first : undefined;
    case "CheckBounds":
    case "InBounds": {
      const [index, length] = (constants ?? []) as number[];
      return index >= 0 && index < length ? (op === "InBounds" ? graph.constant(true) : first) : undefined;
    }
    case "ClosureEnv":
    case "ParentEnv":
      return rootOf(first).op === (op === "ClosureEnv" ? "AllocateClosure" : "AllocateEnv")
        ? rootOf(first).args[0]
        : undefined;
    case "StringLength":
      return typeof constants?.[0] === "string" ? graph.constant(constants[0].length) : undefined;
    default:
      return undefined;
  }
}

/** `a - b < 0`, as a comparator's caller has it, is `a < b`, which cannot overflow. */
function compareDirectly(comparison: Inst): void {
  const [left, right] = comparison.args.map(rootOf);
  if (left.op === "SubtractInt" && constantOf(right) === 0) comparison.args = [...left.args];
  else if (right.op === "SubtractInt" && constantOf(left) === 0) comparison.args = right.args.toReversed();
}

/** Returns whether a branch was decided. */
function foldBranch(branch: Inst): boolean {
  const block = branch.block!;
  if (branch.args[0].op === "Not") {
    branch.args = branch.args[0].args.slice();
    block.succs.reverse();
  }
  const truth = truthOf(branch.args[0]);
  if (truth === undefined) return false;
  removeEdge(block, block.succs[truth ? 1 : 0]);
  branch.become("Jump", []);
  return true;
}

export function simplify(graph: FastGraph): void {
  for (let round = 0, changed = true; changed && round < MAX_ROUNDS; round++) {
    const replacements = new Replacements();
    changed = false;
    for (const inst of graph.allInsts()) {
      inst.args = inst.args.map((arg) => replacements.resolve(arg));
      const folded = fold(graph, inst);
      if (folded) replacements.set(inst, folded);
      if (inst.info.comparesInts && inst.rep === "bool") compareDirectly(inst);
      if (inst.op === "Branch" && foldBranch(inst)) {
        graph.count("branch-decided");
        changed = true;
      }
    }
    graph.count("folded", replacements.size);
    replacements.apply(graph);
    orderBlocks(graph);
    removeTrivialPhis(graph);
  }
  joinBlocks(graph);
}
