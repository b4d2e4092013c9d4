// Chooses what gets a fast version. The C compiler's time is what limits that, so sizes are in generic
// instructions, and the hottest code comes first.
//
// The program's own code, its packages and Node's modules each have a budget of their own, so that an edit to
// the first seldom changes what is made of the others, which then stay in the cache.
import { findLoops } from "../ir/cfg.ts";
import { type Block, type Func, hasHandlers, isCoroutine } from "../ir/ir.ts";
import type { Flow } from "../predict/flow.ts";
import { estimateHeat, isOwn } from "../predict/heat.ts";
import type { Observations } from "../predict/observations.ts";

const MAX_FUNCTION_SIZE = 2500;

export interface Budget {
  /** For the functions that get a fast version. */
  readonly size: number;
  /** What they may inline between them. */
  readonly inlined: number;
  /** For second copies of their loops, through which generic code gets back to speed. */
  readonly reEntry: number;
  /** For generic versions that have the common case of each op in line. */
  readonly warm: number;
}

const OWN: Budget = { size: 5000, inlined: 6000, reEntry: 800, warm: 1000 };
const PACKAGES: Budget = { size: 1500, inlined: 1500, reEntry: 100, warm: 0 };
const NODE_MODULES: Budget = { size: 2500, inlined: 1000, reEntry: 0, warm: 0 };
/** It is spent on code that is known to be hot. */
const RECORDED: Budget = { size: 25_000, inlined: 15_000, reEntry: 2000, warm: 1000 };
const UNLIMITED: Budget = { size: Infinity, inlined: Infinity, reEntry: Infinity, warm: 1000 };

/** Recorded code is hot if its instructions ran this often. */
const MIN_RUNS = 200;

export interface Share {
  /** Hottest first. */
  readonly funcs: readonly Func[];
  readonly budget: Budget;
}

export function needsFrame(func: Func): boolean {
  return isCoroutine(func) || hasHandlers(func) || func.info.role === "module";
}

export function sizeOf(blocks: Iterable<Block>): number {
  let size = 0;
  for (const { phis, insts } of blocks) size += phis.length + insts.length - Number(insts.at(-1)!.op === "Jump");
  return size;
}

export function divideBudgets(flow: Flow, everything: boolean): Share[] {
  const costOf = (func: Func): number => {
    const { observed } = flow.summary(func);
    const blocks = func.info.role === "module" ? [...findLoops(func).innermost.keys()] : func.blocks;
    return sizeOf(blocks.filter((block) => !observed?.isAbandoned(block)));
  };
  const share = (wanted: readonly Func[], budget: Budget): Share => {
    let left = budget.size;
    const fits = (cost: number): boolean => cost <= Math.min(left, MAX_FUNCTION_SIZE) && (left -= cost) >= 0;
    return { funcs: wanted.filter((func) => left > 0 && fits(costOf(func))), budget };
  };

  const heat = estimateHeat(flow);
  // What has no place in the source is the glue that links modules.
  const guessed = [...heat.keys()]
    .filter((func) => (everything ? func.info.end > 0 : heat.get(func)! > 0))
    .toSorted((a, b) => heat.get(b)! - heat.get(a)! || a.instCount - b.instCount);
  if (everything) return [share(guessed, UNLIMITED)];
  const { observations } = flow;
  const own = guessed.filter((func) => isOwn(func) && !observations?.funcs.has(func));
  // The recorded run may have left out a whole mode of the program.
  if (observations) return [share(hottestRecorded(observations, costOf), RECORDED), share(own, OWN)];
  const inPackages = guessed.filter((func) => !isOwn(func) && func.source);
  const inNodeModules = guessed.filter((func) => !func.source);
  return [share(own, OWN), share(inPackages, PACKAGES), share(inNodeModules, NODE_MODULES)];
}

/** Those that do the most for their size come first. */
function hottestRecorded({ funcs }: Observations, costOf: (func: Func) => number): Func[] {
  const ranked = Array.from(funcs, ([func, { work }]) => ({ func, work }))
    .filter(({ work }) => work >= MIN_RUNS)
    .map(({ func, work }) => ({ func, runs: work / Math.max(1, costOf(func)) }))
    .filter(({ runs }) => runs >= MIN_RUNS)
    .toSorted((a, b) => b.runs - a.runs);
  return ranked.map(({ func }) => func);
}
