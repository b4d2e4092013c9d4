// Turns the fields of an object or environment that changes, but never escapes, into variables. That is what
// becomes of a local that an inlined callback assigns to.
//
// Each state gets a virtual copy with the values that the fields have there. No guard exits to a state that a
// store has followed, so the copy is never stale.
import { Dominators } from "../../ir/cfg.ts";
import type { Block, Inst } from "../../ir/ir.ts";
import { removeTrivialPhis, Replacements } from "../../ir/rewrite.ts";
import { removeDeadCode } from "../dead-code.ts";
import type { FastGraph } from "../fast-graph.ts";
import { newPhi } from "../phi-webs.ts";
import { foldRead, hasFieldOf, virtualize } from "./reads.ts";
import { copyBefore, objectBehind, type Use, Uses } from "./uses.ts";

function isStoreInto(made: Inst, user: Inst): boolean {
  const fits = user.op === "StoreEnv" || (user.op === "StoreField" && hasFieldOf(made, user));
  return fits && objectBehind(user.args[0]) === made && objectBehind(user.args[1]) !== made;
}

class Replacer {
  private readonly replacements = new Replacements();
  private readonly itemsAtEnd = new Map<Block, readonly Inst[]>();
  private readonly phis: [phi: Inst, index: number][] = [];
  private readonly users: Set<Inst>;
  private readonly storedIndices: Set<number>;
  private items: readonly Inst[];
  /** The copies of the object, and of the virtual objects that hold it, for the items as they are now. */
  private copies = new Map<Inst, Inst>();

  constructor(
    private readonly graph: FastGraph,
    private readonly made: Inst,
    uses: readonly Use[],
  ) {
    this.items = made.args;
    this.users = new Set(uses.map(({ at }) => at));
    this.storedIndices = new Set(uses.filter(({ kind }) => kind === "escape").map(({ user }) => user.aux.index!));
  }

  private setItems(items: readonly Inst[]): void {
    this.items = items;
    this.copies = new Map();
  }

  private enter(block: Block): void {
    const items = [...this.itemsAtEnd.get(block.preds.find((pred) => this.itemsAtEnd.has(pred))!)!];
    if (block.preds.length === 1) return this.setItems(items);
    for (const index of this.storedIndices) {
      items[index] = newPhi(this.graph, block, this.made, this.made.aux.shape?.reps[index]);
      this.phis.push([items[index], index]);
    }
    this.setItems(items);
  }

  private current(value: Inst, state: Inst): Inst {
    const object = objectBehind(value);
    const isMade = object === this.made;
    if (!isMade && value.op !== "Virtual") return value;
    if (!this.copies.has(object)) {
      const args = isMade ? [...this.items] : value.args.map((arg) => this.current(arg, state));
      const isUnchanged = !isMade && args.every((arg, index) => arg === value.args[index]);
      const copy = isUnchanged ? value : copyBefore(this.graph, object, args, state);
      this.copies.set(object, isMade ? virtualize(copy) : copy);
    }
    return this.copies.get(object)!;
  }

  private visit(inst: Inst): void {
    if (inst.op === "State") {
      inst.args = inst.args.map((arg) => this.current(arg, inst));
    } else if (isStoreInto(this.made, inst)) {
      this.setItems(this.items.with(inst.aux.index!, inst.args[1]));
      this.replacements.set(inst, inst.args[1]);
    } else {
      this.replacements.set(inst, foldRead(this.graph, inst, this.made, this.items)!);
    }
  }

  run(dominators: Dominators): void {
    const { graph, made } = this;
    for (const block of graph.blocks.filter((each) => dominators.dominates(made.block!, each))) {
      if (block !== made.block) this.enter(block);
      for (const inst of block.insts.filter((each) => this.users.has(each))) this.visit(inst);
      this.itemsAtEnd.set(block, this.items);
    }
    for (const [phi, index] of this.phis) phi.args = phi.block!.preds.map((pred) => this.itemsAtEnd.get(pred)![index]);
    this.replacements.apply(graph);
  }
}

export function replaceMutables(graph: FastGraph): void {
  const isMutable = ({ op }: Inst): boolean => op === "AllocateObject" || op === "AllocateEnv";
  let allUses: Uses | undefined;
  // An inner environment holds the outer one, and so goes first.
  for (const made of graph.allInsts().filter(isMutable).toReversed()) {
    const uses = (allUses ??= new Uses(graph)).of(made);
    const isUnderstood = ({ user, kind }: Use): boolean =>
      kind === "state"
        ? user.rep === "state"
        : isStoreInto(made, user) || (kind === "read" && foldRead(graph, user, made, made.args) !== undefined);
    if (!uses.some(({ kind }) => kind === "escape") || !uses.every(isUnderstood)) continue;
    new Replacer(graph, made, uses).run(new Dominators(graph));
    graph.count("mutable-replaced");
    removeTrivialPhis(graph);
    removeDeadCode(graph);
    allUses = undefined;
  }
}
