// Stage 4: builds the fast versions of the functions that budgets.ts chooses, and of their loops.
//
// A function is fast as a whole, but a module runs once: it stays generic, and calls a fast version of each loop.
// The generic version of a fast function does the same for its innermost loops, which is how it gets back to speed
// after a side exit. A function that has a handler, or is a coroutine, keeps its frame when it is fast, and so can
// be neither inlined nor called directly.
import type { Loop } from "../ir/cfg.ts";
import { type Func, hasHandlers, prologueOf } from "../ir/ir.ts";
import { onlyDrives } from "../predict/driving-loops.ts";
import type { Flow } from "../predict/flow.ts";
import { repFor } from "../predict/prediction.ts";
import { type Budget, divideBudgets, needsFrame, type Share, sizeOf } from "./budgets.ts";
import { type FastGraph, OptContext, type Signature } from "./fast-graph.ts";
import { type PassChecks, runPasses } from "./passes.ts";
import { specialize } from "./specialize/specialize.ts";

/** The generic instructions that one fast version may inline. */
const INLINE_BUDGET = 900;
const LIBRARY_INLINE_BUDGET = 100;
const LIBRARY_BUDGET: Budget = { size: Infinity, inlined: Infinity, reEntry: 0, warm: 0 };
/** A recorded loop that ran fewer times a call is not worth getting back into after an exit. */
const MIN_RE_ENTERED_TRIPS = 16;

export interface OptOptions extends PassChecks {
  /** Give every function a fast version, however cold. */
  readonly everything?: boolean;
  readonly disabledPasses?: readonly string[];
}

export interface Optimized {
  readonly context: OptContext;
  readonly graphs: readonly FastGraph[];
  /** The functions whose generic version is hot: they may have to live with their exits. */
  readonly warm: ReadonlySet<Func>;
}

function signatureOf(flow: Flow, func: Func): Signature {
  const parameters = prologueOf(func).map((read) =>
    read.op === "Param" ? repFor(flow.valueOf(func, read)) : read.rep,
  );
  return { parameters, result: repFor(flow.withHint(flow.summary(func).result.value, func.info.returnHint, func)) };
}

function suspends({ blocks }: Loop): boolean {
  return [...blocks].some((block) => block.insts.some(({ op }) => op === "Suspend"));
}

/** A loop that is passed over gives way to those inside it. */
function outermost(loops: readonly Loop[], isPassedOver: (loop: Loop) => boolean): Loop[] {
  return loops.flatMap((loop) => (isPassedOver(loop) ? outermost(loop.children, isPassedOver) : [loop]));
}

function fastLoopsOf(context: OptContext, func: Func, takesAll: boolean, mayReEnter: (loop: Loop) => boolean): Loop[] {
  const { all } = context.factsOf(func).loops;
  const { observed } = context.flow.summary(func);
  const isLong = ({ header }: Loop): boolean =>
    !observed?.branches.size || observed.countOf(header) >= observed.calls * MIN_RE_ENTERED_TRIPS;
  const isPassedOver = (loop: Loop): boolean => suspends(loop) || (!takesAll && !observed && onlyDrives(func, loop));
  const needed =
    func.info.role === "module"
      ? outermost(
          all.filter((loop) => !loop.parent),
          isPassedOver,
        )
      : [];
  // A handler is generic, so each throw leaves the fast version too.
  const isEntered = (loop: Loop): boolean => loop.children.length === 0 || (!loop.parent && hasHandlers(func));
  const entered = new Set(outermost(all.filter(isEntered), isPassedOver));
  return [...needed, ...[...entered].filter((loop) => !needed.includes(loop) && isLong(loop) && mayReEnter(loop))];
}

function buildAll(context: OptContext, shares: readonly Share[], checks: PassChecks): Optimized {
  const graphs: FastGraph[] = [];
  const warm = new Set<Func>();
  for (const { funcs, budget } of shares) {
    const left = { ...budget, reEntry: context.disabledPasses.has("re-entry") ? 0 : budget.reEntry };
    if (left.reEntry === 0) left.warm = 0;
    context.inlinePool = budget.inlined;
    for (const func of funcs) {
      if (func.info.role !== "module") graphs.push(specialize(context, func));
      for (const loop of fastLoopsOf(
        context,
        func,
        budget.size === Infinity,
        ({ blocks }) => (left.reEntry -= sizeOf(blocks)) >= 0,
      ))
        graphs.push(specialize(context, func, loop));
      // The rest of a module runs once, and is what an edit most often changes.
      const mayBeWarm = func.info.role !== "module";
      if (mayBeWarm && (left.warm -= context.factsOf(func).size) >= 0) warm.add(func);
    }
  }
  for (const graph of graphs) runPasses(graph, context, checks);
  return { context, graphs, warm };
}

export function optimizeProgram(
  flow: Flow,
  { everything = false, disabledPasses = [], ...checks }: OptOptions,
): Optimized {
  const context = new OptContext(flow, new Set(disabledPasses), INLINE_BUDGET, 0);
  const shares = divideBudgets(flow, everything);
  for (const func of shares.flatMap(({ funcs }) => funcs))
    if (!needsFrame(func)) context.signatures.set(func, signatureOf(flow, func));
  return buildAll(context, shares, checks);
}

/** The library knows nothing of its callers, so it goes by its annotations, in the functions that ask for it. */
export function optimizeLibrary(flow: Flow, funcs: readonly Func[]): Optimized {
  const context = new OptContext(flow, new Set(), LIBRARY_INLINE_BUDGET, Infinity);
  const chosen = funcs.filter((func) => func.info.wantsSpeed);
  for (const func of chosen) {
    if (!needsFrame(func))
      context.signatures.set(func, { parameters: prologueOf(func).map((read) => read.rep), result: "value" });
  }
  return buildAll(context, [{ funcs: chosen, budget: LIBRARY_BUDGET }], { verify: true });
}
