// The global `performance`.
import { Attr } from "../../layout/kinds.ts";
import { symbolToStringTag } from "../es/symbol/well-known.ts";
import { callPart } from "./parts.ts";

const timeOrigin = $timeOrigin();

export function now(): number {
  return $elapsedNanoseconds() / 1e6;
}

export const PerformancePrototype: object = $builtinObject({
  properties: {
    now,
    mark(...args: unknown[]): unknown {
      return callPart(".mark", args);
    },
    measure(...args: unknown[]): unknown {
      return callPart(".measure", args);
    },
    clearMarks(...args: unknown[]): unknown {
      return callPart(".clearMarks", args);
    },
    clearMeasures(...args: unknown[]): unknown {
      return callPart(".clearMeasures", args);
    },
    getEntries(...args: unknown[]): unknown {
      return callPart(".getEntries", args);
    },
    getEntriesByName(...args: unknown[]): unknown {
      return callPart(".getEntriesByName", args);
    },
    getEntriesByType(...args: unknown[]): unknown {
      return callPart(".getEntriesByType", args);
    },
    get timeOrigin(): number {
      return timeOrigin;
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "Performance"),
  },
});

export const performanceObject: object = $builtinObject({ proto: PerformancePrototype });
