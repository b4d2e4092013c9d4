// The writable side of a stream: it gives the sink one write at a time, queues the rest, and finishes after the last.
import { nextTick } from "../../host/loop/ticks.ts";
import { Buffer, fromString, viewAsBuffer } from "../buffer/buffer.ts";
import {
  alreadyFinished,
  badChunk,
  calledTwice,
  destroyedError,
  nullValue,
  unknownEncoding,
  writeAfterEnd,
} from "./errors.ts";
import { fail, recordError } from "./lifecycle.ts";
import { hasRoom, requireEncoding, Side } from "./side.ts";
import type { AnyStream, Callback, Chunk, DuplexOptions } from "./types.ts";
import type { Writable } from "./writable.ts";

/** Started writes stay at the front of the queue until they are this many, and half of it. */
const MAX_STALE_REQUESTS = 256;

export interface WriteRequest {
  readonly chunk: Chunk;
  readonly encoding: string;
  readonly callback: Callback;
}

/** Writes that completed at once and have the same callback, which share one tick. */
interface Completions {
  readonly callback: Callback;
  count: int;
}

function noCallback(): void {}

export class WritableState extends Side {
  /** The requests from `bufferedIndex` on are waiting. */
  buffered: WriteRequest[] = [];
  bufferedIndex: int = 0;
  bufferProcessing = false;
  corked: int = 0;
  decodeStrings: boolean;
  /** False for a duplex stream that has no such side. */
  writable: boolean | undefined = undefined;
  /** The sink has a write, of `writelen`, whose callback is `writecb`. */
  writing = false;
  writelen: number = 0;
  writecb: Callback = noCallback;
  /** What the sink calls. */
  onwrite: Callback;
  /** Callbacks that must come before "finish". */
  pendingcb: int = 0;
  completions: Completions | undefined = undefined;
  isCompletionScheduled = false;
  needDrain = false;
  ending = false;
  ended = false;
  finalCalled = false;
  prefinished = false;
  finished = false;
  /** Those that were given to `end`. */
  endCallbacks: Callback[] | undefined = undefined;

  constructor(options: DuplexOptions | undefined, stream: Writable, isDuplex = false) {
    super(options, isDuplex ? "writable" : undefined);
    this.decodeStrings = options?.decodeStrings !== false;
    this.onwrite = (error) => onWritten(stream, error);
  }

  getBuffer(): WriteRequest[] {
    return this.buffered.slice(this.bufferedIndex);
  }

  get bufferedRequestCount(): int {
    return this.buffered.length - this.bufferedIndex;
  }
}

function sizeOf(state: WritableState, chunk: Chunk): number {
  return state.objectMode ? 1 : chunk.length;
}

function takeWaiting(state: WritableState): WriteRequest[] {
  const waiting = state.bufferedIndex === 0 ? state.buffered : state.getBuffer();
  state.buffered = [];
  state.bufferedIndex = 0;
  return waiting;
}

function settleEndCallbacks(state: WritableState, error: Error | null): void {
  const callbacks = state.endCallbacks ?? [];
  state.endCallbacks = undefined;
  for (const callback of callbacks) callback(error);
}

/** Tells all who wait that their turn will not come. A write that is under way reports first. */
export function abandonWaiting(state: WritableState): void {
  if (state.writing) return;
  for (const { chunk, callback } of takeWaiting(state)) {
    state.length -= sizeOf(state, chunk);
    if (callback !== noCallback) callback(state.errored ?? destroyedError("write"));
  }
  if (state.endCallbacks) settleEndCallbacks(state, state.errored ?? destroyedError("end"));
}

function canFinish(state: WritableState): boolean {
  const isBroken = state.destroyed || state.errored || state.errorEmitted || state.closeEmitted;
  const isBusy = !state.constructed || state.writing || state.length > 0 || state.bufferedRequestCount > 0;
  return state.ending && !state.finished && !isBroken && !isBusy;
}

function emitFinish(stream: AnyStream, state: WritableState): void {
  state.pendingcb--;
  state.finished = true;
  settleEndCallbacks(state, null);
  stream.emit("finish");
  const reading = stream._readableState;
  const isReadingOver = !reading || (reading.autoDestroy && (reading.endEmitted || reading.readable === false));
  if (state.autoDestroy && isReadingOver) stream.destroy();
}

