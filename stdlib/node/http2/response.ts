// Http2ServerResponse: a stream's outgoing side, in the shape of node:http's.
import { requireFunction, requireString } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { emitWarning } from "../../host/process/warnings.ts";
import { validateHeaderName } from "../http/fields.ts";
import { joinLinks } from "../http/response.ts";
import { invalidValue, plainError, rangeError, requireObject, typeError } from "../internal/errors.ts";
import { type Callback, Stream } from "../stream.ts";
import { http2Error, invalidStatus } from "./errors.ts";
import { ALL_PSEUDO_HEADERS, type Headers } from "./headers.ts";
import type { ServerHttp2Stream } from "./server-stream.ts";
import { streamSocketView } from "./socket-views.ts";

const kState = Symbol("state");

interface State {
  readonly stream: ServerHttp2Stream;
  readonly headers: Headers;
  readonly trailers: Headers;
  status: int;
  isEnding: boolean;
  isClosed: boolean;
}

const warned = new Set<string>();

function warnOnce(message: string): void {
  if (warned.size < warned.add(message).size) emitWarning(message, "UnsupportedWarning");
}

const warnOfStatusMessage = (): void => warnOnce("Status message is not supported by HTTP/2 (RFC7540 8.1.2.4)");

function fieldName(name: unknown): string {
  requireString(name, "name");
  return name.trim().toLowerCase();
}

/** Undefined for a field that is dropped. */
function checkedName(given: unknown, value: unknown): string | undefined {
  const name = fieldName(given);
  if (ALL_PSEUDO_HEADERS.includes(name))
    throw typeError("ERR_HTTP2_PSEUDOHEADER_NOT_ALLOWED", "Cannot set HTTP/2 pseudo-headers");
  validateHeaderName(name);
  if (value === undefined || value === null)
    throw typeError("ERR_HTTP2_INVALID_HEADER_VALUE", `Invalid value "${value}" for header "${name}"`);
  if (name !== "connection" || value === "trailers") return name;
  warnOnce(
    "The provided connection header is not valid, the value will be dropped from the header and will never be in use.",
  );
  return undefined;
}

function headersToChange(response: Http2ServerResponse): Headers {
  if (response.headersSent) throw http2Error("HEADERS_SENT");
  return response[kState].headers;
}

function sendHeaders(response: Http2ServerResponse, endStream: boolean): void {
  const { stream, headers, status } = response[kState];
  stream.respond({ ...headers, ":status": status }, { endStream, waitForTrailers: true, sendDate: response.sendDate });
}

function finish(response: Http2ServerResponse): void {
  if (response[kState].isClosed) return;
  response[kState].isClosed = true;
  response.emit("finish");
  response.emit("close");
}

/** A list is of pairs, or of names and values in turn. */
function entriesOf(headers: unknown): unknown[][] {
  if (!Array.isArray(headers)) return typeof headers === "object" && headers ? Object.entries(headers) : [];
  if (headers.length === 0 || Array.isArray(headers[0])) return headers;
  if (headers.length % 2 !== 0) throw invalidValue("headers", headers);
  return Array.from({ length: headers.length / 2 }, (_, index) => headers.slice(2 * index, 2 * index + 2));
}

// Frameworks give a response another prototype, so it has no private members.
export class Http2ServerResponse extends Stream {
  readonly [kState]: State;
  writable = true;
  sendDate = true;
  req: object | undefined = undefined;

  constructor(stream: ServerHttp2Stream, options?: object) {
    super(options);
    const state = {
      stream,
      headers: Object.create(null),
      trailers: Object.create(null),
      status: 200,
      isEnding: false,
      isClosed: false,
    };
    this[kState] = state;
    stream.on("drain", () => this.emit("drain")).on("timeout", () => this.emit("timeout"));
    stream.on("wantTrailers", () => stream.sendTrailers(state.trailers));
    // The response to HEAD finishes when the handler ends it.
    stream.on("close", () => (stream.headRequest && !state.isEnding && stream.headersSent) || finish(this));
  }

  get stream(): ServerHttp2Stream {
    return this[kState].stream;
  }
  get socket(): object | undefined {
    return this[kState].isClosed ? undefined : streamSocketView(this.stream);
  }
  get connection(): object | undefined {
    return this.socket;
  }
  get headersSent(): boolean {
    return this.stream.headersSent;
  }
  get _header(): boolean {
    return this.headersSent;
  }
  get writableEnded(): boolean {
    return this[kState].isEnding;
  }
  get finished(): boolean {
    return this[kState].isEnding;
  }

  get statusCode(): int {
    return this[kState].status;
  }
  set statusCode(given: int) {
    const status = given | 0;
    if (status >= 100 && status < 200)
      throw rangeError("ERR_HTTP2_INFO_STATUS_NOT_ALLOWED", "Informational status codes cannot be used");
    if (status < 100 || status > 599) throw invalidStatus(status);
    this[kState].status = status;
  }

  get statusMessage(): string {
    warnOfStatusMessage();
    return "";
  }
  set statusMessage(_: string) {
    warnOfStatusMessage();
  }

  setTrailer(given: unknown, value: unknown): void {
    const name = checkedName(given, value);
    if (name) this[kState].trailers[name] = value;
  }

