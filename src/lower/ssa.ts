// Turns variables into SSA values.
//
// A phi is placed wherever a variable is live at a join, and the trivial ones are then removed. A handler
// is entered, as far as SSA can tell, from its `Try`; so a variable that a handler reads and that its
// `try` block writes stays in the frame. So does one that lives through much of a huge coroutine: it would have a slot
// there anyway, and following each such variable through each block takes quadratic time.
import { orderBlocks } from "../ir/cfg.ts";
import { type Block, type Func, type Inst, isCoroutine } from "../ir/ir.ts";
import { remember } from "../ir/remember.ts";
import { removeTrivialPhis, Replacements } from "../ir/rewrite.ts";
import type { Variable } from "./builder.ts";

interface BlockVariables {
  readonly written: Set<Variable>;
  readonly liveAtStart: Set<Variable>;
}

/** In blocks. */
const MAX_COROUTINE_LIFETIME = 400;

function findLongLived(func: Func): Set<Variable> {
  const [firstSeen, longLived] = [new Map<Variable, number>(), new Set<Variable>()];
  if (!isCoroutine(func) || func.blocks.length <= MAX_COROUTINE_LIFETIME) return longLived;
  func.blocks.forEach(({ insts }, place) => {
    for (const { op, aux } of insts) {
      if (op !== "LoadVariable" && op !== "StoreVariable") continue;
      if (place - remember(firstSeen, aux.index!, () => place) > MAX_COROUTINE_LIFETIME) longLived.add(aux.index!);
    }
  });
  return longLived;
}

function findLiveVariables(func: Func, skipped: ReadonlySet<Variable>): BlockVariables[] {
  const byBlock: BlockVariables[] = [];
  const reads: [Block, Variable][] = [];
  for (const block of func.blocks) {
    const written = new Set<Variable>();
    byBlock[block.id] = { written, liveAtStart: new Set() };
    for (const { op, aux } of block.insts) {
      if (op === "StoreVariable") written.add(aux.index!);
      if (op === "LoadVariable" && !written.has(aux.index!) && !skipped.has(aux.index!))
        reads.push([block, aux.index!]);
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
function findFrameVariables(
  func: Func,
  byBlock: BlockVariables[],
  longLived: ReadonlySet<Variable>,
): Map<Variable, number> {
  const inFrame = new Map(Array.from(longLived, (variable, slot) => [variable, slot]));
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
  const longLived = findLongLived(func);
  const byBlock = findLiveVariables(func, longLived);
  const inFrame = findFrameVariables(func, byBlock, longLived);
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
