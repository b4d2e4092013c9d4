// OutgoingMessage: what a response and a client's request share.
import { emitterSettings, rejectionSymbol } from "../../host/emitter.ts";
import { invalidType } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { fromString } from "../buffer/buffer.ts";
import { plainError } from "../internal/errors.ts";
import type { Socket } from "../net/socket.ts";
import { getDefaultHighWaterMark, Stream } from "../stream.ts";
import {
  alreadyFinished,
  cannotPipe,
  destroyedError,
  missingMethod,
  nullValue,
  writeAfterEnd,
} from "../stream/errors.ts";
import { destroyOnRejection } from "../stream/readable.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { requireFieldText, validateHeaderName, validateHeaderValue } from "./fields.ts";
import { kindOfField, lineValues, Seen, storeHead } from "./head-writer.ts";
import * as output from "./output.ts";
import { Validation } from "./syntax.ts";
import { byteLength, type Data, type Written } from "./transmit.ts";

/** Past this many fields, a name is found through a map. */
const MAX_LISTED_FIELDS = 16;

interface Field {
  readonly key: string;
  name: string;
  value: unknown;
}

/** The connection that a message goes out on. */
export interface MessageOwner {
  /** So many more bytes wait for their message's turn. */
  countQueued(change: int): void;
  /** The message has all been written. */
  release(message: OutgoingMessage): void;
}

export interface OutgoingOptions {
  highWaterMark?: int;
  rejectNonStandardBodyWrites?: boolean;
}

export function headersSentError(verb: string): Error {
  return plainError("ERR_HTTP_HEADERS_SENT", `Cannot ${verb} headers after they are sent to the client`);
}

function keyOf(name: unknown): string {
  if (typeof name !== "string") throw invalidType("name", "of type string", name);
  return name.toLowerCase();
}

function findField(message: OutgoingMessage, key: string): Field | undefined {
  const fields = message._fields;
  if (fields === undefined) return undefined;
  if (fields.length > MAX_LISTED_FIELDS)
    return (message._fieldsByKey ??= new Map(fields.map((field) => [field.key, field]))).get(key);
  for (let i: int = 0; i < fields.length; i++) if (fields[i].key === key) return fields[i];
  return undefined;
}

function checkField(message: OutgoingMessage, verb: string, name: string, value: unknown): void {
  if (message._header) throw headersSentError(verb);
  validateHeaderName(name);
  validateHeaderValue(name, value, message._validation !== Validation.Strict);
}

function toData(chunk: unknown, encoding: unknown): Data {
  if (typeof chunk === "string") return !encoding || encoding === "utf8" ? chunk : fromString(chunk, encoding);
  if (chunk instanceof Uint8Array) return chunk;
  throw chunk === null
    ? nullValue()
    : invalidType("chunk", "of type string or an instance of Buffer or Uint8Array", chunk);
}

function refuseWrite(message: OutgoingMessage, callback: Written | undefined): false {
  const error = message.finished ? writeAfterEnd() : destroyedError("write");
  nextTick(() => {
    callback?.(error);
    if (!message.destroyed) message.emit("error", error);
  });
  return false;
}

/** For `strictContentLength`. The head is fixed. */
function countBody(message: OutgoingMessage, data: Data, isLast: boolean): void {
  const total = message._bodyLength + byteLength(data);
  const expected = message._contentLength;
  const isBound =
    expected !== null && message._hasBody && !message.chunkedEncoding && !(message._removed & Seen.Length);
  if (isBound && !(message._seen & Seen.Encoding) && (isLast ? total !== expected : total > expected)) {
    const problem = `Response body's content-length of ${total} byte(s) does not match the content-length of ${expected} byte(s) set in header`;
    throw plainError("ERR_HTTP_CONTENT_LENGTH_MISMATCH", problem);
  }
  message._bodyLength = total;
}

/** Fixes the head, and gives what there is to send of the data. */
function admit(message: OutgoingMessage, data: Data, isGiven: boolean, isLast: boolean): Data {
  if (!message._header) {
    if (isLast) message._contentLength = byteLength(data);
    message._implicitHeader();
  }
  if (message.strictContentLength) countBody(message, data, isLast);
  if (message._hasBody) {
    if (isGiven && typeof data === "string" && !message.chunkedEncoding) output.joinHeadToText(message);
    return data;
  }
  if (isGiven && message._rejectsBody)
    throw plainError(
      "ERR_HTTP_BODY_NOT_ALLOWED",
      "Adding content for this request method or response status is not allowed.",
    );
  return "";
}

