// Scratch projects for the benchmarks of whole programs.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** A folder with these packages installed. It is removed when the process ends. */
export function projectWith(packages) {
  const folder = mkdtempSync(join(tmpdir(), "ingot-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, "package.json"), "{}");
  if (packages.length > 0)
    execFileSync("npm", ["install", "--no-audit", "--no-fund", "--ignore-scripts", ...packages], { cwd: folder });
  return folder;
}

export function compile(entry, executable) {
  execFileSync(process.execPath, [CLI, "build", entry, "-o", executable], { stdio: "inherit" });
  return executable;
}
