// Finds the tsconfig.json that governs a file: the nearest one, or a project that it references.
import { dirname } from "node:path";
import { ResolverFactory, type TsconfigCompilerOptions } from "oxc-resolver";
import { BuildError, type Span } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";
import { isTypeScript, readSource } from "./parse.ts";

/** An installed package was built with its own settings, so neither its tsconfig.json nor the project's applies. */
export function isInstalled(path: string): boolean {
  return path.includes("/node_modules/");
}

/** The folder of the installed package that holds `path`, or "" for a program's own file. */
export function packageOf(path: string): string {
  return /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? "";
}

function invalidTsconfig(failure: string): BuildError {
  const [, path, problem] = /JSONError \{ path: "(.*?)", message: "(.*)", line/.exec(failure) ?? [];
  if (!path) return new BuildError("invalid-tsconfig", failure.replace(/^Failed to find tsconfig for .*?: /, ""));
  return new BuildError("invalid-tsconfig", `Cannot read ${displayPath(path)}: ${problem.replaceAll('\\"', '"')}`);
}

/** The strings under "extends". */
function basesIn(text: string): (Span & { specifier: string })[] {
  const uncommented = text.replace(/"(?:\\.|[^"\\])*"|\/\/.*|\/\*[^]*?\*\//g, (token) =>
    token.startsWith('"') ? token : " ".repeat(token.length),
  );
  const list = /(?<="extends"\s*:\s*)(?:"[^"]*"|\[[^\]]*\])/.exec(uncommented);
  return [...(list?.[0].matchAll(/"([^"]*)"/g) ?? [])].map(({ 0: quoted, 1: specifier, index }) => {
    const start = list!.index + index;
    return { specifier, start, end: start + quoted.length };
  });
}

/** Caches what it reads, so it lasts for one build. */
export class Tsconfigs {
  readonly factory = new ResolverFactory({ tsconfig: "auto" });
  private readonly byFile = new Map<string, TsconfigCompilerOptions | undefined>();
  private readonly checked = new Set<string>();

  /** With `extends` applied. A faulty tsconfig.json does not stop JavaScript, which Node runs without one. */
  optionsFor(path: string): TsconfigCompilerOptions | undefined {
    if (isInstalled(path) || this.byFile.has(path)) return this.byFile.get(path);
    try {
      const found = this.factory.findTsconfigSync(path);
      if (found && isTypeScript(path)) this.checkBases(found.tsconfigFilePaths);
      this.byFile.set(path, found?.tsconfig.compilerOptions);
    } catch (error) {
      if (isTypeScript(path)) throw error instanceof BuildError ? error : invalidTsconfig((error as Error).message);
    }
    return this.byFile.get(path);
  }

  /** The resolver skips a base that it cannot find, which would silently change how classes are compiled. */
  private checkBases(paths: readonly string[]): void {
    if (this.checked.has(paths[0])) return;
    const sources = paths.map(readSource);
    const bases = sources.flatMap((source) => basesIn(source.text).map((span) => ({ source, span })));
    if (bases.length >= paths.length) {
      const finder = new ResolverFactory({
        conditionNames: ["node", "require", "import"],
        extensions: [".json"],
        mainFields: ["tsconfig"],
        mainFiles: ["tsconfig"],
      });
      const missing = bases.find(({ source, span }) => !finder.sync(dirname(source.path), span.specifier).path);
      if (missing) throw new BuildError("invalid-tsconfig", `Cannot find "${missing.span.specifier}"`, missing);
    }
    this.checked.add(paths[0]);
  }
}