function uncorkAfterTick(message: OutgoingMessage): void {
  if (message._corks > 0) message.uncork();
}

function onFlushed(message: OutgoingMessage, error: Error | null | undefined): void {
  const callbacks = message._endCallbacks;
  const { socket } = message;
  const failure =
    error ||
    message._errored ||
    socket?._writableState?.errored ||
    (socket?._hadError && destroyedError("end")) ||
    null;
  message._endCallbacks = undefined;
  if (failure) message._flushError = failure;
  else message._isFlushed = true;
  if (callbacks) for (const callback of callbacks) callback(failure as Error | null);
  if (failure) return;
  message._owner?.release(message);
  message.emit("finish");
}

function callWhenFlushed(message: OutgoingMessage, callback: Written): void {
  if (message._isFlushed) callback(alreadyFinished());
  else if (message._flushError) nextTick(callback, message._flushError);
  else (message._endCallbacks ??= []).push(callback);
}

function uncorkFully(socket: Socket): void {
  for (let corks = socket.writableCorked; corks > 0; corks--) socket.uncork();
}

function sendLast(message: OutgoingMessage, data: Data): void {
  const { socket } = message;
  const onWritten: Written = (error) => onFlushed(message, error);
  // What the socket holds should go out together with this; if it holds nothing, this can go past it.
  const wasCorked = !!socket?._writableState?.corked;
  if (wasCorked && socket!.writableLength === 0) uncorkFully(socket!);
  message._corks = 0;
  if (message.chunkedEncoding && message._hasBody) {
    const lastChunk = `0\r\n${message._trailer}\r\n`;
    if (message._gathered) output.gather(message, data, undefined);
    if (message._gathered) output.sendGathered(message, lastChunk, onWritten);
    else output.sendChunk(message, data, lastChunk, onWritten);
  } else if (data.length > 0 || !message._headerSent || message.writableLength > 0)
    output.send(message, "", data, "", onWritten);
  else nextTick(onWritten);
  if (wasCorked) uncorkFully(socket!);
}

