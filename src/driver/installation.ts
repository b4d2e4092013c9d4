// The files that ingot is installed with.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The compiler runs as a bundle in dist/. */
export const COMPILER_FILE = fileURLToPath(import.meta.url);
export const ROOT = join(COMPILER_FILE, "..", "..");
export const RUNTIME = join(ROOT, "runtime");
export const STDLIB = join(ROOT, "stdlib");

export function filesUnder(folder: string, pattern: RegExp): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => pattern.test(name))
    .toSorted()
    .map((name) => join(folder, name));
}
