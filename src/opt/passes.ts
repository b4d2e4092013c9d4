// The passes over a fast version, in order.
import { verifyGraph } from "../ir/verifier.ts";
import { removeBarriers } from "./barriers.ts";
import { joinConcatenations } from "./concatenation.ts";
import { releaseLoopStates, removeCoveredHoleChecks, removeDeadCode } from "./dead-code.ts";
import type { FastGraph, OptContext } from "./fast-graph.ts";
import { hoistInvariants } from "./hoist.ts";
import { applyRanges } from "./ranges.ts";
import { foldPrivateReads, makeVirtual } from "./scalar-replacement.ts";
import { simplify } from "./simplify.ts";
import { numberValues } from "./value-numbering.ts";
import { vectorizeSums } from "./vectors.ts";

interface Pass {
  /** For `--disable-pass`. A pass without one is needed. */
  readonly name?: string;
  readonly run: (graph: FastGraph, context: OptContext) => void;
}

const SIMPLIFY: Pass = { name: "simplify", run: simplify };
const NUMBER_VALUES: Pass = { name: "type-context", run: numberValues };
const FOLD_PRIVATE_READS: Pass = { name: "scalar-replacement", run: foldPrivateReads };

const PASSES: readonly Pass[] = [
  SIMPLIFY,
  NUMBER_VALUES,
  FOLD_PRIVATE_READS,
  // A known length decides the branches of destructuring, which makes its indices constant.
  SIMPLIFY,
  FOLD_PRIVATE_READS,
  SIMPLIFY,
  // An allocation in a loop would keep the addresses of elements from being hoisted.
  { name: "scalar-replacement", run: makeVirtual },
  { name: "hoist", run: hoistInvariants },
  NUMBER_VALUES,
  SIMPLIFY,
  { run: removeDeadCode },
  // From here on nothing may move or merge: a check that ranges remove was needless only where it stood.
  { name: "ranges", run: applyRanges },
  SIMPLIFY,
  { name: "type-context", run: removeCoveredHoleChecks },
  { run: releaseLoopStates },
  { name: "scalar-replacement", run: makeVirtual },
  { name: "vector-sums", run: vectorizeSums },
  { name: "concatenation", run: joinConcatenations },
  { name: "barriers", run: removeBarriers },
];

/** With those that are part of other passes. */
export const PASS_NAMES = [
  ...new Set([...PASSES.flatMap(({ name }) => name ?? []), "inline", "exact-arrays", "re-entry"]),
].toSorted();

export function runPasses(graph: FastGraph, context: OptContext, verify: boolean): void {
  if (verify) verifyGraph(graph.title, graph);
  for (const { name, run } of PASSES) {
    if (name !== undefined && context.disabledPasses.has(name)) continue;
    run(graph, context);
    if (verify) verifyGraph(`${graph.title} after ${run.name}`, graph);
  }
}