  addTrailers(headers: Headers): void {
    for (const [name, value] of Object.entries(headers)) this.setTrailer(name, value);
  }

  getHeader(name: unknown): unknown {
    return this[kState].headers[fieldName(name)];
  }

  getHeaderNames(): string[] {
    return Object.keys(this[kState].headers);
  }

  getHeaders(): Headers {
    return Object.assign(Object.create(null), this[kState].headers);
  }

  hasHeader(name: unknown): boolean {
    return fieldName(name) in this[kState].headers;
  }

  removeHeader(given: unknown): void {
    const name = fieldName(given);
    delete headersToChange(this)[name];
    if (name === "date") this.sendDate = false;
  }

  setHeader(given: unknown, value: unknown): this {
    requireString(given, "name");
    const [headers, name] = [headersToChange(this), checkedName(given, value)];
    if (name) headers[name] = value;
    return this;
  }

  appendHeader(given: unknown, value: unknown): this {
    requireString(given, "name");
    const [headers, name] = [headersToChange(this), checkedName(given, value)];
    if (name) headers[name] = name in headers ? [headers[name], value].flat() : value;
    return this;
  }

  flushHeaders(): void {
    if (!this[kState].isClosed && !this.headersSent) this.writeHead(this.statusCode);
  }

  writeHead(
    status: int,
    message?: unknown,
    headers: unknown = typeof message === "object" ? message : undefined,
  ): this {
    if (this[kState].isClosed || this.stream.destroyed || this.stream.closed) return this;
    const own = headersToChange(this);
    if (typeof message === "string") warnOfStatusMessage();
    const entries = entriesOf(headers);
    for (const [name] of entries) delete own[fieldName(name)];
    for (const [name, value] of entries) this.appendHeader(name, value);
    this.statusCode = status;
    sendHeaders(this, this[kState].isEnding && Object.keys(this[kState].trailers).length === 0);
    return this;
  }

  cork(): void {
    this.stream.cork();
  }

  uncork(): void {
    this.stream.uncork();
  }

  write(chunk: unknown, encoding?: unknown, callback?: unknown): boolean {
    if (typeof encoding === "function") return this.write(chunk, "utf8", encoding);
    const { stream, isEnding, isClosed } = this[kState];
    if (isEnding || isClosed) {
      const error = isEnding
        ? plainError("ERR_STREAM_WRITE_AFTER_END", "write after end")
        : http2Error("INVALID_STREAM");
      if (typeof callback === "function") nextTick(callback, error);
      if (isEnding) this.destroy(error);
      return false;
    }
    if (stream.closed && !stream.headRequest) return false;
    this.flushHeaders();
    // A response that has no body has ended with its headers.
    if (!stream.writableEnded) return stream.write(chunk, encoding, callback);
    if (typeof callback === "function") nextTick(callback);
    return true;
  }

  end(...args: unknown[]): this {
    const callback = args.find((each) => typeof each === "function") as Callback | undefined;
    const [chunk = null, encoding] = args.filter((each) => each !== callback || each === undefined);
    const state = this[kState];
    const { stream } = state;
    if (state.isEnding || (state.isClosed && !stream.headRequest)) {
      if (callback) nextTick(callback);
      return this;
    }
    if (chunk !== null) this.write(chunk, encoding);
    state.isEnding = true;
    if (callback) (stream.writableEnded ? this : stream).once("finish", callback);
    this.flushHeaders();
    if (stream.destroyed) finish(this);
    else if (!stream.writableEnded) stream.end();
    return this;
  }

  destroy(error?: unknown): void {
    if (!this[kState].isClosed) this.stream.destroy(error);
  }

  setTimeout(milliseconds: unknown, callback?: unknown): this {
    if (!this[kState].isClosed) this.stream.setTimeout(milliseconds, callback);
    return this;
  }

  createPushResponse(headers: unknown, callback: unknown): void {
    requireFunction(callback, "callback");
    if (this[kState].isClosed) return nextTick(callback, http2Error("INVALID_STREAM"));
    this.stream.pushStream(headers, {}, (error: Error | null, pushed: ServerHttp2Stream) =>
      error ? callback(error) : callback(null, new Http2ServerResponse(pushed)),
    );
  }

  writeInformation(status: int, headers?: Headers): boolean {
    if (!(status >= 100 && status < 200) || status === 101) throw invalidStatus(status);
    if (this.headersSent || this[kState].isClosed) return false;
    this.stream.additionalHeaders({ ...headers, ":status": status });
    return true;
  }

  writeContinue(): boolean {
    return this.writeInformation(100);
  }

  writeEarlyHints(hints: unknown): boolean {
    requireObject(hints, "hints");
    const { link, ...others } = hints as Headers;
    const Link = joinLinks(link ?? []);
    return Link !== "" && this.writeInformation(103, { ...others, Link });
  }
}

for (const name of [
  "writableCorked",
  "writableHighWaterMark",
  "writableObjectMode",
  "writableFinished",
  "writableLength",
  "writableNeedDrain",
]) {
  Object.defineProperty(Http2ServerResponse.prototype, name, {
    get(this: Http2ServerResponse): unknown {
      return Reflect.get(this.stream, name);
    },
    configurable: true,
  });
}
