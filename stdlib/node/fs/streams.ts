// Streams over files.
import { notImplemented, outOfRange } from "../../host/errors.ts";
import { Buffer } from "../buffer/buffer.ts";
import { integerIn } from "../internal/errors.ts";
import { Readable, Writable } from "../stream.ts";
import { Errno } from "../system/calls.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { isUrl } from "../url/file.ts";
import { type Options, toDescriptor, toOptions, toPath, toTextPath } from "./arguments.ts";
import * as contents from "./contents.ts";
import { runLater, type Steps } from "./steps.ts";

const CHUNK_BYTES = 64 * 1024;
const RETRY_MILLISECONDS = 5;

type Done = (error?: Error | null) => void;

interface Handle {
  readonly fd: int;
  close(): Promise<void>;
}

export interface StreamOptions extends Options {
  fd?: int | Handle | null;
  flags?: string | int;
  start?: int;
  end?: number;
  autoClose?: boolean;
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
  flush: boolean;
  _fileHandle: Handle | undefined;
  /** Set while a worker uses the descriptor, to what must follow. */
  _afterCall: (() => void)[] | undefined;
}

type FileStream = (Readable | Writable) & FileState;

function setUp(stream: FileStream, path: unknown, options: StreamOptions, flags: string): void {
  const { fd, start } = options;
  if ("fs" in options && options.fs) throw notImplemented("The fs option of a file stream");
  stream._fileHandle = typeof fd === "object" && fd !== null ? fd : undefined;
  stream.fd = fd === undefined || fd === null ? null : toDescriptor(stream._fileHandle?.fd ?? fd);
  if (stream.fd === null) toPath((stream.path = isUrl(path) ? toTextPath(path) : path));
  stream.flags = options.flags ?? flags;
  stream.mode = options.mode ?? 0o666;
  stream.pos = stream.start = start === undefined ? undefined : integerIn(start, "start", 0);
  stream.flush = !!options.flush;
  stream._afterCall = undefined;
}

function openFile(stream: FileStream, done: Done): void {
  if (stream.fd !== null) return done();
  runLater(contents.open(stream.path, stream.flags, stream.mode), (error, fd) => {
    if (error) return done(error);
    stream.fd = fd!;
    done();
    stream.emit("open", fd);
    stream.emit("ready");
  });
}

function* finishWith(fd: int, flush: boolean): Steps {
  try {
    if (flush) yield* contents.fsync(fd);
  } finally {
    yield* contents.close(fd);
  }
}

function closeFile(stream: FileStream, cause: Error | null, done: Done): void {
  if (stream._afterCall) return void stream._afterCall.push(() => closeFile(stream, cause, done));
  const { fd } = stream;
  stream.fd = null;
  if (fd === null) done(cause);
  else if (stream._fileHandle) stream._fileHandle.close().then(() => done(cause), done);
  else runLater(finishWith(fd, stream.flush), (error) => done(cause ?? error));
}

/** Waits and tries again while a descriptor that does not block is not ready. */
function* persistently(stream: FileStream, attempt: () => Steps<int>): Steps<int> {
  for (;;) {
    try {
      return yield* attempt();
    } catch (error) {
      if ((error as { errno?: int }).errno !== -Errno.Again || stream.destroyed) throw error;
      yield RETRY_MILLISECONDS;
    }
  }
}

function transfer(
  stream: FileStream,
  attempt: () => Steps<int>,
  callback: (error: Error | null, count: int) => void,
): void {
  const waiting: (() => void)[] = (stream._afterCall = []);
  runLater(persistently(stream, attempt), (error, count = 0) => {
    stream._afterCall = undefined;
    if (stream.pos !== undefined) stream.pos += count;
    callback(error, count);
    for (const action of waiting) action();
  });
}

function whenClosed(stream: Readable | Writable, callback: Done | undefined): void {
  if (typeof callback !== "function") return;
  if (stream.closed) Promise.resolve().then(() => callback());
  else stream.once("close", () => (stream.errored ? callback(stream.errored) : callback()));
}

class ReadStreamMethods extends (Readable as unknown as new () => Readable & FileState) {
  declare end: number;
  declare bytesRead: int;
  declare autoClose: boolean;

  override _construct(done: Done): void {
    openFile(this, done);
  }

  override _read(size: int): void {
    const wanted = Math.min(size, this.end - (this.pos ?? this.bytesRead) + 1);
    if (wanted <= 0) return void this.push(null);
    const bytes = Buffer.allocUnsafeSlow(wanted);
    transfer(
      this,
      () => contents.read(this.fd, bytes, 0, wanted, this.pos),
      (error, count) => {
        if (error) return void this.destroy(error);
        this.bytesRead += count;
        if (!this.destroyed)
          this.push(count === 0 ? null : count === wanted ? bytes : Buffer.from(bytes.subarray(0, count)));
      },
    );
  }

  override _destroy(error: Error | null, done: Done): void {
    closeFile(this, error, done);
  }

  close(callback?: Done): void {
    whenClosed(this, callback);
    this.destroy();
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
    const options = toOptions(given);
    setUp(this, path, options, "r");
    this.end = options.end === undefined || options.end === Infinity ? Infinity : integerIn(options.end, "end", 0);
    if (this.start! > this.end) throw outOfRange("start", `<= "end" (here: ${this.end})`, this.start);
    this.bytesRead = 0;
    this.autoClose = options.autoClose ?? true;
    initializeAs(Readable, this, {
      ...options,
      highWaterMark: options.highWaterMark ?? CHUNK_BYTES,
      autoDestroy: this.autoClose,
    });
  },
);

class WriteStreamMethods extends (Writable as unknown as new () => Writable & FileState) {
  declare bytesWritten: int;
  declare autoClose: boolean;

  override _construct(done: Done): void {
    openFile(this, done);
  }

  override _write(bytes: Uint8Array, encoding: string, done: Done): void {
    transfer(
      this,
      () => contents.write(this.fd, bytes, 0, bytes.length, this.pos),
      (error, count) => {
        this.bytesWritten += count;
        if (error || count === bytes.length || this.destroyed) done(error);
        else this._write(bytes.subarray(count), encoding, done);
      },
    );
  }

  override _writev(chunks: { chunk: unknown }[], done: Done): void {
    this._write(Buffer.concat(chunks.map(({ chunk }) => chunk as Uint8Array)), "buffer", done);
  }

  override _destroy(error: Error | null, done: Done): void {
    closeFile(this, error, done);
  }

  close(callback?: Done): void {
    whenClosed(this, callback);
    if (!this.autoClose) this.once("finish", () => this.destroy());
    if (!this.writableEnded) this.end();
  }

  destroySoon(): void {
    this.end();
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
    const options = toOptions(given);
    setUp(this, path, options, "w");
    this.bytesWritten = 0;
    this.autoClose = options.autoClose ?? true;
    initializeAs(Writable, this, {
      ...options,
      decodeStrings: true,
      defaultEncoding: options.encoding || undefined,
      autoDestroy: this.autoClose,
    });
  },
);

export function createReadStream(path: unknown, options?: StreamOptions | string): ReadStream {
  return new ReadStream(path, options);
}

export function createWriteStream(path: unknown, options?: StreamOptions | string): WriteStream {
  return new WriteStream(path, options);
}

export const fileStreams = { createReadStream, createWriteStream, ReadStream, WriteStream };
