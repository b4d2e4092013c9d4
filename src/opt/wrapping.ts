// Does in 32 bits the exact sums of which only the low 32 bits are ever looked at, as in a hash's rounds, and turns
// the pairs of shifts there into rotations.
import { constantOf, type Inst } from "../ir/ir.ts";
import { takesLowBits } from "../ir/operands.ts";
import type { Op } from "../ir/ops.ts";
import { removeDeadCode } from "./dead-code.ts";
import type { FastGraph } from "./fast-graph.ts";
import { INT32 } from "./range-analysis.ts";

const WRAPPING_FORMS: Partial<Record<Op, Op>> = {
  AddInt: "AddWrapping",
  SubtractInt: "SubtractWrapping",
  MultiplyInt: "MultiplyWrapping",
};

/** `(x << n) | (x >>> (32 - n))`, in either order. The two share no bit, so `^` does as well. */
function rotationIn({ op, args }: Inst): Inst[] | undefined {
  if (op !== "OrInt" && op !== "XorInt") return undefined;
  const left = args.find((arg) => arg.op === "ShiftLeftInt");
  const right = args.find((arg) => arg.op === "ShiftRightUnsignedInt");
  if (!left || !right || left.args[0] !== right.args[0]) return undefined;
  const [up, down] = [constantOf(left.args[1]), constantOf(right.args[1])];
  return typeof up === "number" && typeof down === "number" && (up & 31) + (down & 31) === 32 ? left.args : undefined;
}

export function wrapSums(graph: FastGraph): void {
  const usersOf = graph.findUsers();
  const insts = graph.allInsts();
  for (const inst of insts.toReversed()) {
    const op = inst.state ? undefined : WRAPPING_FORMS[inst.op];
    const wraps = (user: Inst): boolean => user.args.every((arg, index) => arg !== inst || takesLowBits(user, index));
    if (!op || !usersOf(inst).every(wraps)) continue;
    inst.become(op).range = INT32;
    graph.count("sum-wrapped");
  }
  // This changes who uses what, so it comes second.
  for (const inst of insts) {
    const args = rotationIn(inst);
    if (!args) continue;
    inst.become("RotateLeftInt", [...args]);
    graph.count("rotation");
  }
  if (graph.rewrites.has("rotation")) removeDeadCode(graph);
}
