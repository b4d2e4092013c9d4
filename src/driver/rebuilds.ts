// The builds of `--watch`, in which an edit costs only the program's own files.
//
// A whole build leaves its packages loaded, lowered and compiled, with no code of the program's inlined in them. Later
// builds link that object again, and know nothing of what is in it. Its predictions go stale, which can only cost speed.
// Whatever would change its IR, such as the first use of an export, brings another whole build.
import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { isInstalled, packageOf } from "../modules/tsconfig.ts";
import { Build, type BuildOptions, type KeptBuild, OutOfDate } from "./build.ts";

/** A file's time comes from a coarser clock than `Date.now`. */
const CLOCK_SLACK_MILLISECONDS = 20;

/** Zero for a file that cannot be seen. */
export function changeTime(path: string): number {
  try {
    return statSync(path).ctimeMs;
  } catch {
    return 0;
  }
}

/** The packages' files, and what decides how their imports resolve. */
function installedPaths(sources: readonly string[]): Set<string> {
  const installed = sources.filter(isInstalled);
  const paths = new Set([...installed, ...installed.map((path) => join(packageOf(path), "package.json"))]);
  for (const path of paths) if (isInstalled(path)) paths.add(dirname(path));
  return paths;
}

export class Rebuilds {
  private whole: Build | undefined = undefined;
  private startTime = 0;

  constructor(private readonly options: BuildOptions) {}

  async start(): Promise<Build> {
    const kept = this.whole && this.arePackagesUntouched(this.whole) ? this.whole.kept : undefined;
    const partial = kept && (await this.startBeside(kept));
    if (partial) return partial;
    this.whole = undefined;
    this.startTime = Date.now() - CLOCK_SLACK_MILLISECONDS;
    return (this.whole = await Build.start({ ...this.options, keepsBorrowed: true }));
  }

  private arePackagesUntouched({ sources }: Build): boolean {
    return [...installedPaths(sources)].every((path) => changeTime(path) < this.startTime);
  }

  /** Undefined if what was kept will not do. */
  private async startBeside(kept: KeptBuild): Promise<Build | undefined> {
    const warnings: Diagnostic[] = [];
    let build: Build;
    try {
      build = await Build.start({ ...this.options, onWarning: (warning) => warnings.push(warning) }, kept);
    } catch (error) {
      if (error instanceof OutOfDate || !kept.program.isIntact()) return undefined;
      throw error;
    }
    for (const warning of warnings) this.options.onWarning?.(warning);
    return build;
  }
}
