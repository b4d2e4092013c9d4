// The passes over a fast version, in order.
import { hasLoop } from "../ir/cfg.ts";
import { verifyGraph } from "../ir/verifier.ts";
import { removeBarriers } from "./barriers.ts";
import { carryVariables } from "./carried-variables.ts";
import { compareCharacters } from "./characters.ts";
import { joinConcatenations } from "./concatenation.ts";
import { insertConversions } from "./conversions.ts";
import { releaseLoopStates, removeCoveredHoleChecks, removeDeadCode } from "./dead-code.ts";
import type { FastGraph, OptContext } from "./fast-graph.ts";
import { hoistInvariants } from "./hoist.ts";
import { mergeAllocations } from "./objects/merges.ts";
import { replaceMutables } from "./objects/mutables.ts";
import { foldPrivateReads, makeVirtual } from "./objects/reads.ts";
import { absorbStores, sinkAllocations } from "./objects/sink.ts";
import { isAllocation } from "./objects/uses.ts";
import { refinePhis, unboxAhead } from "./phis.ts";
import { splitOptionals } from "./optionals.ts";
import { sinkOverflowChecks } from "./overflow.ts";
import { applyRanges } from "./ranges.ts";
import { reserveElements } from "./reserve.ts";
import { simplify } from "./simplify.ts";
import { numberValues, numberValuesButAddresses } from "./value-numbering.ts";
import { planVectorLoops } from "./vectors.ts";
import { wrapSums } from "./wrapping.ts";

type Run = (graph: FastGraph, context: OptContext) => void;

export interface Pass {
  /** For `--disable-pass`. A pass without one is needed. */
  readonly name?: string;
  readonly run: Run;
  /** It has nothing to do unless the graph has one of these. */
  readonly needs?: "loop" | "allocation";
}

const SIMPLIFY: Pass = { name: "simplify", run: simplify };
const NUMBER_VALUES: Pass = { name: "type-context", run: numberValues };
const onObjects = (run: Run): Pass => ({ name: "scalar-replacement", run, needs: "allocation" });
const onLoops = (name: string, run: Run): Pass => ({ name, run, needs: "loop" });

export const PASSES: readonly Pass[] = [
  SIMPLIFY,
  { name: "type-context", run: numberValuesButAddresses },
  onObjects(foldPrivateReads),
  // A known length decides the branches of destructuring, which makes its indices constant.
  SIMPLIFY,
  onObjects(foldPrivateReads),
  { ...SIMPLIFY, needs: "allocation" },
  // A closure that was inlined no longer exposes its environment.
  onObjects(makeVirtual),
  onObjects(replaceMutables),
  onObjects(absorbStores),
  onObjects(foldPrivateReads),
  onObjects(makeVirtual),
  onObjects(mergeAllocations),
  onObjects(foldPrivateReads),
  { name: "phis", run: refinePhis },
  SIMPLIFY,
  { name: "optionals", run: splitOptionals },
  { name: "characters", run: compareCharacters },
  onObjects(sinkAllocations),
  onObjects(makeVirtual),
  NUMBER_VALUES,
  onLoops("hoist", hoistInvariants),
  onLoops("type-context", numberValues),
  onLoops("carried-variables", carryVariables),
  onLoops("phis", unboxAhead),
  onLoops("simplify", simplify),
  { run: removeDeadCode },
  { name: "ranges", run: applyRanges },
  SIMPLIFY,
  { name: "type-context", run: removeCoveredHoleChecks },
  { run: releaseLoopStates },
  onObjects(makeVirtual),
  { name: "ranges", run: sinkOverflowChecks },
  { name: "ranges", run: wrapSums },
  onLoops("reserve", reserveElements),
  { name: "concatenation", run: joinConcatenations },
  { name: "barriers", run: removeBarriers },
  { run: insertConversions },
  onLoops("vectors", planVectorLoops),
];

/** Every run of the first comes before every run of the second. */
export const ORDER: readonly (readonly [first: Run, second: Run, reason: string])[] = [
  [sinkAllocations, numberValues, "an allocation must not move between an address and a use that shares it"],
  [sinkAllocations, hoistInvariants, "an allocation in a loop keeps the addresses of elements from being hoisted"],
  [hoistInvariants, applyRanges, "a check that ranges remove was needless only where it stood"],
  [numberValues, applyRanges, "an instruction without its check must not stand in for one that has it"],
  [applyRanges, releaseLoopStates, "a bounds check that leaves its loop exits to the state at the loop's entry"],
  [unboxAhead, releaseLoopStates, "the same goes for a guard on a loop's first value"],
  [applyRanges, sinkOverflowChecks, "ranges take every integer to be exact"],
  [reserveElements, removeBarriers, "a new point of collection ends the youth of an object"],
  [joinConcatenations, removeBarriers, "the same goes for one that moves"],
  [removeBarriers, insertConversions, "only the last passes can see through a conversion"],
  [insertConversions, planVectorLoops, "a plan names instructions, so nothing may change after it"],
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
  // No pass makes a loop, or an allocation where there was none.
  const has = { loop: hasLoop(graph), allocation: graph.blocks.some(({ insts }) => insts.some(isAllocation)) };
  for (const { name, run, needs } of PASSES) {
    if ((name !== undefined && context.disabledPasses.has(name)) || (needs && !has[needs])) continue;
    run(graph, context);
    if (name !== undefined) afterPass?.(name, graph);
    if (verify) verifyGraph(`${graph.title} after ${run.name}`, graph);
  }
  if (graph.fallback) runPasses(graph.fallback, context, checks);
}
