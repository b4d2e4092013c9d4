// Operations on directories and whole trees.
import { Buffer } from "../buffer/buffer.ts";
import { integerIn, invalidValue, requireBoolean, requireObject } from "../internal/errors.ts";
import { dirname, join } from "../path/functions.ts";
import { Call, Errno } from "../system/calls.ts";
import { describedError } from "../system/errors.ts";
import {
  bytesOfPath,
  childPath,
  encodeName,
  type GivenOptions,
  type Options,
  type Path,
  textOf,
  toMode,
  toOptions,
  toPath,
} from "./arguments.ts";
import { findEmbedded, typeOfEmbedded } from "./embedded.ts";
import { tryStat } from "./metadata.ts";
import { type Dirent, fileType, FileType, newDirent } from "./stats.ts";
import { callForBytes, check, checkBytes, type Steps } from "./steps.ts";

const TRANSIENT_CODES = ["EBUSY", "EMFILE", "ENFILE", "ENOTEMPTY", "EPERM"];

interface Entry {
  /** One character for each byte, so that names sort as bytes do. */
  readonly bytes: string;
  readonly name: Buffer;
  type: FileType;
}

interface RemoveOptions {
  recursive?: boolean;
  force?: boolean;
  maxRetries?: int;
  retryDelay?: int;
}

function newEntry(name: Buffer, type: FileType): Entry {
  return { bytes: name.toString("latin1"), name, type };
}

function* readEntries(path: Path, entries: Entry[]): Steps<int> {
  const records = yield* callForBytes([Call.ListDirectory, path]);
  if (typeof records === "number") return records;
  for (let at = 0, end; at < records.length; at = end + 1) {
    end = records.indexOf(0, at + 1);
    entries.push(newEntry(records.subarray(at + 1, end), records[at]));
  }
  return 0;
}

/** In the order of their names. Gives a negated errno in place of throwing. */
export function* tryListEntries(path: Path): Steps<Entry[] | int> {
  let entries: Entry[] = [];
  const result = yield* readEntries(path, entries);
  const embedded = findEmbedded(path);
  if (typeof embedded === "object") {
    entries = entries.filter((entry) => !embedded.has(entry.name.toString()));
    for (const [name, child] of embedded) entries.push(newEntry(Buffer.from(name), typeOfEmbedded(child)));
  } else if (result < 0) return result;
  for (const entry of entries) {
    if (entry.type !== FileType.Unknown) continue;
    const stats = yield* tryStat(childPath(path, entry.name), Call.LinkStat);
    if (typeof stats !== "number") entry.type = stats[fileType]();
  }
  return entries.sort((left, right) => (left.bytes < right.bytes ? -1 : 1));
}

export function* listEntries(path: Path, syscall = "scandir"): Steps<Entry[]> {
  const entries = yield* tryListEntries(path);
  if (typeof entries === "number") check(entries, syscall, path);
  return entries as Entry[];
}

function* isDirectory(path: Path): Steps<boolean> {
  const stats = yield* tryStat(path);
  return typeof stats !== "number" && stats.isDirectory();
}

/** As under Node, `readdir` enters a link to a directory, and `opendir` does not. */
export function* list(
  root: Path,
  { encoding, recursive, withFileTypes }: Options,
  syscall: "scandir" | "opendir",
): Steps<(string | Buffer | Dirent)[]> {
  requireBoolean(recursive ?? false, "options.recursive");
  const found = [];
  // A prefix has a character for each byte.
  const queue = [{ path: root, prefix: "" }];
  for (const { path, prefix } of queue) {
    const parent = prefix === "" ? textOf(path) : join(textOf(path));
    for (const entry of yield* listEntries(path, syscall)) {
      const name = encodeName(
        withFileTypes || prefix === "" ? entry.name : Buffer.from(prefix + entry.bytes, "latin1"),
        encoding,
      );
      found.push(withFileTypes ? newDirent(name, entry.type, parent) : name);
      if (!recursive || (entry.type !== FileType.Directory && entry.type !== FileType.Link)) continue;
      const child = childPath(path, entry.name);
      if (entry.type === FileType.Directory || (syscall === "scandir" && (yield* isDirectory(child))))
        queue.push({ path: child, prefix: `${prefix}${entry.bytes}/` });
    }
  }
  return found;
}

