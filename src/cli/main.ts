// The `ingot` command.
import { spawnSync } from "node:child_process";
import { parse } from "node:path";
import { parseArgs } from "node:util";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { formatDiagnostic } from "../diagnostics/format.ts";
import { Build, type BuildOptions } from "../driver/build.ts";
import { PASS_NAMES } from "../opt/passes.ts";

const USAGE = `Usage:
  ingot build ENTRY [-o OUT] [options]    Compile a program to an executable
  ingot run [options] ENTRY [ARGS...]     Compile through the cache, then run

Options:
  --opt=0|all        Generic code only; or a fast version of every function
  --emit=ir|c        Print that form, and build nothing
  --stats            The executable reports its counters on stderr as it ends
  --fail-guards=N    Every Nth guard fails, for testing
  --ignore-types     Annotations predict nothing
  --disable-pass=P   Leave an optimization out
  --verify-ir        Check the IR after every stage
`;

const OPTIONS = {
  output: { type: "string", short: "o" },
  opt: { type: "string" },
  emit: { type: "string" },
  stats: { type: "boolean" },
  "fail-guards": { type: "string" },
  "ignore-types": { type: "boolean" },
  "disable-pass": { type: "string", multiple: true },
  "verify-ir": { type: "boolean" },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

function usageError(message: string): BuildError {
  return new BuildError("usage", message, { suggestion: 'Run "ingot --help" for the commands and their options.' });
}

function oneOf<T extends string>(flag: string, value: string | undefined, allowed: readonly T[]): T | undefined {
  if (value === undefined || allowed.includes(value as T)) return value as T | undefined;
  throw usageError(`--${flag} must be ${allowed.join(" or ")}, not "${value}"`);
}

function positiveInteger(flag: string, value: string | undefined): number | undefined {
  if (value === undefined || /^[1-9]\d{0,14}$/.test(value)) return value === undefined ? undefined : Number(value);
  throw usageError(`--${flag} must be a positive whole number, not "${value}"`);
}

function readArguments(args: string[]): [BuildOptions, Flags] {
  let parsed;
  try {
    parsed = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw usageError((error as Error).message.split(/\.\s/)[0]);
  }
  const { values, positionals } = parsed;
  if (positionals.length !== 1) throw usageError("Name one entry file");
  const options: BuildOptions = {
    entry: positionals[0],
    opt: oneOf("opt", values.opt, ["0", "all"]),
    stats: values.stats,
    failGuards: positiveInteger("fail-guards", values["fail-guards"]),
    ignoreTypes: values["ignore-types"],
    disabledPasses: values["disable-pass"]?.map((name) => oneOf("disable-pass", name, PASS_NAMES)!),
    verify: values["verify-ir"],
    onWarning: (warning) => console.error(formatDiagnostic(warning)),
    onProgress: (message) => process.stderr.isTTY && console.error(message),
  };
  return [options, values];
}

async function build(args: string[]): Promise<number> {
  const [options, flags] = readArguments(args);
  const form = oneOf("emit", flags.emit, ["ir", "c"]);
  const started = await Build.start(options);
  if (form) process.stdout.write(form === "ir" ? started.printIr() : started.printC());
  else await started.writeExecutable(flags.output ?? parse(options.entry).name);
  return 0;
}

async function run(args: string[]): Promise<number> {
  const { tokens } = parseArgs({ args, options: OPTIONS, allowPositionals: true, strict: false, tokens: true });
  const ownCount = (tokens.find((token) => token.kind === "positional")?.index ?? args.length) + 1;
  const [options] = readArguments(args.slice(0, ownCount));
  const executable = await (await Build.start(options)).cachedExecutable();
  const { status, signal, error } = spawnSync(executable, args.slice(ownCount), { stdio: "inherit" });
  if (error) throw new BuildError("cannot-run", `Cannot run the program: ${error.message}`);
  if (signal) process.kill(process.pid, signal);
  return status ?? 1;
}

/** Returns the exit status. */
export async function main([command, ...args]: string[]): Promise<number> {
  try {
    if (command === "build") return await build(args);
    if (command === "run") return await run(args);
    if (command !== "--help" && command !== "-h")
      throw usageError(command ? `Unknown command "${command}"` : "Name a command");
    process.stdout.write(USAGE);
    return 0;
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    console.error(formatDiagnostic(error.diagnostic));
    return 1;
  }
}
