// A fast version: of a whole function, or of one loop that its generic version calls.
import { findLoops, type Loop, type Loops } from "../ir/cfg.ts";
import { type Block, countVariables, type Func, Graph, type Inst, type Signature } from "../ir/ir.ts";
import { Liveness } from "../ir/liveness.ts";
import { remember } from "../ir/remember.ts";
import type { Flow } from "../predict/flow.ts";
import { isOwn } from "../predict/origins.ts";
import type { ObservedFunction } from "../predict/observations.ts";
import type { Rewrite } from "./rewrites.ts";
import type { VectorLoop } from "./vectors.ts";

export class FastGraph extends Graph {
  /** The wary version of a loop, which takes over while this one's exits come thick. */
  fallback: FastGraph | undefined = undefined;
  readonly inlined = new Set<Func>();
  /** How often each rewrite fired. */
  readonly rewrites = new Map<Rewrite, number>();
  /** By header: the loops that have a vector loop ahead of them. */
  readonly vectorLoops = new Map<Block, VectorLoop>();

  constructor(
    readonly func: Func,
    readonly loop: Loop | undefined,
    /** It expects numbers where the other expects integers, and branches where that one would exit. */
    readonly isWary = false,
  ) {
    super();
  }

  count(rewrite: Rewrite, times = 1): void {
    if (times > 0) this.rewrites.set(rewrite, (this.rewrites.get(rewrite) ?? 0) + times);
  }

  get title(): string {
    return this.loop
      ? `${this.func.name} (${this.isWary ? "wary" : "fast"} loop ${this.loop.header.id})`
      : `${this.func.name} (fast)`;
  }
}

/** What is worked out about a generic function once, however often it is inlined. */
export class GenericFacts {
  readonly liveness: Liveness;
  readonly loops: Loops;
  readonly size: number;
  /** Of those that live in the function's frame. */
  readonly variableCount: number;
  /** The blocks from which every path throws out of the function. */
  readonly throwing = new Set<Block>();
  readonly usersOf: (value: Inst) => readonly Inst[];

  constructor(func: Func, observed: ObservedFunction | undefined) {
    const insts = func.allInsts().filter(({ block }) => !observed?.isAbandoned(block!));
    this.liveness = new Liveness(func);
    this.loops = findLoops(func);
    this.size = insts.filter((inst) => inst.op !== "Jump" && !inst.info.prologue).length;
    this.variableCount = countVariables(func);
    this.usersOf = func.findUsers();
    for (const block of func.blocks.toReversed()) {
      const { succs, terminator, handler } = block;
      const throws = succs.length > 0 ? succs.every((next) => this.throwing.has(next)) : terminator.op === "Throw";
      if (throws && !handler) this.throwing.add(block);
    }
  }
}

/** The generic instructions that one fast version may inline. Every executable carries the library. */
const INLINE_BUDGETS = { own: 900, elsewhere: 150, library: 100 };
/** A program's own hot functions share this many, so that a large program does not grow tenfold. */
const SHARED_BUDGET = 100_000;
const LEAST_BUDGET = 50;
/** Of a recorded run, for a function to get the larger budget. */
const MIN_SHARE_OF_WORK = 1 / 2000;

export class OptContext {
  /** The functions with a `try` in which something was found to throw even in fast code. They are not inlined. */
  readonly needHandlers = new Set<Func>();
  private readonly facts = new Map<Func, GenericFacts>();

  constructor(
    readonly flow: Flow,
    /** The functions that have a fast version, which others may call directly. */
    readonly signatures: ReadonlyMap<Func, Signature>,
    readonly disabledPasses: ReadonlySet<string>,
    readonly isForLibrary: boolean,
    /** How many functions share the budget. */
    private readonly ownCount = 0,
  ) {}

  inlineBudgetOf(func: Func): number {
    if (this.isForLibrary) return INLINE_BUDGETS.library;
    const { observations } = this.flow;
    const recorded = observations?.funcs.get(func);
    if (recorded) return INLINE_BUDGETS[recorded.work >= observations!.work * MIN_SHARE_OF_WORK ? "own" : "elsewhere"];
    const share = Math.max(LEAST_BUDGET, SHARED_BUDGET / this.ownCount);
    return isOwn(func) ? Math.min(INLINE_BUDGETS.own, share) : INLINE_BUDGETS.elsewhere;
  }

  factsOf(func: Func): GenericFacts {
    return remember(this.facts, func, () => new GenericFacts(func, this.flow.observations?.funcs.get(func)));
  }
}
