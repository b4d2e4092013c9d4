// Http2ServerRequest: a stream's incoming side, in the shape of node:http's.
import { requireString } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { invalidValue } from "../internal/errors.ts";
import { Readable, type ReadableOptions } from "../stream.ts";
import type { Headers } from "./headers.ts";
import type { ServerHttp2Stream } from "./server-stream.ts";
import { streamSocketView } from "./socket-views.ts";

const kState = Symbol("state");

interface State {
  readonly stream: ServerHttp2Stream;
  isAborted: boolean;
  isClosed: boolean;
  hasBeenRead: boolean;
}

function onStreamClose(request: Http2ServerRequest): void {
  const state = request[kState];
  state.isClosed = true;
  request.push(null);
  // What the handler never looked at is thrown away.
  if (!state.hasBeenRead && !request._readableState.resumeScheduled) request.resume();
  request.emit("close");
}

// Frameworks give a request another prototype, so it has no private members.
export class Http2ServerRequest extends Readable {
  readonly [kState]: State;
  headers: Headers;
  rawHeaders: string[];
  readonly trailers: Headers = {};
  readonly rawTrailers: string[] = [];

  constructor(stream: ServerHttp2Stream, headers: Headers, options: ReadableOptions | undefined, rawHeaders: string[]) {
    super({ autoDestroy: false, ...options });
    const state: State = (this[kState] = { stream, isAborted: false, isClosed: false, hasBeenRead: false });
    this.headers = headers;
    this.rawHeaders = rawHeaders;
    stream.on("trailers", (trailers, _, raw) => {
      Object.assign(this.trailers, trailers);
      this.rawTrailers.push(...raw);
    });
    stream.on("aborted", () => {
      state.isAborted = true;
      this.emit("aborted");
    });
    // As with node:http, a failure shows as "aborted" and "close".
    stream.on("error", () => {}).on("end", () => this.push(null));
    stream.on("close", () => onStreamClose(this)).on("timeout", () => this.emit("timeout"));
    this.on("pause", () => stream.pause()).on("resume", () => stream.resume());
  }

  get stream(): ServerHttp2Stream {
    return this[kState].stream;
  }
  get aborted(): boolean {
    return this[kState].isAborted;
  }
  get complete(): boolean {
    return this.aborted || this.readableEnded || this[kState].isClosed || this.stream.destroyed;
  }
  get httpVersionMajor(): int {
    return 2;
  }
  get httpVersionMinor(): int {
    return 0;
  }
  get httpVersion(): string {
    return "2.0";
  }
  get socket(): object {
    return streamSocketView(this.stream);
  }
  get connection(): object {
    return this.socket;
  }
  get authority(): unknown {
    return this.headers[":authority"] ?? this.headers.host;
  }
  get scheme(): unknown {
    return this.headers[":scheme"];
  }
  get url(): unknown {
    return this.headers[":path"];
  }
  set url(url: unknown) {
    this.headers[":path"] = url;
  }
  get method(): unknown {
    return this.headers[":method"];
  }
  set method(method: unknown) {
    requireString(method, "method");
    if (method.trim() === "") throw invalidValue("method", method);
    this.headers[":method"] = method;
  }

  override _read(): void {
    const state = this[kState];
    if (state.hasBeenRead) return nextTick(() => state.stream.resume());
    state.hasBeenRead = true;
    state.stream.on("data", (chunk) => this.push(chunk) || state.stream.pause());
  }

  setTimeout(milliseconds: unknown, callback?: unknown): this {
    if (!this[kState].isClosed) this.stream.setTimeout(milliseconds, callback);
    return this;
  }
}
