// OutgoingMessage: what a response and a client's request share.
import { invalidType } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { Buffer, fromString } from "../buffer/buffer.ts";
import { plainError, typeError } from "../internal/errors.ts";
import type { Socket } from "../net/socket.ts";
import { Stream } from "../stream.ts";
import { constructorOf } from "../system/constructors.ts";
import { validateHeaderName, validateHeaderValue } from "./fields.ts";
import { forEachField, kindOfField, Seen } from "./head.ts";
import { type Data, transmit, type Written } from "./transmit.ts";

const HIGH_WATER_MARK = 64 * 1024;
const GATHERED_LENGTH = 16 * 1024;

interface Gathered {
  readonly pieces: Data[];
  readonly callbacks: Written[];
  length: int;
}

interface Field {
  readonly key: string;
  name: string;
  value: unknown;
}

export function headersSentError(verb: string): Error {
  return plainError("ERR_HTTP_HEADERS_SENT", `Cannot ${verb} headers after they are sent to the client`);
}

function findField(message: OutgoingMessage, name: unknown): Field | undefined {
  if (typeof name !== "string") throw invalidType("name", "of type string", name);
  const fields = message._fields;
  if (fields === undefined) return undefined;
  for (let i: int = 0; i < fields.length; i++) {
    if (fields[i].key.length === name.length && fields[i].key === name.toLowerCase()) return fields[i];
  }
  return undefined;
}

function toData(chunk: unknown, encoding: unknown): Data {
  if (typeof chunk === "string") return !encoding || encoding === "utf8" ? chunk : fromString(chunk, encoding);
  if (chunk instanceof Uint8Array) return chunk;
  if (chunk === null) throw typeError("ERR_STREAM_NULL_VALUES", "May not write null values to stream");
  throw invalidType("chunk", "of type string or an instance of Buffer or Uint8Array", chunk);
}

function byteLength(data: Data): int {
  return typeof data === "string" ? $utf8Length(data) : data.length;
}

/** Holds the bytes back while there is no socket. */
export function sendRaw(
  message: OutgoingMessage,
  prefix: string,
  data: Data,
  suffix: string,
  callback?: Written,
): boolean {
  const { socket } = message;
  if (socket) return !socket.destroyed && socket.writable !== false && transmit(socket, prefix, data, suffix, callback);
  (message._waiting ??= []).push((assigned) => transmit(assigned, prefix, data, suffix, callback));
  message._waitingBytes += prefix.length + data.length;
  return message._waitingBytes < HIGH_WATER_MARK;
}

function send(message: OutgoingMessage, data: Data, isLast: boolean, callback: Written | undefined): boolean {
  let prefix = message._headerSent ? "" : message._header!;
  let suffix = "";
  message._headerSent = true;
  if (message.chunkedEncoding) {
    if (data.length > 0) {
      prefix += `${byteLength(data).toString(16)}\r\n`;
      suffix = "\r\n";
    }
    if (isLast) suffix += `0\r\n${message._trailer}\r\n`;
  }
  return sendRaw(message, prefix, message._hasBody ? data : "", suffix, callback);
}

/** Small writes are gathered until the end of the tick, and go out as one chunk with one system call. */
function gather(message: OutgoingMessage, data: Data, callback: Written | undefined): boolean {
  if (message._gathered === undefined) {
    message._gathered = { pieces: [], length: 0, callbacks: [] };
    nextTick(sendGathered, message, false, undefined);
  }
  const gathered = message._gathered;
  gathered.pieces.push(data);
  if (callback) gathered.callbacks.push(callback);
  if ((gathered.length += data.length) >= GATHERED_LENGTH) return sendGathered(message, false, undefined);
  return !message.socket?.writableNeedDrain && !message.socket?.destroyed;
}

function sendGathered(message: OutgoingMessage, isLast: boolean, callback: Written | undefined): boolean {
  if (message._gathered === undefined) return true;
  const { pieces, callbacks } = message._gathered;
  message._gathered = undefined;
  if (callback) callbacks.push(callback);
  const toBytes = (piece: Data): Uint8Array => (typeof piece === "string" ? fromString(piece) : piece);
  const isText = pieces.every((piece) => typeof piece === "string");
  const data = pieces.length === 1 ? pieces[0] : isText ? pieces.join("") : Buffer.concat(pieces.map(toBytes));
  const written: Written = (error) => callbacks.forEach((each) => each(error));
  return send(message, data, isLast, callbacks.length > 0 ? written : undefined);
}

