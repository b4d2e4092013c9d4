// Operations on what files hold.
import { invalidType, outOfRange, requireInteger } from "../../host/errors.ts";
import { Buffer } from "../buffer/buffer.ts";
import { Call, Errno } from "../system/calls.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { integerIn, rangeError, throwIfAborted } from "../internal/errors.ts";
import {
  type GivenOptions,
  type Options,
  type Path,
  toBytes,
  toDescriptor,
  toFlags,
  toMode,
  toOptions,
  toPath,
} from "./arguments.ts";
import { constants } from "./constants.ts";
import { findEmbedded } from "./embedded.ts";
import { fstat, tryStat } from "./metadata.ts";
import { check, runNow, type Steps } from "./steps.ts";

const CHUNK_BYTES = 64 * 1024;
/** No one call moves more than this, so that a signal that aborts is soon heard. */
const MAX_TRANSFER_BYTES = 4 * 1024 * 1024;
const MAX_FILE_BYTES = 2 ** 31 - 1;

interface Range {
  offset?: unknown;
  length?: unknown;
  position?: unknown;
}

export function* tryOpen(path: Path, flags: int, mode: int = 0o666): Steps<int> {
  const embedded = (flags & (constants.O_WRONLY | constants.O_RDWR)) === 0 ? findEmbedded(path) : undefined;
  if (typeof embedded === "number")
    return flags & constants.O_DIRECTORY ? -Errno.NotDirectory : $openEmbedded(embedded);
  return yield [Call.Open, path, flags, mode];
}

export function* open(given: unknown, flags?: unknown, mode?: unknown): Steps<int> {
  const path = toPath(given);
  return check(yield* tryOpen(path, toFlags(flags), toMode(mode, 0o666)), "open", path);
}

export function* close(fd: unknown): Steps {
  check(yield [Call.Close, toDescriptor(fd)], "close");
}

/** -1 stands for the file's own position. */
function toPosition(position: unknown): int {
  if (position === undefined || position === null) return -1;
  if (typeof position !== "number" && typeof position !== "bigint")
    throw invalidType("position", "of type bigint or integer", position);
  return integerIn(Number(position), "position", -1);
}

function toRange(buffer: unknown, { offset, length }: Range): Uint8Array {
  if (!ArrayBuffer.isView(buffer))
    throw invalidType("buffer", "an instance of Buffer, TypedArray, or DataView", buffer);
  const start = integerIn(offset ?? 0, "offset", 0);
  if (start > buffer.byteLength) throw outOfRange("offset", `<= ${buffer.byteLength}`, start);
  const room = buffer.byteLength - start;
  const count = typeof length === "number" ? Math.trunc(length) || 0 : room;
  if (count < 0 || count > room) throw outOfRange("length", count < 0 ? ">= 0" : `<= ${room}`, count);
  return new Uint8Array(buffer.buffer, buffer.byteOffset + start, count);
}

function* readSome(fd: int, bytes: Uint8Array, position: int = -1): Steps<int> {
  return check(yield [Call.Read, fd, bytes, position], "read");
}

/** Goes on after a short write. An error after some progress is left for the next write to meet. */
function* writeMost(fd: int, bytes: Uint8Array, position: int = -1): Steps<int> {
  let done = 0;
  do {
    const part = bytes.subarray(done, done + MAX_TRANSFER_BYTES);
    const count = yield [Call.Write, fd, part, position < 0 ? -1 : position + done];
    if (count <= 0 && done > 0) break;
    done += check(count, "write");
  } while (done < bytes.length);
  return done;
}

export function* writeAll(fd: int, bytes: Uint8Array, signal?: AbortSignal): Steps {
  for (let done = 0; done < bytes.length;) {
    throwIfAborted(signal);
    done += yield* writeMost(fd, bytes.subarray(done));
  }
}

/** The range is given as three arguments, or as one object. */
function rangeOf(offset: unknown, length: unknown, position: unknown): Range {
  return typeof offset === "object" && offset !== null ? offset : { offset, length, position };
}

export function* read(
  fd: unknown,
  buffer: unknown,
  offset?: unknown,
  length?: unknown,
  position?: unknown,
): Steps<int> {
  const range = rangeOf(offset, length, position);
  const descriptor = toDescriptor(fd);
  const bytes = toRange(buffer, range);
  return bytes.length === 0 ? 0 : yield* readSome(descriptor, bytes, toPosition(range.position));
}

/** The asynchronous forms of `read` may be given no buffer, or one among the options. */
export function withReadBuffer(args: unknown[]): [buffer: unknown, ...range: unknown[]] {
  if (ArrayBuffer.isView(args[0]) || args.length > 1) return args as [unknown];
  const options = args[0] as { buffer?: unknown } | undefined;
  return [options?.buffer ?? Buffer.alloc(16384), options];
}

/** After a string come its position and its encoding. */
export function* write(fd: unknown, data: unknown, offset?: unknown, length?: unknown, position?: unknown): Steps<int> {
  const descriptor = toDescriptor(fd);
  const isView = ArrayBuffer.isView(data);
  const range = isView ? rangeOf(offset, length, position) : { position: offset };
  const bytes = isView ? toRange(data, range) : toBytes(data, length as string | undefined, "buffer");
  return yield* writeMost(descriptor, bytes, Number.isSafeInteger(range.position) ? (range.position as int) : -1);
}

