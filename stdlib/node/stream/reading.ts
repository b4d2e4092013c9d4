// The readable side of a stream: a queue that the source pushes to, and that is read on demand or flows.
import { outOfRange } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { allocate, Buffer, fromString, viewAsBuffer } from "../buffer/buffer.ts";
import { plainError } from "../internal/errors.ts";
import { StringDecoder } from "../string_decoder.ts";
import { badChunk } from "./errors.ts";
import { fail } from "./lifecycle.ts";
import type { Readable } from "./readable.ts";
import { hasRoom, Side } from "./side.ts";
import type { AnyStream, Chunk, DuplexOptions } from "./types.ts";

const MAX_READ_SIZE = 2 ** 30;
/** Taken chunks leave holes at the front, which are closed up only when they are many. */
const MAX_HOLES = 1024;

export class ReadableState extends Side {
  /** The chunks from `bufferIndex` on are unread. */
  buffer: Chunk[] = [];
  bufferIndex: int = 0;
  pipes: AnyStream[] = [];
  /** The destinations that are full: a set once there have been two. */
  awaitDrainWriters: Set<AnyStream> | AnyStream = null;
  multiAwaitDrain = false;
  /** Null until something consumes the stream, or pauses it. */
  flowing: boolean | null = null;
  /** Whether `pause` or `resume` was called last. */
  wasPaused: boolean | null = null;
  /** False for a duplex stream that has no such side. */
  readable: boolean | undefined = undefined;
  /** `_read` was called, and has pushed nothing yet. */
  reading = false;
  readingMore = false;
  /** A consumer found too little, and waits for "readable". */
  needReadable = false;
  emittedReadable = false;
  /** The end came when nobody listened, so the first listener must be told. */
  owesReadable = false;
  readableListening = false;
  dataListening = false;
  resumeScheduled = false;
  dataEmitted = false;
  ended = false;
  endScheduled = false;
  endEmitted = false;
  decoder: StringDecoder | null = null;
  encoding: string | null = null;

  constructor(options?: DuplexOptions, _stream?: unknown, isDuplex = false) {
    super(options, isDuplex ? "readable" : undefined);
    if (!options?.encoding) return;
    this.decoder = new StringDecoder(options.encoding);
    this.encoding = options.encoding;
  }

  get pipesCount(): int {
    return this.pipes.length;
  }

  get paused(): boolean {
    return !!this.wasPaused;
  }

  set paused(isPaused: boolean) {
    this.wasPaused = !!isPaused;
  }
}

/** Removes the first chunk, or only so much of it. */
function takeFirst(state: ReadableState, most: number): Chunk {
  const { buffer, bufferIndex } = state;
  const first = buffer[bufferIndex];
  if (!state.objectMode && most < first.length) {
    buffer[bufferIndex] = first.slice(most);
    return first.slice(0, most);
  }
  buffer[state.bufferIndex++] = null;
  if (state.bufferIndex === buffer.length) state.bufferIndex = buffer.length = 0;
  else if (bufferIndex > MAX_HOLES && 2 * bufferIndex > buffer.length) {
    state.buffer = buffer.slice(state.bufferIndex);
    state.bufferIndex = 0;
  }
  return first;
}

/** `count` is positive, and at most what is buffered. */
function take(state: ReadableState, count: number): Chunk {
  if (state.objectMode || count <= state.buffer[state.bufferIndex].length) return takeFirst(state, count);
  if (state.decoder) {
    let text = "";
    while (text.length < count) text += takeFirst(state, count - text.length);
    return text;
  }
  const bytes = allocate(count);
  for (let filled = 0; filled < count;) {
    const piece = takeFirst(state, count - filled);
    bytes.set(piece, filled);
    filled += piece.length;
  }
  return bytes;
}

function forgetFullDestinations(state: ReadableState): void {
  if (state.multiAwaitDrain) state.awaitDrainWriters.clear();
  else state.awaitDrainWriters = null;
}

function flow(stream: Readable, state: ReadableState): void {
  while (state.flowing && stream.read() !== null);
}

function emitReadable(stream: Readable, state: ReadableState): void {
  if (!state.destroyed && !state.errored && (state.length > 0 || state.ended)) {
    stream.emit("readable");
    state.emittedReadable = false;
  }
  if (!state.flowing && !state.ended && state.length <= state.highWaterMark) state.needReadable = true;
  flow(stream, state);
}

function scheduleReadable(stream: Readable, state: ReadableState): void {
  state.needReadable = false;
  if (state.emittedReadable) return;
  state.emittedReadable = true;
  nextTick(emitReadable, stream, state);
}

