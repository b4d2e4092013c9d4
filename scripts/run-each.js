// Runs the programs that share one executable, each in a process of its own.
// One small shell starts them, because forking the compiler's large process costs more than such a program does.
import { spawnSync } from "node:child_process";

const SEPARATOR = "Run:Status:";

/**
 * Gives the output, with stderr, and the status for each argument. `prefix` is shell text that goes before the
 * executable's name. A run that uses more than `cpuSeconds` gets SIGXCPU.
 */
export function runEach(executable, args, prefix, cpuSeconds) {
  const script = `ulimit -c 0; ulimit -S -t ${cpuSeconds}
    for run; do ${prefix} "$0" $run 2>&1 </dev/null; echo "${SEPARATOR}$?"; done`;
  const options = { encoding: "utf8", maxBuffer: 1 << 28 };
  const { stdout } = spawnSync("sh", ["-c", script, executable, ...args.map(String)], options);
  const parts = stdout.split(new RegExp(`${SEPARATOR}(\\d+)\n`));
  return args.map((_, order) => ({ output: parts[2 * order], status: Number(parts[2 * order + 1]) }));
}
