// The files that were built into the executable, at their build-time paths. Those given to `--embed` lie over the real
// tree. Those that it carries unasked lie under it, so that where they are real, a program sees its own changes to them.
import { Buffer } from "../buffer/buffer.ts";
import { findPart } from "../internal/parts.ts";
import { basename, dirname, resolve } from "../path/functions.ts";
import { Call } from "../system/calls.ts";
import { type Path, textOf } from "./arguments.ts";
import { FileType, Status } from "./stats.ts";

/** A file is its index in a table. A directory has its entries by name. */
export type Embedded = int | Map<string, Embedded>;
type Tree = Map<string, Embedded>;

function add(tree: Tree, path: string, entry: Embedded): void {
  tree.set(path, entry);
  if (path === "/") return;
  const parent = dirname(path);
  if (!tree.has(parent)) add(tree, parent, new Map());
  (tree.get(parent) as Map<string, Embedded>).set(basename(path), entry);
}

const asked: Tree = new Map();
$embeddedPaths().forEach((path, index) => add(asked, path, index));

/** src/lower/carried-files.ts describes the list. A file in the tree is its position there. */
let carried: { list: unknown[]; tree: Tree } | undefined;
const indexByPosition = new Map<int, int>();

function readCarriedList(): { list: unknown[]; tree: Tree } {
  const list = findPart<unknown[]>("carriedFiles") ?? [];
  const tree: Tree = new Map();
  for (let position = 0; position < list.length; position += 3) add(tree, list[position] as string, position);
  return { list, tree };
}

function indexOfCarried(list: unknown[], position: int): int {
  if (!indexByPosition.has(position)) {
    const [holder, length] = list.slice(position + 1, position + 3) as [string | Function, int | undefined];
    const text = typeof holder === "string" ? holder : $fileSource(holder).slice(0, length);
    indexByPosition.set(position, $addEmbedded(Buffer.from(text, length === undefined ? "latin1" : "utf8")));
  }
  return indexByPosition.get(position)!;
}

/** A module knows its place as an absolute path. A relative one is about the current folder, wherever that is. */
function findCarried(path: string): Embedded | undefined {
  if (path[0] !== "/") return undefined;
  const { list, tree } = (carried ??= readCarriedList());
  const entry = tree.get(/\/[./]|\/$/.test(path) ? resolve(path) : path);
  if (entry === undefined || $fileCall([Call.Access, path, 0]) === 0) return undefined;
  return typeof entry === "number" ? indexOfCarried(list, entry) : entry;
}

export function findEmbedded(path: Path): Embedded | undefined {
  const text = textOf(path);
  return (asked.size > 0 && text !== "" ? asked.get(resolve(text)) : undefined) ?? findCarried(text);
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
