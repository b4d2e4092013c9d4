// The open file of node:fs/promises.
import type { Buffer } from "../buffer/buffer.ts";
import { EventEmitter } from "../events.ts";
import { requirePart } from "../internal/parts.ts";
import type { GivenOptions, Options } from "./arguments.ts";
import * as contents from "./contents.ts";
import type { readAsWebStream, readLines } from "./handle-readers.ts";
import * as metadata from "./metadata.ts";
import { writeFile } from "./promised.ts";
import type { Stats } from "./stats.ts";
import { runPromised, type Steps } from "./steps.ts";
import type { fileStreams, ReadStream, StreamOptions, WriteStream } from "./streams.ts";

export class FileHandle extends EventEmitter {
  #fd: int;
  #closing: Promise<void> | undefined;
  /** Closing waits for these, or one might reach a file that has since been given the same descriptor. */
  readonly #running = new Set<Promise<unknown>>();

  constructor(fd: int) {
    super();
    this.#fd = fd;
  }

  get fd(): int {
    return this.#fd;
  }

  #run<Result>(syscall: string, steps: Steps<Result>): Promise<Result> {
    return this.#track(syscall, () => runPromised(steps));
  }

  async #track<Result>(syscall: string, start: () => Promise<Result>): Promise<Result> {
    if (this.#fd < 0) throw Object.assign(new Error("file closed"), { code: "EBADF", syscall });
    const promise = start();
    this.#running.add(promise);
    try {
      return await promise;
    } finally {
      this.#running.delete(promise);
    }
  }

  async read(...args: unknown[]): Promise<{ __proto__: null; bytesRead: int; buffer: unknown }> {
    const [buffer, ...range] = contents.withReadBuffer(args);
    return { __proto__: null, bytesRead: await this.#run("read", contents.read(this.#fd, buffer, ...range)), buffer };
  }

  async readv(buffers: unknown, position?: unknown): Promise<object> {
    return {
      __proto__: null,
      bytesRead: await this.#run("readv", contents.readv(this.#fd, buffers, position)),
      buffers,
    };
  }

  async write(buffer: unknown, ...range: unknown[]): Promise<object> {
    return {
      __proto__: null,
      bytesWritten: await this.#run("write", contents.write(this.#fd, buffer, ...range)),
      buffer,
    };
  }

  async writev(buffers: unknown, position?: unknown): Promise<object> {
    return {
      __proto__: null,
      bytesWritten: await this.#run("writev", contents.writev(this.#fd, buffers, position)),
      buffers,
    };
  }

  readFile(options?: GivenOptions): Promise<string | Buffer> {
    return this.#run("readFile", contents.readFile(this.#fd, options));
  }

  writeFile(data: unknown, options?: GivenOptions): Promise<void> {
    return this.#track("writeFile", () => writeFile(this, data, options));
  }

  appendFile(data: unknown, options?: GivenOptions): Promise<void> {
    return this.writeFile(data, options);
  }

  stat(options?: Options): Promise<Stats> {
    return this.#run("fstat", metadata.fstat(this.#fd, options));
  }

  truncate(length?: unknown): Promise<void> {
    return this.#run("ftruncate", contents.ftruncate(this.#fd, length));
  }

  chmod(mode: unknown): Promise<void> {
    return this.#run("fchmod", metadata.fchmod(this.#fd, mode));
  }

  chown(uid: unknown, gid: unknown): Promise<void> {
    return this.#run("fchown", metadata.fchown(this.#fd, uid, gid));
  }

  utimes(atime: unknown, mtime: unknown): Promise<void> {
    return this.#run("futimes", metadata.futimes(this.#fd, atime, mtime));
  }

  sync(): Promise<void> {
    return this.#run("fsync", contents.fsync(this.#fd));
  }

  datasync(): Promise<void> {
    return this.#run("fdatasync", contents.fdatasync(this.#fd));
  }

  createReadStream(options?: StreamOptions): ReadStream {
    return this.#own(
      requirePart<typeof fileStreams>("createReadStream").createReadStream(undefined, { ...options, fd: this }),
    );
  }

  createWriteStream(options?: StreamOptions): WriteStream {
    return this.#own(
      requirePart<typeof fileStreams>("createWriteStream").createWriteStream(undefined, { ...options, fd: this }),
    );
  }

  #own<Stream extends ReadStream | WriteStream>(stream: Stream): Stream {
    this.once("close", () => stream.destroy());
    return stream;
  }

  readLines(options?: StreamOptions): object {
    return requirePart<typeof readLines>("readLines")(this, options);
  }

  readableWebStream(): object {
    return requirePart<typeof readAsWebStream>("readableWebStream")(this);
  }

  close(): Promise<void> {
    if (this.#closing) return this.#closing;
    const fd = this.#fd;
    this.#fd = -1;
    this.#closing = Promise.allSettled(this.#running).then(() => runPromised(contents.close(fd)));
    this.emit("close");
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

export async function open(path: unknown, flags?: unknown, mode?: unknown): Promise<FileHandle> {
  return new FileHandle(await runPromised(contents.open(path, flags, mode)));
}
