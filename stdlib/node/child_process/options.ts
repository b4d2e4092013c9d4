// The arguments of `spawn` and its kin, checked and turned into the command that is run.
import { invalidType, outOfRange, requireString, systemError } from "../../host/errors.ts";
import { process } from "../../host/process/process.ts";
import { emitWarning } from "../../host/process/warnings.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { toTextPath } from "../fs/arguments.ts";
import {
  integerIn,
  invalidValue,
  requireAbortSignal,
  requireBoolean,
  requireObject,
  typeError,
} from "../internal/errors.ts";
import { restartArguments, restartLine } from "./restart.ts";

export const DEFAULT_MAX_BUFFER = 1024 * 1024;

export interface Options {
  cwd?: unknown;
  env?: Indexable;
  argv0?: string;
  stdio?: unknown;
  shell?: boolean | string;
  detached?: boolean;
  uid?: int;
  gid?: int;
  timeout?: number;
  killSignal?: string | int;
  signal?: AbortSignal;
  input?: unknown;
  encoding?: string | null;
  maxBuffer?: number;
  serialization?: string;
  windowsHide?: boolean;
  windowsVerbatimArguments?: boolean;
}

/** As `ChildProcess.prototype.spawn` takes it. */
export interface Command extends Options {
  file: string;
  /** With the program's name first. */
  args: string[];
  envPairs: string[];
}

let hasWarnedOfShell = false;

const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

function withoutZero(text: string, name: string): string {
  if (text.includes("\0")) throw invalidValue(name, text, "must be a string without null bytes");
  return text;
}

export function toSignalNumber(signal: unknown): int {
  const name = typeof signal === "number" ? $signalName(signal) : signal;
  const number = typeof name === "string" ? $signalNumber(name.toUpperCase()) : 0;
  if (number === 0 || (typeof signal === "number" && signal !== number))
    throw typeError("ERR_UNKNOWN_SIGNAL", `Unknown signal: ${String(signal)}`);
  return number;
}

export function checkMaxBuffer(maxBuffer: unknown): void {
  if (!isGiven(maxBuffer)) return;
  if (typeof maxBuffer !== "number") throw invalidType("options.maxBuffer", "of type number", maxBuffer);
  if (!(maxBuffer >= 0)) throw outOfRange("options.maxBuffer", ">= 0", maxBuffer);
}

/** A child must never keep the parent's rights because the user that was meant for it could not be read. */
export function checkIdentity(options: Options): void {
  for (const name of ["uid", "gid"] as const)
    if (isGiven(options[name])) integerIn(options[name], `options.${name}`, -(2 ** 31), 2 ** 31 - 1);
}

function checkOptions(options: Options): void {
  const { argv0, killSignal, shell, timeout } = options;
  for (const name of ["detached", "windowsHide", "windowsVerbatimArguments"] as const)
    if (isGiven(options[name])) requireBoolean(options[name], `options.${name}`);
  checkIdentity(options);
  if (typeof shell === "string") withoutZero(shell, "options.shell");
  else if (isGiven(shell) && typeof shell !== "boolean")
    throw invalidType("options.shell", "one of type boolean or string", shell);
  if (isGiven(argv0)) requireString(argv0, "options.argv0");
  withoutZero(argv0 ?? "", "options.argv0");
  if (isGiven(timeout)) integerIn(timeout, "timeout", 0);
  if (isGiven(killSignal) && typeof killSignal !== "string" && typeof killSignal !== "number")
    throw invalidType("options.killSignal", "one of type string or number", killSignal);
  toSignalNumber((options.killSignal ??= "SIGTERM"));
  requireAbortSignal(options.signal, "options.signal");
  if (isGiven(options.cwd)) options.cwd = toTextPath(options.cwd, "options.cwd");
}

/** Inherited variables count, as under Node. */
function listEnvironment(variables: Indexable): string[] {
  const pairs = [];
  for (const name in variables) {
    if (variables[name] === undefined) continue;
    const label = `options.env['${name}']`;
    pairs.push(`${withoutZero(name, label)}=${withoutZero(`${variables[name]}`, label)}`);
  }
  return pairs;
}

function warnOfShell(): void {
  if (hasWarnedOfShell) return;
  hasWarnedOfShell = true;
  const message =
    "With the shell option, a child's arguments are joined and not escaped, so the shell may run what they hold.";
  emitWarning(message, "DeprecationWarning", "DEP0190");
}

export function toCommand(file: unknown, args: unknown, given: unknown): Command {
  requireString(file, "file");
  withoutZero(file, "file");
  if (file === "") throw invalidValue("file", file, "cannot be empty");
  if (args !== undefined && typeof args !== "object") throw invalidType("args", "of type object", args);
  if (args && !Array.isArray(args)) [args, given] = [[], args];
  if (given !== undefined) requireObject(given, "options");
  const options = { __proto__: null, ...given } as Options;
  checkOptions(options);
  const envPairs = listEnvironment(options.env || (process() as unknown as { env: Indexable }).env);
  let words = Array.from((args ?? []) as unknown[], (arg, index) => withoutZero(`${arg}`, `args[${index}]`));
  if (options.shell) {
    if (words.length > 0) warnOfShell();
    words = ["-c", restartLine([file, ...words].join(" "))];
  } else if (file === $executablePath()) words = restartArguments(words, options.cwd as string | undefined, envPairs);
  const program = options.shell === true ? "/bin/sh" : options.shell || file;
  return Object.assign(options, { file: program, args: [options.argv0 ?? program, ...words], envPairs });
}

/** For `exec` and `execSync`. */
export function withShell(line: unknown, options: Options | undefined): Options {
  requireString(line, "command");
  withoutZero(line, "command");
  const own = { __proto__: null, ...options } as Options;
  return Object.assign(own, { shell: typeof own.shell === "string" && own.shell !== "" ? own.shell : true });
}

export function spawnError(errno: int, verb: string, { file, args }: Command): Error {
  const syscall = `${verb} ${file}`;
  return systemError(`${syscall} ${$errorCode(errno)}`, errno, syscall, { path: file, spawnargs: args.slice(1) });
}
