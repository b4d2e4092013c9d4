// The passes over a fast version, in order.
import { verifyGraph } from "../ir/verifier.ts";
import { removeBarriers } from "./barriers.ts";
import { carryElements } from "./carried-elements.ts";
import { carryVariables } from "./carried-variables.ts";
import { compareCharacters } from "./characters.ts";
import { joinConcatenations } from "./concatenation.ts";
import { releaseLoopStates, removeCoveredHoleChecks, removeDeadCode } from "./dead-code.ts";
import type { FastGraph, OptContext } from "./fast-graph.ts";
import { hoistInvariants } from "./hoist.ts";
import { mergeAllocations } from "./objects/merges.ts";
import { replaceMutables } from "./objects/mutables.ts";
import { foldPrivateReads, makeVirtual } from "./objects/reads.ts";
import { absorbStores, sinkAllocations } from "./objects/sink.ts";
import { refinePhis, unboxAhead } from "./phis.ts";
import { splitOptionals } from "./optionals.ts";
import { sinkOverflowChecks } from "./overflow.ts";
import { applyRanges } from "./ranges.ts";
import { reserveElements } from "./reserve.ts";
import { simplify } from "./simplify.ts";
import { numberValues, numberValuesButAddresses } from "./value-numbering.ts";
import { vectorizeSums } from "./vectors.ts";
import { wrapSums } from "./wrapping.ts";

interface Pass {
  /** For `--disable-pass`. A pass without one is needed. */
  readonly name?: string;
  readonly run: (graph: FastGraph, context: OptContext) => void;
}

const SIMPLIFY: Pass = { name: "simplify", run: simplify };
const NUMBER_VALUES: Pass = { name: "type-context", run: numberValues };
const FOLD_PRIVATE_READS: Pass = { name: "scalar-replacement", run: foldPrivateReads };

const MAKE_VIRTUAL: Pass = { name: "scalar-replacement", run: makeVirtual };

const PASSES: readonly Pass[] = [
  SIMPLIFY,
  { name: "type-context", run: numberValuesButAddresses },
  FOLD_PRIVATE_READS,
  // A known length decides the branches of destructuring, which makes its indices constant.
  SIMPLIFY,
  FOLD_PRIVATE_READS,
  SIMPLIFY,
  // A closure that was inlined no longer exposes its environment.
  MAKE_VIRTUAL,
  { name: "scalar-replacement", run: replaceMutables },
  { name: "scalar-replacement", run: absorbStores },
  FOLD_PRIVATE_READS,
  MAKE_VIRTUAL,
  { name: "scalar-replacement", run: mergeAllocations },
  FOLD_PRIVATE_READS,
  { name: "phis", run: refinePhis },
  SIMPLIFY,
  { name: "optionals", run: splitOptionals },
  { name: "characters", run: compareCharacters },
  { name: "scalar-replacement", run: sinkAllocations },
  // An allocation in a loop would keep the addresses of elements from being hoisted.
  MAKE_VIRTUAL,
  NUMBER_VALUES,
  { name: "hoist", run: hoistInvariants },
  NUMBER_VALUES,
  { name: "carried-variables", run: carryVariables },
  { name: "phis", run: unboxAhead },
  SIMPLIFY,
  { name: "carried-elements", run: carryElements },
  { run: removeDeadCode },
  // From here on nothing may move or merge: a check that ranges remove was needless only where it stood.
  { name: "ranges", run: applyRanges },
  SIMPLIFY,
  { name: "type-context", run: removeCoveredHoleChecks },
  { run: releaseLoopStates },
  MAKE_VIRTUAL,
  { name: "ranges", run: sinkOverflowChecks },
  { name: "vector-sums", run: vectorizeSums },
  { name: "ranges", run: wrapSums },
  { name: "reserve", run: reserveElements },
  { name: "concatenation", run: joinConcatenations },
  { name: "barriers", run: removeBarriers },
];

/** With those that are part of other passes. */
export const PASS_NAMES = [
  ...new Set([
    ...PASSES.flatMap(({ name }) => name ?? []),
    "inline",
    "base-cases",
    "split-dispatch",
    "exact-arrays",
    "re-entry",
    "wary-loops",
  ]),
].toSorted();

export interface PassChecks {
  /** Check the IR after every stage. */
  readonly verify?: boolean;
  /** Runs as the last step of each named pass, which lets the fuzzer plant a fault in one. */
  readonly afterPass?: (name: string, graph: FastGraph) => void;
}

export function runPasses(graph: FastGraph, context: OptContext, checks: PassChecks): void {
  const { verify, afterPass } = checks;
  if (verify) verifyGraph(graph.title, graph);
  for (const { name, run } of PASSES) {
    if (name !== undefined && context.disabledPasses.has(name)) continue;
    run(graph, context);
    if (name !== undefined) afterPass?.(name, graph);
    if (verify) verifyGraph(`${graph.title} after ${run.name}`, graph);
  }
  if (graph.fallback) runPasses(graph.fallback, context, checks);
}