/** The socket takes over the corks that the message has had without one. */
export function assignSocket(message: OutgoingMessage, socket: Socket): void {
  socket._httpMessage = message;
  message.socket = socket;
  for (let i = 0; i < message._corks; i++) socket.cork();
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
  declare outputData: output.Queued[];
  declare _eventsCount: int;
  declare _owner: MessageOwner | undefined;
  declare _header: string | null;
  declare _headerSent: boolean;
  declare _fields: Field[] | undefined;
  declare _seen: int;
  declare _removed: int;
  /** As the head says, or of all the body if that came before the head was fixed. */
  declare _contentLength: number | null;
  declare _hasBody: boolean;
  /** The connection closes after this message. */
  declare _last: boolean;
  declare _keepAliveTimeout: number;
  declare _corks: int;
  declare _gathered: output.Gathered | undefined;
  declare _endCallbacks: Written[] | undefined;
  declare _isFlushed: boolean;
  declare _closed: boolean;
  // These seldom change, so their first values are on the prototype.
  declare outputSize: int;
  declare strictContentLength: boolean;
  declare maxRequestsOnConnectionReached: boolean;
  declare statusCode: int | undefined;
  declare agent: unknown;
  declare _maxRequestsPerSocket: int;
  declare _validation: Validation;
  declare _uniqueHeaders: Set<string> | undefined;
  declare _fieldsByKey: Map<string, Field> | undefined;
  declare _highWaterMark: int | undefined;
  declare _rejectsBody: boolean;
  declare _bodyLength: int;
  declare _trailer: string;
  declare _needsDrain: boolean;
  declare _errored: unknown;
  declare _flushError: unknown;

  _implicitHeader(): void {
    throw missingMethod("_implicitHeader");
  }

  // Packages and tests call these four.
  _storeHeader(firstLine: string, fields?: object): void {
    storeHead(this, firstLine, fields);
  }

  _send(chunk: Data, encoding?: unknown, callback?: Written): boolean {
    this._flushGathered();
    if (typeof chunk === "string" && !encoding) output.joinHeadToText(this);
    return output.send(this, "", toData(chunk, encoding), "", callback ?? undefined);
  }

  _writeRaw(chunk: Data, encoding?: unknown, callback?: Written): boolean {
    if (typeof encoding === "function") return output.sendRaw(this, "", chunk, "", encoding as Written);
    return output.sendRaw(this, "", toData(chunk, encoding), "", callback);
  }

  _flush(): void {
    if (!this.socket?.writable) return;
    const hasRoom = output.flushQueued(this);
    if (this.finished) this._finish();
    else if (hasRoom) output.announceDrain(this);
  }

  /** All of the message has been handed to the socket. */
  _finish(): void {
    this.emit("prefinish");
  }

  /** The program is about to use the socket itself, so what was gathered cannot wait. */
  _flushGathered(): void {
    if (this._gathered) output.sendGathered(this, "", undefined);
  }

  setHeader(name: string, value: unknown): this {
    checkField(this, "set", name, value);
    const key = name.toLowerCase();
    const field = findField(this, key);
    if (field) Object.assign(field, { name, value });
    else {
      const added = { key, name, value };
      (this._fields ??= []).push(added);
      this._fieldsByKey?.set(key, added);
    }
    return this;
  }

  appendHeader(name: string, value: unknown): this {
    checkField(this, "append", name, value);
    const field = findField(this, name.toLowerCase());
    if (!field) return this.setHeader(name, value);
    field.value = [field.value, value].flat();
    return this;
  }

  setHeaders(headers: Map<string, unknown>): this {
    if (this._header) throw headersSentError("set");
    if (typeof headers?.keys !== "function" || typeof headers.get !== "function")
      throw invalidType("headers", "an instance of Headers or Map", headers);
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === "set-cookie") cookies.push(value);
      else this.setHeader(name, value);
    }
    return cookies.length > 0 ? this.setHeader("set-cookie", cookies.flat()) : this;
  }

  getHeader(name: string): unknown {
    return findField(this, keyOf(name))?.value;
  }

  hasHeader(name: string): boolean {
    return findField(this, keyOf(name)) !== undefined;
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
    const key = keyOf(name);
    if (this._header) throw headersSentError("remove");
    this._removed |= kindOfField(key);
    if (key === "date") this.sendDate = false;
    if (findField(this, key)) this._fields = this._fields!.filter((field) => field.key !== key);
    this._fieldsByKey?.delete(key);
  }

  addTrailers(trailers: object): void {
    let lines = "";
    for (const [name, value] of Array.isArray(trailers) ? trailers : Object.entries(trailers)) {
      validateHeaderName(name, "Trailer name");
      for (const item of Array.isArray(value) ? lineValues(this, name, value) : [value]) {
        const text = `${item}`;
        requireFieldText(name, text, this._validation !== Validation.Strict, "trailer");
        lines += `${name}: ${text}\r\n`;
      }
    }
    this._trailer = lines;
  }

  flushHeaders(): void {
    if (!this._header) this._implicitHeader();
    if (!this._headerSent) this._send("");
  }

  write(chunk: unknown, encoding?: unknown, callback?: unknown): boolean {
    const isSecond = typeof encoding === "function";
    const written = (isSecond ? encoding : typeof callback === "function" ? callback : undefined) as
      | Written
      | undefined;
    const given = toData(chunk, isSecond ? undefined : encoding);
    if (this.finished || this.destroyed) return refuseWrite(this, written);
    const data = admit(this, given, true, false);
    if (!this._hasBody) {
      if (written) nextTick(written);
      return true;
    }
    // The writes of one tick go out together.
    if (this.socket && !this.socket.writableCorked && this._corks === 0) {
      this.cork();
      nextTick(uncorkAfterTick, this);
    }
    let hasRoom;
    if (!this.chunkedEncoding) hasRoom = output.send(this, "", data, "", written);
    else if (this._corks === 0 || (data.length === 0 && !this._gathered))
      hasRoom = output.sendChunk(this, data, "", written);
    else {
      output.gather(this, data, written);
      hasRoom = this.writableLength < this.writableHighWaterMark;
    }
    if (!hasRoom) this._needsDrain = true;
    return hasRoom;
  }

  end(chunk?: unknown, encoding?: unknown, callback?: unknown): this {
    if (typeof chunk === "function") [chunk, encoding, callback] = [undefined, undefined, chunk];
    else if (typeof encoding === "function") [encoding, callback] = [undefined, encoding];
    const done = typeof callback === "function" ? (callback as Written) : undefined;
    if (this.finished) {
      if (chunk) refuseWrite(this, done);
      else if (done) callWhenFlushed(this, done);
      return this;
    }
    const data = admit(this, chunk ? toData(chunk, encoding) : "", !!chunk, true);
    if (done) callWhenFlushed(this, done);
    sendLast(this, data);
    this.finished = true;
    if (this.outputData.length === 0 && this.socket?._httpMessage === this) this._finish();
    return this;
  }

  cork(): void {
    this._corks++;
    this.socket?.cork();
  }

  uncork(): void {
    if (this._corks === 0) return;
    const { socket } = this;
    const isHolding = --this._corks > 0 || !this._gathered;
    if (isHolding) return socket?.uncork();
    const isAhead = !!socket?.writableLength;
    if (!isAhead) socket?.uncork();
    this._flushGathered();
    if (isAhead) socket!.uncork();
    // The socket announces room only if it was itself too full.
    const hasRoom = this.outputSize === 0 && !socket?.writableNeedDrain;
    if (hasRoom && !this.destroyed && !socket?.destroyed) output.announceDrain(this);
  }

  destroy(error?: unknown): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    this._errored = error;
    this._flushGathered();
    if (this.socket) this.socket.destroy(error);
    else nextTick(output.closeOutgoing, this);
    return this;
  }

  setTimeout(milliseconds: number, callback?: Callable): this {
    if (callback) this.on("timeout", callback);
    if (this.socket) this.socket.setTimeout(milliseconds);
    else this.once("socket", (socket: Socket) => socket.setTimeout(milliseconds));
    return this;
  }

  override pipe<Destination>(_destination: Destination): Destination {
    return void this.emit("error", cannotPipe()) as never;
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
    return this._errored;
  }
  get writableEnded(): boolean {
    return this.finished;
  }
  get writableFinished(): boolean {
    return this._isFlushed;
  }
  get writableLength(): int {
    return this.outputSize + output.gatheredLength(this) + (this.socket?.writableLength ?? 0);
  }
  get writableCorked(): int {
    return this._corks;
  }
  get writableHighWaterMark(): int {
    return this.socket?.writableHighWaterMark ?? this._highWaterMark ?? getDefaultHighWaterMark(false);
  }
  get writableNeedDrain(): boolean {
    return this._needsDrain && !this.finished && !this.destroyed;
  }
  get writableObjectMode(): boolean {
    return false;
  }
}

