// Stage 4: builds the fast versions of the functions that selection.ts chooses, and of their loops.
//
// A function is fast as a whole, but a module runs once: it stays generic, and calls a fast version of each loop.
// The generic version of a fast function does the same for its innermost loops, which is how it gets back to speed
// after a side exit. A function that has a handler, or is a coroutine, keeps its frame when it is fast, and so cannot
// be called directly.
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Loop } from "../ir/cfg.ts";
import { type Func, hasHandlers, prologueOf, type Signature } from "../ir/ir.ts";
import { onlyDrives } from "../predict/driving-loops.ts";
import type { Flow } from "../predict/flow.ts";
import { isOwn } from "../predict/origins.ts";
import { repFor } from "../predict/prediction.ts";
import { findRepeatable } from "../predict/reachability.ts";
import { type FastGraph, OptContext } from "./fast-graph.ts";
import { type PassChecks, runPasses } from "./passes.ts";
import { needsFrame, selectFunctions, sizeOf } from "./selection.ts";
import { specialize } from "./specialize/specialize.ts";

/** In generic instructions. A larger loop is not worth a second copy, through which to get back to speed after an exit. */
const MAX_RE_ENTERED_SIZE = 400;
/** A recorded loop that ran fewer times a call is not worth getting back into after an exit. */
const MIN_RE_ENTERED_TRIPS = 16;

export interface OptOptions extends PassChecks {
  /** Give every function a fast version, however cold. */
  readonly everything?: boolean;
  readonly disabledPasses?: readonly string[];
  readonly onWarning?: (warning: Diagnostic) => void;
}

export interface Optimized {
  readonly context: OptContext;
  /** Those that were considered. */
  readonly funcs: ReadonlySet<Func>;
  readonly graphs: readonly FastGraph[];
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

function fastLoopsOf(context: OptContext, func: Func, takesAll: boolean): Loop[] {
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
  const isReEntered =
    !context.disabledPasses.has("re-entry") && (takesAll || isOwn(func) || observed !== undefined || hasHandlers(func));
  const mayReEnter = ({ blocks }: Loop): boolean =>
    isReEntered && !context.isForLibrary && sizeOf(blocks) <= MAX_RE_ENTERED_SIZE;
  return [...needed, ...[...entered].filter((loop) => !needed.includes(loop) && isLong(loop) && mayReEnter(loop))];
}

function buildVersions(context: OptContext, func: Func, options: OptOptions): FastGraph[] {
  const loops = fastLoopsOf(context, func, options.everything ?? false);
  const graphs = [...(func.info.role === "module" ? [] : [undefined]), ...loops].map((loop) =>
    specialize(context, func, loop),
  );
  for (const graph of graphs) runPasses(graph, context, options);
  return graphs;
}

function leftGeneric({ source, info }: Func, error: Error): Diagnostic {
  return {
    severity: "warning",
    id: "optimizer-failed",
    message: `The optimizer failed on ${info.displayName || "this function"}, which is left unoptimized: ${error.message.split("\n")[0]}`,
    source,
    span: source && { start: info.start, end: info.start + 1 },
    suggestion: "The program is still right. Please report this as a fault in ingot.",
  };
}

/** Chooses for the whole program, and then builds the fast versions of one part of it at a time. */
export class Optimizer {
  /** The functions that can run more than once. */
  readonly repeatable: ReadonlySet<Func>;
  /** A fault in the optimizer costs one function its speed, unless the IR is being verified. */
  readonly failed: Set<Func>;
  private readonly chosen: ReadonlySet<Func>;
  private readonly signatures = new Map<Func, Signature>();

  constructor(
    readonly flow: Flow,
    private readonly options: OptOptions,
    failedBefore: ReadonlySet<Func>,
  ) {
    this.failed = new Set(failedBefore);
    this.chosen = new Set(selectFunctions(flow, options.everything ?? false).filter((func) => !failedBefore.has(func)));
    for (const func of this.chosen) if (!needsFrame(func)) this.signatures.set(func, signatureOf(flow, func));
    this.repeatable = findRepeatable(flow);
  }

  /** Hottest first. */
  chosenAmong(funcs: ReadonlySet<Func>): Func[] {
    return [...this.chosen].filter((func) => funcs.has(func));
  }

  /** What its callers go by. */
  choicesFor(func: Func): [signature: Signature | undefined, isRepeatable: boolean] {
    return [this.signatures.get(func), this.repeatable.has(func)];
  }

  optimize(funcs: ReadonlySet<Func>): Optimized {
    const { options } = this;
    const chosen = this.chosenAmong(funcs);
    const ownCount = chosen.filter(isOwn).length;
    const context = new OptContext(this.flow, this.signatures, new Set(options.disabledPasses), false, ownCount);
    const graphs = chosen.flatMap((func) => {
      try {
        return buildVersions(context, func, options);
      } catch (error) {
        if (options.verify) throw error;
        options.onWarning?.(leftGeneric(func, error as Error));
        this.failed.add(func);
        return [];
      }
    });
    return { context, funcs, graphs };
  }
}

/** The library knows nothing of its callers, so it goes by its annotations, in the functions that ask for it. */
export function optimizeLibrary(flow: Flow, funcs: readonly Func[]): Optimized {
  const chosen = funcs.filter((func) => func.info.wantsSpeed);
  const signatures = new Map<Func, Signature>();
  for (const func of chosen) {
    if (!needsFrame(func))
      signatures.set(func, { parameters: prologueOf(func).map((read) => read.rep), result: "value" });
  }
  const context = new OptContext(flow, signatures, new Set(), true);
  const graphs = chosen.flatMap((func) => buildVersions(context, func, { everything: true, verify: true }));
  return { context, funcs: new Set(funcs), graphs };
}
