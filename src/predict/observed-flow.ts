// Puts what a recorded run showed in the terms of the flow. Where there is an observation it replaces the
// flow's own answer, and the flow carries it on to the fields, the elements and the code that has none.
import type { Inst } from "../ir/ir.ts";
import { Type } from "../ir/types.ts";
import type { Flow } from "./flow.ts";
import type { Growth, ObjectOrigin, Observations, ObservedValue } from "./observations.ts";
import {
  Cell,
  expects,
  join,
  joinAll,
  narrow,
  NOTHING,
  ofType,
  type Prediction,
  type Site,
  UNKNOWN,
} from "./prediction.ts";
import { sharedLiteralSite } from "./properties.ts";

export class ObservedFlow {
  /** For each instruction that is an origin: the flow's own idea of what it gives. */
  private readonly results = new Map<Inst, Cell>();

  constructor(
    private readonly flow: Flow,
    private readonly observations: Observations,
  ) {
    for (const origin of observations.origins) if (origin.is === "result") this.results.set(origin.inst, new Cell());
  }

  /** `flowed` is what the flow made of the instruction. */
  correct(inst: Inst, observed: ObservedValue | undefined, flowed: Prediction): Prediction {
    const result = this.results.get(inst);
    if (result) this.flow.write(result, { ...flowed, unknown: false });
    if (!observed) return flowed;
    const { type, origins, otherOrigins, hasUnusualArrays } = observed;
    const objects = type & Type.Object;
    const parts = [ofType(type & ~Type.Object), ...origins.map((origin) => this.objectsOf(origin))];
    if (otherOrigins === "stale" && !flowed.unknown) parts.push(narrow(flowed, objects));
    else if (otherOrigins !== "none") parts.push(this.flow.opaque(objects));
    const prediction = joinAll(parts);
    const hasSubclass = prediction.sites.some((site) => site.type === Type.Array && site.instanceOf);
    return hasUnusualArrays && !hasSubclass ? join(prediction, UNKNOWN) : prediction;
  }

  private objectsOf(origin: ObjectOrigin): Prediction {
    const { flow } = this;
    switch (origin.is) {
      case "closure":
        return flow.functionSite(origin.func).prediction;
      case "builtin":
        return flow.ofConstant(origin.cell);
      case "typed":
        return flow.typedArraySite(origin.kind).prediction;
      case "instance":
        return flow.instanceSite(origin.func, origin.growth.type & Type.Array || Type.OtherObject).prediction;
      case "literal":
        return sharedLiteralSite(flow, origin.keys).prediction;
      case "result":
        return narrow(flow.read(this.results.get(origin.inst)!), origin.growth.type);
    }
  }

  /** Once the flow is solved: the objects that it has no site for are opaque. */
  fillGaps(): void {
    for (const origin of this.observations.origins) {
      if (origin.is !== "result") continue;
      const result = this.results.get(origin.inst)!;
      const known = result.value.sites.reduce((type, site) => type | site.type, Type.None);
      this.flow.write(result, this.flow.opaque(origin.growth.type & ~known));
    }
  }

  /** The flow may have missed stores, and a layout that leaves no room for them would fail every guard. */
  applyGrowth(): void {
    for (const origin of this.observations.origins) {
      if (!("growth" in origin)) continue;
      for (const site of this.objectsOf(origin).sites) {
        if (site.type === Type.Array) this.widenElements(site, origin.growth);
        else if (origin.growth.mostKeys > (site.growth?.mostKeys ?? -1)) site.growth = origin.growth;
      }
    }
    for (const [func, { indices }] of this.observations.funcs) {
      for (const [inst, { wasHole }] of indices) {
        const arrays = wasHole && inst.op === "GetElement" ? this.flow.valueOf(func, inst.args[0]).sites : [];
        for (const site of arrays.filter(({ type, isOpaque }) => type === Type.Array && !isOpaque)) {
          site.origin = "holes";
          this.flow.write(site.elements, ofType(Type.Undefined));
        }
      }
    }
  }

  private widenElements(site: Site, { elements }: Growth): void {
    const { value } = site.elements;
    if (elements === "double") this.flow.write(site.elements, ofType(Type.Number));
    // `new Array(n).fill(0)` is boxed when nothing is predicted, whatever it then holds.
    const isUnexplained = value === NOTHING || (site.origin !== "filled" && expects(value, Type.Number, Type.None));
    if (elements === "value" && isUnexplained && site.origin !== "holes") this.flow.write(site.elements, UNKNOWN);
  }
}
