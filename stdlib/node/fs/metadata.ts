// Operations on names and attributes.
import type { Buffer } from "../buffer/buffer.ts";
import { integerIn, invalidValue, requireAbortSignal, throwIfAborted } from "../internal/errors.ts";
import { Call, Errno } from "../system/calls.ts";
import {
  encodeName,
  type GivenOptions,
  type Options,
  type Path,
  toAccessMode,
  toDescriptor,
  toMode,
  toOptions,
  toPath,
  toUnixTimestamp,
} from "./arguments.ts";
import { constants } from "./constants.ts";
import { describeEmbedded, findEmbedded } from "./embedded.ts";
import { StatFs, type Stats, Status, toStats } from "./stats.ts";
import { callForBytes, check, checkBytes, type Steps } from "./steps.ts";

/** Gives a negated errno in place of throwing. */
export function* tryStat(path: Path, call: Call.Stat | Call.LinkStat = Call.Stat, bigint = false): Steps<Stats | int> {
  const record = new Float64Array(Status.Count);
  const embedded = findEmbedded(path);
  const result = typeof embedded === "number" ? -Errno.NoEntry : yield [call, path, record];
  if (result < 0) {
    if (embedded === undefined) return result;
    describeEmbedded(embedded, record);
  }
  return toStats(record, bigint);
}

function* statPath(
  syscall: string,
  path: Path,
  call: Call.Stat | Call.LinkStat,
  options: Options | undefined,
): Steps<Stats> {
  requireAbortSignal(options?.signal, "options.signal");
  throwIfAborted(options?.signal);
  const stats = yield* tryStat(path, call, options?.bigint);
  throwIfAborted(options?.signal);
  if (typeof stats !== "number") return stats;
  const isAbsent = stats === -Errno.NoEntry || stats === -Errno.NotDirectory;
  if (!isAbsent || options?.throwIfNoEntry !== false) check(stats, syscall, path);
  return undefined!;
}

export function* stat(path: unknown, options?: Options): Steps<Stats> {
  return yield* statPath("stat", toPath(path), Call.Stat, options);
}

export function* lstat(path: unknown, options?: Options): Steps<Stats> {
  return yield* statPath("lstat", toPath(path), Call.LinkStat, options);
}

/** The form with a callback has no `throwIfNoEntry`. */
export function* lstatOrFail(path: unknown, options?: Options): Steps<Stats> {
  return yield* lstat(path, { ...options, throwIfNoEntry: true });
}

export function* fstat(fd: unknown, options?: Options): Steps<Stats> {
  const record = new Float64Array(Status.Count);
  requireAbortSignal(options?.signal, "options.signal");
  throwIfAborted(options?.signal);
  check(yield [Call.OpenStat, toDescriptor(fd), record], "fstat");
  return toStats(record, options?.bigint);
}

export function* statfs(given: unknown, options?: Options): Steps<object> {
  const path = toPath(given);
  const words = new BigUint64Array(8);
  check(yield [Call.VolumeStat, path, words], "statfs", path);
  return new StatFs(options?.bigint ? [...words] : Array.from(words, Number));
}

function* tryAccess(path: Path, mode: int): Steps<int> {
  if ((mode & (constants.W_OK | constants.X_OK)) === 0 && findEmbedded(path) !== undefined) return 0;
  return yield [Call.Access, path, mode];
}

export function* access(given: unknown, mode?: unknown): Steps {
  const path = toPath(given);
  check(yield* tryAccess(path, toAccessMode(mode)), "access", path);
}

export function* exists(given: unknown): Steps<boolean> {
  try {
    return (yield* tryAccess(toPath(given), constants.F_OK)) === 0;
  } catch {
    return false;
  }
}

export function* unlink(given: unknown): Steps {
  const path = toPath(given);
  check(yield [Call.Unlink, path], "unlink", path);
}

export function* rename(oldPath: unknown, newPath: unknown): Steps {
  const [from, to] = [toPath(oldPath, "oldPath"), toPath(newPath, "newPath")];
  check(yield [Call.Rename, from, to], "rename", from, to);
}

export function* link(existingPath: unknown, newPath: unknown): Steps {
  const [from, to] = [toPath(existingPath, "existingPath"), toPath(newPath, "newPath")];
  check(yield [Call.Link, from, to], "link", from, to);
}

export function* symlink(givenTarget: unknown, givenPath: unknown, type?: unknown): Steps {
  // Only Windows tells the types apart.
  if (!["dir", "file", "junction", null, undefined].includes(type as string))
    throw invalidValue("type", type, "must be one of: 'dir', 'file', 'junction', null, undefined");
  const [target, path] = [toPath(givenTarget, "target"), toPath(givenPath)];
  check(yield [Call.Symlink, target, path], "symlink", target, path);
}

export function* readlink(given: unknown, options?: GivenOptions): Steps<string | Buffer> {
  const { encoding } = toOptions(options);
  const path = toPath(given);
  return encodeName(checkBytes(yield* callForBytes([Call.ReadLink, path]), "readlink", path), encoding);
}

export function* chmod(given: unknown, mode: unknown): Steps {
  const path = toPath(given);
  check(yield [Call.ChangeMode, path, toMode(mode)], "chmod", path);
}

export function* fchmod(fd: unknown, mode: unknown): Steps {
  const bits = toMode(mode);
  check(yield [Call.ChangeOpenMode, toDescriptor(fd), bits], "fchmod");
}

function* changeOwner(call: Call, file: Path | int, uid: unknown, gid: unknown): Steps<int> {
  const maxId = 2 ** 32 - 1;
  return yield [call, file, integerIn(uid, "uid", -1, maxId), integerIn(gid, "gid", -1, maxId)];
}

export function* chown(given: unknown, uid: unknown, gid: unknown): Steps {
  const path = toPath(given);
  check(yield* changeOwner(Call.ChangeOwner, path, uid, gid), "chown", path);
}

export function* lchown(given: unknown, uid: unknown, gid: unknown): Steps {
  const path = toPath(given);
  check(yield* changeOwner(Call.ChangeLinkOwner, path, uid, gid), "lchown", path);
}

export function* fchown(fd: unknown, uid: unknown, gid: unknown): Steps {
  check(yield* changeOwner(Call.ChangeOpenOwner, toDescriptor(fd), uid, gid), "fchown");
}

export function* utimes(given: unknown, atime: unknown, mtime: unknown): Steps {
  const path = toPath(given);
  check(yield [Call.ChangeTimes, path, toUnixTimestamp(atime), toUnixTimestamp(mtime)], "utime", path);
}

export function* lutimes(given: unknown, atime: unknown, mtime: unknown): Steps {
  const path = toPath(given);
  check(yield [Call.ChangeLinkTimes, path, toUnixTimestamp(atime), toUnixTimestamp(mtime)], "lutime", path);
}

export function* futimes(fd: unknown, atime: unknown, mtime: unknown): Steps {
  check(
    yield [Call.ChangeOpenTimes, toDescriptor(fd), toUnixTimestamp(atime, "atime"), toUnixTimestamp(mtime, "mtime")],
    "futime",
  );
}
