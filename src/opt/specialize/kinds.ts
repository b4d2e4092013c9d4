// Code that indexes several kinds of container, such as one helper for arrays and typed arrays, branches on the
// kind.
import type { Inst } from "../../ir/ir.ts";
import { Type } from "../../ir/types.ts";
import { expects, joinAll } from "../../predict/prediction.ts";
import type { Specializer } from "./specializer.ts";
import { valueOf } from "./walk.ts";

const MAX_KINDS = 4;

/** `access` may decline, and then the generic op is used. */
export function byKind(s: Specializer, value: Inst, access: (container: Inst) => Inst | undefined): Inst | undefined {
  const prediction = s.predictionOf(value);
  const sites = prediction.sites;
  const kinds = [...new Set(sites.map((site) => site.kind))];
  // Arrays of different kinds are read in one way, but not written.
  const needsBranch = (prediction.type & Type.TypedArray) !== 0 || s.inst.op === "SetElement";
  const isMixed = kinds.length > 1 && kinds.length <= MAX_KINDS && !kinds.includes(undefined);
  if (!needsBranch || !isMixed || !expects(prediction, Type.Array | Type.TypedArray)) return access(value);

  const args = s.inst.args.map((generic) => valueOf(s, s.activation, generic));
  s.state();
  return s.dispatch(
    kinds.map((kind, index) => {
      const these = joinAll(sites.filter((site) => site.kind === kind).map((site) => site.prediction));
      return {
        test: index === kinds.length - 1 ? undefined : () => s.emit("HasKind", [value], { kind }),
        body: () => access(s.refine("Narrow", value, Type.All, {}, these)) ?? s.generic(args),
      };
    }),
  );
}
