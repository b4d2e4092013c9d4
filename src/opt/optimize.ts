// Stage 4: decides which functions and loops get a fast version, and builds them.
//
// A function is fast as a whole, unless it needs a frame (it has a handler, or is a coroutine) or runs once
// (a module). Those stay generic, and call a fast version of each loop. The generic version of a fast
// function does the same for its innermost loops, which is how it gets back to speed after a side exit.
import type { Loop } from "../ir/cfg.ts";
import { type Func, hasHandlers, isCoroutine, prologueOf } from "../ir/ir.ts";
import type { Flow } from "../predict/flow.ts";
import { estimateHeat, isOwn } from "../predict/heat.ts";
import { repFor } from "../predict/prediction.ts";
import { type FastGraph, OptContext, type Signature } from "./fast-graph.ts";
import { runPasses } from "./passes.ts";
import { specialize } from "./specialize/specialize.ts";

/** In generic instructions. The C compiler's time is what limits them. */
const PROGRAM_BUDGET = 5000;
const MAX_FUNCTION_SIZE = 2500;
const RE_ENTRY_BUDGET = 800;
const WARM_BUDGET = 1000;
/** What all fast versions together may inline, and one alone. The hottest are built first. */
const INLINE_POOL = 6000;
const INLINE_BUDGET = 900;
const LIBRARY_INLINE_BUDGET = 100;

export interface OptOptions {
  /** Give every function a fast version, however cold. */
  readonly everything?: boolean;
  readonly disabledPasses?: readonly string[];
  readonly verify?: boolean;
}

export interface Optimized {
  readonly context: OptContext;
  readonly graphs: readonly FastGraph[];
  /** The functions whose generic version is hot: they need a frame, or may have to live with their exits. */
  readonly warm: ReadonlySet<Func>;
}

function signatureOf(flow: Flow, func: Func): Signature {
  const parameters = prologueOf(func).map((read) =>
    read.op === "Param" ? repFor(flow.valueOf(func, read)) : read.rep,
  );
  return { parameters, result: repFor(flow.withHint(flow.summary(func).result.value, func.info.returnHint, func)) };
}

function needsFrame(func: Func): boolean {
  return isCoroutine(func) || hasHandlers(func) || func.info.role === "module";
}

function loopsWithoutSuspension(loops: readonly Loop[]): Loop[] {
  const suspends = (loop: Loop): boolean =>
    [...loop.blocks].some((block) => block.insts.some(({ op }) => op === "Suspend"));
  return loops.flatMap((loop) => (suspends(loop) ? loopsWithoutSuspension(loop.children) : [loop]));
}

function sizeOf(loop: Loop): number {
  return [...loop.blocks].reduce((size, block) => size + block.insts.length, 0);
}

function buildAll(context: OptContext, funcs: readonly Func[], reEntryBudget: number, verify: boolean): Optimized {
  const graphs: FastGraph[] = [];
  let warmBudget = reEntryBudget > 0 ? WARM_BUDGET : 0;
  for (const func of funcs) {
    const { all } = context.factsOf(func).loops;
    const needed = needsFrame(func) ? loopsWithoutSuspension(all.filter((loop) => !loop.parent)) : [];
    const forReEntry = loopsWithoutSuspension(all.filter((loop) => loop.children.length === 0)).filter(
      (loop) => !needed.includes(loop) && (reEntryBudget -= sizeOf(loop)) >= 0,
    );
    if (!needsFrame(func)) graphs.push(specialize(context, func));
    for (const loop of [...needed, ...forReEntry]) graphs.push(specialize(context, func, loop));
  }
  for (const graph of graphs) runPasses(graph, context, verify);
  const isWarm = (func: Func): boolean =>
    (needsFrame(func) && func.info.role !== "module") ||
    (isOwn(func) && (warmBudget -= context.factsOf(func).size) >= 0);
  const warm = new Set(funcs.filter(isWarm));
  return { context, graphs, warm };
}

export function optimizeProgram(
  flow: Flow,
  { everything = false, disabledPasses = [], verify = false }: OptOptions,
): Optimized {
  const context = new OptContext(flow, new Set(disabledPasses), INLINE_BUDGET, everything ? Infinity : INLINE_POOL);
  const heat = estimateHeat(flow);
  let budget = everything ? Infinity : PROGRAM_BUDGET;
  const isChosen = (func: Func): boolean => {
    const { size, loops } = context.factsOf(func);
    const cost =
      func.info.role === "module" ? loops.all.reduce((sum, loop) => sum + (loop.parent ? 0 : sizeOf(loop)), 0) : size;
    if (cost > Math.min(budget, MAX_FUNCTION_SIZE)) return false;
    budget -= isOwn(func) ? cost : 2 * cost;
    return true;
  };
  const priority = (func: Func): number => heat.get(func)! + (isOwn(func) ? 2 : 0);
  const wanted = [...heat.keys()].filter((func) => everything || heat.get(func)! > 0);
  const chosen = wanted
    .toSorted((a, b) => priority(b) - priority(a) || a.instCount - b.instCount)
    .filter((func) => budget > 0 && isChosen(func));
  for (const func of chosen) if (!needsFrame(func)) context.signatures.set(func, signatureOf(flow, func));
  return buildAll(
    context,
    chosen,
    context.disabledPasses.has("re-entry") ? 0 : everything ? Infinity : RE_ENTRY_BUDGET,
    verify,
  );
}

/** The library knows nothing of its callers, so it goes by its annotations, in the functions that ask for it. */
export function optimizeLibrary(flow: Flow, funcs: readonly Func[]): Optimized {
  const context = new OptContext(flow, new Set(), LIBRARY_INLINE_BUDGET, Infinity);
  const chosen = funcs.filter((func) => func.info.wantsSpeed);
  for (const func of chosen) {
    if (!needsFrame(func))
      context.signatures.set(func, { parameters: prologueOf(func).map((read) => read.rep), result: "value" });
  }
  return buildAll(context, chosen, 0, true);
}
