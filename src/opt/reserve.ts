// Makes room ahead of a counted loop for the elements that it appends. The array then grows once, and rows that
// are built one after another lie side by side in memory.
//
// A program cannot see an array's capacity. The loop may already move elements, so no address outlives this.
import { Dominators, findLoops } from "../ir/cfg.ts";
import { rootOf } from "../ir/ir.ts";
import { boundsOf } from "./counters.ts";
import type { FastGraph } from "./fast-graph.ts";
import { addAhead, isInvariant } from "./hoist.ts";

export function reserveElements(graph: FastGraph): void {
  const dominators = new Dominators(graph);
  for (const loop of findLoops(graph).all) {
    const bounds = boundsOf(loop);
    const insts = [...loop.blocks].flatMap((block) => block.insts);
    if (!bounds || insts.some(({ op }) => op === "Shrink")) continue;
    for (const push of insts.filter(({ op }) => op === "Push")) {
      const array = rootOf(push.args[0]);
      const alwaysRuns = loop.latches.every((latch) => dominators.dominates(push.block!, latch));
      if (!alwaysRuns || !isInvariant(array, loop)) continue;
      const span = addAhead(graph, loop, push, "SubtractInt", [bounds.limit, bounds.first]);
      const count = addAhead(graph, loop, push, "AddInt", [span, graph.constant(bounds.excess)]);
      addAhead(graph, loop, push, "ExpectElements", [array, count]);
      graph.count("elements-reserved");
    }
  }
}
