// Finds the tsconfig.json that governs a file: the nearest one, or a project that it references.
import { sep } from "node:path";
import { ResolverFactory, type TsconfigCompilerOptions } from "oxc-resolver";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";

/** An installed package was built with its own settings, so neither its tsconfig.json nor the project's applies. */
export function isInstalled(path: string): boolean {
  return path.includes(`${sep}node_modules${sep}`);
}

function invalidTsconfig(failure: string): BuildError {
  const [, path, problem] = /JSONError \{ path: "(.*?)", message: "(.*)", line/.exec(failure) ?? [];
  if (!path) return new BuildError("invalid-tsconfig", failure.replace(/^Failed to find tsconfig for .*?: /, ""));
  return new BuildError("invalid-tsconfig", `Cannot read ${displayPath(path)}: ${problem.replaceAll('\\"', '"')}`);
}

/** Caches what it reads, so it lasts for one build. */
export class Tsconfigs {
  readonly factory = new ResolverFactory({ tsconfig: "auto" });

  /** With `extends` applied. */
  optionsFor(path: string): TsconfigCompilerOptions | undefined {
    if (isInstalled(path)) return undefined;
    try {
      return this.factory.findTsconfigSync(path)?.tsconfig.compilerOptions;
    } catch (error) {
      throw invalidTsconfig((error as Error).message);
    }
  }
}
