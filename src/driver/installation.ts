// The files that ingot is installed with.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** scripts/self-compile.js defines it. */
declare const IS_SELF_COMPILED: true | undefined;

/** The compiler runs from dist/: as a bundle, or as the executable that was made of that, perhaps elsewhere. */
export const ROOT = join(
  typeof IS_SELF_COMPILED === "undefined" ? fileURLToPath(import.meta.url) : process.execPath,
  "../..",
);
/** It changes whenever the bundle does. */
export const COMPILER_DIGEST = join(ROOT, "dist", "index.digest");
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
