// Streams over files.
import { invalidType, outOfRange, requireFunction } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { setTimeout } from "../../host/loop/timeouts.ts";
import { Buffer } from "../buffer/buffer.ts";
import { integerIn, plainError, requireBoolean, typeError } from "../internal/errors.ts";
import { Readable, Writable } from "../stream.ts";
import { destroyedError } from "../stream/errors.ts";
import { finished } from "../stream/finished.ts";
import { fail } from "../stream/lifecycle.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { isUrl } from "../url/file.ts";
import { type Options, toDescriptor, toOptions, toPath, toTextPath } from "./arguments.ts";
import { isHandle } from "./holding.ts";
import { type FileFunctions, type Handle, handleFunctions, moduleFunctions } from "./stream-files.ts";

const CHUNK_BYTES = 64 * 1024;
const RETRY_MILLISECONDS = 5;
const MAX_EMPTY_WRITES = 5;

type Done = (error?: Error | null) => void;

export interface StreamOptions extends Options {
  fd?: unknown;
  fs?: FileFunctions;
  flags?: string | int;
  start?: int;
  end?: number;
  autoClose?: boolean;
  autoDestroy?: boolean;
  highWaterMark?: int;
}

/** What both kinds of stream know of their file. */
interface FileState {
  fd: int | null;
  path: unknown;
  flags: string | int;
  mode: string | int;
  start: int | undefined;
  pos: int | undefined;
  flush?: boolean;
  /** Packages from before `_construct` define this. It opens the file, and emits "open" or "error". */
  open?(): void;
  close(): void;
  _fs: FileFunctions;
  /** Set while a call uses the descriptor, to what must follow. */
  _afterCall: (() => void)[] | undefined;
}

type FileStream = (Readable | Writable) & FileState;

/** A copy, with what the options inherit too. */
function toStreamOptions(given: StreamOptions | string | undefined): StreamOptions {
  const options: Indexable = Object.create(null);
  const checked = toOptions(given) as Indexable;
  for (const name in checked) options[name] = checked[name];
  options.autoDestroy = options.autoClose === undefined || !!options.autoClose;
  return options;
}

function setUp(stream: FileStream, path: unknown, options: StreamOptions, flags: string): void {
  const { fd, fs, start } = options;
  stream.pos = stream.start = start === undefined ? undefined : integerIn(start, "start", 0);
  stream._afterCall = undefined;
  stream._fs = fs || moduleFunctions();
  if (fd === undefined || fd === null) {
    requireFunction(stream._fs.open, "options.fs.open");
    stream.fd = null;
    stream.path = isUrl(path) ? toTextPath(path) : path;
    if (!fs) toPath(stream.path);
    stream.flags = options.flags ?? flags;
    stream.mode = options.mode ?? 0o666;
  } else if (isHandle(fd)) {
    if (fs) throw plainError("ERR_METHOD_NOT_IMPLEMENTED", "The FileHandle with fs method is not implemented");
    stream.fd = toDescriptor(fd.fd);
  } else if (typeof fd === "number") stream.fd = toDescriptor(fd);
  else throw invalidType("options.fd", "of type number or an instance of FileHandle", fd);
  if (options.autoDestroy) requireFunction(stream._fs.close, "options.fs.close");
}

/** Comes after all that may throw, since the handle cannot close until the stream does. */
function adoptHandle(stream: FileStream, handle: unknown): void {
  if (!isHandle(handle)) return;
  stream._fs = handleFunctions(handle as Handle);
  (handle as Handle).on("close", () => stream.close());
}

function callOwnOpen(stream: FileStream, done: Done): void {
  const { emit } = stream;
  stream.emit = function (type: string, ...args: unknown[]): boolean {
    if (type === "open" || type === "error") {
      stream.emit = emit;
      done(type === "error" ? (args[0] as Error) : undefined);
    }
    return type === "error" || emit.call(this, type, ...args);
  };
  stream.open!();
}