function fillBuffer(stream: Readable, state: ReadableState): void {
  let before = -1;
  while (!state.ended && !state.reading && state.length !== before) {
    before = state.length;
    if (before < state.highWaterMark || (state.flowing && before === 0)) stream.read(0);
  }
  state.readingMore = false;
}

/** Reads ahead in the next tick, up to the high-water mark. */
export function scheduleFilling(stream: Readable, state: ReadableState): void {
  if (state.readingMore || state.reading || !state.constructed) return;
  state.readingMore = true;
  nextTick(fillBuffer, stream, state);
}

function endWritingToo(stream: AnyStream): void {
  if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
}

function emitEnd(stream: AnyStream, state: ReadableState): void {
  state.endScheduled = false;
  // A chunk may have been put back meanwhile.
  if (state.errored || state.closeEmitted || state.endEmitted || state.length > 0) return;
  state.endEmitted = true;
  stream.emit("end");
  if (stream.writable && stream.allowHalfOpen === false) return nextTick(endWritingToo, stream);
  const writing = stream._writableState;
  const isWritingOver = !writing || (writing.autoDestroy && (writing.finished || writing.writable === false));
  if (state.autoDestroy && isWritingOver) stream.destroy();
}

function scheduleEnd(stream: Readable, state: ReadableState): void {
  if (state.endEmitted || state.endScheduled) return;
  state.endScheduled = true;
  nextTick(emitEnd, stream, state);
}

function enqueue(state: ReadableState, chunk: Chunk, atFront: boolean): void {
  state.length += state.objectMode ? 1 : chunk.length;
  if (!atFront) state.buffer.push(chunk);
  else if (state.bufferIndex > 0) state.buffer[--state.bufferIndex] = chunk;
  else state.buffer.unshift(chunk);
}

function markEnd(stream: Readable, state: ReadableState): false {
  state.reading = false;
  if (state.ended) return false;
  const rest = state.decoder?.end();
  if (rest) enqueue(state, rest, false);
  state.ended = true;
  if (!state.sync) {
    state.needReadable = false;
    state.emittedReadable = true;
    emitReadable(stream, state);
  } else if (state.flowing || state.needReadable || stream.listenerCount("readable") > 0)
    scheduleReadable(stream, state);
  else state.owesReadable = true;
  return false;
}

function wantsMore(state: ReadableState): boolean {
  return !state.ended && hasRoom(state);
}

/** A chunk goes straight to the listeners of a flowing stream, if none is ahead of it. */
function deliver(stream: Readable, state: ReadableState, chunk: Chunk, atFront: boolean): boolean {
  if (state.flowing && state.dataListening && !state.sync && state.length === 0) {
    forgetFullDestinations(state);
    state.dataEmitted = true;
    stream.emit("data", chunk);
  } else {
    enqueue(state, chunk, atFront);
    if (state.needReadable) scheduleReadable(stream, state);
  }
  scheduleFilling(stream, state);
  return wantsMore(state);
}

function keepReading(stream: Readable, state: ReadableState): boolean {
  state.reading = false;
  scheduleFilling(stream, state);
  return wantsMore(state);
}

function refuse(stream: Readable, error: Error): false {
  fail(stream, error);
  return false;
}

export function push(stream: Readable, chunk: Chunk, encoding: string | undefined): boolean {
  const state = stream._readableState;
  if (chunk === null) return markEnd(stream, state);
  let isDecoded = !!encoding;
  if (!state.objectMode) {
    isDecoded = typeof chunk === "string" && (encoding || state.defaultEncoding) === state.encoding;
    if (typeof chunk === "string") chunk = isDecoded ? chunk : fromString(chunk, encoding || state.defaultEncoding);
    else if (ArrayBuffer.isView(chunk)) chunk = chunk instanceof Buffer ? chunk : viewAsBuffer(chunk);
    else if (chunk !== undefined) return refuse(stream, badChunk(chunk));
    if (!chunk?.length) return keepReading(stream, state);
  }
  if (state.ended) return refuse(stream, plainError("ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF"));
  if (state.destroyed || state.errored) return false;
  if (state.decoder && !isDecoded) {
    chunk = state.decoder.write(chunk);
    if (chunk === "" && !state.objectMode) return keepReading(stream, state);
  }
  state.reading = false;
  return deliver(stream, state, chunk, false);
}

export function unshift(stream: Readable, chunk: Chunk, encoding: string | undefined): boolean {
  const state = stream._readableState;
  if (chunk === null) return markEnd(stream, state);
  if (!state.objectMode) {
    if (typeof chunk === "string") {
      encoding ||= state.defaultEncoding;
      if (encoding !== state.encoding) chunk = fromString(chunk, encoding);
      if (encoding !== state.encoding && state.encoding) chunk = chunk.toString(state.encoding);
    } else if (ArrayBuffer.isView(chunk)) chunk = viewAsBuffer(chunk);
    else if (chunk !== undefined) return refuse(stream, badChunk(chunk));
    if (!chunk?.length) return wantsMore(state);
  }
  if (state.endEmitted)
    return refuse(stream, plainError("ERR_STREAM_UNSHIFT_AFTER_END_EVENT", "stream.unshift() after end event"));
  return !state.destroyed && !state.errored && deliver(stream, state, chunk, true);
}

