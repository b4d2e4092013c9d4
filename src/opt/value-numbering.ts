// The type context: removes a computation, load or guard whose answer is already known.
//
// Two instructions are the same if their op, operands and aux are, and no write that they could see lies
// between them. The earlier must dominate the later. A store, an allocation and a branch on a shape also
// give answers: to the load that matches the store, and to guards on the new or tested object.
import { type Block, type Inst, isConstant, rootOf } from "../ir/ir.ts";
import { Dominators, findLoops } from "../ir/cfg.ts";
import { Heap } from "../ir/op-info.ts";
import type { Op } from "../ir/ops.ts";
import { remember } from "../ir/remember.ts";
import { Replacements } from "../ir/rewrite.ts";
import { describeConstant } from "../ir/types.ts";
import type { FastGraph, OptContext } from "./fast-graph.ts";
import { Writes } from "./memory.ts";

function isNumberable({ op, info }: Inst): boolean {
  if (info.idempotent) return true;
  const hasIdentity = info.collects || op === "Param" || op === "Virtual" || op === "State";
  return !hasIdentity && !info.pinned && !info.terminator && !info.throws && info.writes === Heap.None;
}

class Numbering {
  readonly replacements = new Replacements();
  private readonly available = new Map<string, { answer: Inst; block: Block }[]>();
  private readonly shapeIds = new Map<object | undefined, number>();
  private readonly dominators: Dominators;
  writes = new Writes();

  constructor(
    private readonly graph: FastGraph,
    private readonly isSkipped: (inst: Inst) => boolean,
  ) {
    this.dominators = new Dominators(graph);
  }

  private keyOf(inst: Inst): string {
    const { op, args } = inst;
    let key = `${op} ${this.writes.latestFor(inst)}`;
    for (const arg of args) {
      const root = rootOf(this.replacements.resolve(arg));
      key += isConstant(root) ? ` =${describeConstant(root.aux.value)}` : ` ${root.id}`;
    }
    return key + this.detailsOf(inst);
  }

  private detailsOf({ op, aux }: Inst): string {
    const { key, index, kind, types, func, variable, holder, intrinsic, value, shape, members } = aux;
    // A field is the same field whichever shape showed where it is.
    const layout =
      op === "LoadField" ? shape!.reps[index!] : remember(this.shapeIds, shape ?? members, () => this.shapeIds.size);
    return ` ${[key, index, kind, types, func, variable, holder, intrinsic?.name, describeConstant(value), layout].join()}`;
  }

  private record(question: Inst, answer: Inst, block: Block): void {
    remember(this.available, this.keyOf(question), () => []).push({ answer, block });
  }

  private recordImplied(inst: Inst): void {
    const { op, args, aux } = inst;
    const imply = (asked: Op, operands: Inst[], answer: Inst, askedAux = aux): void =>
      this.record(this.graph.newInst(asked, operands, askedAux), answer, inst.block!);
    if (inst.info.readBy) imply(inst.info.readBy, args.slice(0, -1), args.at(-1)!);
    if ((op === "Narrow" && aux.shape) || op === "AllocateObject")
      imply("CheckShape", [inst], inst, { shape: aux.shape });
    if (op === "AllocateObject")
      aux.shape!.keys.forEach((key, index) => imply("LoadField", [inst], args[index], { ...aux, key, index }));
    const isNewArray = op === "AllocateArray" || op === "NewFilledArray";
    if (isNewArray || op === "CheckKind") imply("CheckDense", [inst], inst, {});
    if (isNewArray) {
      imply("CheckKind", [inst], inst);
      imply("CheckExactArray", [inst], inst, {});
      imply("ArrayLength", [inst], op === "AllocateArray" ? this.graph.constant(args.length) : args[0], {});
    }
  }

  visit(inst: Inst, time: number): void {
    if (isNumberable(inst) && !this.isSkipped(inst)) {
      const known = this.available
        .get(this.keyOf(inst))
        ?.findLast(({ block }) => this.dominators.dominates(block, inst.block!));
      if (known) return this.replacements.set(inst, known.answer);
      this.record(inst, inst, inst.block!);
    }
    this.writes.add(inst, time);
    this.recordImplied(inst);
  }
}

/** While passes may still move allocations, each address has to stay next to its one use. */
export function numberValuesButAddresses(graph: FastGraph, context: OptContext): void {
  numberValues(graph, context, false);
}

export function numberValues(graph: FastGraph, context: OptContext, sharesAddresses = true): void {
  const knowsExactArrays = !context.disabledPasses.has("exact-arrays");
  const isSkipped = ({ info, rep }: Inst): boolean =>
    (!sharesAddresses && rep === "pointer") || (!knowsExactArrays && info.classifiesArray === true);
  const numbering = new Numbering(graph, isSkipped);
  const loops = findLoops(graph);
  const atEnd = new Map<Block, Writes>();
  let time = 0;
  for (const block of graph.blocks) {
    const [first, ...others] = block.preds.flatMap((pred) => atEnd.get(pred) ?? []);
    numbering.writes = first?.copy() ?? new Writes();
    time++;
    for (const other of others) numbering.writes.merge(other, time);
    const loop = loops.innermost.get(block);
    if (loop?.header === block)
      for (const member of loop.blocks) for (const inst of member.insts) numbering.writes.add(inst, time);
    for (const inst of block.insts) numbering.visit(inst, ++time);
    atEnd.set(block, numbering.writes);
  }
  graph.count("value-reused", numbering.replacements.size);
  numbering.replacements.apply(graph);
}
