// Builds the programs in cases/ and programs/ against the packages that package.json pins, and compares what they
// print with the .out files beside them, which were recorded from Node. A case runs in its own folder, and a program
// in an empty one. Arguments that start with "-" go to `ingot build`, and the others name what to run.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { test } from "node:test";
import { casesIn, checkCase } from "../case-files.js";
import { build, execute, scratchFolder } from "../support.js";
import { HERE, installPackages } from "./packages.js";

const PROGRAMS = join(HERE, "programs");
const flags = process.argv.slice(2).filter((argument) => argument.startsWith("-"));
const wanted = process.argv.slice(2).filter((argument) => !argument.startsWith("-"));
const isWanted = (name) => wanted.length === 0 || wanted.includes(name);

installPackages();

for (const entry of casesIn("../npm/cases")) {
  const name = basename(dirname(entry));
  if (isWanted(name)) test(name, () => void checkCase(entry, build(entry, flags)));
}

for (const { base, name, ext } of readdirSync(PROGRAMS).map((file) => parse(file))) {
  if (ext === ".out" || !isWanted(name)) continue;
  test(name, () => {
    const result = execute(build(join(PROGRAMS, base), flags), [], { cwd: scratchFolder() });
    assert.equal(result.stdout, readFileSync(join(PROGRAMS, `${name}.out`), "utf8"), result.stderr);
    assert.equal(result.status, 0, result.stderr);
  });
}
