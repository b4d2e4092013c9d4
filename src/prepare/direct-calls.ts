// Marks the library's calls of its own functions that need not follow the whole calling convention.
//
// Most read neither their closure nor `this`, and no more than the arguments in registers. Such a call gets the
// function's name in `aux.func` and, unless it needs the count of arguments, how many it reads in `aux.index`.
// That shortens the call, and lets the linker drop a closure that is only ever called.
import { CodeFlag } from "../../layout/kinds.ts";
import { type Func, type Graph, isConstant, prologueOf, REGISTER_ARGUMENTS } from "../ir/ir.ts";
import { isStaticCell } from "../ir/types.ts";

export function markDirectCalls(graphs: readonly Graph[], funcs: ReadonlyMap<string, Func>): void {
  for (const call of graphs.flatMap((graph) => graph.allInsts())) {
    const [callee] = call.args;
    if (call.op !== "Call" || !isConstant(callee) || !isStaticCell(callee.aux.value, "closure")) continue;
    const func = funcs.get(callee.aux.value.name)!;
    const reads = prologueOf(func);
    const readsOnlyArguments = reads.every(({ op }) => op === "Param" || op === "Rest" || op === "ArgumentCount");
    if (!readsOnlyArguments || func.info.flags & (CodeFlag.Generator | CodeFlag.ClassConstructor)) continue;
    const count = Math.max(0, ...reads.map(({ op, aux }) => (op === "Param" ? aux.index! + 1 : Infinity)));
    call.aux = { func: func.name, index: count <= REGISTER_ARGUMENTS ? count : undefined };
  }
}
