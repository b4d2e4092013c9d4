// The compiler recurses over syntax, and generated code has chains of thousands of calls. A stack cannot grow once
// it is in use, so a command that overflows it is run again, under Node, with a larger one.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../driver/installation.ts";

const CLI = join(ROOT, "dist/cli.js");
const STACK_KILOBYTES = 256 << 10;
/** Native code needs room beyond where V8 stops. */
const FLAG = `--stack-size=${STACK_KILOBYTES - (16 << 10)}`;
const NOT_ALLOWED = 125;

/** Returns the exit status, or undefined if no larger stack is to be had. */
export function repeatWithDeepStack(args: readonly string[], node: string): number | undefined {
  if (process.execArgv.includes(FLAG)) return undefined;
  const script = `ulimit -S -s ${STACK_KILOBYTES} 2>/dev/null || exit ${NOT_ALLOWED}; exec "$@"`;
  const command = [node, FLAG, CLI, ...args];
  const { status, signal } = spawnSync("sh", ["-c", script, "sh", ...command], { stdio: "inherit" });
  if (signal) process.kill(process.pid, signal);
  return status === NOT_ALLOWED ? undefined : (status ?? undefined);
}