function openFile(stream: FileStream, done: Done): void {
  if (typeof stream.fd === "number") return done();
  if (stream.open) return callOwnOpen(stream, done);
  stream._fs.open(stream.path, stream.flags, stream.mode, (error, fd) => {
    if (error) return done(error);
    stream.fd = fd!;
    done();
    stream.emit("open", fd);
    stream.emit("ready");
  });
}

function closeFile(stream: FileStream, cause: Error | null, done: Done): void {
  if (stream._afterCall) return void stream._afterCall.push(() => closeFile(stream, cause, done));
  const { fd, _fs: fs } = stream;
  if (fd === null) return done(cause);
  const close = (earlier: Error | null): void => {
    fs.close(fd, (error) => done(error ?? earlier));
    stream.fd = null;
  };
  if (stream.flush) fs.fsync(fd, (error) => close(cause ?? error));
  else close(cause);
}

type Counted = (error: Error | null, count?: int) => void;

/** Makes one call, and again for as long as a descriptor that does not block is not ready. */
function transfer(
  stream: FileStream,
  attempt: (done: Counted) => void,
  callback: (error: Error | null, count: int) => void,
): void {
  const waiting: (() => void)[] = (stream._afterCall = []);
  const onDone: Counted = (error, count = 0) => {
    if ((error as { code?: string } | null)?.code === "EAGAIN" && !stream.destroyed)
      return void setTimeout(attempt, RETRY_MILLISECONDS, onDone);
    stream._afterCall = undefined;
    if (stream.pos !== undefined) stream.pos += count;
    callback(error, count);
    for (const action of waiting) action();
  };
  attempt(onDone);
}

function stateOf(stream: FileStream, side: "_readableState" | "_writableState"): { autoDestroy: boolean } {
  const state = (stream as unknown as Record<string, { autoDestroy: boolean } | undefined>)[side];
  if (state) return state;
  throw typeError(
    "ERR_INVALID_THIS",
    `Value of "this" must be of type ${side === "_readableState" ? "Read" : "Write"}Stream`,
  );
}

class ReadStreamMethods extends (Readable as unknown as new () => Readable & Omit<FileState, "close">) {
  declare end: number;
  declare bytesRead: int;

  override _construct(done: Done): void {
    openFile(this, done);
  }

  override _read(size: int): void {
    const wanted = Math.min(size, this.end - (this.pos ?? this.bytesRead) + 1);
    if (wanted <= 0) return void this.push(null);
    const bytes = Buffer.allocUnsafeSlow(wanted);
    transfer(
      this,
      (done) => this._fs.read(this.fd!, bytes, 0, wanted, this.pos, done),
      (error, count) => {
        if (this.destroyed) return;
        if (error) return fail(this, error);
        this.bytesRead += count;
        this.push(count === 0 ? null : count === wanted ? bytes : Buffer.from(bytes.subarray(0, count)));
      },
    );
  }

  override _destroy(error: Error | null, done: Done): void {
    closeFile(this, error, done);
  }

  close(callback?: Done): void {
    if (typeof callback === "function") finished(this, callback);
    this.destroy();
  }

  get autoClose(): boolean {
    return stateOf(this, "_readableState").autoDestroy;
  }

  set autoClose(closes: boolean) {
    stateOf(this, "_readableState").autoDestroy = closes;
  }

  get pending(): boolean {
    return this.fd === null;
  }
}

export type ReadStream = ReadStreamMethods;
export const ReadStream = constructorOf(
  ReadStreamMethods,
  function ReadStream(path: unknown, given?: StreamOptions | string): unknown {
    if (!(this instanceof ReadStreamMethods)) return Reflect.construct(ReadStream, [path, given]);
    const options = toStreamOptions(given);
    setUp(this, path, options, "r");
    requireFunction(this._fs.read, "options.fs.read");
    this.end = options.end === undefined || options.end === Infinity ? Infinity : integerIn(options.end, "end", 0);
    if (this.start! > this.end) throw outOfRange("start", `<= "end" (here: ${this.end})`, this.start);
    this.bytesRead = 0;
    options.highWaterMark ??= CHUNK_BYTES;
    initializeAs(Readable, this, options);
    adoptHandle(this, options.fd);
  },
);

