// `fs.Utf8Stream`: a writer for logs, which gathers what it is given into few large writes.
import { invalidType, requireFunction, requireString } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { setInterval, setTimeout, type Timeout } from "../../host/loop/timeouts.ts";
import { Buffer } from "../buffer/buffer.ts";
import { EventEmitter } from "../events.ts";
import { plainError } from "../internal/errors.ts";
import { dirname } from "../path/functions.ts";
import { Batches, type Content } from "./batches.ts";
import { readSettings, type Settings } from "./utf8-options.ts";

/** `write` gives false from here on, unless `minLength` is greater. */
const HIGH_WATER_MARK = 16387;
/** In milliseconds. */
const BUSY_PAUSE = 100;

const invalidState = (problem: string): Error => plainError("ERR_INVALID_STATE", `Invalid state: ${problem}`);

class Utf8Stream extends EventEmitter {
  readonly #settings: Settings;
  readonly #batches: Batches;
  readonly #flusher: Timeout | undefined;
  #fd: int = -1;
  #file: string | null = null;
  /** A write is under way, or the file is being opened. */
  #isBusy = false;
  #isOpening = false;
  #wantsReopening = false;
  #isFlushing = false;
  #isEnding = false;
  #isDestroyed = false;
  #isDrainDue = false;

  constructor(options: Indexable = {}) {
    super();
    const { target, contentMode, maxWrite, periodicFlush } = (this.#settings = readSettings(options));
    this.#batches = new Batches(contentMode === "utf8", maxWrite);
    if (typeof target === "string") {
      this.#open(target);
    } else {
      this.#fd = target;
      nextTick(() => this.emit("ready"));
    }
    if (periodicFlush > 0) this.#flusher = setInterval(() => this.flush(), periodicFlush).unref();
  }

  #requireUsable(): void {
    if (this.#isDestroyed) throw invalidState("Utf8Stream is destroyed");
  }

  #open(file: string): void {
    const { fs, append, mode, mkdir, sync } = this.#settings;
    const flags = append ? "a" : "w";
    this.#isOpening = this.#isBusy = true;
    const finish = (error: unknown, fd?: int): void => {
      this.#isOpening = this.#isBusy = false;
      if (!error) return this.#adopt(file, fd!);
      this.#wantsReopening = false;
      if (!sync) return void this.emit("error", error);
      nextTick(() => this.listenerCount("error") > 0 && this.emit("error", error));
      throw error;
    };
    const openLater = (error?: unknown): void => (error ? finish(error) : fs.open(file, flags, mode, finish));
    if (!sync) return mkdir ? fs.mkdir(dirname(file), { recursive: true }, openLater) : openLater();
    let fd: int;
    try {
      if (mkdir) fs.mkdirSync(dirname(file), { recursive: true });
      fd = fs.openSync(file, flags, mode);
    } catch (error) {
      return finish(error);
    }
    finish(undefined, fd);
  }

