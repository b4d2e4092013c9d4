// Builds each program in programs/ against the packages that package.json pins, and compares what it prints with
// the .out file beside it, which was recorded from Node. Arguments that start with "-" go to `ingot build`, and the
// others name the programs to run.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { test } from "node:test";
import { build, execute, ROOT, scratchFolder } from "../support.js";

const HERE = join(ROOT, "test/npm");
const PROGRAMS = join(HERE, "programs");
const flags = process.argv.slice(2).filter((argument) => argument.startsWith("-"));
const wanted = process.argv.slice(2).filter((argument) => !argument.startsWith("-"));

const install = execute("npm", ["install", "--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts"], {
  cwd: HERE,
});
assert.equal(install.status, 0, install.stderr);

for (const { base, name, ext } of readdirSync(PROGRAMS).map((file) => parse(file))) {
  if (ext === ".out" || (wanted.length > 0 && !wanted.includes(name))) continue;
  test(name, () => {
    const result = execute(build(join(PROGRAMS, base), flags), [], { cwd: scratchFolder() });
    assert.equal(result.stdout, readFileSync(join(PROGRAMS, `${name}.out`), "utf8"), result.stderr);
    assert.equal(result.status, 0, result.stderr);
  });
}
