// Functions as bytes, so that the library's IR can be kept for inlining.
import { deserialize, serialize } from "node:v8";
import { type Aux, Block, Func, type FuncInfo, Inst, isConstant } from "./ir.ts";
import type { Op } from "./ops.ts";
import type { Hint, Rep, Type } from "./types.ts";

type FlatInst = [id: number, op: Op, args: number[], aux: Aux, rep: Rep, type: Type, hint: Hint | undefined];
type FlatBlock = [id: number, insts: number[], preds: number[], succs: number[], handler: number | undefined];
type FlatFunc = [info: FuncInfo, instCount: number, blockCount: number, insts: FlatInst[], blocks: FlatBlock[]];

const idsOf = (items: readonly { id: number }[]): number[] => items.map((item) => item.id);

export function serializeFunc(func: Func): Uint8Array {
  const placed = func.allInsts();
  const insts = [...placed, ...new Set(placed.flatMap((inst) => inst.args.filter(isConstant)))];
  return serialize([
    func.info,
    func.instCount,
    func.blockCount,
    insts.map((inst) => [inst.id, inst.op, idsOf(inst.args), inst.aux, inst.rep, inst.type, inst.hint]),
    func.blocks.map((block) => [
      block.id,
      idsOf([...block.phis, ...block.insts]),
      idsOf(block.preds),
      idsOf(block.succs),
      block.handler?.id,
    ]),
  ] satisfies FlatFunc);
}

export function deserializeFunc(bytes: Uint8Array): Func {
  const [info, instCount, blockCount, flatInsts, flatBlocks] = deserialize(bytes) as FlatFunc;
  const func = Object.assign(new Func(info, undefined), { instCount, blockCount });
  const insts: Inst[] = [];
  const blocks: Block[] = [];
  for (const [id, op, , aux, rep, type, hint] of flatInsts)
    insts[id] = Object.assign(new Inst(id, op, [], aux, 0), { rep, type, hint });
  for (const [id, , args] of flatInsts) insts[id].args = args.map((arg) => insts[arg]);
  for (const [id] of flatBlocks) func.blocks.push((blocks[id] = new Block(id)));
  for (const [id, members, preds, succs, handler] of flatBlocks) {
    for (const member of members) blocks[id].append(insts[member]);
    blocks[id].preds = preds.map((pred) => blocks[pred]);
    blocks[id].succs = succs.map((successor) => blocks[successor]);
    blocks[id].handler = handler === undefined ? null : blocks[handler];
  }
  return func;
}
