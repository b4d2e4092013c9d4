// The global `process`. Each of its values is made when it is first read.
import { Attr } from "../../../layout/kinds.ts";
import { symbolToStringTag } from "../../es/symbol/well-known.ts";
import { type Emitter, EmitterPrototype } from "../emitter.ts";
import { fileError, requireInteger, requireString } from "../errors.ts";
import { nextTick } from "../loop/ticks.ts";
import { appendAll } from "../text.ts";
import { createEnvironment } from "./env.ts";
import { exit, exitCode, isExiting, reallyExit, setExitCode } from "./exit.ts";
import {
  cpuUsage,
  getegid,
  geteuid,
  getgid,
  getuid,
  HrtimeFunction,
  MemoryUsageFunction,
  ProcessFigure,
  uptime,
} from "./figures.ts";
import { kill, startCatching, stopCatching } from "./signals.ts";
import { standardInput, standardStream } from "./stdio.ts";
import { emitWarning, printWarning } from "./warnings.ts";

/** The release whose behaviour programs get. */
export const NODE_VERSION = "26.10.0";
const VERSION = "v" + NODE_VERSION;
const V8_VERSION = "14.6.202.34-node.34";

interface Process extends Emitter {
  noDeprecation?: boolean;
  throwDeprecation?: boolean;
  reallyExit(status: int): void;
}

/** For calls that must reach whatever the program has put in a method's place. */
export function process(): Process {
  return processObject as Process;
}

/** Gives whether there was a listener. */
export function emitOnProcess(type: string, args: unknown[]): boolean {
  return $wasUsed(processObject) && !!$apply(process().emit, processObject, appendAll<unknown>([type], args));
}

/** Turns an accessor into an ordinary property. */
function keep(key: string, value: unknown): unknown {
  $defineOwn(processObject, key, value, undefined, undefined, Attr.HasData | Attr.Default);
  return value;
}

function commandLine(): string[] {
  const args = [$executablePath(), $programPath()];
  for (let i = 1; i < $commandLineCount(); i++) $append(args, $commandLineArgument(i));
  return args;
}

function initialListeners(): object {
  return { __proto__: null, newListener: startCatching, removeListener: stopCatching, warning: printWarning };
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

function umask(mask: unknown): int {
  if (mask === undefined) return $umask(-1);
  const bits = typeof mask === "string" ? $parseInt(mask, 8) : mask;
  requireInteger(bits, "mask");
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
    get argv(): unknown {
      return keep("argv", commandLine());
    },
    set argv(value: unknown) {
      keep("argv", value);
    },
    get argv0(): unknown {
      return keep("argv0", $commandLineArgument(0));
    },
    get execArgv(): unknown {
      return keep("execArgv", []);
    },
    set execArgv(value: unknown) {
      keep("execArgv", value);
    },
    get execPath(): unknown {
      return keep("execPath", $executablePath());
    },
    set execPath(value: unknown) {
      keep("execPath", value);
    },
    get title(): unknown {
      return keep("title", $commandLineArgument(0));
    },
    set title(value: unknown) {
      keep("title", value);
    },
    get env(): unknown {
      return keep("env", createEnvironment());
    },
    set env(value: unknown) {
      keep("env", value);
    },
    get pid(): unknown {
      return keep("pid", $processFigure(ProcessFigure.Pid));
    },
    get platform(): unknown {
      return keep("platform", $platformName());
    },
    get arch(): unknown {
      return keep("arch", $architectureName());
    },
    get versions(): unknown {
      return keep("versions", { node: NODE_VERSION, v8: V8_VERSION, modules: "147" });
    },
    get release(): unknown {
      return keep("release", { name: "node" });
    },
    get _events(): unknown {
      return keep("_events", initialListeners());
    },
    set _events(value: unknown) {
      keep("_events", value);
    },
    get stdin(): unknown {
      return standardInput();
    },
    get stdout(): object {
      return standardStream(1);
    },
    get stderr(): object {
      return standardStream(2);
    },
    get ppid(): number {
      return $processFigure(ProcessFigure.ParentPid);
    },
    get exitCode(): unknown {
      return exitCode;
    },
    set exitCode(code: unknown) {
      setExitCode(code);
    },
    get _exiting(): boolean {
      return isExiting;
    },
    [symbolToStringTag]: $withAttrs(Attr.Writable, "process"),
  },
});
