// The global `process`.
import { Attr, ErrorType } from "../../../layout/kinds.ts";
import { symbolToStringTag } from "../../es/symbol/well-known.ts";
import { type Emitter, EmitterPrototype } from "../emitter.ts";
import { codedError, fileError, outOfRange, requireInteger, requireString } from "../errors.ts";
import { nextTick } from "../loop/ticks.ts";
import { appendAll } from "../text.ts";
import { exit, exitCode, isExiting, reallyExit, setExitCode } from "./exit.ts";
import { cpuUsage, getegid, geteuid, getgid, getuid, HrtimeFunction, MemoryUsageFunction, uptime } from "./figures.ts";
import { kill, sendSignal, startCatching, stopCatching } from "./signals.ts";
import { standardInput, standardStream } from "./stdio.ts";
import {
  getArch,
  getArgv,
  getArgv0,
  getEnv,
  getExecArgv,
  getExecPath,
  getParentPid,
  getPid,
  getPlatform,
  getRelease,
  getTitle,
  getVersions,
  keep,
  setArgv,
  setEnv,
  setExecArgv,
  setExecPath,
  setTitle,
} from "./values.ts";
import { emitWarning, printWarning } from "./warnings.ts";

/** The release whose behaviour programs get. */
export const NODE_VERSION = "26.10.0";
const VERSION = "v" + NODE_VERSION;
const LISTED_ACCESSOR = Attr.Accessor | Attr.Enumerable | Attr.Configurable;

interface Process extends Emitter {
  noDeprecation?: boolean;
  throwDeprecation?: boolean;
  traceDeprecation?: boolean;
  reallyExit(status: int): void;
  _kill(pid: number, signal: int): int;
}

/** For calls that must reach whatever the program has put in a method's place. */
export function process(): Process {
  return processObject as Process;
}

/** Gives whether there was a listener. */
export function emitOnProcess(type: string, args: unknown[]): boolean {
  return $wasUsed(processObject) && !!$apply(process().emit, processObject, appendAll<unknown>([type], args));
}

function initialListeners(): object {
  return { __proto__: null, newListener: startCatching, removeListener: stopCatching, warning: printWarning };
}

function standardOutput(): object {
  return standardStream(1);
}

function standardError(): object {
  return standardStream(2);
}

function getExitCode(): unknown {
  return exitCode;
}

function cwd(): string {
  const path = $currentDirectory();
  if (typeof path !== "string") throw fileError(path, "uv_cwd");
  return path;
}

function chdir(directory: unknown): void {
  requireString(directory, "directory");
  const errno = $changeDirectory(directory);
  if (errno !== 0) throw fileError(errno, "chdir", cwd(), directory);
}

function isOctal(text: string): boolean {
  for (let i = 0; i < text.length; i++) if (text[i] < "0" || text[i] > "7") return false;
  return text !== "";
}

function umask(mask: unknown): int {
  if (mask === undefined) return $umask(-1);
  if (typeof mask === "string" && !isOctal(mask)) {
    const message = `The argument 'mask' must be a 32-bit unsigned integer or an octal string. Received '${mask}'`;
    throw codedError(ErrorType.Type, "ERR_INVALID_ARG_VALUE", message);
  }
  const bits = typeof mask === "string" ? $parseInt(mask, 8) : mask;
  requireInteger(bits, "mask");
  if (bits >>> 0 !== bits) throw outOfRange("mask", ">= 0 && <= 4294967295", bits);
  return $umask(bits & 0o777);
}

function abort(): never {
  return $abort();
}

const ProcessPrototype: object = $builtinObject({ proto: EmitterPrototype });

export const processObject: object = $builtinObject({
  proto: ProcessPrototype,
  properties: {
    version: $withAttrs(Attr.Enumerable | Attr.Configurable, VERSION),
    _eventsCount: $withAttrs(Attr.Default, 3),
    exit: $withAttrs(Attr.Default, exit),
    reallyExit: $withAttrs(Attr.Default, reallyExit),
    abort: $withAttrs(Attr.Default, abort),
    _kill: $withAttrs(Attr.Default, sendSignal),
    kill: $withAttrs(Attr.Default, kill),
    cwd: $withAttrs(Attr.Default, cwd),
    chdir: $withAttrs(Attr.Default, chdir),
    umask: $withAttrs(Attr.Default, umask),
    nextTick: $withAttrs(Attr.Default, nextTick),
    emitWarning: $withAttrs(Attr.Default, emitWarning),
    hrtime: $withAttrs(Attr.Default, HrtimeFunction),
    uptime: $withAttrs(Attr.Default, uptime),
    cpuUsage: $withAttrs(Attr.Default, cpuUsage),
    memoryUsage: $withAttrs(Attr.Default, MemoryUsageFunction),
    getuid: $withAttrs(Attr.Default, getuid),
    geteuid: $withAttrs(Attr.Default, geteuid),
    getgid: $withAttrs(Attr.Default, getgid),
    getegid: $withAttrs(Attr.Default, getegid),
    argv: $withAttrs(LISTED_ACCESSOR, getArgv, setArgv),
    argv0: $withAttrs(LISTED_ACCESSOR, getArgv0),
    execArgv: $withAttrs(LISTED_ACCESSOR, getExecArgv, setExecArgv),
    execPath: $withAttrs(LISTED_ACCESSOR, getExecPath, setExecPath),
    title: $withAttrs(LISTED_ACCESSOR, getTitle, setTitle),
    env: $withAttrs(LISTED_ACCESSOR, getEnv, setEnv),
    pid: $withAttrs(LISTED_ACCESSOR, getPid),
    ppid: $withAttrs(LISTED_ACCESSOR, getParentPid),
    platform: $withAttrs(LISTED_ACCESSOR, getPlatform),
    arch: $withAttrs(LISTED_ACCESSOR, getArch),
    versions: $withAttrs(LISTED_ACCESSOR, getVersions),
    release: $withAttrs(LISTED_ACCESSOR, getRelease),
    stdin: $withAttrs(LISTED_ACCESSOR, standardInput),
    stdout: $withAttrs(LISTED_ACCESSOR, standardOutput),
    stderr: $withAttrs(LISTED_ACCESSOR, standardError),
    exitCode: $withAttrs(LISTED_ACCESSOR, getExitCode, setExitCode),
    get _events(): unknown {
      return keep("_events", initialListeners());
    },
    set _events(value: unknown) {
      keep("_events", value);
    },
    get _exiting(): boolean {
      return isExiting;
    },
    [symbolToStringTag]: $withAttrs(Attr.Writable, "process"),
  },
});
