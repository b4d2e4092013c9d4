// Finds the integers of which only the low 32 bits are ever looked at. They need no extension to 64.
import type { Graph, Inst } from "../ir/ir.ts";
import { takesLowBits } from "../ir/operands.ts";
import { INT32, UINT32, within } from "../opt/range-analysis.ts";

export function findNarrowIntegers(graph: Graph, usersOf: (value: Inst) => readonly Inst[]): Set<Inst> {
  const narrow = new Set<Inst>();
  for (const { phis, insts } of graph.blocks) {
    for (const phi of phis) if (phi.rep === "int") narrow.add(phi);
    for (const inst of insts) if (inst.info.wraps) narrow.add(inst);
  }
  const makesDo = (user: Inst, value: Inst): boolean => {
    const { range } = value;
    // An exit and a conversion can extend it for themselves, if they know its sign.
    if (user.rep === "state") return range !== undefined && (within(range, INT32) || within(range, UINT32));
    if (user.op === "Convert") return range !== undefined && within(range, INT32) && user.rep !== "bool";
    return user.op === "Phi"
      ? narrow.has(user)
      : user.args.every((arg, index) => arg !== value || takesLowBits(user, index));
  };
  const pending = [...narrow];
  for (let value = pending.pop(); value; value = pending.pop()) {
    const candidate = value;
    if (!narrow.has(candidate) || usersOf(candidate).every((user) => makesDo(user, candidate))) continue;
    narrow.delete(candidate);
    if (candidate.op === "Phi") for (const arg of candidate.args) pending.push(arg);
  }
  return narrow;
}