export function assignSocket(message: OutgoingMessage, socket: Socket): void {
  message.socket = socket;
  const waiting = message._waiting;
  if (waiting === undefined) return;
  message._waiting = undefined;
  message._waitingBytes = 0;
  for (const write of waiting) write(socket);
  if (!socket.writableNeedDrain) nextTick(announceDrain, message);
}

export function announceDrain(message: OutgoingMessage): void {
  if (!message._needsDrain || message.finished) return;
  message._needsDrain = false;
  message.emit("drain");
}

function refuseWrite(message: OutgoingMessage, callback: Written | undefined): false {
  const error = message.finished
    ? plainError("ERR_STREAM_WRITE_AFTER_END", "write after end")
    : plainError("ERR_STREAM_DESTROYED", "Cannot call write after a stream was destroyed");
  const isHeard = !message.destroyed;
  nextTick(() => {
    callback?.(error);
    if (isHeard) message.emit("error", error);
  });
  return false;
}

class OutgoingMethods extends Stream {
  declare socket: Socket | null;
  declare writable: boolean;
  declare destroyed: boolean;
  declare finished: boolean;
  declare chunkedEncoding: boolean;
  declare shouldKeepAlive: boolean;
  declare useChunkedEncodingByDefault: boolean;
  declare sendDate: boolean;
  declare _header: string | null;
  declare _headerSent: boolean;
  declare _fields: Field[] | undefined;
  declare _seen: int;
  declare _removed: int;
  /** -1 unless all of the body came before the head was fixed. */
  declare _contentLength: int;
  declare _hasBody: boolean;
  /** The connection closes after this message. */
  declare _last: boolean;
  declare _keepAliveLines: string;
  declare _gathered: Gathered | undefined;
  declare _isFlushed: boolean;
  declare _closed: boolean;
  // These seldom change, so their first values are on the prototype.
  declare _isRequest: boolean;
  declare _trailer: string;
  declare _needsDrain: boolean;
  declare _waiting: ((socket: Socket) => void)[] | undefined;
  declare _waitingBytes: int;
  declare _errored: unknown;

  _implicitHeader(): void {
    throw plainError("ERR_METHOD_NOT_IMPLEMENTED", "The _implicitHeader() method is not implemented");
  }

  /** The socket is about to be ended, so what was gathered cannot wait for the next tick. */
  _flush(): void {
    sendGathered(this, false, undefined);
  }

  /** All of the message has gone to the kernel. */
  _onFlushed(): void {
    this._isFlushed = true;
    this.emit("finish");
  }

  setHeader(name: string, value: unknown): this {
    if (this._header) throw headersSentError("set");
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const field = findField(this, name);
    if (field) Object.assign(field, { name, value });
    else (this._fields ??= []).push({ key: name.toLowerCase(), name, value });
    return this;
  }

  appendHeader(name: string, value: unknown): this {
    if (this._header) throw headersSentError("append");
    const field = findField(this, name);
    return field ? this.setHeader(field.name, [field.value, value].flat()) : this.setHeader(name, value);
  }

