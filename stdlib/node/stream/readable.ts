// Readable: the members that a program sees. reading.ts does the work.
import { rejectionSymbol } from "../../host/emitter.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { EventEmitter, type Listener } from "../events.ts";
import { AbortError, requireObject } from "../internal/errors.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { exposeMethods, Stream } from "./base.ts";
import { missingMethod } from "./errors.ts";
import { addAbortSignal, whenFinished } from "./finished.ts";
import { streamFrom } from "./from.ts";
import { ChunkIterator } from "./iterator.ts";
import { construct, destroy, destroyStream, fail, revive } from "./lifecycle.ts";
import { pipe, unpipe } from "./pipe.ts";
import * as reading from "./reading.ts";
import type { AnyStream, Callback, Chunk, ReadableOptions, StreamOptions } from "./types.ts";

/** Takes the options that every kind of stream has, once its sides exist. */
export function initializeStream(
  stream: AnyStream,
  options: StreamOptions | undefined,
  onConstructed: () => void,
): void {
  if (typeof options?.destroy === "function") stream._destroy = options.destroy;
  if (typeof options?.construct === "function") stream._construct = options.construct;
  initializeAs(Stream, stream, options);
  if (options?.signal) addAbortSignal(options.signal, stream);
  construct(stream, onConstructed);
}

export function beginReading(stream: Readable): void {
  if (stream._readableState.needReadable) reading.scheduleFilling(stream, stream._readableState);
}

function iterate(stream: AnyStream, destroysOnReturn: boolean): ChunkIterator {
  return new ChunkIterator(
    typeof stream.read === "function" ? stream : wrap(stream, { objectMode: true }),
    destroysOnReturn,
  );
}

function wrap(source: AnyStream, options?: ReadableOptions): Readable {
  return new Readable({
    objectMode: source.readableObjectMode ?? source.objectMode ?? true,
    ...options,
    destroy(error, done) {
      destroy(source, error);
      done(error);
    },
  }).wrap(source);
}

class ReadableMethods extends Stream {
  declare _readableState: reading.ReadableState;

  _construct?(done: Callback): void;

  _read(_size: number): void {
    throw missingMethod("_read");
  }

  _destroy(error: Error | null, done: Callback): void {
    done(error);
  }

  _undestroy(): void {
    revive(this);
  }

  destroy(error?: unknown, callback?: Callback): this {
    destroyStream(this, error, callback);
    return this;
  }

  push(chunk: Chunk, encoding?: string): boolean {
    return reading.push(this, chunk, encoding);
  }

  unshift(chunk: Chunk, encoding?: string): boolean {
    return reading.unshift(this, chunk, encoding);
  }

  read(size?: number): Chunk {
    return reading.read(this, size === undefined ? NaN : Number.isInteger(size) ? size : parseInt(`${size}`, 10));
  }

  setEncoding(encoding: string): this {
    reading.setEncoding(this._readableState, encoding);
    return this;
  }

  isPaused(): boolean {
    return this._readableState.paused || this._readableState.flowing === false;
  }

  pause(): this {
    const state = this._readableState;
    if (state.destroyed) return this;
    if (state.flowing !== false) {
      state.flowing = false;
      this.emit("pause");
    }
    state.wasPaused = true;
    return this;
  }

  resume(): this {
    reading.resume(this);
    return this;
  }

  override pipe<Destination>(destination: Destination, options?: { end?: boolean }): Destination {
    pipe(this, destination, options?.end !== false && !(destination as AnyStream)._isStdio);
    return destination;
  }

  unpipe(destination?: unknown): this {
    unpipe(this, destination);
    return this;
  }

  override on(name: string | symbol, listener: Listener): this {
    EventEmitter.prototype.on.call(this, name, listener);
    if (name === "readable") reading.onReadableListener(this);
    if (name !== "data") return this;
    const state = this._readableState;
    state.dataListening = true;
    state.readableListening ||= this.listenerCount("readable") > 0;
    if (state.flowing !== false) this.resume();
    return this;
  }

  override removeListener(name: string | symbol, listener: Listener): this {
    EventEmitter.prototype.removeListener.call(this, name, listener);
    if (name === "readable") nextTick(reading.reconsiderMode, this);
    else if (name === "data" && this.listenerCount("data") === 0) this._readableState.dataListening = false;
    return this;
  }

