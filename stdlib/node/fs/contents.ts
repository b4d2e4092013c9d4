// Operations on what files hold.
import { invalidType, outOfRange, requireInteger } from "../../host/errors.ts";
import { Buffer } from "../buffer/buffer.ts";
import { Call, Errno } from "../system/calls.ts";
import type { AbortSignal } from "../../web/abort.ts";
import {
  integerIn,
  invalidValue,
  rangeError,
  requireBoolean,
  requireObject,
  throwIfAborted,
} from "../internal/errors.ts";
import {
  type GivenOptions,
  type Options,
  type Path,
  toAccessMode,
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
/** No one call moves more than this where a signal may abort the operation, so that it is soon heard. */
const ABORTABLE_BYTES = 512 * 1024;
const MAX_OFFSET = 2n ** 63n - 1n;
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
function toReadPosition(position: unknown, length: int): number {
  if (position === undefined || position === null) return -1;
  if (typeof position === "number") return integerIn(position, "position", -1);
  if (typeof position !== "bigint") throw invalidType("position", "of type bigint or integer", position);
  const last = MAX_OFFSET - BigInt(length);
  if (position < -1n || position > last) throw outOfRange("position", `>= -1 && <= ${last}`, position);
  if (position <= Number.MAX_SAFE_INTEGER) return Number(position);
  // No file is this long, so the last place that a number holds exactly reads as its end too.
  return Number.MAX_SAFE_INTEGER;
}

/** As under Node, anything but a whole number stands for the file's own position. */
function toPosition(position: unknown): int {
  return Number.isSafeInteger(position) ? (position as int) : -1;
}

function requireView(buffer: unknown): asserts buffer is ArrayBufferView {
  if (!ArrayBuffer.isView(buffer))
    throw invalidType("buffer", "an instance of Buffer, TypedArray, or DataView", buffer);
}

function partOf(buffer: ArrayBufferView, start: int, count: int): Uint8Array {
  const room = buffer.byteLength - start;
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
    const count = yield [Call.Write, fd, bytes.subarray(done), position < 0 ? -1 : position + done];
    if (count <= 0 && done > 0) break;
    if (count === 0) break;
    done += check(count, "write");
  } while (done < bytes.length);
  return done;
}

export function* writeAll(fd: int, bytes: Uint8Array, signal?: AbortSignal): Steps {
  for (let done = 0; done < bytes.length;) {
    throwIfAborted(signal);
    done += yield* writeMost(fd, bytes.subarray(done, signal ? done + ABORTABLE_BYTES : bytes.length));
  }
}

/** `range` is an offset, a length and a position, or one object with those. */
export function* read(fd: unknown, buffer: unknown, ...range: unknown[]): Steps<int> {
  const descriptor = toDescriptor(fd);
  requireView(buffer);
  const hasOptions = range.length <= 1 || (typeof range[0] === "object" && range[0] !== null);
  if (hasOptions) requireObject(range[0] ?? {}, "options");
  const { offset, length, position }: Range = hasOptions
    ? (range[0] ?? {})
    : { offset: range[0], length: range[1], position: range[2] };
  const start = integerIn(offset ?? 0, "offset", 0);
  const count = length === undefined || length === null ? buffer.byteLength - start : (length as number) | 0;
  const from = toReadPosition(position, Math.max(count, 0));
  if (count === 0) return 0;
  if (buffer.byteLength === 0) throw invalidValue("buffer", buffer, "is empty and cannot be written");
  return yield* readSome(descriptor, partOf(buffer, start, count), from);
}

/** The asynchronous forms of `read` may be given no buffer, or one among the options. */
export function withReadBuffer(args: unknown[]): [buffer: unknown, ...range: unknown[]] {
  if (ArrayBuffer.isView(args[0]) || args.length > 1) return args as [unknown];
  const options = args[0] ?? {};
  requireObject(options, "options");
  const { buffer = Buffer.alloc(16384) } = options as { buffer?: unknown };
  return [buffer, options];
}

