// Does in 32 bits the exact sums of which only the low 32 bits are ever looked at, as in a hash's rounds.
import { Kind } from "../../layout/kinds.ts";
import type { Inst } from "../ir/ir.ts";
import type { Op } from "../ir/ops.ts";
import type { FastGraph } from "./fast-graph.ts";
import { INT32 } from "./range-analysis.ts";

const WRAPPING_FORMS: Partial<Record<Op, Op>> = {
  AddInt: "AddWrapping",
  SubtractInt: "SubtractWrapping",
  MultiplyInt: "MultiplyWrapping",
};

function takesLowBits({ op, aux, args }: Inst, value: Inst): boolean {
  const wraps = aux.kind! <= Kind.Uint32Array && aux.kind !== Kind.Uint8ClampedArray;
  return op === "StoreTyped" ? wraps && args[1] !== value : /^((And|Or|Xor|Shift\w+)Int|\w+Wrapping)$/.test(op);
}

export function wrapSums(graph: FastGraph): void {
  const usersOf = graph.findUsers();
  for (const inst of graph.allInsts().toReversed()) {
    const op = inst.state ? undefined : WRAPPING_FORMS[inst.op];
    if (op && usersOf(inst).every((user) => takesLowBits(user, inst))) Object.assign(inst, { op, range: INT32 });
  }
}
