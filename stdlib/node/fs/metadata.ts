// Operations on names and attributes.
import { Buffer } from "../buffer/buffer.ts";
import { integerIn } from "../internal/errors.ts";
import { At, Call, Errno } from "../system/calls.ts";
import {
  encodeName,
  type GivenOptions,
  type Options,
  type Path,
  toDescriptor,
  toMode,
  toOptions,
  toPath,
  toUnixTimestamp,
} from "./arguments.ts";
import { constants } from "./constants.ts";
import { describeEmbedded, findEmbedded } from "./embedded.ts";
import { BigIntStats, Stats, Statx } from "./stats.ts";
import { check, type Steps } from "./steps.ts";

const ALL_STATX_FIELDS = 0xfff;
const MAX_PATH = 4096;

/** Gives a negated errno in place of throwing. */
export function* tryStat(
  path: Path,
  flags: int = 0,
  bigint = false,
  base: int = At.WorkingDirectory,
): Steps<Stats | int> {
  const record = new DataView(new ArrayBuffer(Statx.Bytes));
  const embedded = findEmbedded(path);
  const result =
    typeof embedded === "number" ? -Errno.NoEntry : yield [Call.Stat, base, path, flags, ALL_STATX_FIELDS, record];
  if (result < 0) {
    if (embedded === undefined) return result;
    describeEmbedded(embedded, record);
  }
  return bigint ? new BigIntStats(record) : new Stats(record);
}

function* statPath(syscall: string, path: Path, flags: int, options: Options | undefined): Steps<Stats> {
  const stats = yield* tryStat(path, flags, options?.bigint);
  if (typeof stats !== "number") return stats;
  const isAbsent = stats === -Errno.NoEntry || stats === -Errno.NotDirectory;
  if (!isAbsent || options?.throwIfNoEntry !== false) check(stats, syscall, path);
  return undefined!;
}

export function* stat(path: unknown, options?: Options): Steps<Stats> {
  return yield* statPath("stat", toPath(path), 0, options);
}

export function* lstat(path: unknown, options?: Options): Steps<Stats> {
  return yield* statPath("lstat", toPath(path), At.NoFollow, options);
}

export function* fstat(fd: unknown, options?: Options): Steps<Stats> {
  const stats = yield* tryStat("", At.EmptyPath, options?.bigint, toDescriptor(fd));
  if (typeof stats === "number") check(stats, "fstat");
  return stats as Stats;
}

export function* statfs(given: unknown, options?: Options): Steps<object> {
  const path = toPath(given);
  const words = new BigInt64Array(15);
  check(yield [Call.StatFileSystem, path, words], "statfs", path);
  const [type, bsize, blocks, bfree, bavail, files, ffree, , , frsize] = options?.bigint
    ? words
    : Array.from(words, Number);
  return { type, bsize, frsize, blocks, bfree, bavail, files, ffree };
}

function* tryAccess(path: Path, mode: int): Steps<int> {
  if ((mode & (constants.W_OK | constants.X_OK)) === 0 && findEmbedded(path) !== undefined) return 0;
  return yield [Call.Access, At.WorkingDirectory, path, mode];
}

export function* access(given: unknown, mode?: unknown): Steps {
  const path = toPath(given);
  check(yield* tryAccess(path, integerIn(mode ?? constants.F_OK, "mode", 0, 7)), "access", path);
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
  check(yield [Call.Unlink, At.WorkingDirectory, path, 0], "unlink", path);
}

export function* rename(oldPath: unknown, newPath: unknown): Steps {
  const [from, to] = [toPath(oldPath, "oldPath"), toPath(newPath, "newPath")];
  check(yield [Call.Rename, At.WorkingDirectory, from, At.WorkingDirectory, to], "rename", from, to);
}

export function* link(existingPath: unknown, newPath: unknown): Steps {
  const [from, to] = [toPath(existingPath, "existingPath"), toPath(newPath, "newPath")];
  check(yield [Call.Link, At.WorkingDirectory, from, At.WorkingDirectory, to, 0], "link", from, to);
}

export function* symlink(givenTarget: unknown, givenPath: unknown): Steps {
  const [target, path] = [toPath(givenTarget, "target"), toPath(givenPath)];
  check(yield [Call.Symlink, target, At.WorkingDirectory, path], "symlink", target, path);
}

export function* readlink(given: unknown, options?: GivenOptions): Steps<string | Buffer> {
  const { encoding } = toOptions(options);
  const path = toPath(given);
  const target = Buffer.alloc(MAX_PATH);
  const length = check(yield [Call.ReadLink, At.WorkingDirectory, path, target, MAX_PATH], "readlink", path);
  return encodeName(target.subarray(0, length), encoding);
}

export function* chmod(given: unknown, mode: unknown): Steps {
  const path = toPath(given);
  check(yield [Call.ChangeMode, At.WorkingDirectory, path, toMode(mode)], "chmod", path);
}

export function* fchmod(fd: unknown, mode: unknown): Steps {
  check(yield [Call.ChangeOpenMode, toDescriptor(fd), toMode(mode)], "fchmod");
}

function* changeOwner(base: int, path: Path, flags: int, uid: unknown, gid: unknown): Steps<int> {
  const maxId = 2 ** 32 - 1;
  return yield [
    Call.ChangeOwner,
    base,
    path,
    integerIn(uid, "uid", -1, maxId),
    integerIn(gid, "gid", -1, maxId),
    flags,
  ];
}

export function* chown(given: unknown, uid: unknown, gid: unknown): Steps {
  const path = toPath(given);
  check(yield* changeOwner(At.WorkingDirectory, path, 0, uid, gid), "chown", path);
}

export function* lchown(given: unknown, uid: unknown, gid: unknown): Steps {
  const path = toPath(given);
  check(yield* changeOwner(At.WorkingDirectory, path, At.NoFollow, uid, gid), "lchown", path);
}

export function* fchown(fd: unknown, uid: unknown, gid: unknown): Steps {
  check(yield* changeOwner(toDescriptor(fd), "", At.EmptyPath, uid, gid), "fchown");
}

/** Two of `struct timespec`, to the microsecond. */
function toTimes(atime: unknown, mtime: unknown): BigInt64Array {
  const parts = [toUnixTimestamp(atime), toUnixTimestamp(mtime)].flatMap((time) => {
    const seconds = Math.floor(time);
    return [seconds, Math.min(Math.round((time - seconds) * 1e6), 999_999) * 1000];
  });
  return BigInt64Array.from(parts, BigInt);
}

export function* utimes(given: unknown, atime: unknown, mtime: unknown): Steps {
  const path = toPath(given);
  check(yield [Call.ChangeTimes, At.WorkingDirectory, path, toTimes(atime, mtime), 0], "utime", path);
}

export function* lutimes(given: unknown, atime: unknown, mtime: unknown): Steps {
  const path = toPath(given);
  check(yield [Call.ChangeTimes, At.WorkingDirectory, path, toTimes(atime, mtime), At.NoFollow], "lutime", path);
}

export function* futimes(fd: unknown, atime: unknown, mtime: unknown): Steps {
  check(yield [Call.ChangeTimes, toDescriptor(fd), 0, toTimes(atime, mtime), 0], "futime");
}
