// `ingot check`: all that would not compile or would not run, where a build stops at the first error, and how surely.
import { realpathSync } from "node:fs";
import { BuildError, type Diagnostic } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";
import { readEmbedded } from "../driver/embed.ts";
import { ROOT } from "../driver/installation.ts";
import { loadLibrary } from "../driver/library.ts";
import { loadProgram } from "../driver/program.ts";
import { describeNeed, findUsedLibraries } from "../driver/system-libraries.ts";
import { importedBy, isInternal, Loader, type Module } from "../modules/graph.ts";
import type { Options } from "../options.ts";
import { Acceptance } from "./acceptance.ts";
import { type Finding, Likelihood, type Obstacle, toFinding } from "./finding.ts";
import { missingGlobals } from "./globals.ts";
import { missingLocaleData } from "./locales.ts";
import { warnOfUnembeddedFiles } from "./nearby-files.ts";
import { missingFunctions } from "./node-modules.ts";
import { ProgramReach } from "./program-reach.ts";

export interface CheckResult {
  readonly findings: readonly Finding[];
  readonly acceptedCount: number;
}

/** Places obstacles in a program. */
class Judge {
  private readonly reach: ProgramReach;
  private readonly byPath: ReadonlyMap<string, Module>;

  constructor(loader: Loader, entry: string) {
    const modules = modulesOfUser(loader);
    this.reach = new ProgramReach(loader.load(entry), modules);
    this.byPath = new Map(modules.map((module) => [module.source.path, module]));
  }

  /** Something that fails when the code at its span runs. */
  inCode(obstacle: Obstacle): Finding {
    const module = this.byPath.get(obstacle.source?.path ?? "");
    const likelihood = module ? this.reach.at(module, obstacle.span?.start) : Likelihood.Possible;
    return this.withChain(toFinding(obstacle, likelihood), module);
  }

  /** Something that fails when the module is loaded. */
  inLoading(module: Module, problem: Diagnostic): Finding {
    return this.withChain(toFinding({ source: module.source, ...problem }, this.reach.at(module)), module);
  }

  private withChain(finding: Finding, module: Module | undefined): Finding {
    const chain = module ? this.reach.chainTo(module) : [];
    if (chain.length < 2) return finding;
    return { ...finding, notes: [...(finding.notes ?? []), `Reached by ${chain.map(displayPath).join(" > ")}`] };
  }
}

function modulesOfUser(loader: Loader): Module[] {
  return loader.modules.filter((module) => !isInternal(module));
}

/** What the program uses of Node, and ingot does not have. */
function gapsIn(loader: Loader, { locales }: Options): Obstacle[] {
  const modules = modulesOfUser(loader);
  return [
    ...modules.flatMap((module) => missingFunctions(module, loader.standIns!)),
    ...missingGlobals(modules),
    ...missingLocaleData(modules, locales),
  ];
}

/** What depends on the machine that the executable is taken to. */
function needsOfMachine(loader: Loader, { embed }: Options): Obstacle[] {
  const needs: Obstacle[] = Array.from(findUsedLibraries(loader.modules).keys(), (library) => ({
    id: "system-library",
    message: `The executable may open ${describeNeed(library)}`,
    suggestion: "Install it where the program runs, or build with --static.",
  }));
  warnOfUnembeddedFiles(loader.modules, readEmbedded(embed), (warning) => needs.push(warning));
  return needs.map((need) => ({ ...need, atMost: Likelihood.Possible }));
}

/** Lowering finds the requests that fail, and links the globals. It can run only once the errors in loading are mended. */
async function tryLowering(options: Options): Promise<{ loader: Loader; warnings: Diagnostic[]; error?: Diagnostic }> {
  const warnings: Diagnostic[] = [];
  let loader = new Loader({ root: ROOT });
  try {
    const program = loadProgram({ ...options, onWarning: (warning) => warnings.push(warning) });
    ({ loader } = program);
    program.lower(await loadLibrary());
    return { loader, warnings };
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    return { loader, warnings, error: error.diagnostic };
  }
}

function problemsOf(loader: Loader, module: Module): Diagnostic[] {
  // This links the module, unless something that it imports is broken.
  loader.problemOf(module);
  return [...new Set([module.problem, ...module.failedImports])].flatMap((problem) => problem?.diagnostic ?? []);
}

function withoutRepeats(findings: readonly Finding[]): Finding[] {
  const keyOf = ({ id, source, span, message }: Finding): string => `${id} ${source?.path} ${span?.start ?? message}`;
  return [...new Map(findings.map((finding) => [keyOf(finding), finding])).values()];
}

function unusedEntry(entry: string): Finding {
  const message = `package.json accepts "${entry}", which is not found any more`;
  return toFinding({ id: "unused-acceptance", message }, Likelihood.Possible);
}

export async function check(options: Options): Promise<CheckResult> {
  const entry = realpathSync(options.entry);
  const acceptance = new Acceptance(entry);
  const { loader, warnings, error } = await tryLowering(options);
  const essential = importedBy(loader.load(entry));
  const judge = new Judge(loader, entry);

  // What stops the build cannot be accepted.
  const fatal: Finding[] = [];
  const others: Finding[] = [];
  const isReportedAtRequest = ({ message }: Diagnostic): boolean =>
    warnings.some((each) => each.message.endsWith(message));
  for (const module of modulesOfUser(loader)) {
    for (const problem of problemsOf(loader, module)) {
      if (essential.has(module)) fatal.push(judge.inLoading(module, problem));
      else if (!isReportedAtRequest(problem) && problem !== error) others.push(judge.inLoading(module, problem));
    }
  }
  if (error && !fatal.some(({ message }) => message === error.message))
    fatal.push(toFinding(error, Likelihood.Certain));
  for (const obstacle of [...gapsIn(loader, options), ...warnings, ...needsOfMachine(loader, options)])
    others.push(judge.inCode(obstacle));

  const found = withoutRepeats(others);
  const open = found.filter((finding) => !acceptance.claim(finding));
  const advise = (finding: Finding): Finding => {
    const advice = `To accept it, add "${acceptance.entryFor(finding)}" to "ingot.accept" in package.json.`;
    return finding.severity === "error" ? { ...finding, notes: [...(finding.notes ?? []), advice] } : finding;
  };
  const stale = error ? [] : acceptance.unused.map(unusedEntry);
  return { findings: [...fatal, ...open.map(advise), ...stale], acceptedCount: found.length - open.length };
}

/** What a build warns of, besides what lowering finds: the gaps that are certain to be reached, and not accepted. */
export function certainGaps(loader: Loader, entry: string, options: Options): Diagnostic[] {
  const gaps = gapsIn(loader, options).filter(({ atMost }) => atMost === undefined);
  if (gaps.length === 0) return [];
  const [judge, acceptance] = [new Judge(loader, entry), new Acceptance(entry)];
  const certain = gaps.map((gap) => judge.inCode(gap)).filter(({ likelihood }) => likelihood === "certain");
  return certain.filter((gap) => !acceptance.claim(gap)).map((gap) => ({ ...gap, severity: "warning" }));
}
