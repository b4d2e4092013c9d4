// IncomingMessage. Most requests have no body, so it becomes a working stream only when that is first needed.
import { nextTick } from "../../host/loop/ticks.ts";
import { AbortController, type AbortSignal } from "../../web/abort.ts";
import type { Buffer } from "../buffer/buffer.ts";
import type { Listener } from "../events.ts";
import type { Socket } from "../net/socket.ts";
import { type Callback, finished, Readable } from "../stream.ts";
import { isPrematureClose } from "../stream/errors.ts";
import type { ReadableState } from "../stream/reading.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { distinctFields, type Fields, mergeField, mergeFields } from "./fields.ts";
import type { Head } from "./head.ts";

export function connectionReset(message: string): Error {
  return Object.assign(new Error(message), { code: "ECONNRESET" });
}

function startStream(message: IncomingMessage): ReadableState {
  initializeAs(Readable, message, { highWaterMark: message.socket?.readableHighWaterMark });
  // It must not read ahead: a call of `_read` is how it tells that the program wants the body.
  message._stream!.readingMore = true;
  if (message._isReceived) message.push(null);
  if (message._dumped) message.resume();
  return message._stream!;
}

export function takeHead(message: IncomingMessage, head: Head, joinsDuplicates: boolean | undefined): void {
  message.httpVersionMajor = head.major;
  message.httpVersionMinor = head.minor;
  message.httpVersion = head.major === 1 && head.minor === 1 ? "1.1" : `${head.major}.${head.minor}`;
  message.rawHeaders = head.fields;
  if (joinsDuplicates) message.joinDuplicateHeaders = true;
}

/** Lets a socket flow again, unless its server has too much to send. */
export function resumeSocket(socket: Socket | null | undefined): void {
  if (socket?.readable && !socket._paused) socket.resume?.();
}

export function receiveBody(message: IncomingMessage, socket: Socket, chunk: Buffer): void {
  if (!message._dumped && !message.push(chunk)) socket.pause();
}

export function completeMessage(message: IncomingMessage, trailers: string[] | undefined): void {
  message.complete = message._isReceived = true;
  if (trailers?.length) {
    message._rawTrailers = trailers;
    // The program may hold these from before the trailers came.
    if (message._trailers) Object.assign(message._trailers, mergeFields(trailers, message.joinDuplicateHeaders));
    if (message._trailersDistinct) Object.assign(message._trailersDistinct, distinctFields(trailers));
  }
  if (message._stream) message.push(null);
}

/** A body that has all come is read without any call of `_read`. */
export function isBeingRead({ _consuming, _stream: state }: IncomingMessage): boolean {
  return _consuming || (state !== undefined && (state.dataEmitted || state.resumeScheduled || state.readableListening));
}

/** The connection was lost before the exchange was over. */
export function abandonMessage(message: IncomingMessage): void {
  message._isAbandoned = true;
  message._aborter?.abort();
}

class IncomingMethods extends Readable {
  declare socket: Socket;
  declare client: Socket;
  declare httpVersionMajor: int | null;
  declare httpVersionMinor: int | null;
  declare httpVersion: string | null;
  declare complete: boolean;
  declare rawHeaders: string[];
  declare aborted: boolean;
  declare upgrade: boolean | null;
  declare url: string;
  declare method: string | null;
  declare statusCode: int | null;
  declare statusMessage: string | null;
  declare joinDuplicateHeaders: boolean;
  declare req: unknown;
  declare _stream: ReadableState | undefined;
  /** The parser has come to its end. A program that makes a message itself may set `complete`, and push later. */
  declare _isReceived: boolean;
  declare _consuming: boolean;
  declare _dumped: boolean;
  declare _headers: Fields | undefined;
  declare _headersDistinct: Fields | undefined;
  declare _rawTrailers: string[] | undefined;
  declare _trailers: Fields | undefined;
  declare _trailersDistinct: Fields | undefined;
  declare _aborter: AbortController | undefined;
  declare _isAbandoned: boolean | undefined;

