// Compression and decompression as streams.
import { setImmediate } from "../../host/loop/immediates.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { allocate, Buffer } from "../buffer/buffer.ts";
import { unimplemented } from "../internal/stand-ins.ts";
import { type Callback, finished, Transform } from "../stream.ts";
import { constants } from "./constants.ts";
import { Engine, type Format, type Options } from "./engine.ts";

/** A flush waits its turn among the writes as an empty chunk. */
const flushKinds = new WeakMap<Buffer, number>();

class Zlib extends Transform {
  /** Callers of `_processChunk` replace its `close` meanwhile. There is nothing to close, since the engine is on the heap. */
  _handle = { close(): void {} };
  readonly #engine: Engine;
  /** Of the write that waits for the reader to take what it has given so far. */
  #stalled: Callback | undefined = undefined;

  constructor(format: Format, options: Options | undefined) {
    const engine = new Engine(format, options ?? {});
    super({ ...options, flush: undefined, encoding: undefined, objectMode: false } as object);
    this.#engine = engine;
  }

  get bytesWritten(): number {
    return this.#engine.consumed;
  }

  override _transform(chunk: Buffer, _encoding: string, callback: Callback): void {
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    this.#engine.write(chunk, isLast ? this.#engine.finishFlush : (flushKinds.get(chunk) ?? this.#engine.defaultFlush));
    setImmediate(() => this.#pump(callback));
  }

  override _flush(callback: Callback): void {
    this._transform(allocate(0), "", callback);
  }

  /** The writable side finishes without waiting for the last output to be read, and `_flush` runs after that. */
  override _final(callback: Callback): void {
    callback();
  }

  override _read(size: number): void {
    const callback = this.#stalled;
    this.#stalled = undefined;
    if (callback === undefined) super._read(size);
    else setImmediate(() => this.#pump(callback));
  }

  #pump(callback: Callback): void {
    while (!this.destroyed) {
      let piece: Buffer | undefined;
      try {
        piece = this.#engine.read();
      } catch (error) {
        this.destroy(error);
        break;
      }
      if (piece === undefined) break;
      if (this.push(piece) || !this.#engine.hasWork) continue;
      this.#stalled = callback;
      return;
    }
    if (this.#engine.hasTrailingInput) this.push(null);
    callback();
  }

  flush(kind?: number | Callback, callback?: Callback): void {
    if (typeof kind === "function") return this.flush(undefined, kind);
    if (!this.writableEnded) {
      const marker = allocate(0);
      flushKinds.set(marker, kind ?? constants.Z_FULL_FLUSH);
      this.write(marker, callback);
    } else if (callback && this.writableFinished) nextTick(callback);
    else if (callback) this.once("end", callback);
  }

  /** Node keeps this for the packages that compress a piece at a time without waiting. */
  _processChunk(chunk: Uint8Array, flush: number): Buffer {
    const pieces = [];
    this.#engine.write(chunk, flush);
    for (let piece; (piece = this.#engine.read());) pieces.push(piece);
    return Buffer.concat(pieces);
  }

  reset(): void {
    this.#engine.reset();
  }

  close(callback?: Callback): void {
    if (callback) finished(this, callback);
    this.destroy();
  }
}

Object.assign(Zlib.prototype, { params: unimplemented("zlib.params") });

function streamClass(format: Format): new (options?: Options) => Zlib {
  const type = class extends Zlib {
    constructor(options?: Options) {
      super(format, options);
    }
  };
  return Object.defineProperty(type, "name", { value: format[0].toUpperCase() + format.slice(1) });
}

export const Deflate = streamClass("deflate");
export const DeflateRaw = streamClass("deflateRaw");
export const Gzip = streamClass("gzip");
export const Inflate = streamClass("inflate");
export const InflateRaw = streamClass("inflateRaw");
export const Gunzip = streamClass("gunzip");
export const Unzip = streamClass("unzip");

export const createDeflate = (options?: Options): Zlib => new Deflate(options);
export const createDeflateRaw = (options?: Options): Zlib => new DeflateRaw(options);
export const createGzip = (options?: Options): Zlib => new Gzip(options);
export const createInflate = (options?: Options): Zlib => new Inflate(options);
export const createInflateRaw = (options?: Options): Zlib => new InflateRaw(options);
export const createGunzip = (options?: Options): Zlib => new Gunzip(options);
export const createUnzip = (options?: Options): Zlib => new Unzip(options);
