// Iterators that the program has written itself. Their `next` is called as any function is, so it can be inlined, and
// its result object is then never allocated.
import { type Inst, rootOf } from "../../ir/ir.ts";
import type { Op } from "../../ir/ops.ts";
import { Type } from "../../ir/types.ts";
import { protocolOf } from "../../predict/containers.ts";
import type { Site } from "../../predict/prediction.ts";
import { call } from "./calls.ts";
import { getProperty } from "./properties.ts";
import type { Specializer } from "./specializer.ts";

/** Each of these takes what the one before gave. */
const STEPS: readonly Op[] = ["IterationStep", "IterationResult", "IterationValue"];

/** Reading a field runs no code, so an op can still exit afterwards. */
const hasBothFields = ({ shape }: Site): boolean =>
  shape !== undefined && shape.keys.includes("done") && shape.keys.includes("value");

export function iterateByProtocol(s: Specializer, subject: Inst, method: Inst): Inst | undefined {
  const { op } = s.inst;
  if (!STEPS.includes(op) || s.isLibrary() || s.graph.isWary) return undefined;
  let source = s.inst;
  while (STEPS.includes(source.op)) [source] = source.args;
  const protocol = protocolOf(s.flow, s.flow.valueOf(s.activation.func, source));
  if (!protocol?.results.sites.every(hasBothFields)) return undefined;
  const next = s.checkType(method, Type.Function);
  const expecting = (value: Inst, part: keyof typeof protocol): Inst =>
    s.refine("Narrow", value, Type.All, {}, protocol[part]);
  if (op === "IterationStep") {
    s.graph.count("iterator-called-directly");
    return call(s, expecting(next, "next"), expecting(subject, "iterators"), []);
  }
  const result = expecting(rootOf(subject).op === "ValueOrHole" ? rootOf(subject).args[1] : subject, "results");
  const field = getProperty(s, result, op === "IterationValue" ? "value" : "done", () => s.exit());
  return field && op === "IterationResult" ? s.emit("ValueOrHole", [s.emit("Not", [field]), result]) : field;
}
