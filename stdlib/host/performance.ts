// The clock of the global `performance`.
import { Attr } from "../../layout/kinds.ts";
import { symbolToStringTag } from "../es/symbol/well-known.ts";

const timeOrigin = $timeOrigin();

export function now(): number {
  return $elapsedNanoseconds() / 1e6;
}

export const PerformancePrototype: object = $builtinObject({
  properties: {
    now,
    get timeOrigin(): number {
      return timeOrigin;
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "Performance"),
  },
});

export const performanceObject: object = $builtinObject({ proto: PerformancePrototype });
