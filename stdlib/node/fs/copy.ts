// `cp`: copies a file or a tree.
import { requireFunction } from "../../host/errors.ts";
import { Buffer } from "../buffer/buffer.ts";
import { requireBoolean, requireObject, typeError } from "../internal/errors.ts";
import { dirname, isAbsolute, join, resolve } from "../path/functions.ts";
import { Call } from "../system/calls.ts";
import { describedError } from "../system/errors.ts";
import { bytesOfPath, childPath, type Path, textOf, toAccessMode, toPath } from "./arguments.ts";
import { copyFile } from "./contents.ts";
import { listEntries, mkdir } from "./directories.ts";
import { chmod, lstat, readlink, stat, symlink, tryStat, unlink, utimes } from "./metadata.ts";
import type { Stats } from "./stats.ts";
import { callForBytes, type Steps } from "./steps.ts";

const SWITCHES = [
  "dereference",
  "errorOnExist",
  "force",
  "preserveTimestamps",
  "recursive",
  "verbatimSymlinks",
] as const;

interface Settings extends Record<(typeof SWITCHES)[number], boolean> {
  filter?: (src: string, dest: string) => unknown;
  mode: int;
  isBlocking: boolean;
}

function toSettings(options: unknown, isBlocking: boolean): Settings {
  if (options !== undefined) requireObject(options, "options");
  const defaults = Object.fromEntries(SWITCHES.map((name) => [name, name === "force"]));
  const settings = { __proto__: null, ...defaults, ...options, isBlocking } as unknown as Settings;
  for (const name of SWITCHES) requireBoolean(settings[name], `options.${name}`);
  settings.mode = toAccessMode(settings.mode);
  if (settings.dereference && settings.verbatimSymlinks)
    throw typeError(
      "ERR_INCOMPATIBLE_OPTION_PAIR",
      'Option "dereference" cannot be used in combination with option "verbatimSymlinks"',
    );
  if (settings.filter !== undefined) requireFunction(settings.filter, "options.filter");
  return settings;
}

/** By Node's code, less its "ERR_FS_": the errno that it stands for, and its summary. */
const REFUSALS = {
  CP_DIR_TO_NON_DIR: ["EISDIR", "Cannot overwrite non-directory with directory"],
  CP_EEXIST: ["EEXIST", "Target already exists"],
  CP_EINVAL: ["EINVAL", "Invalid src or dest"],
  CP_FIFO_PIPE: ["EINVAL", "Cannot copy a FIFO pipe"],
  CP_NON_DIR_TO_DIR: ["ENOTDIR", "Cannot overwrite directory with non-directory"],
  CP_SOCKET: ["EINVAL", "Cannot copy a socket file"],
  CP_SYMLINK_TO_SUBDIRECTORY: ["EINVAL", "Cannot overwrite symlink in subdirectory of self"],
  EISDIR: ["EISDIR", "Path is a directory"],
};

function refusal(kind: keyof typeof REFUSALS, message: string, path: string): Error {
  const [code, summary] = REFUSALS[kind];
  return describedError(`ERR_FS_${kind}`, summary, { message, path, syscall: "cp", errno: $errorNumber(code), code });
}

function isWithin(path: string, folder: string): boolean {
  return join(resolve(path), "/").startsWith(join(resolve(folder), "/"));
}

/** With a character for each byte. A path that does not exist yet counts as the nearest folder above it that does. */
function* realPlaceOf(path: Path): Steps<string> {
  const real = yield* callForBytes([Call.RealPath, path]);
  if (typeof real !== "number") return real.toString("latin1");
  const parent = dirname(resolve(textOf(path)));
  return parent === textOf(path) ? parent : yield* realPlaceOf(parent);
}

/** Such a copy would never end. */
function* refuseCopyIntoSelf(src: Path, dest: Path): Steps {
  const [from, to] = [textOf(src), textOf(dest)];
  const isEmbedded = typeof (yield* callForBytes([Call.RealPath, src])) === "number";
  if (isWithin(to, from) || (!isEmbedded && isWithin(yield* realPlaceOf(dest), yield* realPlaceOf(src))))
    throw refusal("CP_EINVAL", `cannot copy ${from} to a subdirectory of self ${to}`, to);
}

function checkPair(src: string, dest: string, source: Stats, target: Stats | undefined): void {
  if (target && source.ino !== 0 && target.ino === source.ino && target.dev === source.dev)
    throw refusal("CP_EINVAL", "src and dest cannot be the same", dest);
  if (target && source.isDirectory() && !target.isDirectory())
    throw refusal("CP_DIR_TO_NON_DIR", `cannot overwrite non-directory ${dest} with directory ${src}`, dest);
  if (target?.isDirectory() && !source.isDirectory())
    throw refusal("CP_NON_DIR_TO_DIR", `cannot overwrite directory ${dest} with non-directory ${src}`, dest);
  if (source.isSocket()) throw refusal("CP_SOCKET", `cannot copy a socket file: ${dest}`, dest);
  if (source.isFIFO()) throw refusal("CP_FIFO_PIPE", `cannot copy a FIFO pipe: ${dest}`, dest);
}

