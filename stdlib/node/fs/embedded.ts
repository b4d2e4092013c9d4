// The files that were built into the executable, as node:fs shows them.
import { type Path, textOf } from "./arguments.ts";
import { type Embedded, findBuiltIn } from "./built-in-files.ts";
import { FileType, Status } from "./stats.ts";

export function findEmbedded(path: Path): Embedded | undefined {
  return findBuiltIn(textOf(path));
}

export function typeOfEmbedded(entry: Embedded): FileType {
  return typeof entry === "number" ? FileType.File : FileType.Directory;
}

/** Fills in a record as `Call.Stat` does. */
export function describeEmbedded(entry: Embedded, record: Float64Array): void {
  const size = typeof entry === "number" ? $embeddedSize(entry) : 0;
  record[Status.Mode] = (typeOfEmbedded(entry) << 12) | (typeof entry === "number" ? 0o644 : 0o755);
  record[Status.Links] = 1;
  record[Status.BlockSize] = 4096;
  record[Status.Size] = size;
  record[Status.Blocks] = Math.ceil(size / 512);
}
