// Runs test/*.test.js, or the files named as arguments.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";

const named = process.argv.slice(2);
const all = readdirSync("test").filter((name) => name.endsWith(".test.js"));
const files = named.length > 0 ? named : all.map((name) => `test/${name}`);
process.exitCode =
  spawnSync(process.execPath, ["--test", "--test-reporter=spec", "--test-concurrency=1", ...files], {
    stdio: "inherit",
  }).status ?? 1;