  #adopt(file: string, fd: int): void {
    const { fs, sync, minLength } = this.#settings;
    const earlierFd = this.#fd;
    [this.#fd, this.#file, this.#wantsReopening] = [fd, file, false];
    if (earlierFd >= 0) fs.close(earlierFd, (error) => void (error && this.emit("error", error)));
    if (sync) nextTick(() => this.emit("ready"));
    else this.emit("ready");
    if (this.#isDestroyed || this.#isBusy) return;
    if (this.#batches.length > minLength || this.#isFlushing) this.#writeNext();
    else if (earlierFd >= 0) nextTick(() => this.emit("drain"));
  }

  #writeNow(content: Content): int {
    const { fs } = this.#settings;
    return typeof content === "string" ? fs.writeSync(this.#fd, content, "utf8") : fs.writeSync(this.#fd, content);
  }

  #writeNext(): void {
    const { fs, sync } = this.#settings;
    this.#isBusy = true;
    if (sync) return this.#writeBatchNow();
    const content = this.#batches.next();
    const done = (error: unknown, count: int): void => {
      if (error)
        return this.#shouldRetry(error) ? void setTimeout(() => this.#writeNext(), BUSY_PAUSE) : this.#fail(error);
      this.emit("write", count);
      this.#batches.advance(count);
      if (this.#batches.isInBatch) this.#writeNext();
      else this.#afterBatch();
    };
    if (typeof content === "string") fs.write(this.#fd, content, "utf8", done);
    else fs.write(this.#fd, content, done);
  }

  #writeBatchNow(): void {
    do {
      let count: int;
      try {
        count = this.#writeNow(this.#batches.next());
      } catch (error) {
        if (!this.#shouldRetry(error)) return this.#fail(error);
        $sleep(BUSY_PAUSE);
        continue;
      }
      this.emit("write", count);
      this.#batches.advance(count);
    } while (this.#batches.isInBatch);
    this.#afterBatch();
  }

  #shouldRetry(error: unknown, batches = this.#batches): boolean {
    const { code } = error as Indexable;
    const { length } = batches.next();
    return (
      (code === "EAGAIN" || code === "EBUSY") && !!this.#settings.retryEAGAIN(error, length, batches.length - length)
    );
  }

  #fail(error: unknown): void {
    this.#isBusy = false;
    this.emit("error", error);
  }

  #afterBatch(): void {
    const { fs, fsync, minLength } = this.#settings;
    this.#isBusy = false;
    if (this.#isDestroyed) return this.#close();
    if (fsync) fs.fsyncSync(this.#fd);
    if (this.#wantsReopening && !this.#isEnding) this.#open(this.#file!);
    else if (this.#batches.length > (this.#isEnding || this.#isFlushing ? 0 : minLength)) this.#writeNext();
    else if (this.#isEnding) this.destroy();
    else this.#announceDrain();
  }

  #announceDrain(): void {
    if (!this.#settings.sync) return void this.emit("drain");
    if (this.#isDrainDue) return;
    this.#isDrainDue = true;
    nextTick(() => {
      this.#isDrainDue = false;
      this.emit("drain");
    });
  }

  #close(): void {
    const { fs } = this.#settings;
    const done = (error?: unknown): void => {
      if (error) return void this.emit("error", error);
      if (this.#isEnding && this.#batches.length === 0) this.emit("finish");
      this.emit("close");
    };
    // A descriptor that cannot be synchronized, as a pipe's, is closed all the same.
    const close = (): void => (this.#fd === 1 || this.#fd === 2 ? done() : fs.close(this.#fd, done));
    try {
      fs.fsync(this.#fd, close);
    } catch {
      close();
    }
  }

  write(content: Content): boolean {
    const { contentMode, minLength, maxLength } = this.#settings;
    this.#requireUsable();
    if (contentMode === "utf8") requireString(content, "data");
    else if (!Buffer.isBuffer(content)) throw invalidType("data", "an instance of Buffer", content);
    if (maxLength > 0 && this.#batches.length + content.length > maxLength) {
      this.emit("drop", content);
    } else {
      this.#batches.add(content);
      if (!this.#isBusy && this.#batches.length >= minLength) this.#writeNext();
    }
    return this.#batches.length < Math.max(minLength, HIGH_WATER_MARK);
  }

  flush(callback: unknown = () => {}): void {
    const { fs, fsync, minLength } = this.#settings;
    requireFunction(callback, "cb");
    if (this.#isDestroyed) return void callback(invalidState("Utf8Stream is destroyed"));
    if (minLength === 0) return void callback();
    const stopWaiting = (): void => {
      this.#isFlushing = false;
      this.off("drain", onDrain).off("finish", onDrain).off("error", onError);
    };
    const onError = (error: unknown): void => {
      stopWaiting();
      callback(error);
    };
    const onDrain = (): void => {
      stopWaiting();
      if (fsync || this.#isDestroyed) return void callback();
      try {
        fs.fsync(this.#fd, (error) => void callback((error as Indexable | null)?.code === "EBADF" ? undefined : error));
      } catch (error) {
        callback(error);
      }
    };
    this.on("drain", onDrain).on("finish", onDrain).on("error", onError);
    this.#isFlushing = true;
    if (!this.#isBusy) this.#writeNext();
  }

  flushSync(): void {
    this.#requireUsable();
    if (this.#fd < 0) throw invalidState("Invalid file descriptor");
    const batches = this.#isBusy ? this.#batches.takeWaiting() : this.#batches;
    while (batches.length > 0) {
      try {
        batches.advance(this.#writeNow(batches.next()));
      } catch (error) {
        if (!this.#shouldRetry(error, batches)) throw error;
        $sleep(BUSY_PAUSE);
      }
    }
    try {
      this.#settings.fs.fsyncSync(this.#fd);
    } catch {
      // Not every descriptor can be synchronized.
    }
  }

  reopen(file?: string): void {
    this.#requireUsable();
    if (this.#isOpening) return void this.once("ready", () => this.reopen(file));
    if (this.#isEnding) return;
    if (!this.#file) throw plainError("ERR_OPERATION_FAILED", "Operation failed: Unable to reopen a file descriptor");
    this.#file = file || this.#file;
    this.#wantsReopening = true;
    if (!this.#isBusy) this.#open(this.#file);
  }

  end(): void {
    this.#requireUsable();
    if (this.#isOpening) return void this.once("ready", () => this.#isDestroyed || this.end());
    if (this.#isEnding) return;
    this.#isEnding = true;
    if (this.#isBusy) return;
    if (this.#batches.length > 0 && this.#fd >= 0) this.#writeNext();
    else this.destroy();
  }

  /** A write that is under way is finished first. */
  destroy(): void {
    if (this.#isDestroyed) return;
    this.#isDestroyed = true;
    this.#flusher?.close();
    if (this.#isOpening) this.once("ready", () => this.#close());
    else if (!this.#isBusy && this.#fd >= 0) this.#close();
  }

  [Symbol.dispose](): void {
    this.destroy();
  }

  get fd(): int {
    return this.#fd;
  }

  get file(): string | null {
    return this.#file;
  }

  get writing(): boolean {
    return this.#isBusy;
  }

  static {
    const names = "mode minLength maxLength sync fsync append periodicFlush contentMode mkdir".split(" ");
    for (const name of names as (keyof Settings)[]) {
      const get = function (this: Utf8Stream): unknown {
        return this.#settings[name];
      };
      Object.defineProperty(this.prototype, name, { get, configurable: true });
    }
  }
}

export const utf8Streams = { Utf8Stream };
