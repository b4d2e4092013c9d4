// The files that were built into the executable. They lie over the real tree, at their build-time paths.
import { basename, dirname, resolve } from "../path/functions.ts";
import { type Path, textOf } from "./arguments.ts";
import { FileType, Status } from "./stats.ts";

/** A file is its index in the executable's table. A directory has its entries by name. */
export type Embedded = int | Map<string, Embedded>;

const byPath = new Map<string, Embedded>();

function add(path: string, entry: Embedded): void {
  byPath.set(path, entry);
  if (path === "/") return;
  const parent = dirname(path);
  if (!byPath.has(parent)) add(parent, new Map());
  (byPath.get(parent) as Map<string, Embedded>).set(basename(path), entry);
}

$embeddedPaths().forEach(add);

export function findEmbedded(path: Path): Embedded | undefined {
  return byPath.size === 0 || path === "" ? undefined : byPath.get(resolve(textOf(path)));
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