function toWrittenBytes(data: ArrayBufferView, { offset, length }: Range): Uint8Array {
  const start = integerIn(offset ?? 0, "offset", 0);
  if (start > data.byteLength) throw outOfRange("offset", `<= ${data.byteLength}`, start);
  const bytes = partOf(data, start, typeof length === "number" ? length : data.byteLength - start);
  if (typeof length === "number") integerIn(length, "length", 0, MAX_FILE_BYTES);
  return bytes;
}

/** After a string come its position and its encoding. */
export function* write(fd: unknown, data: unknown, offset?: unknown, length?: unknown, position?: unknown): Steps<int> {
  const descriptor = toDescriptor(fd);
  if (ArrayBuffer.isView(data)) {
    const range: Range = typeof offset === "object" && offset !== null ? offset : { offset, length, position };
    return yield* writeMost(descriptor, toWrittenBytes(data, range), toPosition(range.position));
  }
  const bytes = toBytes(data, Buffer.isEncoding(length) ? (length as string) : undefined, "buffer");
  if (typeof length === "string" && length.toLowerCase() === "hex" && (data as string).length % 2 !== 0)
    throw invalidValue("encoding", length, `is invalid for data of length ${(data as string).length}`);
  return yield* writeMost(descriptor, bytes, toPosition(offset));
}

function toByteList(buffers: unknown): Uint8Array[] {
  if (!Array.isArray(buffers) || !buffers.every(ArrayBuffer.isView))
    throw invalidType("buffers", "an ArrayBufferView[]", buffers);
  return buffers.map((buffer) => partOf(buffer, 0, buffer.byteLength));
}

export function* readv(fd: unknown, buffers: unknown, position?: unknown): Steps<int> {
  const [descriptor, parts] = [toDescriptor(fd), toByteList(buffers)];
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  const count = yield* readSome(descriptor, whole, toPosition(position));
  let start = 0;
  for (const part of parts) part.set(whole.subarray(start, Math.min(count, (start += part.length))));
  return count;
}

export function* writev(fd: unknown, buffers: unknown, position?: unknown): Steps<int> {
  const [descriptor, parts] = [toDescriptor(fd), toByteList(buffers)];
  return parts.length === 0 ? 0 : yield* writeMost(descriptor, Buffer.concat(parts), toPosition(position));
}

/** Runs the steps on a descriptor, or on a path that is open only meanwhile. */
function* withFile<Result>(
  file: unknown,
  flags: unknown,
  mode: unknown,
  use: (fd: int) => Steps<Result>,
): Steps<Result> {
  if (typeof file === "number" && file === (file | 0)) return yield* use(toDescriptor(file));
  const fd = yield* open(file, flags, mode);
  try {
    return yield* use(fd);
  } finally {
    yield* close(fd);
  }
}

/** Gives how many bytes it read, which is less than there is room for only at the end. */
function* fill(fd: int, bytes: Uint8Array, signal: AbortSignal | undefined): Steps<int> {
  let done = 0;
  for (let count = -1; count !== 0 && done < bytes.length; done += count) {
    count = yield* readSome(fd, bytes.subarray(done, signal ? done + ABORTABLE_BYTES : bytes.length));
    throwIfAborted(signal);
  }
  return done;
}

/** `given` is the program's own buffer, or a function that makes one for a size. */
function* readInto(fd: int, given: unknown, size: int, signal: AbortSignal | undefined): Steps<Buffer> {
  const name = typeof given === "function" ? "options.buffer()" : "options.buffer";
  const view = typeof given === "function" ? given(size) : given;
  if (!ArrayBuffer.isView(view)) throw invalidType(name, "an instance of Buffer, TypedArray, or DataView", view);
  const room = view.byteLength;
  if (size > room) throw invalidValue(`${name}.byteLength`, room, `is smaller than the file size of ${size} bytes`);
  const bytes = Buffer.from(view.buffer, view.byteOffset, size || room);
  const count = yield* fill(fd, bytes, signal);
  if (size === 0 && count === room && (yield* readSome(fd, new Uint8Array(1))) > 0)
    throw invalidValue(`${name}.byteLength`, room, "is too small to contain the entire file");
  return bytes.subarray(0, count);
}

function tooLarge(size: number): Error {
  return rangeError("ERR_FS_FILE_TOO_LARGE", `File size (${size}) is greater than 2 GiB`);
}

