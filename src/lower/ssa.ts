// Turns variables into SSA values.
//
// A phi is placed wherever a variable is live at a join, and the trivial ones are then removed. A handler
// is entered, as far as SSA can tell, from its `Try`; so a variable that a handler reads and that its
// `try` block writes stays in the frame.
import { orderBlocks } from "../ir/cfg.ts";
import type { Block, Func, Inst } from "../ir/ir.ts";
import { removeTrivialPhis, Replacements } from "../ir/rewrite.ts";
import type { Variable } from "./builder.ts";

interface BlockVariables {
  readonly written: Set<Variable>;
  readonly liveAtStart: Set<Variable>;
}

function findLiveVariables(func: Func): BlockVariables[] {
  const byBlock: BlockVariables[] = [];
  const reads: [Block, Variable][] = [];
  for (const block of func.blocks) {
    const written = new Set<Variable>();
    byBlock[block.id] = { written, liveAtStart: new Set() };
    for (const { op, aux } of block.insts) {
      if (op === "StoreVariable") written.add(aux.index!);
      if (op === "LoadVariable" && !written.has(aux.index!)) reads.push([block, aux.index!]);
    }
  }
  for (const [first, variable] of reads) {
    const pending = [first];
    for (let block = pending.pop(); block; block = pending.pop()) {
      if (byBlock[block.id].liveAtStart.has(variable)) continue;
      byBlock[block.id].liveAtStart.add(variable);
      for (const pred of block.preds) if (!byBlock[pred.id].written.has(variable)) pending.push(pred);
    }
  }
  return byBlock;
}

/** Numbers the variables that must stay in the frame. */
function findFrameVariables(func: Func, byBlock: BlockVariables[]): Map<Variable, number> {
  const inFrame = new Map<Variable, number>();
  for (const block of func.blocks) {
    for (let handler = block.handler; handler; handler = handler.handler) {
      for (const variable of byBlock[block.id].written) {
        if (byBlock[handler.id].liveAtStart.has(variable) && !inFrame.has(variable))
          inFrame.set(variable, inFrame.size);
      }
    }
  }
  return inFrame;
}

export function buildSsa(func: Func): void {
  orderBlocks(func);
  const byBlock = findLiveVariables(func);
  const inFrame = findFrameVariables(func, byBlock);
  const replacements = new Replacements();
  const valuesAtEnd: Map<Variable, Inst>[] = [];
  const phis: [Inst, Variable][] = [];
  const bindings = new Map<Variable, string>();
  const unset = func.constant(undefined);

  for (const block of func.blocks) {
    const values = new Map<Variable, Inst>();
    const sources = block.preds.map((pred) => valuesAtEnd[pred.id]);
    for (const variable of byBlock[block.id].liveAtStart) {
      if (inFrame.has(variable)) continue;
      let value = sources[0]?.get(variable) ?? unset;
      if (sources.some((source) => source?.get(variable) !== value)) {
        value = block.append(func.newInst("Phi", [], {}, block.insts[0].position));
        phis.push([value, variable]);
      }
      values.set(variable, value);
    }
    block.insts = block.insts.filter((inst) => {
      if (inst.op !== "LoadVariable" && inst.op !== "StoreVariable") return true;
      const variable = inst.aux.index!;
      if (inst.binding) bindings.set(variable, inst.binding);
      if (inFrame.has(variable)) inst.aux.index = inFrame.get(variable);
      else if (inst.op === "StoreVariable") values.set(variable, replacements.resolve(inst.args[0]));
      else replacements.set(inst, values.get(variable)!);
      return inFrame.has(variable);
    });
    valuesAtEnd[block.id] = values;
  }
  for (const [phi, variable] of phis) {
    phi.args = phi.block!.preds.map((pred) => valuesAtEnd[pred.id].get(variable)!);
    phi.binding = bindings.get(variable);
  }
  replacements.apply(func);
  removeTrivialPhis(func);
}
