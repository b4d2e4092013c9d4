// Checks what every stage may assume of a graph:
//
// - a block ends in exactly one terminator, and its edges are recorded at both ends;
// - a phi has one argument for each predecessor;
// - a value is defined, with a result, before every use on every path;
// - the ops that read the calling convention come first in the entry block.
import { Dominators } from "./cfg.ts";
import { type Block, type Graph, type Inst, isConstant } from "./ir.ts";
import { printGraph } from "./printer.ts";

export function verifyGraph(title: string, graph: Graph): void {
  const check = (holds: boolean, problem: string, inst?: Inst): void => {
    if (!holds) throw new Error(`invalid IR: ${problem}${inst ? ` (${inst.op})` : ""}\n${printGraph(title, graph)}`);
  };
  const dominators = new Dominators(graph);
  const positions = new Map(graph.allInsts().map((inst, index) => [inst, index]));

  const checkUse = (value: Inst, user: Inst, block: Block, before: number): void => {
    if (isConstant(value)) return;
    check(positions.has(value) && value.rep !== "none", `a use of ${value.op}, which gives no value here`, user);
    const available =
      value.block === block ? positions.get(value)! < before : dominators.dominates(value.block!, block);
    check(available, `a use that its definition, ${value.op}, does not dominate`, user);
  };

  for (const block of graph.blocks) {
    check(block.insts.length > 0, "an empty block");
    for (const successor of block.succs)
      check(successor.preds.includes(block), "an edge that its target does not know");
    for (const pred of block.preds) check(pred.succs.includes(block), "an edge that its origin does not know");
    for (const phi of block.phis) {
      check(phi.args.length === block.preds.length, "a phi that does not match its block's predecessors");
      phi.args.forEach((arg, index) => checkUse(arg, phi, block.preds[index], Infinity));
    }
    block.insts.forEach((inst, index) => {
      check(inst.block === block, "an instruction that names another block", inst);
      check(Boolean(inst.info.terminator) === (inst === block.terminator), "a misplaced or missing terminator", inst);
      const inPrologue = block === graph.blocks[0] && (index === 0 || block.insts[index - 1].info.prologue === true);
      check(!inst.info.prologue || inPrologue, "a late read of the calling convention", inst);
      for (const arg of inst.state ? [...inst.args, inst.state] : inst.args)
        checkUse(arg, inst, block, positions.get(inst)!);
      check(inst.op !== "Unborn", "an object that was never allocated", inst);
    });
  }
}
