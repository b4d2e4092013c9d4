// The option `timeout` of node:vm. All code that the module compiles calls `interrupt` at each call and turn of a loop.
import { now } from "../../host/performance.ts";
import { plainError } from "../internal/errors.ts";

/** The earliest of those of the scripts that are running. */
let deadline = Infinity;
let allowed = 0;

export function interrupt(): void {
  if (deadline !== Infinity && now() > deadline)
    throw plainError("ERR_SCRIPT_EXECUTION_TIMEOUT", `Script execution timed out after ${allowed}ms`);
}

export function withTimeout(milliseconds: number | undefined, run: () => unknown): unknown {
  const end = milliseconds === undefined ? Infinity : now() + milliseconds;
  if (end >= deadline) return run();
  const outer = [deadline, allowed];
  [deadline, allowed] = [end, milliseconds!];
  try {
    const result = run();
    interrupt();
    return result;
  } finally {
    [deadline, allowed] = outer;
  }
}