function toByteList(buffers: unknown): Uint8Array[] {
  if (!Array.isArray(buffers) || !buffers.every(ArrayBuffer.isView))
    throw invalidType("buffers", "an ArrayBufferView[]", buffers);
  return buffers.map((buffer) => toRange(buffer, {}));
}

export function* readv(fd: unknown, buffers: unknown, position?: unknown): Steps<int> {
  const parts = toByteList(buffers);
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  const count = yield* readSome(toDescriptor(fd), whole, toPosition(position));
  let start = 0;
  for (const part of parts) part.set(whole.subarray(start, Math.min(count, (start += part.length))));
  return count;
}

export function* writev(fd: unknown, buffers: unknown, position?: unknown): Steps<int> {
  return yield* writeMost(toDescriptor(fd), Buffer.concat(toByteList(buffers)), toPosition(position));
}

/** Runs the steps on a descriptor, or on a path that is open only meanwhile. */
function* withFile<Result>(
  file: unknown,
  flags: unknown,
  mode: unknown,
  use: (fd: int) => Steps<Result>,
): Steps<Result> {
  if (typeof file === "number") return yield* use(toDescriptor(file));
  const fd = yield* open(file, flags, mode);
  try {
    return yield* use(fd);
  } finally {
    yield* close(fd);
  }
}

/** Pipes, and the files under /proc, do not know their size. */
function* readToEnd(fd: int, signal: AbortSignal | undefined): Steps<Buffer> {
  // The kernel has an open file's size at hand.
  const stats = runNow(fstat(fd));
  const size = stats.isFile() ? stats.size : 0;
  if (size > MAX_FILE_BYTES) throw rangeError("ERR_FS_FILE_TOO_LARGE", `File size (${size}) is greater than 2 GiB`);
  let bytes = Buffer.allocUnsafeSlow(size || CHUNK_BYTES);
  for (let done = 0; ;) {
    throwIfAborted(signal);
    const count = yield* readSome(fd, bytes.subarray(done, done + MAX_TRANSFER_BYTES));
    done += count;
    if (count === 0) return Buffer.from(bytes.subarray(0, done));
    if (done === size) return bytes;
    if (done === bytes.length) bytes = Buffer.concat([bytes], 2 * done);
  }
}

export function* readFile(file: unknown, options?: GivenOptions): Steps<string | Buffer> {
  const { encoding, flag, signal } = toOptions(options);
  throwIfAborted(signal);
  const bytes = yield* withFile(file, flag, undefined, (fd) => readToEnd(fd, signal));
  return encoding && encoding !== "buffer" ? bytes.toString(encoding) : bytes;
}

function* store(file: unknown, data: unknown, options: Options, flag: string): Steps {
  const bytes = toBytes(data, options.encoding, "data");
  throwIfAborted(options.signal);
  yield* withFile(file, options.flag || flag, options.mode, function* (fd) {
    yield* writeAll(fd, bytes, options.signal);
    if (options.flush) yield* fsync(fd);
  });
}

export function* writeFile(file: unknown, data: unknown, options?: GivenOptions): Steps {
  yield* store(file, data, toOptions(options), "w");
}

export function* appendFile(file: unknown, data: unknown, options?: GivenOptions): Steps {
  yield* store(file, data, toOptions(options), "a");
}

export function* ftruncate(fd: unknown, length: unknown = 0): Steps {
  requireInteger(length, "len");
  check(yield [Call.Truncate, toDescriptor(fd), Math.max(0, length)], "ftruncate");
}

export function* truncate(path: unknown, length: unknown = 0): Steps {
  requireInteger(length, "len");
  yield* withFile(path, "r+", undefined, (fd) => ftruncate(fd, length));
}

export function* fsync(fd: unknown): Steps {
  check(yield [Call.Sync, toDescriptor(fd)], "fsync");
}

export function* fdatasync(fd: unknown): Steps {
  check(yield [Call.SyncData, toDescriptor(fd)], "fdatasync");
}

function* copyOpenFile(source: int, to: Path, isExclusive: boolean): Steps<int> {
  const stats = yield* fstat(source);
  if (stats.isDirectory()) return -Errno.IsDirectory;
  const existing = yield* tryStat(to);
  if (!isExclusive && typeof existing !== "number" && existing.ino === stats.ino && existing.dev === stats.dev)
    return 0;
  const target = yield* tryOpen(to, toFlags(isExclusive ? "wx" : "w"), stats.mode);
  if (target < 0) return target;
  yield [Call.ChangeOpenMode, target, stats.mode];
  const result = yield [Call.CopyContents, source, target];
  yield [Call.Close, target];
  return result;
}

export function* copyFile(src: unknown, dest: unknown, mode?: unknown): Steps {
  const [from, to] = [toPath(src, "src"), toPath(dest, "dest")];
  const isExclusive = (integerIn(mode ?? 0, "mode", 0, 7) & constants.COPYFILE_EXCL) !== 0;
  const source = check(yield* tryOpen(from, constants.O_RDONLY), "copyfile", from, to);
  const result = yield* copyOpenFile(source, to, isExclusive);
  yield [Call.Close, source];
  check(result, "copyfile", from, to);
}