/** How much a read can give now. `size` is NaN if any amount will do. */
function availableFor(state: ReadableState, size: number): number {
  if (size <= 0 || (state.length === 0 && state.ended)) return 0;
  if (state.objectMode) return 1;
  if (!Number.isNaN(size)) return size <= state.length ? size : state.ended ? state.length : 0;
  // Only a paused stream of text joins its chunks.
  return state.length > 0 && (state.flowing || !state.decoder) ? state.buffer[state.bufferIndex].length : state.length;
}

function askSource(stream: Readable, state: ReadableState): void {
  state.reading = state.sync = true;
  if (state.length === 0) state.needReadable = true;
  try {
    stream._read(state.highWaterMark);
  } catch (error) {
    fail(stream, error as Error);
  }
  state.sync = false;
}

export function read(stream: Readable, size: number): Chunk {
  const state = stream._readableState;
  if (size > state.highWaterMark) {
    if (size > MAX_READ_SIZE) throw outOfRange("size", "<= 1GiB", size);
    state.highWaterMark = 2 ** (32 - Math.clz32(size - 1));
  }
  if (size !== 0) state.emittedReadable = state.owesReadable = false;
  const isSpent = state.ended && state.length === 0;
  if (size === 0 && state.needReadable && !isSpent && (state.ended || !hasRoom(state))) {
    scheduleReadable(stream, state);
    return null;
  }
  let count = availableFor(state, size);
  if (count === 0 && state.ended) {
    if (isSpent) scheduleEnd(stream, state);
    return null;
  }

  const runsLow = state.needReadable || state.length === 0 || state.length - count < state.highWaterMark;
  if (runsLow && state.constructed && !state.reading && !state.ended && !state.destroyed && !state.errored) {
    askSource(stream, state);
    if (!state.reading) count = availableFor(state, size);
  }
  if (state.length === 0) count = 0;
  const chunk = count > 0 ? take(state, count) : null;
  if (count > 0) {
    state.length -= count;
    forgetFullDestinations(state);
  } else if (state.length <= state.highWaterMark) state.needReadable = true;

  if (state.length === 0 && !state.ended) state.needReadable = true;
  else if (state.length === 0 && count !== size) scheduleEnd(stream, state);
  if (chunk !== null && !state.errorEmitted && !state.closeEmitted) {
    state.dataEmitted = true;
    stream.emit("data", chunk);
  }
  return chunk;
}

function startFlowing(stream: Readable, state: ReadableState): void {
  if (!state.reading) stream.read(0);
  state.resumeScheduled = false;
  stream.emit("resume");
  flow(stream, state);
  if (state.flowing && !state.reading) stream.read(0);
}

export function resume(stream: Readable): void {
  const state = stream._readableState;
  if (state.destroyed) return;
  state.wasPaused = false;
  if (state.flowing) return;
  // A listener of "readable" decides for itself when to read.
  state.flowing = !state.readableListening;
  if (state.resumeScheduled) return;
  state.resumeScheduled = true;
  nextTick(startFlowing, stream, state);
}

export function onReadableListener(stream: Readable): void {
  const state = stream._readableState;
  if (state.endEmitted || state.readableListening) return;
  state.readableListening = state.needReadable = true;
  state.flowing = state.emittedReadable = false;
  if (state.length > 0 || state.owesReadable) scheduleReadable(stream, state);
  state.owesReadable = false;
  if (state.length === 0 && !state.reading) nextTick(() => stream.read(0));
}

/** Decides again whether the stream flows, after listeners of "readable" have left. */
export function reconsiderMode(stream: Readable): void {
  const state = stream._readableState;
  state.readableListening = stream.listenerCount("readable") > 0;
  if (state.resumeScheduled && state.wasPaused === false) state.flowing = true;
  else if (state.dataListening) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}

export function setEncoding(state: ReadableState, encoding: string): void {
  const decoder = new StringDecoder(encoding);
  let text = "";
  for (const chunk of state.buffer.slice(state.bufferIndex)) text += decoder.write(chunk);
  if (state.ended) text += decoder.end();
  state.decoder = decoder;
  state.encoding = decoder.encoding;
  state.buffer = text === "" ? [] : [text];
  state.bufferIndex = 0;
  state.length = text.length;
}