export function* readdir(path: unknown, options?: GivenOptions): Steps<(string | Buffer | Dirent)[]> {
  return yield* list(toPath(path), toOptions(options), "scandir");
}

function parentOf(path: Path): Path {
  return typeof path === "string"
    ? dirname(path)
    : toPath(Buffer.from(dirname(bytesOfPath(path).toString("latin1")), "latin1"));
}

/** Gives the first directory that had to be made, or a negated errno. */
function* makeWithParents(path: Path, mode: int): Steps<string | undefined | int> {
  let result = yield [Call.MakeDirectory, path, mode];
  let first;
  if (result === -Errno.NoEntry && path !== "" && textOf(parentOf(path)) !== textOf(path)) {
    first = yield* makeWithParents(parentOf(path), mode);
    if (typeof first === "number") return first;
    result = yield [Call.MakeDirectory, path, mode];
  }
  return result === 0 ? (first ?? textOf(path)) : (yield* isDirectory(path)) ? first : result;
}

export function* mkdir(given: unknown, options?: Options | int | string | null): Steps<string | undefined> {
  const path = toPath(given);
  const { recursive = false, mode } = typeof options === "object" ? (options ?? {}) : ({ mode: options } as Options);
  requireBoolean(recursive, "options.recursive");
  if (!recursive) return void check(yield [Call.MakeDirectory, path, toMode(mode, 0o777)], "mkdir", path);
  const first = yield* makeWithParents(path, toMode(mode, 0o777));
  if (typeof first === "number") check(first, "mkdir", path);
  return first as string | undefined;
}

export function* mkdtemp(given: unknown, options?: GivenOptions): Steps<string | Buffer> {
  const { encoding } = toOptions(options);
  const prefix = toPath(given, "prefix");
  const path = yield* callForBytes([Call.MakeTemporaryDirectory, prefix]);
  return encodeName(checkBytes(path, "mkdtemp", `${textOf(prefix)}XXXXXX`), encoding);
}

export function* rmdir(given: unknown, options?: RemoveOptions): Steps {
  if (options !== undefined) requireObject(options, "options");
  if (options?.recursive !== undefined)
    throw invalidValue("options.recursive", options.recursive, "is no longer supported");
  const path = toPath(given);
  check(yield [Call.RemoveDirectory, path], "rmdir", path);
}

/** What vanishes meanwhile is no error. */
function* removeTree(path: Path, isFolder: boolean): Steps {
  let result = yield [isFolder ? Call.RemoveDirectory : Call.Unlink, path];
  if (result === -Errno.NotEmpty) {
    const entries = yield* tryListEntries(path);
    if (typeof entries === "number") return void (entries === -Errno.NoEntry || check(entries, "scandir", path));
    for (const entry of entries) yield* removeTree(childPath(path, entry.name), entry.type === FileType.Directory);
    result = yield [Call.RemoveDirectory, path];
  }
  if (result !== -Errno.NoEntry) check(result, isFolder ? "rmdir" : "unlink", path);
}

function directoryError(path: string): Error {
  const info = { code: "EISDIR", message: "is a directory", path, syscall: "rm", errno: Errno.IsDirectory };
  return describedError("ERR_FS_EISDIR", "Path is a directory", info);
}

export function* rm(given: unknown, options: RemoveOptions = {}): Steps {
  const path = toPath(given);
  requireObject(options, "options");
  // Only the options' own properties count, and one that is undefined is refused.
  const { recursive, force, maxRetries, retryDelay } = {
    recursive: false,
    force: false,
    maxRetries: 0,
    retryDelay: 100,
    ...options,
  };
  requireBoolean(recursive, "options.recursive");
  integerIn(retryDelay, "options.retryDelay", 0, 2 ** 31 - 1);
  integerIn(maxRetries, "options.maxRetries", 0, 2 ** 32 - 1);
  requireBoolean(force, "options.force");
  const stats = yield* tryStat(path, Call.LinkStat);
  if (typeof stats === "number") return void (force && stats === -Errno.NoEntry ? 0 : check(stats, "lstat", path));
  if (stats.isDirectory() && !recursive) throw directoryError(textOf(path));
  for (let attempt = 1; ; attempt++) {
    try {
      return yield* removeTree(path, stats.isDirectory());
    } catch (error) {
      if (attempt > maxRetries || !TRANSIENT_CODES.includes((error as { code: string }).code)) throw error;
      yield attempt * retryDelay;
    }
  }
}
