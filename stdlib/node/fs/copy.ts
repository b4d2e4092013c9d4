// `cp`: copies a file or a tree.
import { plainError, typeError } from "../internal/errors.ts";
import { dirname, isAbsolute, join, resolve } from "../path/functions.ts";
import { Call } from "../system/calls.ts";
import { toTextPath } from "./arguments.ts";
import { copyFile } from "./contents.ts";
import { listEntries, mkdir } from "./directories.ts";
import { chmod, lstat, readlink, stat, symlink, tryStat, unlink, utimes } from "./metadata.ts";
import type { Stats } from "./stats.ts";
import type { Steps } from "./steps.ts";

export interface CopyOptions {
  dereference?: boolean;
  errorOnExist?: boolean;
  filter?: (src: string, dest: string) => unknown;
  force?: boolean;
  mode?: int;
  preserveTimestamps?: boolean;
  recursive?: boolean;
  verbatimSymlinks?: boolean;
}

function checkPair(src: string, dest: string, source: Stats, target: Stats | undefined, options: CopyOptions): void {
  if (target && source.ino !== 0 && target.ino === source.ino && target.dev === source.dev)
    throw plainError("ERR_FS_CP_EINVAL", `src and dest cannot be the same ${dest}`);
  if (source.isSocket()) throw plainError("ERR_FS_CP_SOCKET", `Cannot copy a socket file: ${dest}`);
  if (source.isFIFO()) throw plainError("ERR_FS_CP_FIFO_PIPE", `Cannot copy a FIFO pipe: ${dest}`);
  if (!source.isDirectory()) {
    if (target?.isDirectory())
      throw plainError("ERR_FS_CP_NON_DIR_TO_DIR", `Cannot overwrite directory ${dest} with non-directory ${src}`);
    return;
  }
  if (target && !target.isDirectory())
    throw plainError("ERR_FS_CP_DIR_TO_NON_DIR", `Cannot overwrite non-directory ${dest} with directory ${src}`);
  if (resolve(dest).startsWith(join(resolve(src), "/")))
    throw plainError("ERR_FS_CP_EINVAL", `Cannot copy ${join(src, "/")} to a subdirectory of self ${dest}`);
  if (!options.recursive)
    throw plainError("ERR_FS_EISDIR", `Recursive option not enabled, cannot copy a directory: ${join(src, "/")}`);
}

function* copyLink(src: string, dest: string, replacesLink: boolean, options: CopyOptions): Steps {
  const target = (yield* readlink(src)) as string;
  if (replacesLink) yield* unlink(dest);
  yield* symlink(options.verbatimSymlinks || isAbsolute(target) ? target : resolve(dirname(src), target), dest);
}

/** A promise from the filter is waited for by pausing, which only the asynchronous drivers can do. */
function* passes(verdict: unknown): Steps<boolean> {
  if (!(verdict instanceof Promise)) return !!verdict;
  let outcome: (() => boolean) | undefined;
  verdict.then(
    (value) => (outcome = () => !!value),
    (error) =>
      (outcome = () => {
        throw error;
      }),
  );
  while (!outcome) yield 1;
  return outcome();
}

function* copyEntry(src: string, dest: string, options: CopyOptions, isRoot: boolean): Steps {
  if (options.filter && !(yield* passes(options.filter(src, dest)))) return;
  const source = yield* (options.dereference ? stat : lstat)(src);
  const found = yield* tryStat(dest, options.dereference ? Call.Stat : Call.LinkStat);
  const target = typeof found === "number" ? undefined : found;
  checkPair(src, dest, source, target, options);
  if (isRoot) yield* mkdir(dirname(dest), { recursive: true });

  if (source.isSymbolicLink()) return yield* copyLink(src, dest, !!target?.isSymbolicLink(), options);
  if (source.isDirectory()) {
    if (!target) yield* mkdir(dest);
    for (const { name } of yield* listEntries(src))
      yield* copyEntry(join(src, `${name}`), join(dest, `${name}`), options, false);
    if (!target) yield* chmod(dest, source.mode);
  } else if (!target || options.force !== false) {
    if (target) yield* unlink(dest);
    yield* copyFile(src, dest, options.mode);
    if (options.preserveTimestamps) yield* utimes(dest, source.atimeMs / 1000, source.mtimeMs / 1000);
  } else if (options.errorOnExist) {
    throw plainError("ERR_FS_CP_EEXIST", `Target already exists: cp returned EEXIST (${dest} already exists) ${dest}`);
  }
}

export function* cp(src: unknown, dest: unknown, options?: CopyOptions): Steps {
  yield* copyEntry(toTextPath(src, "src"), toTextPath(dest, "dest"), options ?? {}, true);
}

/** For the blocking driver, under which a promise from the filter would never settle. */
export function cpNow(src: unknown, dest: unknown, options?: CopyOptions): Steps {
  const given = options?.filter;
  if (!given) return cp(src, dest, options);
  const filter = (from: string, to: string): unknown => {
    const verdict = given(from, to);
    if (!(verdict instanceof Promise)) return verdict;
    const message = 'Expected boolean to be returned from the "filter" function but got an instance of Promise.';
    throw typeError("ERR_INVALID_RETURN_VALUE", message);
  };
  return cp(src, dest, { ...options, filter });
}