function onFinalDone(stream: Writable, state: WritableState, error: Error | null | undefined): void {
  if (state.prefinished) return fail(stream, error ?? calledTwice());
  state.pendingcb--;
  if (error) {
    settleEndCallbacks(state, error);
    fail(stream, error, state.sync);
  } else if (canFinish(state)) {
    state.prefinished = true;
    stream.emit("prefinish");
    state.pendingcb++;
    nextTick(emitFinish, stream, state);
  }
}

function runFinal(stream: Writable, state: WritableState): void {
  state.finalCalled = true;
  if (typeof stream._final !== "function") {
    state.prefinished = true;
    return void stream.emit("prefinish");
  }
  const done: Callback = (error) => onFinalDone(stream, state, error);
  state.pendingcb++;
  state.sync = true;
  try {
    stream._final(done);
  } catch (error) {
    done(error as Error);
  }
  state.sync = false;
}

function finishUnlessBroken(stream: Writable, state: WritableState): void {
  if (canFinish(state)) emitFinish(stream, state);
  else state.pendingcb--;
}

function finishIfDone(stream: Writable, state: WritableState, defers: boolean): void {
  if (!state.ending || !canFinish(state)) return;
  if (!state.finalCalled && !state.prefinished) runFinal(stream, state);
  if (state.pendingcb > 0) return;
  state.pendingcb++;
  if (defers) nextTick(finishUnlessBroken, stream, state);
  else finishUnlessBroken(stream, state);
}

function complete(stream: Writable, state: WritableState, completions: Completions): void {
  if (state.completions === completions) state.completions = undefined;
  state.isCompletionScheduled = false;
  if (state.needDrain && state.length === 0 && !state.ending && !state.destroyed) {
    state.needDrain = false;
    stream.emit("drain");
  }
  const { callback, count } = completions;
  for (let i = 0; i < count; i++) {
    state.pendingcb--;
    callback(null);
  }
  if (state.destroyed) abandonWaiting(state);
  finishIfDone(stream, state, true);
}

/** The sink called back before it returned, and the writer must not hear of that until the next tick. */
function completeLater(stream: Writable, state: WritableState, callback: Callback): void {
  if (state.completions?.callback === callback) return void state.completions.count++;
  const hasCallback = callback !== noCallback;
  // Node takes the tick for a stream of objects too, and that shows in when it finishes.
  const hasOtherWork = state.objectMode || state.destroyed || (state.needDrain && state.length === 0);
  if (hasCallback || (hasOtherWork && !state.isCompletionScheduled)) {
    const completions = { callback, count: 1 };
    if (hasCallback) state.completions = completions;
    state.isCompletionScheduled = true;
    return nextTick(complete, stream, state, completions);
  }
  state.pendingcb--;
  finishIfDone(stream, state, true);
}

function reportFailure(stream: Writable, state: WritableState, callback: Callback, error: Error): void {
  state.pendingcb--;
  callback(error);
  abandonWaiting(state);
  fail(stream, error);
}

function onWritten(stream: Writable, error: Error | null | undefined): void {
  const state = stream._writableState;
  if (!state.writing) return fail(stream, calledTwice());
  const { sync, writecb } = state;
  state.writing = false;
  state.writecb = noCallback;
  state.length -= state.writelen;
  state.writelen = 0;
  if (error) {
    recordError(stream, error);
    return sync ? nextTick(reportFailure, stream, state, writecb, error) : reportFailure(stream, state, writecb, error);
  }
  writeWaiting(stream, state);
  if (sync) completeLater(stream, state, writecb);
  else complete(stream, state, { callback: writecb, count: 1 });
}

function beginWrite(state: WritableState, length: number, callback: Callback): void {
  state.writelen = length;
  state.writecb = callback;
  state.writing = state.sync = true;
}

function writeOne(stream: Writable, state: WritableState, chunk: Chunk, encoding: string, callback: Callback): void {
  beginWrite(state, sizeOf(state, chunk), callback);
  if (state.destroyed) state.onwrite(destroyedError("write"));
  else stream._write(chunk, encoding, state.onwrite);
  state.sync = false;
}

