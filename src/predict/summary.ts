// What the flow knows of one function, for all of its calls together.
import type { Func, Inst } from "../ir/ir.ts";
import type { Key } from "../ir/types.ts";
import type { Fact } from "./branches.ts";
import { findConversions, findLinker, type Linker, type Part } from "./idioms.ts";
import type { ObservedFunction } from "./observations.ts";
import { isOwn } from "./origins.ts";
import { Cell, type Step, type Site } from "./prediction.ts";
import { findResultSlice, type ResultSlice } from "./results.ts";

export class Summary {
  /** By index. */
  readonly parameters: Cell[] = [];
  readonly self = new Cell();
  readonly result = new Cell();
  /** By instruction id. */
  readonly steps: (Step | undefined)[] = [];
  /** The instructions that gather arguments into an array. */
  readonly rests: Inst[] = [];
  /** The functions that each call was seen to reach. */
  readonly callees = new Map<Inst, Set<Func>>();
  /** For each `{ ...source }`: the keys that follow, if they are known. */
  readonly spreads = new Map<Inst, readonly [Key[] | undefined]>();
  /** By block id: what branches have shown on the way there. */
  facts: readonly (Fact | undefined)[] = [];
  readonly conversions: ReadonlyMap<Inst, Part> | undefined;
  readonly linker: Linker | undefined;
  readonly resultSlice: ResultSlice | undefined;
  isCalled = false;
  /** A chain of calls leads to it from a module, or a recorded run called it. */
  isLive = false;
  /** The prototypes that have it as a method. */
  readonly homes = new Set<Site>();
  /** Code that the analysis cannot see may call it. */
  escapes = false;
  /** Its `this` may still be under construction, and so not yet have its shape. */
  seesUnfinished = false;

  constructor(
    readonly func: Func,
    readonly observed: ObservedFunction | undefined,
  ) {
    this.conversions = findConversions(func);
    this.linker = findLinker(func);
    this.resultSlice = isOwn(func) && !observed ? findResultSlice(func) : undefined;
  }
}
