// Makes each boxing, unboxing and conversion an instruction, so that afterwards every argument has the representation
// that its user wants. Until here a use implies its conversion, which lets passes replace a value by an equal one in
// any representation.
//
// A conversion that cannot fail is made once ahead of the loops that its value comes from outside of. Unboxing relies
// on a type that may hold only where it stands, and stays there. A constant is written in any representation for free.
import { findLoops, type Loop } from "../ir/cfg.ts";
import { type Block, type Inst, isConstant } from "../ir/ir.ts";
import { wantedRep } from "../ir/operands.ts";
import { remember } from "../ir/remember.ts";
import { type Rep, TYPE_OF_REP } from "../ir/types.ts";
import type { FastGraph } from "./fast-graph.ts";
import { isInvariant, preheaderOf } from "./hoist.ts";

export function insertConversions(graph: FastGraph): void {
  const { innermost } = findLoops(graph);
  const made = new Map<string, Inst>();
  const atEnd = new Map<Block, Inst[]>();
  const endOf = (block: Block): Inst[] => remember(atEnd, block, () => []);

  /** `here` takes the conversion, unless there is one to share or a better place. */
  const convert = (value: Inst, rep: Rep, user: Inst, block: Block, here: Inst[]): Inst => {
    if (isConstant(value) || value.rep === rep) return value;
    let outermost: Loop | undefined;
    const isMovable = value.rep !== "value" && rep !== "bool";
    for (let loop = innermost.get(block); isMovable && loop && isInvariant(value, loop); loop = loop.parent)
      outermost = loop;
    const home = outermost ? preheaderOf(outermost) : block;
    const list = outermost ? endOf(home) : here;
    // A truth value is fused with the branch that takes it, so each user has its own.
    const key = `${value.id} ${rep} ${home.id} ${list === atEnd.get(home)} ${rep === "bool" ? user.id : ""}`;
    return remember(made, key, () => {
      const conversion = graph.newInst("Convert", [value], {}, user.position);
      const type = TYPE_OF_REP[rep] ?? value.type;
      list.push(Object.assign(conversion, { rep, type, range: value.range, block: home, origin: user.origin }));
      if (outermost) graph.count("conversion-hoisted");
      return conversion;
    });
  };

  for (const block of graph.blocks) {
    for (const phi of block.phis)
      phi.args = phi.args.map((arg, index) =>
        convert(arg, phi.rep, phi, block.preds[index], endOf(block.preds[index])),
      );
    const insts: Inst[] = [];
    for (const inst of block.insts) {
      const { args } = inst;
      for (let index = 0; inst.rep !== "state" && index < args.length; index++)
        args[index] = convert(args[index], wantedRep(graph, inst, index), inst, block, insts);
      insts.push(inst);
    }
    block.insts = insts;
  }
  atEnd.forEach((conversions, block) => block.insts.splice(-1, 0, ...conversions));
  graph.hasConversions = true;
}