Object.assign(OutgoingMethods.prototype, {
  outputSize: 0,
  strictContentLength: false,
  maxRequestsOnConnectionReached: false,
  _maxRequestsPerSocket: 0,
  _validation: Validation.Strict,
  _rejectsBody: false,
  _bodyLength: 0,
  _trailer: "",
  _needsDrain: false,
  _errored: null,
  [rejectionSymbol]: destroyOnRejection,
});

export function initializeOutgoing(message: OutgoingMessage, options: OutgoingOptions | undefined): void {
  // An emitter needs no constructor otherwise.
  if (emitterSettings.captureRejections) initializeAs(Stream, message);
  message.socket = null;
  message.writable = true;
  message.destroyed = false;
  message.finished = false;
  message.chunkedEncoding = false;
  message.shouldKeepAlive = true;
  message.useChunkedEncodingByDefault = true;
  message.sendDate = false;
  message.outputData = [];
  message._owner = undefined;
  message._header = null;
  message._headerSent = false;
  message._fields = undefined;
  message._seen = 0;
  message._removed = 0;
  message._contentLength = null;
  message._hasBody = true;
  message._last = false;
  message._keepAliveTimeout = 0;
  message._corks = 0;
  message._gathered = undefined;
  message._endCallbacks = undefined;
  message._isFlushed = false;
  message._closed = false;
  message._highWaterMark = options?.highWaterMark;
  if (options?.rejectNonStandardBodyWrites) message._rejectsBody = true;
}

export type OutgoingMessage = OutgoingMethods;
export const OutgoingMessage = constructorOf(OutgoingMethods, function OutgoingMessage(options?: OutgoingOptions) {
  initializeOutgoing(this, options);
});
