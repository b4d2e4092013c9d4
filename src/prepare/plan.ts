// Stage 5: works out which procedures each function needs, and the frames of the resumable ones.
import {
  type Func,
  hasHandlers,
  type Inst,
  isCoroutine,
  prologueOf,
  REGISTER_ARGUMENTS,
  type Signature,
} from "../ir/ir.ts";
import { Liveness } from "../ir/liveness.ts";
import { remember } from "../ir/remember.ts";
import type { Constant, Key } from "../ir/types.ts";
import type { FastGraph } from "../opt/fast-graph.ts";
import type { Optimized } from "../opt/optimize.ts";
import { isOwn } from "../predict/origins.ts";
import { type Frame, planFrame } from "./frame.ts";

export interface FunctionPlan {
  readonly fast: FastGraph | undefined;
  /** The fast version of a function that needs a frame. It has no signature, and is resumable too. */
  readonly framed: FastGraph | undefined;
  readonly signature: Signature | undefined;
  readonly loops: readonly FastGraph[];
  /** Its generic version is resumable, and has this frame. */
  readonly frame: Frame | undefined;
  /** A call runs generic code that has no frame. It is resumable only for the exits of callers that inline it. */
  readonly hasPlainEntry: boolean;
  /** Each call runs its generic version, and there may be many. */
  readonly runsGenerically: boolean;
  /** Names its resumable code. An object has its own copy of that for each function of another that it inlines. */
  readonly resumableName: string;
}

function isSignatureOfEntry(func: Func, { parameters, result }: Signature): boolean {
  const isInRegister = ({ op, aux }: Inst): boolean =>
    op === "Callee" || op === "This" || (op === "Param" && aux.index! < REGISTER_ARGUMENTS);
  return [result, ...parameters].every((rep) => rep === "value") && prologueOf(func).every(isInRegister);
}

/** What the plan asks of the program and the library. A `World` is one. */
export interface Functions {
  /** Code that is compiled at run time does not know the library's functions. */
  findFunc(name: string): Func | undefined;
  owns(func: Func): boolean;
  readonly overflowingKeys?: ReadonlySet<Key>;
  builtinProperty(holder: string, key: Key): { readonly value: Constant } | undefined;
}

export class ProgramPlan {
  /** The functions of other objects that exits resume. */
  readonly foreign: Func[];
  private readonly plans = new Map<Func, FunctionPlan>();
  private readonly fastEntries = new Map<Func, boolean>();
  private readonly exits = new Map<Func, Set<Inst>>();
  private readonly graphs = new Map<Func, FastGraph[]>();

  /** `own` has the functions that are being compiled. */
  constructor(
    private readonly world: Functions,
    private readonly own: ReadonlySet<Func>,
    private readonly optimized?: Optimized,
    /** The functions that may run often, and so repay having their common cases in line. With none given, all. */
    private readonly hot?: ReadonlySet<Func>,
    /** Of the object, where it may inline functions of another. */
    private readonly name = "",
  ) {
    const exitsOf = (func: Func): Set<Inst> => remember(this.exits, func, () => new Set());
    for (const graph of optimized?.graphs ?? []) {
      remember(this.graphs, graph.func, () => []).push(graph);
      if (graph.loop) exitsOf(graph.func).add(graph.loop.header.insts[0]);
      for (const { insts } of [...graph.blocks, ...(graph.fallback?.blocks ?? [])])
        for (const { aux } of insts) if (aux.resume) exitsOf(aux.resume.func).add(aux.resume.at);
    }
    this.foreign = [...this.exits.keys()].filter((func) => !own.has(func));
  }

  findFunc(name: string): Func | undefined {
    return this.world.findFunc(name);
  }

  funcNamed(name: string): Func {
    return this.findFunc(name)!;
  }

  builtinProperty(holder: string, key: Key): Constant {
    return this.world.builtinProperty(holder, key)!.value;
  }

  mayOverflow(key: Key | undefined): boolean {
    return key !== undefined && this.world.overflowingKeys?.has(key) === true;
  }

  /** Of the core library, which every executable carries, and so is kept small. */
  isLibrary(func: Func): boolean {
    return !this.world.owns(func);
  }

  of(func: Func): FunctionPlan {
    return this.plans.get(func) ?? remember(this.plans, func, () => this.plan(func));
  }

  /** Most of what Node's modules offer is never used, and so is much of a package. */
  private mayRunOften(func: Func): boolean {
    return isOwn(func) || (this.hot?.has(func) ?? true);
  }

  /** Whether the fast version takes and gives only what an entry does, and so is the entry. */
  isFastEntry(func: Func): boolean {
    return remember(this.fastEntries, func, () => {
      const signature = this.optimized?.context.signatures.get(func);
      return signature !== undefined && isSignatureOfEntry(func, signature);
    });
  }

  private plan(func: Func): FunctionPlan {
    const graphs = this.graphs.get(func) ?? [];
    const whole = graphs.find(({ loop }) => !loop);
    const signature = whole?.signature;
    const mayRefuseArguments = signature?.parameters.some((rep) => rep !== "value");
    const isResumable = isCoroutine(func) || hasHandlers(func) || this.exits.has(func) || mayRefuseArguments;
    const liveness = (): Liveness => this.optimized?.context.factsOf(func).liveness ?? new Liveness(func);
    return {
      fast: signature && whole,
      framed: signature ? undefined : whole,
      signature,
      loops: graphs.filter(({ loop }) => loop),
      frame: isResumable ? planFrame(func, liveness(), this.exits.get(func) ?? []) : undefined,
      hasPlainEntry: graphs.length === 0 && !isCoroutine(func) && !hasHandlers(func),
      runsGenerically: !whole && func.info.role !== "module" && !this.isLibrary(func) && this.mayRunOften(func),
      resumableName: this.own.has(func) ? func.name : `${this.name}_copy_${func.name}`,
    };
  }
}