  override removeAllListeners(...names: [name?: string | symbol]): this {
    $apply(EventEmitter.prototype.removeAllListeners, this, names);
    if (names[0] === "readable" || names[0] === undefined) nextTick(reading.reconsiderMode, this);
    return this;
  }

  /** Takes its data from a stream of the oldest kind, and lends that one's other methods. */
  wrap(source: AnyStream): this {
    let isPaused = false;
    source.on("data", (chunk: Chunk) => {
      if (this.push(chunk) || !source.pause) return;
      isPaused = true;
      source.pause();
    });
    source.on("end", () => this.push(null));
    source.on("error", (error: Error) => fail(this, error));
    for (const name of ["close", "destroy"]) source.on(name, () => this.destroy());
    this._read = () => {
      if (!isPaused || !source.resume) return;
      isPaused = false;
      source.resume();
    };
    for (const key of Object.keys(source))
      if (Reflect.get(this, key) === undefined && typeof source[key] === "function")
        Reflect.set(this, key, source[key].bind(source));
    return this;
  }

  iterator(options?: { destroyOnReturn?: boolean }): AsyncIterableIterator<Chunk> {
    if (options !== undefined) requireObject(options, "options");
    return iterate(this, options?.destroyOnReturn !== false);
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<Chunk> {
    return iterate(this, true);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const reason = this.destroyed || this.readableEnded ? null : new AbortError();
    if (!this.destroyed) this.destroy(reason);
    await whenFinished(this).catch((error) => {
      if (error !== reason) throw error;
    });
  }

  // Programs inspect prototypes, and objects whose constructor has not run, so most of these allow for no state.
  get readable(): boolean {
    const state = this._readableState;
    return !!state && state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted;
  }
  set readable(isReadable: boolean) {
    if (this._readableState) this._readableState.readable = !!isReadable;
  }
  get readableAborted(): boolean {
    const state = this._readableState;
    return state.readable !== false && (state.destroyed || !!state.errored) && !state.endEmitted;
  }
  get readableBuffer(): Chunk[] {
    return this._readableState?.buffer.slice(this._readableState.bufferIndex);
  }
  get readableDidRead(): boolean {
    return this._readableState.dataEmitted;
  }
  get readableEncoding(): string | null {
    return this._readableState?.encoding ?? null;
  }
  get readableEnded(): boolean {
    return this._readableState?.endEmitted ?? false;
  }
  get readableFlowing(): boolean | null {
    return this._readableState.flowing;
  }
  set readableFlowing(isFlowing: boolean | null) {
    if (this._readableState) this._readableState.flowing = isFlowing ?? null;
  }
  get readableHighWaterMark(): number {
    return this._readableState.highWaterMark;
  }
  get readableLength(): number {
    return this._readableState.length;
  }
  get readableObjectMode(): boolean {
    return this._readableState?.objectMode ?? false;
  }
  get errored(): Error | null {
    return this._readableState?.errored ?? null;
  }
  get closed(): boolean {
    return this._readableState?.closed ?? false;
  }
  get destroyed(): boolean {
    return this._readableState?.destroyed ?? false;
  }
  set destroyed(isDestroyed: boolean) {
    if (this._readableState) this._readableState.destroyed = !!isDestroyed;
  }
}

export function destroyOnRejection(this: Readable, error: unknown): void {
  this.destroy(error);
}

const { prototype } = ReadableMethods;
Object.assign(prototype, {
  addListener: prototype.on,
  off: prototype.removeListener,
  [rejectionSymbol]: destroyOnRejection,
});
exposeMethods(prototype);

export type Readable = ReadableMethods;
export const Readable = Object.assign(
  constructorOf(ReadableMethods, function Readable(options?: ReadableOptions): unknown {
    if (!(this instanceof ReadableMethods)) return Reflect.construct(Readable, [options]);
    this._readableState = new reading.ReadableState(options);
    if (typeof options?.read === "function") this._read = options.read;
    initializeStream(this, options, () => beginReading(this));
  }),
  {
    ReadableState: reading.ReadableState,
    from: (items: unknown, options?: ReadableOptions): Readable => streamFrom<Readable>(Readable, items, options),
    wrap,
  },
);
