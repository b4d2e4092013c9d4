// What a recorded run showed, tied to the functions and instructions of this build.
import type { Kind } from "../../layout/kinds.ts";
import type { Block, Func, Inst } from "../ir/ir.ts";
import type { Key, StaticCell, Type } from "../ir/types.ts";

/** A way that was never taken is given up on only if the other was taken this often. */
const MIN_EVIDENCE = 64;

/** What became of the objects of one origin. */
export interface Growth {
  readonly type: Type;
  /** For arrays: the widest that the elements got. */
  readonly elements: "int" | "double" | "value";
  readonly usualKeys: number;
  readonly mostKeys: number;
  /** Some became hash tables, or were frozen or sealed. */
  readonly isTable: boolean;
}

export type ObjectOrigin =
  | { readonly is: "closure"; readonly func: Func }
  | { readonly is: "builtin"; readonly cell: StaticCell }
  | { readonly is: "typed"; readonly kind: Kind }
  | { readonly is: "instance"; readonly func: Func; readonly growth: Growth }
  | { readonly is: "literal"; readonly keys: readonly Key[]; readonly growth: Growth }
  /** The instruction made them, or was the first to see them. */
  | { readonly is: "result"; readonly inst: Inst; readonly growth: Growth };

export interface ObservedValue {
  readonly type: Type;
  readonly origins: readonly ObjectOrigin[];
  /** "many": there were too many to list. "stale": some were in code that has since changed. */
  readonly otherOrigins: "none" | "many" | "stale";
  /** Some arrays were sparse, of a subclass, or had named properties. */
  readonly hasUnusualArrays: boolean;
}

export interface ObservedIndex {
  readonly wasOutOfBounds: boolean;
  readonly wasHole: boolean;
}

/** One function's part of a run. A function that has changed since has only its counts. */
export class ObservedFunction {
  readonly values = new Map<Inst, ObservedValue>();
  /** Only for the accesses that did not always find an element. */
  readonly indices = new Map<Inst, ObservedIndex>();
  /** How often each branch went to its first successor, and to its second. */
  readonly branches = new Map<Inst, readonly [number, number]>();
  private liveBlocks: Set<Block> | undefined = undefined;
  private blockCounts: number[] | undefined = undefined;

  constructor(
    private readonly func: Func,
    readonly calls: number,
    /** Roughly, the instructions that it ran. */
    readonly work: number,
  ) {}

  /** The index of the successor that the branch can be expected never to go to. */
  neverTaken(branch: Inst): number | undefined {
    const counts = this.branches.get(branch);
    return counts?.includes(0) && counts[0] + counts[1] >= MIN_EVIDENCE ? counts.indexOf(0) : undefined;
  }

  /** Only a way that is never taken leads to the block, or along its edge to `next`. */
  isAbandoned(block: Block, next?: Block): boolean {
    const isLive = (from: Block, to: Block): boolean => from.succs[this.neverTaken(from.terminator) ?? -1] !== to;
    if (!this.liveBlocks) {
      const live = (this.liveBlocks = new Set([this.func.blocks[0]]));
      for (const from of live) for (const to of from.succs) if (isLive(from, to)) live.add(to);
    }
    return !this.liveBlocks.has(block) || (next !== undefined && !isLive(block, next));
  }

  /** How often the block ran. Without the counts of branches, each is taken to run once a call. */
  countOf(block: Block): number {
    if (this.branches.size === 0) return this.calls;
    return (this.blockCounts ??= this.countBlocks())[block.id];
  }

  private countBlocks(): number[] {
    const counts: number[] = [];
    const arriving = (from: Block, to: Block): number => {
      const branch = this.branches.get(from.terminator);
      if (branch) return branch[from.succs.indexOf(to)];
      return from.terminator.op === "Try" && to === from.succs[1] ? 0 : (counts[from.id] ?? 0);
    };
    // The second pass brings in the back edges.
    for (const block of [...this.func.blocks, ...this.func.blocks]) {
      const [taken, other] = this.branches.get(block.terminator) ?? [];
      const entering = block.preds.length === 0 ? this.calls : 0;
      counts[block.id] =
        taken === undefined ? block.preds.reduce((sum, pred) => sum + arriving(pred, block), entering) : taken + other!;
    }
    return counts;
  }
}

export interface Observations {
  /** Those that ran. */
  readonly funcs: ReadonlyMap<Func, ObservedFunction>;
  /** Of all of them. */
  readonly work: number;
  readonly origins: readonly ObjectOrigin[];
}
