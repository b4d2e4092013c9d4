// The packages that package.json pins.
import assert from "node:assert/strict";
import { join } from "node:path";
import { execute, ROOT } from "../support.js";

export const HERE = join(ROOT, "test/npm");

export function installPackages() {
  const flags = ["--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts"];
  const { status, stderr } = execute("npm", ["install", ...flags], { cwd: HERE });
  assert.equal(status, 0, stderr);
}
