// The files that were built into the executable, at their build-time paths. Those given to `--embed` lie over the real
// tree. Those that it carries unasked lie under it, so that where they are real, a program sees its own changes to them.
import { findPart } from "../internal/parts.ts";
import { basename, dirname, resolve } from "../path/functions.ts";
import { Call } from "../system/calls.ts";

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
  for (let position = 0; position < list.length; position += 3) {
    const [path, holder] = list.slice(position, position + 2) as [string, string | Function];
    if (typeof holder === "string" || $hasFileSource(holder)) add(tree, path, position);
  }
  return { list, tree };
}

function indexOfCarried(list: unknown[], position: int): int {
  if (!indexByPosition.has(position)) {
    const [holder, length] = list.slice(position + 1, position + 3) as [string | Function, int | undefined];
    const text = typeof holder === "string" ? holder : $fileSource(holder).slice(0, length);
    const bytes = new Uint8Array(length === undefined ? text.length : $utf8Length(text));
    if (length === undefined) $encodeLatin1(bytes, 0, bytes.length, text);
    else $encodeUtf8(bytes, 0, bytes.length, text);
    indexByPosition.set(position, $addEmbedded(bytes));
  }
  return indexByPosition.get(position)!;
}

/** A module knows its place as an absolute path. A relative one is about the current folder, wherever that is. */
function findCarried(path: string, evenIfReal = false): Embedded | undefined {
  if (path[0] !== "/") return undefined;
  const { list, tree } = (carried ??= readCarriedList());
  const entry = tree.get(/\/[./]|\/$/.test(path) ? resolve(path) : path);
  if (entry === undefined || (!evenIfReal && $fileCall([Call.Access, path, 0]) === 0)) return undefined;
  return typeof entry === "number" ? indexOfCarried(list, entry) : entry;
}

/** Undefined where the disk is to be asked. */
export function findBuiltIn(path: string): Embedded | undefined {
  return (asked.size > 0 && path !== "" ? asked.get(resolve(path)) : undefined) ?? findCarried(path);
}

/** Whatever the disk has at this absolute path. */
export function findInExecutable(path: string): Embedded | undefined {
  return asked.get(resolve(path)) ?? findCarried(path, true);
}
