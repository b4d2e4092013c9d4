// What `ingot check` reports.
import type { Diagnostic, Source, Span } from "../diagnostics/diagnostic.ts";

/** How surely a piece of code runs, and so how surely a fault in it breaks the program. */
export enum Likelihood {
  Possible,
  Probable,
  Certain,
}

/** Something that fails if it is reached. */
export interface Obstacle extends Omit<Diagnostic, "severity"> {
  /** For one that may do no harm even when it is reached. */
  readonly atMost?: Likelihood;
}

export interface Finding extends Diagnostic {
  readonly likelihood: "possible" | "probable" | "certain";
}

export function placeOf(source: Source, { start, end }: Span): Pick<Diagnostic, "source" | "span"> {
  return { source, span: { start, end } };
}

/** What is more than possible is an error. */
export function toFinding({ atMost = Likelihood.Certain, ...obstacle }: Obstacle, reached: Likelihood): Finding {
  const likelihood = (["possible", "probable", "certain"] as const)[Math.min(atMost, reached)];
  return { ...obstacle, severity: likelihood === "possible" ? "warning" : "error", likelihood };
}
