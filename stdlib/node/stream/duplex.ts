// Duplex, which inherits from Readable and borrows Writable's members, and the kinds that are built on it.
import { nextTick } from "../../host/loop/ticks.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { exposeMethods } from "./base.ts";
import { missingMethod } from "./errors.ts";
import { beginReading, initializeStream, Readable } from "./readable.ts";
import { ReadableState } from "./reading.ts";
import type { Callback, Chunk, DuplexOptions, TransformCallback, TransformOptions } from "./types.ts";
import { adoptSink, Writable } from "./writable.ts";
import { beginWriting, WritableState } from "./writing.ts";

/** The callback of a write that waits until the reader wants more. */
const kHeldWrite = Symbol("kHeldWrite");
const kPeer = Symbol("kPeer");

export interface Duplex extends Readable, Writable {
  allowHalfOpen: boolean;
}

class DuplexMethods extends Readable {
  declare _writableState: WritableState;

  override get destroyed(): boolean {
    return !!(this._readableState?.destroyed && this._writableState?.destroyed);
  }
  override set destroyed(isDestroyed: boolean) {
    if (this._readableState && this._writableState)
      this._readableState.destroyed = this._writableState.destroyed = !!isDestroyed;
  }
}

for (const key of Object.getOwnPropertyNames(Writable.prototype)) {
  if (key === "destroy" || !(key in DuplexMethods.prototype))
    Object.defineProperty(DuplexMethods.prototype, key, Object.getOwnPropertyDescriptor(Writable.prototype, key)!);
}

export const Duplex = constructorOf(
  DuplexMethods as unknown as new () => Duplex,
  function Duplex(options?: DuplexOptions): unknown {
    if (!(this instanceof DuplexMethods)) return Reflect.construct(Duplex, [options]);
    const reading = (this._readableState = new ReadableState(options, this, true));
    const writing = (this._writableState = new WritableState(options, this, true));
    this.allowHalfOpen = options?.allowHalfOpen !== false;
    if (options?.readable === false) {
      reading.readable = false;
      reading.ended = reading.endEmitted = true;
    }
    if (options?.writable === false) {
      writing.writable = false;
      writing.ending = writing.ended = writing.finished = true;
    }
    if (typeof options?.read === "function") this._read = options.read;
    adoptSink(this, options);
    initializeStream(this, options, () => {
      beginReading(this);
      beginWriting(this);
    });
  },
);

function releaseWrite(stream: { [kHeldWrite]: Callback | null }): void {
  const held = stream[kHeldWrite];
  stream[kHeldWrite] = null;
  held?.();
}

function flushAndEnd(stream: Transform, done: Callback): void {
  const onFlushed: TransformCallback = (error, data) => {
    if (error) return done(error);
    if (data !== undefined && data !== null) stream.push(data);
    stream.push(null);
    done();
  };
  if (typeof stream._flush === "function" && !stream.destroyed) stream._flush(onFlushed);
  else onFlushed();
}

/** A subclass with a `_final` of its own is flushed all the same, after that. */
function onPrefinish(this: Transform): void {
  if (this._final !== TransformMethods.prototype._final) flushAndEnd(this, (error) => error && this.destroy(error));
}

class TransformMethods extends Duplex {
  declare [kHeldWrite]: Callback | null;

  _flush?(done: TransformCallback): void;

  _transform(_chunk: Chunk, _encoding: string, _done: TransformCallback): void {
    throw missingMethod("_transform");
  }

  override _write(chunk: Chunk, encoding: string, done: Callback): void {
    const output = this._readableState;
    const lengthBefore = output.length;
    this._transform(chunk, encoding, (error, data) => {
      if (error) return done(error);
      if (data !== undefined && data !== null) this.push(data);
      const hasFilled = output.length !== lengthBefore && output.length >= output.highWaterMark;
      // After the end, a source that never waits must not keep the reader from seeing it.
      if (output.ended) nextTick(done);
      else if (hasFilled && !this._writableState.ended) this[kHeldWrite] = done;
      else done();
    });
  }

  override _read(_size: number): void {
    releaseWrite(this);
  }

  override _final(done: Callback): void {
    flushAndEnd(this, done);
  }
}

exposeMethods(TransformMethods.prototype);

export type Transform = TransformMethods;
export const Transform = constructorOf(TransformMethods, function Transform(options?: TransformOptions): unknown {
  if (!(this instanceof TransformMethods)) return Reflect.construct(Transform, [options]);
  // A transform that is to hold no output should hold no input either, unless it is told to.
  if ((options?.highWaterMark ?? options?.readableHighWaterMark) === 0) {
    const writableHighWaterMark = options!.writableHighWaterMark || 0;
    options = { ...options, highWaterMark: null, readableHighWaterMark: 0, writableHighWaterMark };
  }
  initializeAs(Duplex, this, options);
  this._readableState.sync = false;
  this[kHeldWrite] = null;
  if (typeof options?.transform === "function") this._transform = options.transform;
  if (typeof options?.flush === "function") this._flush = options.flush;
  this.on("prefinish", onPrefinish);
});

class PassThroughMethods extends Transform {
  override _transform(chunk: Chunk, _encoding: string, done: TransformCallback): void {
    done(null, chunk);
  }
}

export type PassThrough = PassThroughMethods;
export const PassThrough = constructorOf(PassThroughMethods, function PassThrough(options?: TransformOptions): unknown {
  if (!(this instanceof PassThroughMethods)) return Reflect.construct(PassThrough, [options]);
  initializeAs(Transform, this, options);
});

class DuplexSide extends Duplex {
  [kHeldWrite]: Callback | null = null;
  declare [kPeer]: DuplexSide;

  override _read(): void {
    releaseWrite(this);
  }

  override _write(chunk: Chunk, _encoding: string, done: Callback): void {
    if (chunk.length === 0) return nextTick(done);
    this[kPeer].push(chunk);
    this[kPeer][kHeldWrite] = done;
  }

  override _final(done: Callback): void {
    this[kPeer].on("end", done).push(null);
  }

  override _destroy(error: Error | null, done: Callback): void {
    const peer = this[kPeer];
    nextTick(() => peer.destroyed || (error ? peer.destroy() : peer.push(null)));
    done(error);
  }
}

/** Two streams, each of which reads what is written to the other. */
export function duplexPair(options?: DuplexOptions): [Duplex, Duplex] {
  const [first, second] = [new DuplexSide(options), new DuplexSide(options)];
  first[kPeer] = second;
  second[kPeer] = first;
  return [first, second];
}
