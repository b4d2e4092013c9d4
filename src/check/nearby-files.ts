// Warns where a module reads a file beside itself that the executable will not have.
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";
import type { Module } from "../modules/graph.ts";
import { manifestAbove, nearbyReads, packageAssets } from "../modules/nearby-files.ts";

export function warnOfUnembeddedFiles(
  modules: readonly Module[],
  embedded: readonly { readonly path: string }[],
  warn: (warning: Diagnostic) => void,
): void {
  const carried = new Set([...modules.map(({ source }) => source.path), manifestAbove(modules[0].source.path)]);
  for (const module of modules) {
    for (const path of packageAssets(module)) carried.add(path);
    for (const [{ start, end }, place] of nearbyReads(module)) {
      if (carried.has(place) || embedded.some(({ path }) => `${path}/`.startsWith(`${place}/`))) continue;
      const shown = displayPath(place) || ".";
      warn({
        severity: "warning",
        id: "not-embedded",
        message: `This reads from ${shown}, which is not in the executable`,
        source: module.source,
        span: { start, end },
        suggestion: `To run on another machine, build with --embed ${shown}`,
      });
    }
  }
}
