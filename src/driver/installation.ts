// The files that ingot is installed with.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The compiler runs as a bundle in dist/. */
export const COMPILER_FILE = fileURLToPath(import.meta.url);
export const ROOT = join(COMPILER_FILE, "..", "..");
export const RUNTIME = join(ROOT, "runtime");
export const STDLIB = join(ROOT, "stdlib");
/** Entries of the cache that come with the package. A clone has none. */
export const PREBUILT = join(ROOT, "dist", "prebuilt");

/** Those whose names match, in order. */
export function filesUnder(folder: string, pattern: RegExp): string[] {
  const found = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? filesUnder(path, pattern) : pattern.test(entry.name) ? path : [];
  });
  return found.toSorted();
}
