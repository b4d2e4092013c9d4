// What the fast version of a coroutine keeps in its frame while it is suspended.
import { type Graph, type Inst, isConstant } from "../ir/ir.ts";
import { Liveness } from "../ir/liveness.ts";
import type { Frame } from "./frame.ts";

export interface Suspensions {
  /** By Suspend: the entry that carries on after it, and the values that go in the slots from `firstSlot` on. */
  readonly points: ReadonlyMap<Inst, { readonly entry: number; readonly kept: readonly Inst[] }>;
  readonly firstSlot: number;
  readonly frameSize: number;
}

/** A virtual object has no value of its own, but an exit will need its parts. */
function withParts(value: Inst): Inst[] {
  return value.rep === "state" ? value.args.flatMap(withParts) : isConstant(value) ? [] : [value];
}

export function planSuspensions(graph: Graph, frame: Frame): Suspensions {
  const liveness = new Liveness(graph);
  const suspends = graph.allInsts().filter(({ op }) => op === "Suspend");
  const points = new Map(
    suspends.map((suspend, index) => {
      const { insts } = suspend.block!;
      const kept = new Set(liveness.liveBefore(insts[insts.indexOf(suspend) + 1]).flatMap(withParts));
      return [suspend, { entry: frame.entries.size + index, kept: [...kept] }];
    }),
  );
  // An exit fills the generic slots anew, so they are free meanwhile, unless a handler may read them.
  const firstSlot = frame.hasHandlers ? frame.size : frame.firstValue;
  const ends = Array.from(points.values(), ({ kept }) => firstSlot + kept.length);
  return { points, firstSlot, frameSize: Math.max(frame.size, ...ends) };
}
