// What starting a child means, whether or not the parent waits for it.
import { invalidType, notImplemented, requireString, systemError } from "../../host/errors.ts";
import { process } from "../../host/process/process.ts";
import { toTextPath } from "../fs/arguments.ts";
import { constants } from "../os/constants.ts";
import { closeDescriptor, setNonBlocking } from "../system/calls.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { integerIn, invalidValue, typeError } from "../internal/errors.ts";
import { listenForEndings } from "./endings.ts";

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
}

export interface Command {
  readonly file: string;
  /** With the program's name first. */
  readonly args: string[];
  readonly options: Options;
}

export interface Started {
  /** Or a negated errno. */
  readonly pid: int;
  /** The parent's end of each pipe, which does not block; -1 where there is none. */
  readonly pipes: int[];
}

function withoutZero(text: string, name: string): string {
  if (text.includes("\0")) throw invalidValue(name, text, "must be a string without null bytes");
  return text;
}

export function toSignalNumber(signal: unknown = "SIGTERM"): int {
  const number = typeof signal === "string" ? constants.signals[signal.toUpperCase()] : signal;
  if (Object.values(constants.signals).includes(number as int)) return number as int;
  throw typeError("ERR_UNKNOWN_SIGNAL", `Unknown signal: ${signal}`);
}

/** `process.execPath` is this program, where under Node it takes a script to run. */
function withoutOwnScript(args: string[]): string[] {
  const [script = ""] = args;
  if (script === $programPath()) return args.slice(1);
  if (/^(?:-[ep]|--eval|--print|[^-].*\.[cm]?[jt]s)$/.test(script))
    throw notImplemented(`Running ${script} through process.execPath`);
  return args;
}

export function toCommand(file: unknown, args: unknown, given: unknown): Command {
  requireString(file, "file");
  if (file === "") throw invalidValue("file", file, "cannot be empty");
  if (args !== undefined && typeof args !== "object") throw invalidType("args", "of type object", args);
  if (args && !Array.isArray(args)) [args, given] = [[], args];
  if (given !== undefined && typeof given !== "object") throw invalidType("options", "of type object", given);
  const options: Options = { ...given };
  if (options.timeout) integerIn(options.timeout, "timeout", 0);
  options.killSignal ??= "SIGTERM";
  toSignalNumber(options.killSignal);
  const texts = ((args ?? []) as unknown[]).map((arg, index) => withoutZero(`${arg}`, `args[${index}]`));
  const words = [withoutZero(file, "file"), ...(file === $executablePath() ? withoutOwnScript(texts) : texts)];
  const [program, ...rest] = options.shell
    ? [options.shell === true ? "/bin/sh" : options.shell, "-c", words.join(" ")]
    : words;
  return { file: program, args: [options.argv0 ?? program, ...rest], options };
}

/** For `exec` and `execSync`. */
export function toShellCommand(line: unknown, options: Options | undefined): Command {
  requireString(line, "command");
  return toCommand(line, [], { ...options, shell: options?.shell || true });
}

function listEnvironment(variables: Indexable): string[] {
  const pairs = [];
  for (const name in variables) {
    if (variables[name] !== undefined) pairs.push(withoutZero(`${name}=${variables[name]}`, `options.env['${name}']`));
  }
  return pairs;
}

/** A number is a descriptor of the parent's. */
function toStdio(stdio: unknown): ("pipe" | "ignore" | int)[] {
  const items = typeof stdio === "string" ? [stdio, stdio, stdio] : (stdio ?? []);
  if (!Array.isArray(items)) throw invalidValue("stdio", stdio);
  return Array.from({ length: Math.max(3, items.length) }, (_, index) => {
    const item = items[index] ?? (index < 3 ? "pipe" : "ignore");
    if (item === "pipe" || item === "overlapped") return "pipe";
    if (item === "ipc") throw notImplemented("An IPC channel to a child process");
    const fd = item === "inherit" ? index : (item.fd ?? item._handle?.fd ?? item);
    if (fd === "ignore" || typeof fd === "number") return fd;
    throw invalidValue("stdio", item);
  });
}

export function start({ file, args, options }: Command): Started {
  const stdio = toStdio(options.stdio);
  const environment = listEnvironment(options.env ?? (process() as unknown as { env: Indexable }).env);
  const directory = options.cwd ? toTextPath(options.cwd, "options.cwd") : undefined;
  const pipes = stdio.map(() => -1);
  let failure = 0;
  const descriptors = stdio.map((item, index) => {
    if (typeof item === "number") return item;
    if (item === "ignore") return index > 2 ? -1 : $openNullDevice();
    const ends = Int32Array.of(-1, -1);
    failure ||= $openSocketPair(ends);
    setNonBlocking((pipes[index] = ends[0]));
    return ends[1];
  });
  listenForEndings();
  const pid =
    failure ||
    $spawn(file, args, environment, directory, descriptors, !!options.detached, options.uid ?? -1, options.gid ?? -1);
  descriptors.forEach((fd, index) => typeof stdio[index] !== "number" && fd >= 0 && closeDescriptor(fd));
  return { pid, pipes };
}

export function spawnError(errno: int, verb: string, { file, args }: Command): Error {
  const syscall = `${verb} ${file}`;
  return systemError(`${syscall} ${$errorCode(errno)}`, errno, syscall, { path: file, spawnargs: args.slice(1) });
}
