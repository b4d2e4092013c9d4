// The arguments of `new Worker`, checked.
import { invalidType, notImplemented, requireString } from "../../host/errors.ts";
import { process } from "../../host/process/process.ts";
import { applyNodeOptions } from "../child_process/restart.ts";
import { toTextPath } from "../fs/arguments.ts";
import { canLoadEntries, findEntry, hasEntry } from "../internal/entries.ts";
import { invalidValue, plainError, requireArray, typeError } from "../internal/errors.ts";
import { resolve } from "../path/functions.ts";
import { Call } from "../system/calls.ts";
import type { ResourceLimits } from "./protocol.ts";
import { SHARE_ENV } from "./self.ts";

export const DEFAULT_STACK_MEGABYTES = 4;

export interface Options {
  argv?: unknown;
  env?: unknown;
  eval?: boolean;
  execArgv?: unknown;
  name?: unknown;
  resourceLimits?: Partial<ResourceLimits>;
  stdin?: boolean;
  stdout?: boolean;
  stderr?: boolean;
  trackUnmanagedFds?: unknown;
  transferList?: unknown;
  workerData?: unknown;
}

interface Location {
  href: string;
  protocol: string;
}

function isUrl(value: unknown): value is Location {
  return typeof (value as Location | undefined)?.href === "string" && typeof (value as Location).protocol === "string";
}

function codeEntry(name: string): string {
  if (hasEntry(name) || canLoadEntries()) return name;
  throw notImplemented("Starting a worker from text that was not compiled into the executable");
}

function textOfDataUrl(href: string): string {
  const comma = href.indexOf(",");
  const body = href.slice(comma + 1);
  if (!href.slice(0, comma).endsWith(";base64")) return decodeURIComponent(body.replace(/%(?![\da-f]{2})/gi, "%25"));
  const bytes = new Uint8Array(body.length);
  return $decodeUtf8(bytes, 0, $encodeBase64(bytes, 0, bytes.length, body));
}

function checkPath(path: string): void {
  if (/^\.{0,2}\//.test(path)) return;
  const scheme = /^(?:file:\/\/|data:text\/javascript)/.exec(path)?.[0];
  const rule =
    "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'.";
  const hint = scheme ? ` Wrap ${scheme.startsWith("file") ? "file://" : "data:"} URLs with \`new URL\`.` : "";
  throw typeError("ERR_WORKER_PATH", `${rule}${hint} Received "${path}"`);
}

/** Gives the entry's name, and what `process.argv` has for it. A file that does not exist is for the worker to report. */
export function toEntry(source: unknown, options: Options): [entry: string, shown: string] {
  if (options.eval) {
    if (typeof source !== "string")
      throw invalidValue("options.eval", options.eval, "must be false when 'filename' is not a string");
    return [codeEntry(`code:${source}`), "[worker eval]"];
  }
  if (isUrl(source) && source.protocol === "data:")
    return [codeEntry(`data:${textOfDataUrl(source.href)}`), "[worker eval]"];
  if (typeof source === "string") checkPath(source);
  else if (!isUrl(source)) throw invalidType("filename", "of type string or an instance of URL", source);
  const given = toTextPath(source, "filename");
  const path = resolve(given);
  const entry = findEntry(path, given);
  if (entry === undefined && $fileCall([Call.Access, path, 0]) === 0)
    throw notImplemented(`Starting a worker from ${path}, which was not compiled into the executable,`);
  return [entry ?? path, path];
}

export function toArguments({ argv = [] }: Options): string[] {
  requireArray(argv, "options.argv");
  return argv.map(String);
}

export function toName({ name }: Options): string {
  if (!name) return "WorkerThread";
  requireString(name, "options.name");
  return name.trim();
}

/** With those that carry Node's options. */
export function toVariables({ env, execArgv }: Options): Record<string, string> {
  const own = process() as unknown as { env: Indexable; execArgv: string[] };
  if (env !== undefined && env !== null && env !== SHARE_ENV && typeof env !== "object")
    throw invalidType("options.env", "of type object or one of undefined, null, or worker_threads.SHARE_ENV", env);
  const pairs = Object.entries(typeof env === "object" && env !== null ? env : own.env).map(([name, value]) => [
    name,
    `${value}`,
  ]);
  const variables: Record<string, string> = Object.fromEntries(pairs);
  const options = execArgv ?? own.execArgv;
  requireArray(options, "options.execArgv");
  const apply = (list: string[], source: string, set: (name: string, value: string) => void): void => {
    const refused = applyNodeOptions(list, set).join(", ");
    if (refused)
      throw plainError("ERR_WORKER_INVALID_EXEC_ARGV", `Initiated Worker with invalid ${source}: ${refused}`);
  };
  // One that is only inherited was not meant for this program.
  if (variables.NODE_OPTIONS !== own.env.NODE_OPTIONS)
    apply(
      variables.NODE_OPTIONS?.match(/\S+/g) ?? [],
      "NODE_OPTIONS env variable",
      (name, value) => (variables[name] = value),
    );
  apply(options.map(String), "execArgv flags", (name, value) => (variables[name] = value));
  return variables;
}

/** A size that is not given is -1. */
export function toLimits({ resourceLimits }: Options): ResourceLimits {
  const limit = (name: keyof ResourceLimits, usual = -1): number => {
    const megabytes = resourceLimits?.[name];
    return typeof megabytes === "number" && megabytes > 0 && megabytes < Infinity ? megabytes : usual;
  };
  return {
    maxYoungGenerationSizeMb: limit("maxYoungGenerationSizeMb"),
    maxOldGenerationSizeMb: limit("maxOldGenerationSizeMb"),
    codeRangeSizeMb: limit("codeRangeSizeMb"),
    stackSizeMb: limit("stackSizeMb", DEFAULT_STACK_MEGABYTES),
  };
}

/** The heap is one space, so its limit is the sum of the two. 0 leaves the usual one. */
export function heapKilobytes({ maxOldGenerationSizeMb: old, maxYoungGenerationSizeMb: young }: ResourceLimits): int {
  return old < 0 ? 0 : Math.ceil((old + Math.max(0, young)) * 1024);
}
