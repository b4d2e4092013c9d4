// Runs test/*.test.js, or the files named as arguments.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";

const named = process.argv.slice(2);
const all = readdirSync("test").filter((name) => name.endsWith(".test.js"));
const files = named.length > 0 ? named : all.map((name) => `test/${name}`);
const node = (...args) => spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1;

// The first build compiles the library, which each file would otherwise do for itself.
process.exitCode =
  node("dist/cli.js", "run", "examples/primes.ts") ||
  node("--test", "--test-reporter=spec", `--test-concurrency=${availableParallelism()}`, ...files);