function withoutFirst(parts: Uint8Array[], count: int): Uint8Array[] {
  let index = 0;
  while (index < parts.length && parts[index].length <= count) count -= parts[index++].length;
  return index < parts.length ? [parts[index].subarray(count), ...parts.slice(index + 1)] : [];
}

/** Goes on after a short write. */
function writeParts(stream: WriteStreamMethods, parts: Uint8Array[], done: Done, emptyCount = 0): void {
  const fs = stream._fs;
  const attempt = (onDone: Counted): void => {
    if (fs.writev && (parts.length > 1 || !fs.write)) return fs.writev(stream.fd!, parts, stream.pos, onDone);
    fs.write!(stream.fd!, parts[0], 0, parts[0].length, stream.pos, onDone);
  };
  transfer(stream, attempt, (error, count) => {
    if (error || stream.destroyed) return done(error ?? destroyedError("write"));
    stream.bytesWritten += count;
    const rest = withoutFirst(parts, count);
    if (rest.length === 0) done();
    else if (count === 0 && emptyCount === MAX_EMPTY_WRITES)
      done(plainError("ERR_SYSTEM_ERROR", "A system error occurred: write failed"));
    else writeParts(stream, rest, done, count === 0 ? emptyCount + 1 : 0);
  });
}

class WriteStreamMethods extends (Writable as unknown as new () => Writable & Omit<FileState, "close">) {
  declare bytesWritten: int;

  override _construct(done: Done): void {
    openFile(this, done);
  }

  override _write(bytes: Uint8Array, _encoding: string, done: Done): void {
    writeParts(this, [bytes], done);
  }

  override _writev(chunks: { chunk: Uint8Array }[], done: Done): void {
    const parts = chunks.map(({ chunk }) => chunk);
    writeParts(this, this._fs.writev ? parts : [Buffer.concat(parts)], done);
  }

  override _destroy(error: Error | null, done: Done): void {
    closeFile(this, error, done);
  }

  close(callback?: Done): void {
    if (callback && this.closed) return nextTick(callback);
    if (callback) this.on("close", callback);
    if (!this.autoClose && this.writableFinished) this.destroy();
    else if (!this.autoClose) this.on("finish", () => this.destroy()).on("error", () => this.destroy());
    this.end();
  }

  destroySoon(): void {
    this.end();
  }

  get autoClose(): boolean {
    return stateOf(this, "_writableState").autoDestroy;
  }

  set autoClose(closes: boolean) {
    stateOf(this, "_writableState").autoDestroy = closes;
  }

  get pending(): boolean {
    return this.fd === null;
  }
}

export type WriteStream = WriteStreamMethods;
export const WriteStream = constructorOf(
  WriteStreamMethods,
  function WriteStream(path: unknown, given?: StreamOptions | string): unknown {
    if (!(this instanceof WriteStreamMethods)) return Reflect.construct(WriteStream, [path, given]);
    const options = toStreamOptions(given);
    setUp(this, path, options, "w");
    const fs = this._fs;
    if (fs.write || !fs.writev) requireFunction(fs.write, "options.fs.write");
    if (fs.writev) requireFunction(fs.writev, "options.fs.writev");
    this.flush = options.flush ?? false;
    requireBoolean(this.flush, "options.flush");
    if (this.flush) requireFunction(fs.fsync, "options.fs.fsync");
    this.bytesWritten = 0;
    initializeAs(Writable, this, Object.assign(options, { decodeStrings: true }));
    if (options.encoding) this.setDefaultEncoding(options.encoding);
    adoptHandle(this, options.fd);
  },
);

export function createReadStream(path: unknown, options?: StreamOptions | string): ReadStream {
  return new ReadStream(path, options);
}

export function createWriteStream(path: unknown, options?: StreamOptions | string): WriteStream {
  return new WriteStream(path, options);
}

export const fileStreams = { createReadStream, createWriteStream, ReadStream, WriteStream };
