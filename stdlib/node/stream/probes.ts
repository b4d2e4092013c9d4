// What kind of stream a value is, and how far it has come. These work on any package's streams, so they go by members.
// Where the answer may be null, that means that the value does not tell.
import type { AnyStream } from "./types.ts";

/** Set on a stream that was destroyed and has no way to say so. */
export const kDestroyed = Symbol.for("nodejs.stream.destroyed");
const kErrored = Symbol.for("nodejs.stream.errored");
const kReadable = Symbol.for("nodejs.stream.readable");
const kWritable = Symbol.for("nodejs.stream.writable");
const kDisturbed = Symbol.for("nodejs.stream.disturbed");

function isMethod(member: unknown): boolean {
  return typeof member === "function";
}

export function isNodeStream(value: AnyStream): boolean {
  if (!value) return false;
  if (isMethod(value.on) && (isMethod(value.write) || isMethod(value.pipe))) return true;
  return !!(value._readableState || value._writableState);
}

export function hasReadableSide(value: AnyStream): boolean {
  if (!isMethod(value?.pipe) || !isMethod(value.on)) return false;
  return !value._writableState || (!!value._readableState && value._readableState.readable !== false);
}

export function hasWritableSide(value: AnyStream): boolean {
  if (!isMethod(value?.write) || !isMethod(value.on)) return false;
  return !value._readableState || value._writableState?.writable !== false;
}

export function isNodeDuplex(value: AnyStream): boolean {
  return isMethod(value?.pipe) && isMethod(value.on) && isMethod(value.write) && !!value._readableState;
}

export function isWebReadable(value: AnyStream): boolean {
  return isMethod(value?.getReader) && isMethod(value.pipeThrough) && isMethod(value.cancel) && !isNodeStream(value);
}

export function isWebWritable(value: AnyStream): boolean {
  return isMethod(value?.getWriter) && isMethod(value.abort) && !isNodeStream(value);
}

export function isWebPair(value: AnyStream): boolean {
  return typeof value?.readable === "object" && typeof value.writable === "object" && !isNodeStream(value);
}

export function isWebStream(value: AnyStream): boolean {
  return isWebReadable(value) || isWebWritable(value) || isWebPair(value);
}

export function isAsyncIterable(value: AnyStream): boolean {
  return isMethod(value?.[Symbol.asyncIterator]);
}

export function isIterable(value: AnyStream): boolean {
  return isAsyncIterable(value) || isMethod(value?.[Symbol.iterator]);
}

export function isThenable(value: AnyStream): boolean {
  return isMethod(value?.then);
}

export function isClientRequest(value: AnyStream): boolean {
  return !!value?.setHeader && isMethod(value.abort);
}

export function isServerRequest(value: AnyStream): boolean {
  return typeof value._consuming === "boolean" && typeof value._dumped === "boolean" && !isClientRequest(value.req);
}

export function isServerResponse(value: AnyStream): boolean {
  return typeof value._sent100 === "boolean" && typeof value._closed === "boolean";
}

export function isDestroyed(stream: AnyStream): boolean | null {
  if (!isNodeStream(stream)) return null;
  return !!(stream.destroyed || stream[kDestroyed] || (stream._writableState || stream._readableState)?.destroyed);
}

export function isClosed(stream: AnyStream): boolean {
  if (typeof stream.closed === "boolean") return stream.closed;
  return !!(stream._writableState?.closed || stream._readableState?.closed);
}

export function hasEmittedEnd(stream: AnyStream): boolean {
  return hasReadableSide(stream) && !stream._readableState?.errored && stream._readableState?.endEmitted === true;
}

/** Nothing is left to read, though "end" may be still to come. */
export function isAllRead(stream: AnyStream): boolean {
  const state = stream._readableState;
  if (!hasReadableSide(stream) || typeof state?.endEmitted !== "boolean" || state.errored) return false;
  return state.endEmitted || (state.ended === true && state.length === 0);
}

/** Nothing is left to write, though "finish" may be still to come. */
export function isAllWritten(stream: AnyStream): boolean {
  if (!hasWritableSide(stream)) return false;
  if (stream.writableFinished === true) return true;
  const state = stream._writableState;
  if (typeof state?.finished !== "boolean" || state.errored) return false;
  return state.finished || (state.ended === true && state.length === 0);
}

export function isReadable(stream: AnyStream): boolean | null {
  const own = stream?.[kReadable] ?? null;
  if (own !== null || typeof stream?.readable !== "boolean") return own;
  return !isDestroyed(stream) && hasReadableSide(stream) && stream.readable && !hasEmittedEnd(stream);
}

export function isWritable(stream: AnyStream): boolean | null {
  const own = stream?.[kWritable] ?? null;
  if (own !== null || typeof stream?.writable !== "boolean") return own;
  if (isDestroyed(stream) || !hasWritableSide(stream) || stream.writableEnded === true) return false;
  return stream.writable && !(stream._writableState?.ended === true && !stream._writableState.errored);
}

export function isDisturbed(stream: AnyStream): boolean {
  return !!(stream && (stream[kDisturbed] ?? (stream.readableDidRead || stream.readableAborted)));
}

export function isErrored(stream: AnyStream): boolean {
  if (!stream) return false;
  const reading = stream._readableState;
  const writing = stream._writableState;
  const own = stream[kErrored] ?? stream.readableErrored ?? stream.writableErrored;
  return !!(own ?? reading?.errorEmitted ?? writing?.errorEmitted ?? reading?.errored ?? writing?.errored);
}

/** Some packages keep only a flag, which gives no error to pass on. */
export function errorOf(stream: AnyStream): Error | undefined {
  const error =
    stream.writableErrored ||
    stream._writableState?.errored ||
    stream.readableErrored ||
    stream._readableState?.errored;
  return error && error !== true ? error : undefined;
}
