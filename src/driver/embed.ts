// `--embed`: files that go into the executable, under the paths that they have now.
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";
import { writeTable } from "../emit/data.ts";
import type { Unit } from "../emit/unit.ts";
import { reasonOf } from "./files.ts";

/** All static data must lie within 2 GB. */
const MAX_MEGABYTES = 100;

export interface EmbeddedFile {
  readonly path: string;
  readonly contents: Buffer;
}

function refusal(path: string, reason: string): BuildError {
  return new BuildError("cannot-embed", `Cannot embed ${displayPath(path) || "."}: ${reason}`);
}

/** `ancestors` holds real paths, to end a cycle of links. */
function collect(path: string, ancestors: readonly string[], sizes: Map<string, number>): void {
  const stats = statSync(path);
  if (stats.isFile()) return void sizes.set(path, stats.size);
  if (!stats.isDirectory()) throw refusal(path, "it is neither a file nor a folder");
  const real = realpathSync(path);
  if (ancestors.includes(real)) return;
  for (const name of readdirSync(path).toSorted()) collect(join(path, name), [...ancestors, real], sizes);
}

export function readEmbedded(paths: readonly string[] = []): EmbeddedFile[] {
  const sizes = new Map<string, number>();
  try {
    for (const path of paths.map((each) => resolve(each))) {
      // Modules know their real paths, so that is where they look.
      collect(join(realpathSync(dirname(path)), basename(path)), [], sizes);
      const total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
      if (total > MAX_MEGABYTES << 20) throw refusal(path, `embedded files may total ${MAX_MEGABYTES} MB at most`);
    }
    return Array.from(sizes.keys(), (path) => ({ path, contents: readFileSync(path) }));
  } catch (error) {
    const reason = reasonOf(error);
    throw refusal((error as NodeJS.ErrnoException).path ?? "", reason);
  }
}

/** The table that runtime/io/embedded.c reads. */
export function writeEmbeddedFiles(unit: Unit, files: readonly EmbeddedFile[]): void {
  const rows = files.flatMap(({ path, contents }) => [unit.bytes(path), unit.bytes(contents), contents.length]);
  if (rows.length > 0) writeTable(unit, "program_files", [...rows, 0]);
}
