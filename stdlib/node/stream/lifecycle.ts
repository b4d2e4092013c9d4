// The start and the end of a stream: `_construct`, `_destroy`, and the "error" and "close" events. Both sides of a
// duplex stream go through them together.
import { nextTick } from "../../host/loop/ticks.ts";
import { AbortError } from "../internal/errors.ts";
import { calledTwice, combineErrors } from "./errors.ts";
import {
  isClientRequest,
  isDestroyed,
  isNodeStream,
  isReadable,
  isServerRequest,
  isWritable,
  kDestroyed,
} from "./probes.ts";
import type { Side } from "./side.ts";
import type { AnyStream, Callback } from "./types.ts";

/** What is to follow a `_construct` that is under way. */
interface Construction {
  readonly onReady: (() => void)[];
  onAbandoned?: Callback;
}

const constructions = new WeakMap<object, Construction>();

function sidesOf(stream: AnyStream): Side[] {
  const reading = stream._readableState;
  const writing = stream._writableState;
  return reading && writing ? [reading, writing] : reading ? [reading] : writing ? [writing] : [];
}

export function recordError(stream: AnyStream, error: Error | null | undefined): void {
  if (error) for (const side of sidesOf(stream)) side.errored ||= error;
}

function emitError(stream: AnyStream, error: Error): void {
  const sides = sidesOf(stream);
  if (sides.some((side) => side.errorEmitted)) return;
  for (const side of sides) side.errorEmitted = true;
  stream.emit("error", error);
}

function announceClosing(stream: AnyStream, error: Error | null | undefined): void {
  if (error) emitError(stream, error);
  const sides = sidesOf(stream);
  for (const side of sides) side.closeEmitted = true;
  if (sides.some((side) => side.emitClose)) stream.emit("close");
}

function close(stream: AnyStream, reason: unknown, callback: unknown): void {
  let isClosed = false;
  const onClosed: Callback = (error) => {
    if (isClosed) return;
    isClosed = true;
    recordError(stream, error);
    for (const side of sidesOf(stream)) side.closed = true;
    if (typeof callback === "function") callback(error);
    nextTick(announceClosing, stream, error);
  };
  try {
    stream._destroy(reason || null, onClosed);
  } catch (error) {
    onClosed(error as Error);
  }
}

/** What the `destroy` method does. */
export function destroyStream(stream: AnyStream, reason: unknown, callback: unknown): void {
  const sides = sidesOf(stream);
  if (sides.some((side) => side.destroyed)) {
    if (typeof callback === "function") callback();
    return;
  }
  recordError(stream, reason as Error);
  for (const side of sides) side.destroyed = true;
  const construction = sides[0].constructed ? undefined : constructions.get(stream);
  if (construction) construction.onAbandoned = (error) => close(stream, combineErrors(error, reason), callback);
  else close(stream, reason, callback);
}

/** Makes a stream usable again, as a socket is when it reconnects. */
export function revive(stream: AnyStream): void {
  for (const side of sidesOf(stream)) {
    side.constructed = true;
    side.destroyed = side.closed = side.closeEmitted = side.errorEmitted = false;
    side.errored = null;
  }
  const reading = stream._readableState;
  const writing = stream._writableState;
  if (reading) {
    reading.reading = false;
    reading.ended = reading.endEmitted = reading.readable === false;
  }
  if (writing) {
    writing.finalCalled = writing.prefinished = false;
    writing.ending = writing.ended = writing.finished = writing.writable === false;
  }
}

/** Reports an error, by destroying the stream unless it has opted out of that. */
export function fail(stream: AnyStream, error: Error, defersEvent = false): void {
  const sides = sidesOf(stream);
  if (sides.some((side) => side.destroyed)) return;
  if (sides.some((side) => side.autoDestroy)) return void stream.destroy(error);
  if (!error) return;
  recordError(stream, error);
  if (defersEvent) nextTick(emitError, stream, error);
  else emitError(stream, error);
}

function finishConstruction(stream: AnyStream, construction: Construction, error: Error | undefined): void {
  if (!constructions.delete(stream)) return fail(stream, error ?? calledTwice());
  const sides = sidesOf(stream);
  for (const side of sides) side.constructed = true;
  if (sides[0].destroyed) construction.onAbandoned?.(error);
  else if (error) fail(stream, error, true);
  else for (const action of construction.onReady) action();
}

/** Holds back reading, writing and destroying until the stream's `_construct` has called back. */
export function construct(stream: AnyStream, onReady: () => void): void {
  if (typeof stream._construct !== "function") return;
  for (const side of sidesOf(stream)) side.constructed = false;
  // A class may run the constructors of both Readable and Writable.
  if (constructions.get(stream)?.onReady.push(onReady)) return;
  const construction: Construction = { onReady: [onReady] };
  constructions.set(stream, construction);
  const done = (error: unknown): void => nextTick(finishConstruction, stream, construction, error);
  nextTick(() => {
    try {
      stream._construct(done);
    } catch (error) {
      done(error);
    }
  });
}

function pretendToClose(stream: AnyStream, error: unknown): void {
  if (!error) return void stream.emit("close");
  stream.emit("error", error);
  nextTick(pretendToClose, stream, undefined);
}

/** `stream.destroy`, which ends a stream of any kind by whatever means it has. */
export function destroy(stream: AnyStream, error?: unknown): void {
  if (!stream || isDestroyed(stream)) return;
  if (!isNodeStream(stream) || isReadable(stream) || isWritable(stream)) error ||= new AbortError();
  // The connection must outlive a request's body, so that the response can still be sent.
  if (isServerRequest(stream)) stream.socket = null;
  if (isClientRequest(stream)) stream.abort();
  else if (isClientRequest(stream.req)) stream.req.abort();
  else if (typeof stream.destroy === "function") stream.destroy(error);
  else if (typeof stream.close === "function") stream.close();
  else nextTick(pretendToClose, stream, error);
  if (!stream.destroyed) stream[kDestroyed] = true;
}
