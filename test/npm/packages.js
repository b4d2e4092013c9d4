// The packages that a package.json pins, and the programs that use them.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { test } from "node:test";
import { build, execute, ROOT, scratchFolder } from "../support.js";

export const HERE = join(ROOT, "test/npm");

export const flags = process.argv.slice(2).filter((argument) => argument.startsWith("-"));
const wanted = process.argv.slice(2).filter((argument) => !argument.startsWith("-"));
export const isWanted = (name) => wanted.length === 0 || wanted.includes(name);

export function installPackages(cwd = HERE) {
  const options = ["--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts"];
  const { status, stderr } = execute("npm", ["install", ...options], { cwd });
  assert.equal(status, 0, stderr);
}

/** A program is a file with a .out file beside it. */
export function testPrograms(folder) {
  for (const { base, name, ext } of readdirSync(folder).map((file) => parse(file))) {
    const expected = join(folder, `${name}.out`);
    if (ext === ".out" || !existsSync(expected) || !isWanted(name)) continue;
    test(name, () => {
      const result = execute(build(join(folder, base), flags), [], { cwd: scratchFolder() });
      assert.equal(result.stdout, readFileSync(expected, "utf8"), result.stderr);
      assert.equal(result.status, 0, result.stderr);
    });
  }
}
