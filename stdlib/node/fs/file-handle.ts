// The open file of node:fs/promises.
import type { Buffer } from "../buffer/buffer.ts";
import { EventEmitter } from "../events.ts";
import { plainError } from "../internal/errors.ts";
import { requirePart } from "../internal/parts.ts";
import { closeDescriptor } from "../system/calls.ts";
import type { GivenOptions, Options } from "./arguments.ts";
import * as contents from "./contents.ts";
import type { readAsWebStream, readLines } from "./handle-readers.ts";
import { kHold, kRelease, whileHeld } from "./holding.ts";
import * as metadata from "./metadata.ts";
import { readFile, writeFile } from "./promised.ts";
import type { Stats } from "./stats.ts";
import { runPromised, type Steps } from "./steps.ts";
import type { fileStreams, ReadStream, StreamOptions, WriteStream } from "./streams.ts";

function run<Result>(handle: FileHandle, syscall: string, steps: (fd: int) => Steps<Result>): Promise<Result> {
  return whileHeld(handle, syscall, (fd) => runPromised(steps(fd)));
}

/** As under Node, a handle that is lost while it is open is closed, and that is an uncaught error. */
const openHandles = new FinalizationRegistry<int>((fd) => {
  closeDescriptor(fd);
  throw plainError("ERR_INVALID_STATE", `A FileHandle was collected without being closed. Its descriptor was ${fd}.`);
});

export class FileHandle extends EventEmitter {
  #fd: int;
  /** The operations and streams that are using the descriptor, and one more until `close` is called. */
  #holdCount = 1;
  #closing: PromiseWithResolvers<void> | undefined;

  constructor(fd: int) {
    super();
    this.#fd = fd;
    openHandles.register(this, fd, this);
    // Programs pass it on as a callback.
    this.close = this.close.bind(this);
  }

  get fd(): int {
    return this.#fd;
  }

  [kHold](): void {
    this.#holdCount++;
  }

  [kRelease](): void {
    if (--this.#holdCount > 0) return;
    const fd = this.#fd;
    this.#fd = -1;
    runPromised(contents.close(fd)).then(this.#closing!.resolve, this.#closing!.reject);
  }

  async read(...args: unknown[]): Promise<{ __proto__: null; bytesRead: int; buffer: unknown }> {
    const [buffer, ...range] = contents.withReadBuffer(args[0] === null ? [] : args);
    return { __proto__: null, bytesRead: await run(this, "read", (fd) => contents.read(fd, buffer, ...range)), buffer };
  }

  async readv(buffers: unknown, position?: unknown): Promise<object> {
    const bytesRead = await run(this, "readv", (fd) => contents.readv(fd, buffers, position));
    return { __proto__: null, bytesRead, buffers };
  }

  async write(buffer: unknown, ...range: unknown[]): Promise<object> {
    const bytesWritten = await run(this, "write", (fd) => contents.write(fd, buffer, ...range));
    return { __proto__: null, bytesWritten, buffer };
  }

  async writev(buffers: unknown, position?: unknown): Promise<object> {
    const bytesWritten = await run(this, "writev", (fd) => contents.writev(fd, buffers, position));
    return { __proto__: null, bytesWritten, buffers };
  }

  readFile(options?: GivenOptions): Promise<string | Buffer> {
    return readFile(this, options);
  }

  writeFile(data: unknown, options?: GivenOptions): Promise<void> {
    return writeFile(this, data, options);
  }

  appendFile(data: unknown, options?: GivenOptions): Promise<void> {
    return writeFile(this, data, options);
  }

  stat(options?: Options): Promise<Stats> {
    return run(this, "fstat", (fd) => metadata.fstat(fd, options));
  }

  truncate(length?: unknown): Promise<void> {
    return run(this, "ftruncate", (fd) => contents.ftruncate(fd, length));
  }

  chmod(mode: unknown): Promise<void> {
    return run(this, "fchmod", (fd) => metadata.fchmod(fd, mode));
  }

  chown(uid: unknown, gid: unknown): Promise<void> {
    return run(this, "fchown", (fd) => metadata.fchown(fd, uid, gid));
  }

  utimes(atime: unknown, mtime: unknown): Promise<void> {
    return run(this, "futimes", (fd) => metadata.futimes(fd, atime, mtime));
  }

  sync(): Promise<void> {
    return run(this, "fsync", contents.fsync);
  }

  datasync(): Promise<void> {
    return run(this, "fdatasync", contents.fdatasync);
  }

  createReadStream(options?: StreamOptions): ReadStream {
    return requirePart<typeof fileStreams>("createReadStream").createReadStream(undefined, { ...options, fd: this });
  }

  createWriteStream(options?: StreamOptions): WriteStream {
    return requirePart<typeof fileStreams>("createWriteStream").createWriteStream(undefined, { ...options, fd: this });
  }

  readLines(options?: StreamOptions): object {
    return requirePart<typeof readLines>("readLines")(this, options);
  }

  readableWebStream(options: object = {}): object {
    return requirePart<typeof readAsWebStream>("readableWebStream")(this, !!this.#closing, options);
  }

  /** Its streams close when they hear of this, and the descriptor does when they and all operations are done. */
  close(): Promise<void> {
    if (this.#closing) return this.#closing.promise;
    this.#closing = Promise.withResolvers();
    openHandles.unregister(this);
    this[kRelease]();
    this.emit("close");
    return this.#closing.promise;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

export async function open(path: unknown, flags?: unknown, mode?: unknown): Promise<FileHandle> {
  return new FileHandle(await runPromised(contents.open(path, flags, mode)));
}
