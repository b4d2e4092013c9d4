// From the words of a command line to the options of a build.
import { parseArgs } from "node:util";
import { BuildError } from "../diagnostics/diagnostic.ts";
import type { BuildOptions } from "../driver/build.ts";
import { HOST, TARGETS, unsupportedTarget } from "../driver/targets.ts";
import { closestName } from "../modules/near-miss.ts";
import { PASS_NAMES } from "../opt/passes.ts";
import type { Target } from "../options.ts";

const SWITCH = { type: "boolean" } as const;
const VALUE = { type: "string" } as const;
const LIST = { type: "string", multiple: true } as const;

const OPTIONS = {
  help: { ...SWITCH, short: "h" },
  json: SWITCH,
  output: { ...VALUE, short: "o" },
  watch: SWITCH,
  define: LIST,
  embed: LIST,
  locales: LIST,
  include: LIST,
  eval: SWITCH,
  "no-eval": SWITCH,
  debug: { ...SWITCH, short: "g" },
  "keep-symbols": SWITCH,
  "no-source": SWITCH,
  static: SWITCH,
  pie: SWITCH,
  cpu: VALUE,
  target: VALUE,
  backend: VALUE,
  licenses: VALUE,
  profile: VALUE,
  opt: VALUE,
  "opt-report": VALUE,
  "report-packages": SWITCH,
  emit: VALUE,
  stats: SWITCH,
  timings: SWITCH,
  "fail-guards": VALUE,
  "ignore-types": SWITCH,
  "disable-pass": LIST,
  "verify-ir": SWITCH,
} as const;

export type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];
type Name = keyof typeof OPTIONS;

const ALL = Object.keys(OPTIONS) as Name[];
const ONLY_FOR_BUILD: Name[] = ["output", "target", "licenses", "opt-report", "report-packages", "emit", "timings"];
const ACCEPTED = {
  build: ALL,
  run: ALL.filter((name) => !ONLY_FOR_BUILD.includes(name)),
  profile: ["help", "json", "output", "define", "embed", "locales", "include", "eval", "no-eval"],
  check: ["help", "json", "embed", "locales", "include", "eval", "no-eval"],
  doctor: ["help", "json", "target"],
} satisfies Record<string, Name[]>;

export type Command = keyof typeof ACCEPTED;

export interface Invocation {
  readonly command: Command;
  readonly flags: Flags;
  readonly entry: string | undefined;
  /** What `run` and `profile` pass on. */
  readonly programArguments: readonly string[];
}

function usageError(message: string, meant?: string): BuildError {
  const suggestion = meant ? `Did you mean "${meant}"?` : 'Run "ingot --help" for the commands and their options.';
  return new BuildError("usage", message, { suggestion });
}

export function oneOf<T extends string>(flag: string, value: string | undefined, allowed: readonly T[]): T | undefined {
  if (value === undefined || allowed.includes(value as T)) return value as T | undefined;
  throw usageError(`--${flag} must be ${allowed.join(" or ")}, not "${value}"`, closestName(value, allowed));
}

function positiveInteger(flag: string, value: string | undefined): number | undefined {
  if (value === undefined || /^[1-9]\d{0,14}$/.test(value)) return value === undefined ? undefined : Number(value);
  throw usageError(`--${flag} must be a positive whole number, not "${value}"`);
}

function readCommand(word: string): Command {
  if (Object.hasOwn(ACCEPTED, word)) return word as Command;
  const meant = /\.[cm]?[jt]sx?$/.test(word) ? `ingot run ${word}` : closestName(word, Object.keys(ACCEPTED));
  throw usageError(`Unknown command "${word}"`, meant);
}

function checkOption(command: Command, name: string, written: string): void {
  const accepted: readonly string[] = ACCEPTED[command];
  if (accepted.includes(name)) return;
  if (Object.hasOwn(OPTIONS, name)) throw usageError(`"ingot ${command}" does not take ${written}`);
  const meant =
    closestName(name, accepted) ?? accepted.find((each) => each.length > 2 && name.startsWith(each.slice(0, 3)));
  throw usageError(`Unknown option ${written}`, meant && `--${meant}`);
}

/** What follows a `--` belongs to the program. For `run`, so does what follows the entry. */
function endsOwnArguments(command: Command, kind: string): boolean {
  return command === "run" ? kind !== "option" : command === "profile" && kind === "option-terminator";
}

export function readInvocation([word, ...rest]: readonly string[]): Invocation {
  const command = readCommand(word);
  const args = rest.map((arg) => (arg === "--opt-report" && command === "build" ? "--opt-report=text" : arg));
  const { tokens } = parseArgs({ args, options: OPTIONS, allowPositionals: true, strict: false, tokens: true });
  const last = tokens.find(({ kind }) => endsOwnArguments(command, kind));
  const ownCount = last ? last.index + 1 : args.length;
  for (const token of tokens)
    if (token.kind === "option" && token.index < ownCount) checkOption(command, token.name, token.rawName);

  let parsed;
  try {
    parsed = parseArgs({ args: args.slice(0, ownCount), options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw usageError((error as Error).message.split(/\.\s/)[0]);
  }
  const extra = parsed.positionals[command === "doctor" ? 0 : 1];
  if (extra !== undefined)
    throw usageError(`Unexpected argument "${extra}"`, command === "profile" ? `-- ${extra}` : undefined);
  return { command, flags: parsed.values, entry: parsed.positionals[0], programArguments: args.slice(ownCount) };
}

function readDefinition(text: string): [name: string, value: string] {
  const equals = text.indexOf("=");
  if (equals < 0) throw usageError(`--define must be NAME=VALUE, not "${text}"`, `${text}=true`);
  return [text.slice(0, equals), text.slice(equals + 1)];
}

export function targetOf(flags: Flags): Target | undefined {
  const { target } = flags;
  if (target !== undefined && !TARGETS.includes(target as Target)) throw unsupportedTarget(target);
  return target as Target | undefined;
}

export function buildOptions(entry: string, flags: Flags): BuildOptions {
  const target = targetOf(flags);
  const cpu = oneOf("cpu", flags.cpu, ["baseline", "native"]);
  if (cpu === "native" && target && target !== HOST) throw usageError(`--cpu=native means nothing for ${target}`);
  // Only the C compiler knows the instructions of each processor.
  const backend = oneOf("backend", flags.backend, ["own", "cc"]) ?? (cpu === "native" ? "cc" : undefined);
  if (cpu === "native" && backend === "own") throw usageError("--cpu=native needs --backend=cc");
  if (flags.eval && flags["no-eval"]) throw usageError("--eval and --no-eval exclude each other");
  return {
    entry,
    target,
    cpu,
    backend,
    define: Object.fromEntries(flags.define?.map(readDefinition) ?? []),
    embed: flags.embed,
    locales: flags.locales?.flatMap((list) => list.split(",")),
    include: flags.include,
    eval: flags["no-eval"] ? false : flags.eval,
    debug: flags.debug,
    keepSymbols: flags["keep-symbols"],
    source: !flags["no-source"],
    static: flags.static,
    pie: flags.pie,
    profile: flags.profile,
    opt: oneOf("opt", flags.opt, ["0", "default", "all"]),
    stats: flags.stats,
    failGuards: positiveInteger("fail-guards", flags["fail-guards"]),
    ignoreTypes: flags["ignore-types"],
    disabledPasses: flags["disable-pass"]?.map((name) => oneOf("disable-pass", name, PASS_NAMES)!),
    verify: flags["verify-ir"],
  };
}
