// The files that were built into the executable. They lie over the real tree, at their build-time paths.
import { basename, dirname, resolve } from "../path/functions.ts";
import { type Path, textOf } from "./arguments.ts";
import { FileType, Statx } from "./stats.ts";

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

/** Fills in a `struct statx`. */
export function describeEmbedded(entry: Embedded, record: DataView): void {
  const size = typeof entry === "number" ? $embeddedSize(entry) : 0;
  record.setUint16(Statx.Mode, (typeOfEmbedded(entry) << 12) | (typeof entry === "number" ? 0o644 : 0o755), true);
  record.setUint32(Statx.Links, 1, true);
  record.setUint32(Statx.BlockSize, 4096, true);
  record.setBigUint64(Statx.Size, BigInt(size), true);
  record.setBigUint64(Statx.Blocks, BigInt(Math.ceil(size / 512)), true);
}
