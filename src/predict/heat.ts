// Guesses how often each function runs, from the loops and recursion that lead to it.
import { findLoops, type Loop, type Loops } from "../ir/cfg.ts";
import type { Func, Inst } from "../ir/ir.ts";
import { Heap } from "../ir/op-info.ts";
import { remember } from "../ir/remember.ts";
import { isInstalled } from "../modules/tsconfig.ts";
import { onlyDrives, runsOverLiteral } from "./driving-loops.ts";
import type { Flow } from "./flow.ts";
import { isOwn } from "./origins.ts";

const MAX_HEAT = 4;
/** A loop is arithmetic if, apart from its plumbing, this share of it computes with numbers or elements. */
const ARITHMETIC_SHARE = 0.45;

/** How many of the loop and those around it pass the test. */
function depthAmong(loop: Loop | undefined, counts: (loop: Loop) => boolean): number {
  return loop ? Number(counts(loop)) + depthAmong(loop.parent, counts) : 0;
}

class Estimate {
  /** For the functions that are reached: how many loops deep they are called. */
  readonly entries = new Map<Func, number>();
  private readonly loops = new Map<Func, Loops>();
  private readonly brief = new Map<Loop, boolean>();
  private readonly callees = new Map<Func, Set<Func>>();
  private readonly arithmetic = new Map<Func, boolean>();
  private readonly pending = new Set<Func>();

  constructor(private readonly flow: Flow) {}

  loopsOf(func: Func): Loops {
    return remember(this.loops, func, () => findLoops(func));
  }

  reach(func: Func, heat: number): void {
    if (heat <= (this.entries.get(func) ?? -1)) return;
    this.entries.set(func, heat);
    this.pending.add(func);
  }

  spread(): void {
    for (const caller of this.pending) {
      this.pending.delete(caller);
      for (const [call, callees] of this.flow.summary(caller).callees) {
        const heat = this.entries.get(caller)! + this.depthOf(caller, call);
        for (const callee of callees) {
          // Node's modules call on much that seldom runs, so only their arithmetic and what they mark take heat there.
          const isIncidental = !caller.source && !callee.source && !callee.info.wantsSpeed && !this.crunches(caller);
          const isRecursive = callee.source !== undefined && this.calleesOf(callee).has(caller);
          if (callee.info.role !== "module")
            this.reach(callee, isIncidental ? 0 : Math.min(MAX_HEAT, Math.max(heat, isRecursive ? 2 : 0)));
        }
      }
    }
  }

  crunches(func: Func): boolean {
    return remember(this.arithmetic, func, () => isArithmetic(this.loopsOf(func)));
  }

  /** Node's modules loop over a few items, far more often than over many. */
  private depthOf(caller: Func, call: Inst): number {
    const throughLibrary = this.flow.valueOf(caller, call.args[0] ?? call).sites.some((site) => site.builtin);
    const repeats = (loop: Loop): boolean => !remember(this.brief, loop, () => runsOverLiteral(caller, loop));
    const depth = depthAmong(this.loopsOf(caller).innermost.get(call.block!), repeats) + Number(throughLibrary);
    return caller.source || this.crunches(caller) ? depth : 0;
  }

  private calleesOf(func: Func): ReadonlySet<Func> {
    const all = (): Func[] => [...this.flow.summary(func).callees.values()].flatMap((callees) => [...callees]);
    return remember(this.callees, func, () => new Set(all()));
  }
}

/** Such loops gain tenfold from a fast version, where those that are mostly calls gain little. */
function isArithmetic({ all }: Loops): boolean {
  return all.some(({ blocks }) => {
    const isWork = ({ op, info }: Inst): boolean =>
      info.writes !== Heap.None &&
      info.args.length > 0 &&
      !info.putsNamed &&
      op !== "GetProperty" &&
      op !== "ToNumeric";
    const computes = ({ op, info }: Inst): boolean =>
      info.family === "operator" || op === "GetElement" || op === "SetElement";
    const work = [...blocks].flatMap((block) => block.insts).filter(isWork);
    return work.filter(computes).length >= work.length * ARITHMETIC_SHARE;
  });
}

/** Roughly, how many loops deep a function's hottest code is. 0 is code that runs a bounded number of times. */
export function estimateHeat(flow: Flow): Map<Func, number> {
  const estimate = new Estimate(flow);
  for (const func of flow.world.funcs.values()) {
    const { role, start, end, wantsSpeed } = func.info;
    // A callback of the library's is most often called in a loop. A package has too many for that to say much,
    // and what has no text is the compiler's own glue.
    const isCallback = isOwn(func) && flow.summary(func).escapes && role !== "module" && end > start;
    const startsProgram = role === "module" && func.source !== undefined && !isInstalled(func.source.path);
    if (isOwn(func) || wantsSpeed || startsProgram) estimate.reach(func, Number(isCallback || wantsSpeed === true));
  }
  estimate.spread();

  const heat = new Map<Func, number>();
  for (const func of flow.world.funcs.values()) {
    const entry = estimate.entries.get(func);
    const loops = estimate.loopsOf(func);
    const working = new Set(loops.all.filter((loop) => !onlyDrives(func, loop)));
    const depth = loops.all.reduce(
      (deepest, loop) =>
        Math.max(
          deepest,
          depthAmong(loop, (each) => working.has(each)),
        ),
      0,
    );
    const isUnusedBuiltin = entry === undefined && flow.world.moduleOf(func).name.startsWith("stdlib_");
    const crunches = !isOwn(func) && !isUnusedBuiltin && estimate.crunches(func);
    const loopsCount = crunches || (entry !== undefined && (func.source !== undefined || entry > 0));
    const total =
      (entry ?? 0) + (loopsCount ? depth : 0) + ((crunches && entry !== undefined) || func.info.wantsSpeed ? 2 : 0);
    heat.set(func, total);
  }
  return heat;
}
