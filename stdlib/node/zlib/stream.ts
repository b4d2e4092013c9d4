// Compression and decompression as a stream.
import { invalidType } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { allocate, type Buffer, fromString } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { runLater, runNow } from "../foreign/steps.ts";
import { type Callback, finished, Transform } from "../stream.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { type Method, numberIn, type Options } from "./codec.ts";
import { constants } from "./constants.ts";
import { type Format, levelIn, strategyIn } from "./deflate.ts";
import { Engine } from "./engine.ts";

const kEngine = Symbol("engine");
const kStalled = Symbol("stalled");

/** A flush waits its turn among the writes as an empty chunk, perhaps with something to do before the next write. */
const flushMarkers = new WeakMap<Buffer, { kind: number; after?: () => void }>();

export function inputBytes(data: unknown): Uint8Array {
  const bytes = typeof data === "string" ? fromString(data) : bytesOf(data);
  if (bytes !== undefined) return bytes;
  throw invalidType("buffer", "of type string or an instance of Buffer, TypedArray, DataView, or ArrayBuffer", data);
}

function pump(stream: ZlibBase, callback: Callback): void {
  const engine = stream[kEngine];
  runLater(engine.readSteps(), (error, piece) => {
    stream.bytesWritten = engine.consumed;
    if (error) stream.destroy(error);
    const wantsMore = stream.destroyed || piece === undefined || stream.push(piece);
    if (stream.destroyed) return callback(error);
    if (engine.hasWork && !wantsMore) return void (stream[kStalled] = callback);
    if (engine.hasWork || (engine.hasTrailingInput && piece !== undefined)) return pump(stream, callback);
    if (engine.hasTrailingInput) stream.push(null);
    callback();
  });
}

function queueFlush(stream: ZlibBase, kind: number, callback?: Callback, after?: () => void): void {
  if (!stream.writableEnded) {
    const marker = allocate(0);
    flushMarkers.set(marker, { kind, after });
    stream.write(marker, callback);
  } else if (callback && stream.writableFinished) nextTick(callback);
  else if (callback) stream.once("end", callback);
}

export class ZlibBase extends Transform {
  declare [kEngine]: Engine;
  /** Of the write that waits for the reader to take what it has given so far. */
  declare [kStalled]: Callback | undefined;
  declare bytesWritten: number;
  /** Callers of `_processChunk` replace its `close` meanwhile. */
  declare _handle: { close(): void } | null;
  declare _chunkSize: number;
  declare _level: number;
  declare _strategy: number;

  get _closed(): boolean {
    return !this._handle;
  }

  override _transform(chunk: Buffer, _encoding: string, callback: Callback): void {
    const engine = this[kEngine];
    const marker = flushMarkers.get(chunk);
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    engine.write(chunk, isLast ? engine.finishFlush : (marker?.kind ?? engine.defaultFlush));
    pump(this, (error) => {
      try {
        if (!this.destroyed && !isLast) marker?.after?.();
      } catch (failure) {
        return callback(failure as Error);
      }
      callback(error);
    });
  }

  override _flush(callback: Callback): void {
    this._transform(allocate(0), "", callback);
  }

  /** The writable side finishes without waiting for the last output to be read, and `_flush` runs after that. */
  override _final(callback: Callback): void {
    callback();
  }

  override _read(size: number): void {
    const callback = this[kStalled];
    this[kStalled] = undefined;
    if (callback === undefined) super._read(size);
    else pump(this, callback);
  }

  override _destroy(error: Error | null, callback: Callback): void {
    this._handle = null;
    this[kEngine].close();
    callback(error);
  }

  flush(kind?: number | Callback, callback?: Callback): void {
    if (typeof kind === "function") [kind, callback] = [undefined, kind];
    const { full, max } = this[kEngine].flushes;
    queueFlush(this, numberIn(kind, "kind", 0, max, full), callback);
  }

  /** Node keeps this for the packages that compress a piece at a time without waiting. */
  _processChunk(chunk: Uint8Array, flush: number, callback?: Callback): Buffer | undefined {
    if (typeof callback !== "function") return runNow(this[kEngine].process(inputBytes(chunk), flush));
    this[kEngine].write(inputBytes(chunk), flush);
    return void pump(this, callback);
  }

  reset(): void {
    this[kEngine].reset();
  }

  close(callback?: Callback): void {
    if (callback) finished(this, callback);
    this.destroy();
  }
}

class Zlib extends ZlibBase {
  params(newLevel: unknown, newStrategy: unknown, callback?: Callback): void {
    const level = levelIn(newLevel, "level", this._level);
    const strategy = strategyIn(newStrategy, "strategy", this._strategy);
    if (level === this._level && strategy === this._strategy) return callback && nextTick(callback);
    queueFlush(this, constants.Z_SYNC_FLUSH, callback, () => {
      this[kEngine].setParams(level, strategy);
      this._level = level;
      this._strategy = strategy;
    });
  }
}

export type StreamClass = new (options?: Options) => ZlibBase;

export function streamClass(name: string, method: Format | Method): StreamClass {
  const isZlib = typeof method === "string";
  const type = constructorOf(class extends (isZlib ? Zlib : ZlibBase) {}, function (given?: Options): unknown {
    if (!(this instanceof ZlibBase)) return Reflect.construct(type, [given]);
    const options = given ?? {};
    const engine = (this[kEngine] = new Engine(method, options));
    const plain = { flush: undefined, encoding: undefined, objectMode: false, writableObjectMode: false };
    initializeAs(Transform, this, { ...options, ...plain });
    this[kStalled] = undefined;
    this.bytesWritten = 0;
    this._handle = { close(): void {} };
    this._chunkSize = engine.chunkSize;
    if (!isZlib) return;
    this._level = levelIn(options.level, "options.level");
    this._strategy = strategyIn(options.strategy, "options.strategy");
  }) as StreamClass;
  return Object.defineProperty(type, "name", { value: name });
}

export const engineOf = (stream: ZlibBase): Engine => stream[kEngine];