/** Where the link leads, from the root. Its bytes are kept, in case they are not UTF-8. */
function* absoluteTarget(link: Path): Steps<Buffer> {
  const target = (yield* readlink(bytesOfPath(link), "latin1")) as string;
  if (isAbsolute(target)) return Buffer.from(target, "latin1");
  const [start, own] = [Buffer.from(resolve()).toString("latin1"), Buffer.from(bytesOfPath(link)).toString("latin1")];
  return Buffer.from(resolve(start, dirname(own), target), "latin1");
}

function* copyLink(src: Path, dest: Path, replacesLink: boolean, settings: Settings): Steps {
  const target = settings.verbatimSymlinks ? yield* readlink(bytesOfPath(src), "buffer") : yield* absoluteTarget(src);
  if (replacesLink) {
    const [followed, wanted, old] = [yield* tryStat(src), `${target}`, `${yield* absoluteTarget(dest)}`];
    const isFolder = typeof followed !== "number" && followed.isDirectory();
    if (isFolder && isWithin(old, wanted))
      throw refusal("CP_EINVAL", `cannot copy ${wanted} to a subdirectory of self ${old}`, textOf(dest));
    if (isFolder && isWithin(wanted, old))
      throw refusal("CP_SYMLINK_TO_SUBDIRECTORY", `cannot overwrite ${old} with ${wanted}`, textOf(dest));
    yield* unlink(bytesOfPath(dest));
  }
  yield* symlink(target, bytesOfPath(dest));
}

function* passesFilter(src: string, dest: string, { filter, isBlocking }: Settings): Steps<boolean> {
  const verdict = filter ? filter(src, dest) : true;
  if (!isBlocking) return !!(filter ? yield Promise.resolve(verdict) : verdict);
  if (!(verdict instanceof Promise)) return !!verdict;
  const message = 'Expected boolean to be returned from the "filter" function but got an instance of Promise.';
  throw typeError("ERR_INVALID_RETURN_VALUE", message);
}

/** A filter sees paths in their normal form. */
function entryPath(folder: Path, name: Buffer): Path {
  const path = childPath(folder, name);
  return typeof path === "string" ? join(path) : path;
}

function* copyFolder(src: Path, dest: Path, mode: int | undefined, settings: Settings): Steps {
  if (mode !== undefined) yield* mkdir(bytesOfPath(dest));
  for (const { name } of yield* listEntries(src))
    yield* copyEntry(entryPath(src, name), entryPath(dest, name), settings, false);
  if (mode !== undefined) yield* chmod(bytesOfPath(dest), mode);
}

function* copyEntry(src: Path, dest: Path, settings: Settings, isRoot: boolean): Steps {
  const [from, to] = [textOf(src), textOf(dest)];
  if (!(yield* passesFilter(from, to, settings))) return;
  const source = yield* (settings.dereference ? stat : lstat)(bytesOfPath(src));
  const found = yield* tryStat(dest, settings.dereference ? Call.Stat : Call.LinkStat);
  const target = typeof found === "number" ? undefined : found;
  checkPair(from, to, source, target);
  if (isRoot && source.isDirectory()) {
    yield* refuseCopyIntoSelf(src, dest);
    if (!settings.recursive) throw refusal("EISDIR", `${from} is a directory (not copied)`, from);
  }
  if (isRoot) yield* mkdir(dirname(to), { recursive: true });
  if (source.isSymbolicLink()) return yield* copyLink(src, dest, !!target?.isSymbolicLink(), settings);

  // Node's blocking form merges into a folder that exists, whatever the options say.
  const mustBeNew = !settings.force && settings.errorOnExist && !(source.isDirectory() && settings.isBlocking);
  if (target && mustBeNew) throw refusal("CP_EEXIST", `${to} already exists`, to);
  if (source.isDirectory()) return yield* copyFolder(src, dest, target ? undefined : source.mode, settings);
  if (target && !settings.force) return;
  if (target) yield* unlink(bytesOfPath(dest));
  yield* copyFile(bytesOfPath(src), bytesOfPath(dest), settings.mode);
  if (settings.preserveTimestamps) yield* utimes(bytesOfPath(dest), source.atime, source.mtime);
}

export function* cp(src: unknown, dest: unknown, options?: unknown): Steps {
  const settings = toSettings(options, false);
  yield* copyEntry(toPath(src, "src"), toPath(dest, "dest"), settings, true);
}

export function* cpNow(src: unknown, dest: unknown, options?: unknown): Steps {
  const settings = toSettings(options, true);
  yield* copyEntry(toPath(src, "src"), toPath(dest, "dest"), settings, true);
}