  setHeaders(headers: Iterable<[string, unknown]>): this {
    if (Array.isArray(headers) || typeof headers?.[Symbol.iterator] !== "function")
      throw invalidType("headers", "an instance of Headers or Map", headers);
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === "set-cookie") cookies.push(value);
      else this.setHeader(name, value);
    }
    return cookies.length > 0 ? this.setHeader("set-cookie", cookies.flat()) : this;
  }

  getHeader(name: string): unknown {
    return findField(this, name)?.value;
  }

  hasHeader(name: string): boolean {
    return findField(this, name) !== undefined;
  }

  getHeaderNames(): string[] {
    return this._fields?.map((field) => field.key) ?? [];
  }

  getRawHeaderNames(): string[] {
    return this._fields?.map((field) => field.name) ?? [];
  }

  getHeaders(): Indexable {
    const headers: Indexable = Object.create(null);
    for (const { key, value } of this._fields ?? []) headers[key] = value;
    return headers;
  }

  removeHeader(name: string): void {
    const field = findField(this, name);
    if (this._header) throw headersSentError("remove");
    this._removed |= kindOfField(name);
    if (this._removed & Seen.Date) this.sendDate = false;
    if (field) this._fields = this._fields!.filter((other) => other !== field);
  }

  addTrailers(trailers: object): void {
    this._trailer = "";
    forEachField(trailers, (name, value) => {
      validateHeaderName(name, "Trailer name");
      validateHeaderValue(name, value);
      for (const item of [value].flat()) this._trailer += `${name}: ${item}\r\n`;
    });
  }

  flushHeaders(): void {
    if (!this._header) this._implicitHeader();
    if (!this._headerSent) send(this, "", false, undefined);
  }

  write(chunk: unknown, encoding?: unknown, callback?: Written): boolean {
    if (typeof encoding === "function")
      return OutgoingMethods.prototype.write.call(this, chunk, undefined, encoding as Written);
    const data = toData(chunk, encoding);
    if (this.finished || this.destroyed) return refuseWrite(this, callback);
    if (!this._header) this._implicitHeader();
    const hasRoom = gather(this, data, callback);
    if (!hasRoom) this._needsDrain = true;
    return hasRoom;
  }

  end(chunk?: unknown, encoding?: unknown, callback?: unknown): this {
    if (typeof chunk === "function") [chunk, encoding, callback] = [undefined, undefined, chunk];
    else if (typeof encoding === "function") [encoding, callback] = [undefined, encoding];
    const done = typeof callback === "function" ? (callback as Written) : undefined;
    if (chunk && this.finished) refuseWrite(this, done);
    else if (done && this._isFlushed)
      done(plainError("ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished"));
    else if (done) this.prependOnceListener("finish", done);
    if (this.finished) return this;
    const data = chunk ? toData(chunk, encoding) : "";
    if (!this._header) {
      this._contentLength = byteLength(data);
      this._implicitHeader();
    }
    this.finished = true;
    const onWritten: Written = (error) => error || this._onFlushed();
    if (this._gathered === undefined) send(this, data, true, onWritten);
    else {
      this._gathered.pieces.push(data);
      sendGathered(this, true, onWritten);
    }
    return this;
  }

  destroy(error?: unknown): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    this._errored = error;
    this.socket?.destroy(error);
    return this;
  }

  setTimeout(milliseconds: number, callback?: Callable): this {
    if (callback) this.on("timeout", callback);
    if (this.socket) this.socket.setTimeout(milliseconds);
    else this.once("socket", (socket: Socket) => socket.setTimeout(milliseconds));
    return this;
  }

  cork(): void {
    this.socket?.cork();
  }

  uncork(): void {
    this.socket?.uncork();
  }

  get connection(): Socket | null {
    return this.socket;
  }
  set connection(socket: Socket | null) {
    this.socket = socket;
  }
  get headersSent(): boolean {
    return !!this._header;
  }
  get closed(): boolean {
    return this._closed;
  }
  get errored(): unknown {
    return this._errored ?? null;
  }
  get writableEnded(): boolean {
    return this.finished;
  }
  get writableFinished(): boolean {
    return this._isFlushed;
  }
  get writableLength(): int {
    return this._waitingBytes + (this._gathered?.length ?? 0) + (this.socket?.writableLength ?? 0);
  }
  get writableCorked(): int {
    return this.socket?.writableCorked ?? 0;
  }
  get writableHighWaterMark(): int {
    return this.socket?.writableHighWaterMark ?? HIGH_WATER_MARK;
  }
  get writableNeedDrain(): boolean {
    return this._needsDrain && !this.finished && !this.destroyed;
  }
  get writableObjectMode(): boolean {
    return false;
  }
}

Object.assign(OutgoingMethods.prototype, { _isRequest: false, _trailer: "", _needsDrain: false, _waitingBytes: 0 });

export function initializeOutgoing(message: OutgoingMessage): void {
  message.socket = null;
  message.writable = true;
  message.destroyed = false;
  message.finished = false;
  message.chunkedEncoding = false;
  message.shouldKeepAlive = true;
  message.useChunkedEncodingByDefault = true;
  message.sendDate = false;
  message._header = null;
  message._headerSent = false;
  message._fields = undefined;
  message._seen = 0;
  message._removed = 0;
  message._contentLength = -1;
  message._hasBody = true;
  message._last = false;
  message._keepAliveLines = "Connection: keep-alive\r\n";
  message._gathered = undefined;
  message._isFlushed = false;
  message._closed = false;
}

export function closeOutgoing(message: OutgoingMessage): void {
  if (message._closed) return;
  message.destroyed = message._closed = true;
  message.emit("close");
}

export type OutgoingMessage = OutgoingMethods;
export const OutgoingMessage = constructorOf(OutgoingMethods, function OutgoingMessage() {
  initializeOutgoing(this);
});
