// Edits that many passes make to a graph.
import { type Graph, type Inst, isConstant } from "./ir.ts";
import { describeConstant } from "./types.ts";

/** Collects replacements, so that one walk can apply them all. */
export class Replacements {
  private readonly targets = new Map<Inst, Inst>();

  get size(): number {
    return this.targets.size;
  }

  set(inst: Inst, replacement: Inst): void {
    this.targets.set(inst, replacement);
  }

  has(inst: Inst): boolean {
    return this.targets.has(inst);
  }

  resolve(inst: Inst): Inst {
    for (let next = this.targets.get(inst); next; next = this.targets.get(inst)) inst = next;
    return inst;
  }

  /** Removes the replaced instructions, and points their uses at the replacements. */
  apply(graph: Graph): void {
    if (this.targets.size === 0) return;
    for (const block of graph.blocks) {
      block.phis = block.phis.filter((phi) => !this.has(phi));
      block.insts = block.insts.filter((inst) => !this.has(inst));
    }
    for (const inst of graph.allInsts()) inst.args = inst.args.map((arg) => this.resolve(arg));
  }
}

export function isSameValue(a: Inst, b: Inst): boolean {
  return a === b || (isConstant(a) && isConstant(b) && describeConstant(a.aux.value) === describeConstant(b.aux.value));
}

/** Removes each phi whose arguments are all one value, or the phi itself. */
export function removeTrivialPhis(graph: Graph): void {
  const replacements = new Replacements();
  for (let before = -1; before !== replacements.size;) {
    before = replacements.size;
    for (const phi of graph.blocks.flatMap((block) => block.phis)) {
      if (replacements.has(phi)) continue;
      const inputs = phi.args.map((arg) => replacements.resolve(arg)).filter((arg) => arg !== phi);
      if (inputs.length > 0 && inputs.every((input) => isSameValue(input, inputs[0]))) replacements.set(phi, inputs[0]);
    }
  }
  replacements.apply(graph);
}
