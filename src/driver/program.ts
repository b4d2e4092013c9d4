// The front end as the driver sees it: from an entry file to IR.
import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { foldImportedEnums } from "../desugar/imported-enums.ts";
import type { Diagnostic, Source } from "../diagnostics/diagnostic.ts";
import { type LoweredModule, PROGRAM_MAIN, ProgramLowering } from "../lower/program.ts";
import { Loader, type Module } from "../modules/graph.ts";
import { LazyGlobals } from "../modules/lazy-globals.ts";
import { readSource } from "../modules/parse.ts";
import { loadEntries } from "./entries.ts";
import { ROOT, STDLIB } from "./installation.ts";
import type { Library } from "./library.ts";

/** Scripts that run in order in one global scope, and then perhaps a module. */
export interface Run {
  readonly scripts: readonly Source[];
  readonly module?: string;
}

/**
 * Many runs in one executable, which is how conformance tests are built cheaply. The entry is then a script
 * that declares the function `chooser`. That gets an array with a function for each run, and may call one.
 */
export interface Suite {
  readonly chooser: string;
  readonly runs: readonly Run[];
  /** A run that cannot be compiled is left out, and the others go on. */
  readonly onRejected: (index: number, error: unknown) => void;
}

export interface ProgramOptions {
  readonly entry: string;
  readonly suite?: Suite;
  /** A script that runs first. Every module sees what it declares. */
  readonly prelude?: Source;
  readonly onWarning?: (warning: Diagnostic) => void;
}

export interface LoadedProgram {
  readonly entry: string;
  readonly loader: Loader;
  lower(library: Library): LoweredModule[];
}

function newLowering(library: Library, loader: Loader, { onWarning }: ProgramOptions): ProgramLowering {
  return new ProgramLowering(library, loader, new LazyGlobals(join(STDLIB, "web", "globals.ts"), loader), onWarning);
}

function lowerSuite(lowering: ProgramLowering, loader: Loader, entry: string, suite: Suite): void {
  const scripts = new Map<Source, Module>();
  const loadOnce = (source: Source): Module => {
    if (!scripts.has(source)) scripts.set(source, loader.loadScript(source));
    return scripts.get(source)!;
  };
  const setUp = lowering.addRun([loadOnce(readSource(entry))]);
  const functions = suite.runs.map((run, index) => {
    try {
      return lowering.addRun([...run.scripts.map(loadOnce), ...(run.module ? [loader.load(run.module)] : [])]);
    } catch (error) {
      suite.onRejected(index, error);
      return undefined;
    }
  });
  lowering.addChooser(setUp, suite.chooser, functions);
}

/** Loading needs no library, so a fault in the program is reported before one is built. */
export function loadProgram(options: ProgramOptions): LoadedProgram {
  const entry = realpathSync(readSource(resolve(options.entry)).path);
  const { suite, prelude } = options;
  const loader = new Loader({ root: ROOT, defaultFormat: suite && "module" });
  const problem = suite ? undefined : loader.problemOf(loader.load(entry));
  if (problem) throw problem;
  const starter = suite ? undefined : loadEntries(loader);
  foldImportedEnums(loader.modules.filter((module) => !loader.problemOf(module)));
  const lower = (library: Library): LoweredModule[] => {
    const lowering = newLowering(library, loader, options);
    if (suite) lowerSuite(lowering, loader, entry, suite);
    else {
      const roots = [prelude && loader.loadScript(prelude), starter, loader.load(entry)];
      lowering.addRun(
        roots.filter((root) => root !== undefined),
        PROGRAM_MAIN,
      );
    }
    return lowering.finish();
  };
  return { entry, loader, lower };
}
