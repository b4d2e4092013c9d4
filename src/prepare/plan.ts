// Stage 5: works out which C functions each function needs, and the frames of the resumable ones.
import { type Func, hasHandlers, type Inst, isCoroutine } from "../ir/ir.ts";
import { Liveness } from "../ir/liveness.ts";
import { remember } from "../ir/remember.ts";
import type { FastGraph, Signature } from "../opt/fast-graph.ts";
import type { Optimized } from "../opt/optimize.ts";
import { type Frame, planFrame } from "./frame.ts";

export interface FunctionPlan {
  readonly fast: FastGraph | undefined;
  /** The fast version of a function that needs a frame. It has no signature, and is resumable too. */
  readonly framed: FastGraph | undefined;
  readonly signature: Signature | undefined;
  readonly loops: readonly FastGraph[];
  /** Its generic version is resumable, and has this frame. */
  readonly frame: Frame | undefined;
  /** Its generic version is hot, and has no fast version to stand in for it. */
  readonly isWarm: boolean;
  /** Names its resumable code. A program has its own copy of that for each library function that it inlines. */
  readonly resumableName: string;
}

export class ProgramPlan {
  /** The library's functions that exits resume. */
  readonly borrowed: Func[];
  private readonly plans = new Map<Func, FunctionPlan>();
  private readonly exits = new Map<Func, Set<Inst>>();
  private readonly graphs = new Map<Func, FastGraph[]>();

  constructor(
    private readonly own: ReadonlySet<Func>,
    private readonly optimized?: Optimized,
  ) {
    const exitsOf = (func: Func): Set<Inst> => remember(this.exits, func, () => new Set());
    for (const graph of optimized?.graphs ?? []) {
      remember(this.graphs, graph.func, () => []).push(graph);
      if (graph.loop) exitsOf(graph.func).add(graph.loop.header.insts[0]);
      for (const { aux } of [...graph.allInsts(), ...(graph.fallback?.allInsts() ?? [])])
        if (aux.resume) exitsOf(aux.resume.func).add(aux.resume.at);
    }
    this.borrowed = [...this.exits.keys()].filter((func) => !own.has(func));
  }

  funcNamed(name: string): Func {
    return this.optimized!.context.flow.world.func(name);
  }

  of(func: Func): FunctionPlan {
    return remember(this.plans, func, () => {
      const graphs = this.graphs.get(func) ?? [];
      const signature = this.optimized?.context.signatures.get(func);
      const mayRefuseArguments = signature?.parameters.some((rep) => rep !== "value");
      const isResumable = isCoroutine(func) || hasHandlers(func) || this.exits.has(func) || mayRefuseArguments;
      const liveness = (): Liveness => this.optimized?.context.factsOf(func).liveness ?? new Liveness(func);
      const whole = graphs.find(({ loop }) => !loop);
      return {
        fast: signature && whole,
        framed: signature ? undefined : whole,
        signature,
        isWarm: this.optimized?.warm.has(func) ?? false,
        loops: graphs.filter(({ loop }) => loop),
        frame: isResumable ? planFrame(func, liveness(), this.exits.get(func) ?? []) : undefined,
        resumableName: this.own.has(func) ? func.name : `inlined_${func.name}`,
      };
    });
  }
}
