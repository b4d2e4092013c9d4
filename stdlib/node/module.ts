// node:module. A `require` finds what the build saw its module ask for, so its specifiers must be constants.
import { requireFunctionAt } from "../es/module/commonjs.ts";
import { invalidValue } from "./internal/errors.ts";
import { unimplemented } from "./internal/stand-ins.ts";

export const builtinModules = (
  "assert assert/strict async_hooks buffer child_process cluster console constants crypto dgram " +
  "diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https inspector inspector/promises " +
  "module net os path path/posix path/win32 perf_hooks process punycode querystring readline readline/promises " +
  "repl stream stream/consumers stream/promises stream/web string_decoder sys timers timers/promises tls " +
  "trace_events tty url util util/types v8 vm wasi worker_threads zlib node:ffi node:sea node:sqlite node:test " +
  "node:test/reporters"
).split(" ");

export function isBuiltin(name: string): boolean {
  return builtinModules.some((builtin) => name === builtin || name === `node:${builtin}`);
}

/** The file whose code is calling. */
function callerPath(): string {
  const [position] = $tracePositions($captureTrace(1, undefined));
  return position === undefined ? $programPath() : $positionPath(position);
}

function toPath(location: string): string {
  return location.startsWith("file://")
    ? decodeURIComponent(location.slice("file://".length).replace(/[?#].*/, ""))
    : location;
}

export function createRequire(filename: unknown): object {
  const path = toPath(String(filename));
  if (!path.startsWith("/"))
    throw invalidValue("filename", filename, "must be a file URL object, file URL string, or absolute path string");
  return requireFunctionAt(path) ?? requireFunctionAt(toPath(callerPath())) ?? unimplemented(`require from ${path}`);
}

/** A compiled program needs no cache, and says so as Node does when the cache is turned off. */
export function enableCompileCache(): object {
  return { status: constants.compileCacheStatus.DISABLED };
}

export function getCompileCacheDir(): undefined {
  return undefined;
}

/** With the cache off there is nothing to write, under Node too. */
export function flushCompileCache(): void {}

export const constants = { compileCacheStatus: { FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 } };
export const globalPaths: string[] = [];
export const Module = unimplemented("Making a Module");

/** Stack traces give places in the source, and no file has a map of its own. */
export function findSourceMap(): undefined {
  return undefined;
}

export default Object.assign(Module, {
  isBuiltin,
  createRequire,
  Module,
  builtinModules,
  globalPaths,
  constants,
  enableCompileCache,
  flushCompileCache,
  getCompileCacheDir,
  findSourceMap,
  _load: unimplemented("module._load"),
  _nodeModulePaths: unimplemented("module._nodeModulePaths"),
  _resolveFilename: unimplemented("module._resolveFilename"),
});