function writeTogether(stream: Writable, state: WritableState): void {
  const requests = takeWaiting(state);
  const callbacks = requests.map((request) => request.callback).filter((callback) => callback !== noCallback);
  const callAll: Callback = (error) => callbacks.forEach((callback) => callback(error));
  state.pendingcb -= requests.length - 1;
  beginWrite(state, state.length, callbacks.length > 0 ? callAll : noCallback);
  const allBuffers = requests.every((request) => request.encoding === "buffer");
  stream._writev!(Object.assign(requests, { allBuffers }), state.onwrite);
  state.sync = false;
}

export function writeWaiting(stream: Writable, state: WritableState): void {
  if (state.buffered.length === 0 || state.writing || state.bufferProcessing) return;
  if (state.corked > 0 || state.destroyed || !state.constructed) return;
  state.bufferProcessing = true;
  while (state.bufferedRequestCount > 0 && !state.writing) {
    if (state.bufferedRequestCount > 1 && stream._writev) writeTogether(stream, state);
    else {
      const { chunk, encoding, callback } = state.buffered[state.bufferedIndex++];
      writeOne(stream, state, chunk, encoding, callback);
    }
  }
  const isMostlyStale = state.bufferedIndex > MAX_STALE_REQUESTS && state.bufferedIndex > state.bufferedRequestCount;
  if (isMostlyStale || state.bufferedRequestCount === 0) state.buffered = takeWaiting(state);
  state.bufferProcessing = false;
}

export function beginWriting(stream: Writable): void {
  writeWaiting(stream, stream._writableState);
  finishIfDone(stream, stream._writableState, false);
}

/** Gives whether there is room for more, or the error with which the write was refused. */
export function write(stream: Writable, chunk: Chunk, encoding: string, given: unknown): boolean | Error {
  const state = stream._writableState;
  const callback = typeof given === "function" ? (given as Callback) : noCallback;
  if (chunk === null) throw nullValue();
  if (!state.objectMode) {
    if (!encoding) encoding = state.defaultEncoding;
    else if (encoding !== "buffer") requireEncoding(encoding);
    if (typeof chunk !== "string") {
      if (!ArrayBuffer.isView(chunk)) throw badChunk(chunk);
      if (!(chunk instanceof Buffer)) chunk = viewAsBuffer(chunk);
    } else if (encoding === "buffer") throw unknownEncoding(encoding);
    else if (state.decodeStrings) chunk = fromString(chunk, encoding);
    if (typeof chunk !== "string") encoding = "buffer";
  }
  if (state.ending || state.destroyed) {
    const error = state.ending ? writeAfterEnd() : destroyedError("write");
    nextTick(callback, error);
    fail(stream, error, true);
    return error;
  }
  state.pendingcb++;
  state.length += sizeOf(state, chunk);
  if (state.writing || state.corked > 0 || state.errored || !state.constructed)
    state.buffered.push({ chunk, encoding, callback });
  else writeOne(stream, state, chunk, encoding, callback);
  if (hasRoom(state)) return !state.destroyed && !state.errored;
  state.needDrain = true;
  return false;
}

export function end(stream: Writable, chunk: Chunk, encoding: string, callback: unknown): void {
  const state = stream._writableState;
  const outcome = chunk === undefined || chunk === null || write(stream, chunk, encoding, undefined);
  if (state.corked > 0) {
    state.corked = 1;
    stream.uncork();
  }
  const isRefused = typeof outcome !== "boolean";
  const isFirst = !isRefused && !state.ending && !state.errored;
  if (isFirst) {
    state.ending = true;
    finishIfDone(stream, state, true);
    state.ended = true;
  }
  if (typeof callback !== "function") return;
  if (isRefused) nextTick(callback, outcome);
  else if (!isFirst && state.finished) nextTick(callback, alreadyFinished());
  else if (!isFirst && state.destroyed) nextTick(callback, destroyedError("end"));
  else if (state.errored) nextTick(callback, state.errored);
  else (state.endCallbacks ??= []).push(callback as Callback);
}
