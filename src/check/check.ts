// `ingot check`: all that would not compile or would not run, where a build stops at the first error.
import { realpathSync } from "node:fs";
import { BuildError, type Diagnostic } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";
import { importedBy, Loader, type Module } from "../modules/graph.ts";
import { warnOfUnembeddedFiles } from "./nearby-files.ts";
import { missingFunctions } from "./node-modules.ts";

/** For each module, the shortest chain of imports from `root`. */
function chainsFrom(root: Module): Map<Module, string[]> {
  const chains = new Map([[root, [root.source.path]]]);
  for (const [module, chain] of chains) {
    const lazy = module.requests.map(({ target }) => target);
    for (const next of [module.wrapped, ...module.dependencies.values(), ...lazy])
      if (next && !chains.has(next)) chains.set(next, next === module.wrapped ? chain : [...chain, next.source.path]);
  }
  return chains;
}

function withChain(diagnostic: Diagnostic, chain: readonly string[] = []): Diagnostic {
  if (chain.length < 2) return diagnostic;
  return { ...diagnostic, notes: [...(diagnostic.notes ?? []), `Reached by ${chain.map(displayPath).join(" > ")}`] };
}

/**
 * An error stops a build; a warning marks code that fails if it is reached. `lower` runs the stage that
 * finds `eval` and computed imports, which it can do only once the errors in loading are mended.
 */
export async function check(
  entry: string,
  installation: string,
  embedded: readonly { readonly path: string }[],
  lower: (warn: (warning: Diagnostic) => void) => Promise<unknown>,
): Promise<Diagnostic[]> {
  const loader = new Loader({ root: installation });
  const root = loader.load(realpathSync(entry));
  const chains = chainsFrom(root);
  const essential = importedBy(root);
  const chainsByPath = new Map(Array.from(chains.values(), (chain) => [chain.at(-1), chain]));
  const found = new Map<string, Diagnostic>();
  const add = (diagnostic: Diagnostic, path = diagnostic.source?.path): void => {
    const key = JSON.stringify([path, diagnostic.span?.start ?? diagnostic.message]);
    if (!found.has(key)) found.set(key, withChain(diagnostic, chainsByPath.get(path)));
  };

  for (const module of chains.keys()) {
    // This links the module, unless something that it imports is broken.
    loader.problemOf(module);
    const severity = essential.has(module) ? "error" : "warning";
    for (const problem of [module.problem, ...module.failedImports])
      if (problem) add({ ...problem.diagnostic, severity }, module.source.path);
    if (!module.ownPath) for (const missing of missingFunctions(module, loader.standIns!)) add(missing);
  }
  warnOfUnembeddedFiles([...chains.keys()], embedded, add);
  try {
    await lower(add);
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    if (![...found.values()].some(({ message }) => message === error.message)) add(error.diagnostic);
  }
  return [...found.values()];
}
