// The names of Node's own modules.
export const builtinModules = (
  "assert assert/strict async_hooks buffer child_process cluster console constants crypto dgram " +
  "diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https inspector inspector/promises " +
  "module net os path path/posix path/win32 perf_hooks process punycode querystring readline readline/promises " +
  "repl stream stream/consumers stream/promises stream/web string_decoder sys timers timers/promises tls " +
  "trace_events tty url util util/types v8 vm wasi worker_threads zlib node:ffi node:sea node:sqlite node:test " +
  "node:test/reporters"
).split(" ");

export function isBuiltin(name: unknown): boolean {
  if (typeof name !== "string") return false;
  return (
    builtinModules.includes(name) ||
    (name.startsWith("node:") && !name.startsWith("node:node:") && builtinModules.includes(name.slice(5)))
  );
}
