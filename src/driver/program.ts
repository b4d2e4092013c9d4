// The front end as the driver sees it: from an entry file to IR.
import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { topLevelContainers } from "../desugar/desugar.ts";
import { foldImportedEnums } from "../desugar/imported-enums.ts";
import { BuildError, type Diagnostic, type Source } from "../diagnostics/diagnostic.ts";
import type { ReachedUse } from "../lower/dynamic.ts";
import { Linker } from "../lower/linker.ts";
import { type LoweredModule, PROGRAM_MAIN, ProgramLowering } from "../lower/program.ts";
import { isBorrowed, isInternal, Loader, type Module, neighboursOf } from "../modules/graph.ts";
import { LazyGlobals } from "../modules/lazy-globals.ts";
import { readSource } from "../modules/parse.ts";
import type { Options } from "../options.ts";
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

export interface ProgramOptions extends Pick<Options, "entry" | "eval" | "include"> {
  /** The executable stays in the cache, and is run where it was built. */
  readonly runsInPlace?: boolean;
  readonly suite?: Suite;
  /** A script that runs first. Every module sees what it declares. */
  readonly prelude?: Source;
  readonly onWarning?: (warning: Diagnostic) => void;
}

export interface LoadedProgram {
  readonly entry: string;
  readonly loader: Loader;
  lower(library: Library): LoweredProgram;
  /** Once it has been lowered. Undefined if what it borrows depends on its own code. */
  keep(): KeptProgram | undefined;
}

export interface LoweredProgram {
  readonly modules: LoweredModule[];
  readonly carriesCompiler: boolean;
  /** It may compile whole modules, which can ask for anything. */
  readonly loadsModules: boolean;
  /** The first place that needs it. */
  readonly dynamicUse: ReachedUse | undefined;
}

function loadIncluded(loader: Loader, patterns: readonly string[] = []): Module[] {
  return patterns.flatMap((pattern) => {
    const paths = globSync(pattern, { absolute: true }).filter((path) => /(?<!\.d)\.(?:[cm]?[jt]sx?|json)$/.test(path));
    if (paths.length === 0) throw new BuildError("usage", `--include ${pattern} matches no module`);
    return paths.toSorted().map((path) => loader.load(realpathSync(path)));
  });
}

/** Gives the program the loader and the compiler, if it needs them. */
function finishLowering(
  lowering: ProgramLowering,
  loader: Loader,
  entry: Module,
  options: ProgramOptions,
): LoweredProgram {
  const { eval: wanted, include = [], runsInPlace = false } = options;
  const dynamicUse = lowering.findDynamicUse();
  const carriesCompiler = wanted ?? dynamicUse !== undefined;
  if (!carriesCompiler) lowering.includeListedGlobals();
  const refusal = wanted === false ? "it was built with --no-eval" : undefined;
  const sharesAll = wanted === true || include.length > 0 || dynamicUse?.need === "loads";
  const needsLoader = sharesAll || carriesCompiler;
  const module = needsLoader && loader.load(join(STDLIB, "node/module/loader.ts"));
  lowering.setUpLoader(module ? { module, entry, sharesAll, runsInPlace } : undefined, refusal);
  return { modules: lowering.finish(), carriesCompiler, loadsModules: carriesCompiler && sharesAll, dynamicUse };
}

/** The borrowed modules of a program, loaded and lowered, for a later program to take as they are. */
export class KeptProgram {
  private readonly description: string;

  constructor(
    readonly loader: Loader,
    readonly linker: Linker,
  ) {
    this.description = linker.describeBorrowed();
  }

  /** Whether their IR is still what it was, and all that was wanted of them. */
  isIntact(): boolean {
    return this.linker.describeBorrowed() === this.description;
  }
}

/** A package may import the program's files, and the folding of its enums depends on what those do with them. */
function dependsOnProgram(module: Module): boolean {
  const hasEnums = !isInternal(module) && Boolean(topLevelContainers.get(module.program)?.size);
  return hasEnums || !neighboursOf(module).every(isBorrowed);
}

function lowerSuite(lowering: ProgramLowering, loader: Loader, entry: string, suite: Suite): Module {
  const scripts = new Map<Source, Module>();
  const loadOnce = (source: Source): Module => {
    if (!scripts.has(source)) scripts.set(source, loader.loadScript(source));
    return scripts.get(source)!;
  };
  const host = loadOnce(readSource(entry));
  const setUp = lowering.addRun([host]);
  const functions = suite.runs.map((run, index) => {
    try {
      return lowering.addRun([...run.scripts.map(loadOnce), ...(run.module ? [loader.load(run.module)] : [])]);
    } catch (error) {
      suite.onRejected(index, error);
      return undefined;
    }
  });
  lowering.addChooser(setUp, suite.chooser, functions);
  return host;
}

/** Loading needs no library, so a fault in the program is reported before one is built. */
export function loadProgram(options: ProgramOptions, kept?: KeptProgram): LoadedProgram {
  const entry = realpathSync(readSource(resolve(options.entry)).path);
  const { suite, prelude, onWarning } = options;
  const loader = new Loader({ root: ROOT, defaultFormat: suite && "module" }, kept?.loader);
  const problem = suite ? undefined : loader.problemOf(loader.load(entry));
  if (problem) throw problem;
  const included = loadIncluded(loader, options.include);
  const starter = suite ? undefined : loadEntries(loader);
  foldImportedEnums(loader.modules.filter((module) => !loader.problemOf(module) && !kept?.linker.units.has(module)));
  let linker: Linker;
  const lower = (library: Library): LoweredProgram => {
    linker = kept?.linker.forgetOwnUnits(loader, onWarning) ?? new Linker(library, loader, onWarning);
    const lowering = new ProgramLowering(linker, loader, new LazyGlobals(join(STDLIB, "web", "globals.ts"), loader));
    if (suite) return finishLowering(lowering, loader, lowerSuite(lowering, loader, entry, suite), options);
    const roots = [prelude && loader.loadScript(prelude), starter, loader.load(entry)];
    lowering.addRun(
      roots.filter((root) => root !== undefined),
      PROGRAM_MAIN,
    );
    if (included.length > 0) lowering.include(included);
    return finishLowering(lowering, loader, loader.load(entry), options);
  };
  // Every module sees the prelude's variables.
  const canKeep = (): boolean => !prelude && !loader.modules.filter(isBorrowed).some(dependsOnProgram);
  return { entry, loader, lower, keep: () => (canKeep() ? new KeptProgram(loader, linker) : undefined) };
}