/** Pipes, devices and some files that the system makes up do not know their size. */
function* readToEnd(fd: int, { buffer, signal }: Options): Steps<Buffer> {
  // The system has an open file's size at hand.
  const stats = runNow(fstat(fd));
  const size = stats.isFile() ? stats.size : 0;
  if (size > MAX_FILE_BYTES) throw tooLarge(size);
  throwIfAborted(signal);
  if (buffer !== undefined) return yield* readInto(fd, buffer, size, signal);
  let bytes = Buffer.allocUnsafeSlow(size || CHUNK_BYTES);
  for (let done = 0; ; bytes = Buffer.concat([bytes], 2 * done)) {
    done += yield* fill(fd, bytes.subarray(done), signal);
    if (done === size && size > 0) return bytes;
    if (done < bytes.length) return Buffer.from(bytes.subarray(0, done));
    if (done > MAX_FILE_BYTES) throw tooLarge(done);
  }
}

export function* readFile(file: unknown, given?: GivenOptions): Steps<string | Buffer> {
  const options = toOptions(given);
  const { buffer, encoding, flag, signal } = options;
  if (buffer !== undefined && typeof buffer !== "function" && !ArrayBuffer.isView(buffer))
    throw invalidType("options.buffer", "of type function or an instance of Buffer, TypedArray, or DataView", buffer);
  throwIfAborted(signal);
  const bytes = yield* withFile(file, flag, undefined, (fd) => readToEnd(fd, options));
  return encoding && encoding !== "buffer" ? bytes.toString(encoding) : bytes;
}

/** Opening may empty the file, so whatever can be refused must be refused before. */
export function checkWriteOptions({ flush, signal }: Options): void {
  requireBoolean(flush ?? false, "options.flush");
  throwIfAborted(signal);
}

function* store(file: unknown, data: unknown, options: Options, flag: string): Steps {
  const bytes = toBytes(data, options.encoding, "data");
  checkWriteOptions(options);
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
  toPath(path);
  yield* withFile(path, "r+", undefined, (fd) => ftruncate(fd, length));
}

export function* fsync(fd: unknown): Steps {
  check(yield [Call.Sync, toDescriptor(fd)], "fsync");
}

export function* fdatasync(fd: unknown): Steps {
  check(yield [Call.SyncData, toDescriptor(fd)], "fdatasync");
}

function* copyContents(source: int, target: int, mode: int): Steps<int> {
  if (mode & (constants.COPYFILE_FICLONE | constants.COPYFILE_FICLONE_FORCE)) {
    const result = yield [Call.CloneContents, source, target];
    if (result === 0 || mode & constants.COPYFILE_FICLONE_FORCE) return result;
  }
  return yield [Call.CopyContents, source, target];
}

function* copyOpenFile(source: int, to: Path, mode: int): Steps<int> {
  const isExclusive = (mode & constants.COPYFILE_EXCL) !== 0;
  const stats = runNow(fstat(source));
  if (stats.isDirectory()) return -Errno.IsDirectory;
  const found = yield* tryStat(to);
  const existing = typeof found === "number" ? undefined : found;
  if (!isExclusive && existing?.ino === stats.ino && existing.dev === stats.dev) return 0;
  const target = yield* tryOpen(to, toFlags(isExclusive ? "wx" : "w"), stats.mode);
  if (target < 0) return target;
  const isFile = !existing || existing.isFile();
  if (isFile) yield [Call.ChangeOpenMode, target, stats.mode];
  const copied = yield* copyContents(source, target, mode);
  const closed = yield [Call.Close, target];
  // Part of a copy must not pass for the whole.
  if (isFile && (copied || closed)) yield [Call.Unlink, to];
  return copied || closed;
}

export function* copyFile(src: unknown, dest: unknown, givenMode?: unknown): Steps {
  const [from, to, mode] = [toPath(src, "src"), toPath(dest, "dest"), toAccessMode(givenMode)];
  const source = check(yield* tryOpen(from, constants.O_RDONLY), "copyfile", from, to);
  const result = yield* copyOpenFile(source, to, mode);
  yield [Call.Close, source];
  check(result, "copyfile", from, to);
}
