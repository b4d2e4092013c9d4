// The options of `run`, and the files that they name.
import { notImplemented, requireFunction, requireString } from "../../host/errors.ts";
import { globSync } from "../fs/glob.ts";
import { integerIn, invalidValue, requireArray, requireBoolean, requireObject } from "../internal/errors.ts";
import { availableParallelism } from "../os.ts";
import { resolve } from "../path/functions.ts";
import { checkLimits, type Limits } from "./options.ts";
import type { Selection } from "./wire.ts";

const EXTENSIONS = "{js,mjs,cjs,ts,mts,cts}";
const DEFAULT_PATTERNS = [`**/{test,test-*,*[._-]test}.${EXTENSIONS}`, `**/test/**/*.${EXTENSIONS}`];
const REFUSED = [
  "watch",
  "coverage",
  "inspectPort",
  "rerunFailuresFilePath",
  "randomize",
  "forceExit",
  "globalSetupPath",
];

export interface RunSettings extends Limits {
  /** As the caller spelt them, or relative to `cwd`. */
  readonly files: string[];
  readonly cwd: string;
  readonly concurrency: number;
  readonly isIsolated: boolean;
  readonly selection: Selection;
  readonly argv: string[];
  readonly execArgv: string[];
  readonly env: object | undefined;
  readonly setup: Callable | undefined;
}

function readPatterns(given: unknown = []): [string, string][] {
  return [given].flat().map((pattern) => {
    if (pattern instanceof RegExp) return [pattern.source, pattern.flags];
    requireString(pattern, "options.testNamePatterns");
    const [, source = pattern, flags = ""] = /^\/(.*)\/([a-z]*)$/.exec(pattern) ?? [];
    return [source, flags];
  });
}

function findFiles({ files, globPatterns = DEFAULT_PATTERNS, shard }: Indexable, cwd: string): string[] {
  const exclude = (name: string): boolean => name === "node_modules";
  const all = files ?? (globSync(globPatterns, { cwd, exclude }) as string[]).toSorted();
  requireArray(all, "options.files");
  if (shard === undefined || shard === null) return all as string[];
  requireObject(shard, "options.shard");
  const total = integerIn((shard as Indexable).total, "options.shard.total", 1);
  const index = integerIn((shard as Indexable).index, "options.shard.index", 1, total);
  return (all as string[]).filter((_, place) => place % total === index - 1);
}

export function readRunOptions(options: Indexable): RunSettings {
  requireObject(options, "options");
  const {
    cwd = resolve(),
    isolation = "process",
    concurrency = false,
    only = false,
    argv = [],
    execArgv = [],
    setup,
  } = options;
  for (const name of REFUSED) if (options[name]) throw notImplemented(`The option "${name}" of a run of tests`);
  requireString(cwd, "options.cwd");
  requireBoolean(only, "options.only");
  requireArray(argv, "options.argv");
  requireArray(execArgv, "options.execArgv");
  if (setup !== undefined) requireFunction(setup, "options.setup");
  if (isolation !== "process" && isolation !== "none")
    throw invalidValue("options.isolation", isolation, "must be one of: 'process', 'none'");
  const { timeout, signal } = options as Limits;
  checkLimits({ timeout, signal });
  const [names, skips] = [readPatterns(options.testNamePatterns), readPatterns(options.testSkipPatterns)];
  const atOnce = concurrency === true ? Math.max(1, availableParallelism() - 1) : concurrency || 1;
  return {
    files: findFiles(options, cwd),
    cwd,
    concurrency: integerIn(atOnce, "options.concurrency", 1),
    isIsolated: isolation === "process",
    selection: { honoursOnly: only || isolation === "none", names, skips },
    argv: argv as string[],
    execArgv: execArgv as string[],
    env: options.env as object | undefined,
    setup,
    timeout,
    signal,
  };
}
