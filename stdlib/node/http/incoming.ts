// IncomingMessage. Most requests have no body, so it becomes a working stream only when that is first needed.
import { nextTick } from "../../host/loop/ticks.ts";
import { AbortController, type AbortSignal } from "../../web/abort.ts";
import type { Socket } from "../net/socket.ts";
import { Readable } from "../stream.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { distinctFields, type Fields, mergeFields } from "./fields.ts";

/** The connection that a body comes from. */
export interface BodySource {
  resumeBody(): void;
}

export function connectionReset(message: string): Error {
  return Object.assign(new Error(message), { code: "ECONNRESET" });
}

function startStream(message: IncomingMessage): Indexable {
  initializeAs(Readable, message, { highWaterMark: message.socket?.readableHighWaterMark });
  if (message.complete) message.push(null);
  if (message._dumped) message.resume();
  return message._stream!;
}

export function completeMessage(message: IncomingMessage, trailers: string[] | undefined): void {
  message.complete = true;
  message._source = undefined;
  if (trailers) message._rawTrailers = trailers;
  if (message._stream) message.push(null);
}

/** Discards the body, unless the program has begun to read it. */
export function dumpMessage(message: IncomingMessage): void {
  if (message._consuming || message._dumped) return;
  message._dumped = true;
  if (!message._stream || message._stream.resumeScheduled) return;
  message.removeAllListeners("data");
  message.resume();
}

class IncomingMethods extends Readable {
  declare socket: Socket;
  declare httpVersionMajor: int;
  declare httpVersionMinor: int;
  declare httpVersion: string;
  declare complete: boolean;
  declare rawHeaders: string[];
  declare aborted: boolean;
  declare upgrade: boolean;
  declare url: string;
  declare method: string | null;
  declare statusCode: int | null;
  declare statusMessage: string | null;
  declare req: unknown;
  declare _stream: Indexable | undefined;
  declare _source: BodySource | undefined;
  declare _headers: Fields | undefined;
  declare _rawTrailers: string[] | undefined;
  declare _consuming: boolean;
  declare _dumped: boolean;
  declare _aborter: AbortController | undefined;

  get headers(): Fields {
    return (this._headers ??= mergeFields(this.rawHeaders));
  }
  set headers(fields: Fields) {
    this._headers = fields;
  }
  get headersDistinct(): Fields {
    return distinctFields(this.rawHeaders);
  }
  get rawTrailers(): string[] {
    return (this._rawTrailers ??= []);
  }
  get trailers(): Fields {
    return mergeFields(this.rawTrailers);
  }
  get trailersDistinct(): Fields {
    return distinctFields(this.rawTrailers);
  }
  /** It aborts if the connection is lost before the exchange is over. */
  get signal(): AbortSignal {
    if (this._aborter) return this._aborter.signal;
    const aborter = (this._aborter = new AbortController());
    if (this.aborted) aborter.abort();
    else this.once("aborted", () => aborter.abort());
    return aborter.signal;
  }
  get connection(): Socket {
    return this.socket;
  }
  set connection(socket: Socket) {
    this.socket = socket;
  }
  get client(): Socket {
    return this.socket;
  }
  setTimeout(milliseconds: number, callback?: Callable): this {
    if (callback) this.on("timeout", callback);
    this.socket.setTimeout(milliseconds);
    return this;
  }

  override _read(): void {
    this._consuming = true;
    this._source?.resumeBody();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit("aborted");
      if (this.socket && !this.socket.destroyed) this.socket.destroy?.(error);
    }
    nextTick(() => done(this.listenerCount("error") > 0 ? error : null));
  }
}

// Frameworks and mocks assign to these.
for (const name of ["headersDistinct", "rawTrailers", "trailers", "trailersDistinct", "signal", "client"]) {
  Object.defineProperty(IncomingMethods.prototype, name, {
    set(this: object, value: unknown) {
      Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
    },
  });
}

Object.defineProperty(IncomingMethods.prototype, "_readableState", {
  configurable: true,
  get(this: IncomingMessage): Indexable {
    return this._stream ?? startStream(this);
  },
  set(this: IncomingMessage, state: Indexable) {
    this._stream = state;
  },
});

export type IncomingMessage = IncomingMethods;
export const IncomingMessage = constructorOf(IncomingMethods, function IncomingMessage(socket: Socket) {
  this.socket = socket;
  this.httpVersionMajor = 1;
  this.httpVersionMinor = 1;
  this.httpVersion = "1.1";
  this.complete = false;
  this.rawHeaders = [];
  this.aborted = false;
  this.upgrade = false;
  this.url = "";
  this.method = null;
  this.statusCode = null;
  this.statusMessage = null;
  this._stream = undefined;
  this._source = undefined;
  this._headers = undefined;
  this._consuming = false;
  this._dumped = false;
});

/** False unless the text is a version of HTTP/1. */
export function setVersion(message: IncomingMessage, version: string): boolean {
  if (version === "HTTP/1.1") return true;
  message.httpVersionMinor = 0;
  message.httpVersion = "1.0";
  return version === "HTTP/1.0";
}
