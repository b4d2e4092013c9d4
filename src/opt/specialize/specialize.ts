// Builds the fast version of a function or of a loop, before any pass.
import type { Loop } from "../../ir/cfg.ts";
import { orderBlocks } from "../../ir/cfg.ts";
import { type Func, prologueOf } from "../../ir/ir.ts";
import { TYPE_OF_REP } from "../../ir/types.ts";
import { NOTHING, UNKNOWN } from "../../predict/prediction.ts";
import { FastGraph, type OptContext } from "../fast-graph.ts";
import { sizeOf } from "../selection.ts";
import { born } from "./construction.ts";
import { type Activation, Lessons, Retry, Specializer } from "./specializer.ts";
import { loadSlot, Walk } from "./walk.ts";

/** A version built on stale predictions is still right, so the last attempts stop learning them. */
const MAX_LEARNING_ATTEMPTS = 6;
/** In generic instructions, with what is inlined. A larger loop gives way to generic code instead. */
const MAX_WARY_SIZE = 400;

function walkFunction(s: Specializer, activation: Activation): void {
  const { func } = activation;
  const signature = (s.graph.signature = s.context.signatures.get(func)!);
  prologueOf(func).forEach((read, index) => {
    const parameter = Object.assign(s.place("Param", [], { index }), { rep: signature.parameters[index] });
    parameter.type = TYPE_OF_REP[parameter.rep] ?? read.type;
    const isUnfinished = read.op === "This" && s.flow.summary(func).seesUnfinished;
    const predicted = isUnfinished ? UNKNOWN : s.flow.valueOf(func, read);
    activation.values[read.id] = s.predict(
      parameter,
      predicted === NOTHING ? s.flow.withHint(UNKNOWN, read.hint, func) : predicted,
    );
  });
  new Walk(s, activation, (value) => s.emit("Return", [s.inRep(born(s, value), signature.result)])).run(
    func.blocks[0],
    [],
  );
}

function attempt(s: Specializer): void {
  const { context, graph } = s;
  const { func, loop } = graph;
  s.activation = { func, facts: context.factsOf(func), origin: { func }, values: [], name: "", loopDepth: 0 };
  s.inst = (loop?.header ?? func.blocks[0]).insts[0];
  if (!loop && context.signatures.has(func)) return walkFunction(s, s.activation);
  // A function that keeps its frame finds its arguments there.
  if (!loop) return new Walk(s, s.activation, (value) => s.emit("Return", [value])).run(func.blocks[0], []);
  new Walk(s, s.activation).run(
    loop.header,
    loop.header.phis.map((phi) => loadSlot(s, s.activation, phi)),
  );
}

/** Returns the size of what it inlined too. */
function build(context: OptContext, func: Func, loop?: Loop, isWary = false): [graph: FastGraph, inlined: number] {
  const lessons = new Lessons();
  for (let attempts = 1; ; attempts++) {
    const graph = new FastGraph(func, loop, isWary);
    lessons.isStale = false;
    const s = new Specializer(context, graph, lessons);
    try {
      attempt(s);
    } catch (error) {
      if (error instanceof Retry) continue;
      throw error;
    }
    if (lessons.isStale && attempts < MAX_LEARNING_ATTEMPTS) continue;
    orderBlocks(graph);
    return [graph, s.inlinedSize];
  }
}

export function specialize(context: OptContext, func: Func, loop?: Loop): FastGraph {
  const [graph, inlined] = build(context, func, loop);
  const size = loop?.children.length === 0 && func.source ? sizeOf(loop.blocks) + inlined : Infinity;
  if (size <= MAX_WARY_SIZE && !context.disabledPasses.has("wary-loops"))
    [graph.fallback] = build(context, func, loop, true);
  return graph;
}
