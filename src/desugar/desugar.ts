// Rewrites the TypeScript and JSX syntax that has an effect at run time into plain JavaScript nodes.
// Annotations stay, because they feed predictions.
import type { Program } from "oxc-parser";
import type { Source } from "../diagnostics/diagnostic.ts";

export function desugar(program: Program, _source: Source): Program {
  return program;
}
