// Writable: the members that a program sees. writing.ts does the work.
import { rejectionSymbol } from "../../host/emitter.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { AbortError } from "../internal/errors.ts";
import { constructorOf } from "../system/constructors.ts";
import { exposeMethods, Stream } from "./base.ts";
import { cannotPipe, missingMethod } from "./errors.ts";
import { whenFinished } from "./finished.ts";
import { destroyStream, fail, revive } from "./lifecycle.ts";
import { destroyOnRejection, initializeStream } from "./readable.ts";
import { requireEncoding } from "./side.ts";
import type { AnyStream, Callback, Chunk, WritableOptions } from "./types.ts";
import * as writing from "./writing.ts";

export function adoptSink(stream: Writable, options: WritableOptions | undefined): void {
  if (typeof options?.write === "function") stream._write = options.write;
  if (typeof options?.writev === "function") stream._writev = options.writev;
  if (typeof options?.final === "function") stream._final = options.final;
}

class WritableMethods extends Stream {
  declare _writableState: writing.WritableState;

  _construct?(done: Callback): void;
  _writev?(chunks: { chunk: Chunk; encoding: string }[], done: Callback): void;
  _final?(done: Callback): void;

  _write(chunk: Chunk, encoding: string, done: Callback): void {
    if (!this._writev) throw missingMethod("_write");
    this._writev([{ chunk, encoding }], done);
  }

  _destroy(error: Error | null, done: Callback): void {
    done(error);
  }

  _undestroy(): void {
    revive(this);
  }

  destroy(error?: unknown, callback?: Callback): this {
    const state = this._writableState;
    if (!state.destroyed && (state.bufferedRequestCount > 0 || state.endCallbacks))
      nextTick(writing.abandonWaiting, state);
    destroyStream(this, error, callback);
    return this;
  }

  override pipe<Destination>(_destination: Destination, _options?: { end?: boolean }): Destination {
    return fail(this, cannotPipe()) as never;
  }

  write(chunk: Chunk, encoding?: unknown, callback?: unknown): boolean {
    if (typeof encoding === "function") return writing.write(this, chunk, undefined!, encoding) === true;
    return writing.write(this, chunk, encoding as string, callback) === true;
  }

  end(chunk?: Chunk, encoding?: unknown, callback?: unknown): this {
    if (typeof chunk === "function") writing.end(this, undefined, undefined!, chunk);
    else if (typeof encoding === "function") writing.end(this, chunk, undefined!, encoding);
    else writing.end(this, chunk, encoding as string, callback);
    return this;
  }

  cork(): void {
    this._writableState.corked++;
  }

  uncork(): void {
    const state = this._writableState;
    if (state.corked === 0) return;
    state.corked--;
    writing.writeWaiting(this, state);
  }

  setDefaultEncoding(encoding: string): this {
    this._writableState.defaultEncoding = requireEncoding(
      typeof encoding === "string" ? encoding.toLowerCase() : encoding,
    );
    return this;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (!this.destroyed) this.destroy(this.writableFinished ? null : new AbortError());
    await whenFinished(this).catch((error) => {
      if (error.name !== "AbortError") throw error;
    });
  }

  get writable(): boolean {
    const state = this._writableState;
    return !!state && state.writable !== false && !state.ending && !state.ended && !state.destroyed && !state.errored;
  }
  set writable(isWritable: boolean) {
    if (this._writableState) this._writableState.writable = !!isWritable;
  }
  get writableAborted(): boolean {
    const state = this._writableState;
    return state.writable !== false && (state.destroyed || !!state.errored) && !state.finished;
  }
  get writableBuffer(): writing.WriteRequest[] {
    return this._writableState?.getBuffer();
  }
  get writableCorked(): int {
    return this._writableState?.corked ?? 0;
  }
  get writableEnded(): boolean {
    return this._writableState?.ending ?? false;
  }
  get writableFinished(): boolean {
    return this._writableState?.finished ?? false;
  }
  get writableHighWaterMark(): number {
    return this._writableState?.highWaterMark;
  }
  get writableLength(): number {
    return this._writableState?.length;
  }
  get writableNeedDrain(): boolean {
    const state = this._writableState;
    return !!state && state.needDrain && !state.destroyed && !state.ending;
  }
  get writableObjectMode(): boolean {
    return this._writableState?.objectMode ?? false;
  }
  get errored(): Error | null {
    return this._writableState?.errored ?? null;
  }
  get closed(): boolean {
    return this._writableState?.closed ?? false;
  }
  get destroyed(): boolean {
    return this._writableState?.destroyed ?? false;
  }
  set destroyed(isDestroyed: boolean) {
    if (this._writableState) this._writableState.destroyed = !!isDestroyed;
  }
}

Object.assign(WritableMethods.prototype, { _writev: null, [rejectionSymbol]: destroyOnRejection });
exposeMethods(WritableMethods.prototype);

/** A duplex stream counts, though it does not inherit from Writable. */
function isInstance(this: { prototype: object }, value: AnyStream): boolean {
  if (Object.prototype.isPrototypeOf.call(this.prototype, value)) return true;
  return this === Writable && value?._writableState instanceof writing.WritableState;
}

export type Writable = WritableMethods;
export const Writable = Object.assign(
  constructorOf(WritableMethods, function Writable(options?: WritableOptions): unknown {
    if (!(this instanceof Writable)) return Reflect.construct(Writable, [options]);
    this._writableState = new writing.WritableState(options, this);
    adoptSink(this, options);
    initializeStream(this, options, () => writing.beginWriting(this));
  }),
  { WritableState: writing.WritableState },
);

Object.defineProperty(Writable, Symbol.hasInstance, { value: isInstance });