  get headers(): Fields {
    return (this._headers ??= mergeFields(this.rawHeaders, this.joinDuplicateHeaders));
  }
  set headers(fields: Fields) {
    this._headers = fields;
  }
  get headersDistinct(): Fields {
    return (this._headersDistinct ??= distinctFields(this.rawHeaders));
  }
  set headersDistinct(fields: Fields) {
    this._headersDistinct = fields;
  }
  get rawTrailers(): string[] {
    return (this._rawTrailers ??= []);
  }
  set rawTrailers(list: string[]) {
    this._rawTrailers = list;
  }
  get trailers(): Fields {
    return (this._trailers ??= mergeFields(this.rawTrailers, this.joinDuplicateHeaders));
  }
  set trailers(fields: Fields) {
    this._trailers = fields;
  }
  get trailersDistinct(): Fields {
    return (this._trailersDistinct ??= distinctFields(this.rawTrailers));
  }
  set trailersDistinct(fields: Fields) {
    this._trailersDistinct = fields;
  }
  get connection(): Socket {
    return this.socket;
  }
  set connection(socket: Socket) {
    this.socket = socket;
  }
  get signal(): AbortSignal {
    this._aborter ??= new AbortController();
    if (this._isAbandoned) this._aborter.abort();
    return this._aborter.signal;
  }
  /** Frameworks bring their own. */
  set signal(value: AbortSignal) {
    Object.defineProperty(this, "signal", { value, writable: true, enumerable: true, configurable: true });
  }

  setTimeout(milliseconds: number, callback?: Callable): this {
    if (callback) this.on("timeout", callback);
    this.socket.setTimeout(milliseconds);
    return this;
  }

  /** Only a working stream emits "end" and "close". */
  override on(name: string | symbol, listener: Listener): this {
    if (this._stream === undefined) void this._readableState;
    return super.on(name, listener);
  }

  _addHeaderLine(name: string, value: string, fields: Fields): void {
    mergeField(fields, name, value, this.joinDuplicateHeaders);
  }

  /** Discards the body. */
  _dump(): void {
    if (this._dumped) return;
    this._dumped = true;
    if (this._stream === undefined) return;
    this.removeAllListeners("data");
    this.resume();
  }

  /** For `optimizeEmptyRequests`: it ends without any event. */
  _dumpAndCloseReadable(): void {
    const state = this._readableState;
    this._dumped = state.ended = state.endEmitted = state.destroyed = state.closed = state.closeEmitted = true;
  }

  override _read(): void {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    resumeSocket(this.socket);
  }

  override _destroy(error: Error | null, done: Callback): void {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit("aborted");
      abandonMessage(this);
    }
    // A lost connection is no reason to crash a program that does not listen for it.
    const report = (cause: Error | null): void => nextTick(() => done(this.listenerCount("error") > 0 ? cause : null));
    const { socket } = this;
    if (!this.aborted) return error ? report(error) : done();
    if (!socket || socket.destroyed) return report(error);
    socket.destroy(error);
    if (typeof socket.on !== "function") return report(error);
    const stopWatching = finished(socket, (closing) => {
      stopWatching();
      report(closing && !isPrematureClose(closing) ? closing : error);
    });
  }
}

Object.assign(IncomingMethods.prototype, { joinDuplicateHeaders: false, addListener: IncomingMethods.prototype.on });

Object.defineProperty(IncomingMethods.prototype, "_readableState", {
  configurable: true,
  get(this: IncomingMessage): ReadableState | undefined {
    // A prototype must not get a state, which all its instances would share.
    return this._stream ?? (this._dumped === undefined ? undefined : startStream(this));
  },
  set(this: IncomingMessage, state: ReadableState) {
    this._stream = state;
  },
});

export type IncomingMessage = IncomingMethods;
export const IncomingMessage = constructorOf(IncomingMethods, function IncomingMessage(socket: Socket) {
  this.socket = socket;
  this.client = socket;
  this.httpVersionMajor = null;
  this.httpVersionMinor = null;
  this.httpVersion = null;
  this.complete = false;
  this.rawHeaders = [];
  this.aborted = false;
  this.upgrade = null;
  this.url = "";
  this.method = null;
  this.statusCode = null;
  this.statusMessage = null;
  this._stream = undefined;
  this._headers = undefined;
  this._isReceived = false;
  this._consuming = false;
  this._dumped = false;
});
