// The server's side of one connection, over any duplex stream. Pipelined requests reach the program as they come, and
// their responses go out in order. While much waits to go out, nothing is read, so a client cannot pile up work.
import { asyncContext, setAsyncContext } from "../../es/promise/jobs.ts";
import { hasTicks, nextTick } from "../../host/loop/ticks.ts";
import { loopTime } from "../../host/loop/timers.ts";
import { allocate, type Buffer, fromString } from "../buffer/buffer.ts";
import { channel } from "../diagnostics_channel/channel.ts";
import { runIn } from "../internal/context.ts";
import { plainError } from "../internal/errors.ts";
import type { Socket } from "../net/socket.ts";
import { Wiring } from "../stream/base.ts";
import { codeOf } from "../stream/errors.ts";
import { Deadline } from "../system/deadline.ts";
import type { Head } from "./head.ts";
import {
  abandonMessage,
  completeMessage,
  connectionReset,
  type IncomingMessage,
  isBeingRead,
  receiveBody,
  resumeSocket,
  takeHead,
} from "./incoming.ts";
import { STATUS_CODES } from "./names.ts";
import { assignSocket, type MessageOwner, type OutgoingOptions } from "./outgoing.ts";
import { announceDrain, closeOutgoing } from "./output.ts";
import { encodedSocket, type MessageListener, Parser } from "./parser.ts";
import type { ServerResponse } from "./response.ts";
import type { Server } from "./server.ts";
import { Validation } from "./syntax.ts";
import { UpgradeStream } from "./upgrade.ts";

const CONTINUE = /\b100-continue\b/i;
const REFUSALS = new Map<unknown, int>([
  ["HPE_HEADER_OVERFLOW", 431],
  ["HPE_CHUNK_EXTENSIONS_OVERFLOW", 413],
  ["ERR_HTTP_REQUEST_TIMEOUT", 408],
]);

const requestStarted = channel("http.server.request.start");
const responseFinished = channel("http.server.response.finish");

/** A request and its response, until that has been written. */
interface Exchange {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  next: Exchange | undefined;
}

function refuseEncoding(): never {
  throw encodedSocket();
}

/** A program may assign anything to a server's limits. */
function toDuration(limit: number, fallback: number): number {
  return Number.isFinite(limit) && limit >= 0 ? limit : fallback;
}

export class Connection implements MessageListener, MessageOwner {
  readonly socket: Socket;
  /** The request that is being read, or else the last one, until it is answered. */
  incoming: IncomingMessage | null = null;
  readonly #server: Server;
  readonly #parser: Parser;
  readonly #wiring = new Wiring();
  readonly #context = asyncContext;
  readonly #responseOptions: OutgoingOptions;
  /** The first has the socket. */
  #first: Exchange | undefined = undefined;
  #last: Exchange | undefined = undefined;
  #queuedBytes: int = 0;
  #requestCount: int = 0;
  /** When the request that is being read began, if it did not come at once. The first counts from the connection. */
  #startedAt: number | undefined = loopTime();
  #isInHead = true;
  #isInRequest = false;
  /** The socket's timeout is that for keeping it alive. */
  #hasSetTimeout = false;
  /** Does the same more cheaply, for as long as nothing else has used the socket's timeout. */
  readonly #restLimit = new Deadline(() => this.#onRestOver());
  #hasFailed = false;
  #upgraded: UpgradeStream | undefined = undefined;

  constructor(server: Server, socket: Socket) {
    this.socket = socket;
    this.#server = server;
    this.#parser = new Parser(this, true, server);
    const { rejectNonStandardBodyWrites } = server;
    this.#responseOptions = { highWaterMark: socket.writableHighWaterMark, rejectNonStandardBodyWrites };
    socket.server = server;
    socket.parser = this;
    socket._paused = false;
    socket.setEncoding = refuseEncoding;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    // A TLS handshake leaves a timeout of 0, which would pass for the program's and rule out `#restLimit`.
    else if (socket.timeout === 0) socket.timeout = undefined;
    const onData = (bytes: unknown, count?: int): void => this.#onData(bytes, count);
    socket._borrowingListener = onData;
    this.#wiring
      .on(socket, "timeout", () => this.#onTimeout())
      .on(socket, "data", onData)
      .on(socket, "error", (error: Error) => this.#hasFailed || this.onError(error))
      .on(socket, "end", () => this.#onEnd())
      .on(socket, "close", () => this.#onClose())
      .on(socket, "drain", () => this.#onDrain());
  }

  get isIdle(): boolean {
    return (
      !this.#isInRequest && !(this.socket._httpMessage && !this.socket._httpMessage.finished) && !this.#first?.next
    );
  }

  /** The server calls this now and then. */
  checkAge(): void {
    if (this.#startedAt === undefined) return;
    const { headersTimeout, requestTimeout } = this.#server;
    const headLimit = (this.#isInHead && toDuration(headersTimeout, 0)) || Infinity;
    if (loopTime() - this.#startedAt <= Math.min(headLimit, toDuration(requestTimeout, 0) || Infinity)) return;
    this.#startedAt = undefined;
    this.onError(plainError("ERR_HTTP_REQUEST_TIMEOUT", "Request timeout"));
  }

  /** Whichever task has made the socket flow, requests start in the connection's own async context. */
  #onData(bytes: unknown, count: int | undefined): void {
    const outer = asyncContext;
    setAsyncContext(this.#context);
    this.#parser.feed(bytes, count);
    setAsyncContext(outer);
  }

  onBegin(): void {
    this.#startedAt = undefined;
    this.#isInRequest = this.#isInHead = true;
  }

  onHead(head: Head): boolean {
    const server = this.#server;
    const socket = this.socket;
    // The handler of the request before may have entered a store.
    setAsyncContext(this.#context);
    this.#isInHead = false;
    if (this.#hasSetTimeout) socket.setTimeout(server.timeout || 0);
    this.#hasSetTimeout = false;
    const request = (this.incoming = new server._IncomingMessage(socket));
    takeHead(request, head, server.joinDuplicateHeaders);
    request.method = head.method;
    request.url = head.target;
    request.upgrade = head.asksToUpgrade && head.namesUpgrade;
    request.upgrade = head.method === "CONNECT" || (request.upgrade && !!server.shouldUpgradeCallback(request));
    if (request.upgrade) return head.method !== "CONNECT";
    if (
      socket._writableState?.needDrain ||
      (this.#queuedBytes > 0 && this.#queuedBytes >= socket.writableHighWaterMark)
    ) {
      socket._paused = true;
      socket.pause();
    }
    const response = this.#newResponse(head, request);
    if (requestStarted.hasSubscribers) requestStarted.publish({ request, response, socket, server });
    if (server._optimizesEmptyRequests && !head.isEncoded && head.contentLength < 0) request._dumpAndCloseReadable();
    this.#enqueue({ request, response, next: undefined });
    if (head.major === 1 && head.minor === 1) this.#dispatch(head, request, response);
    else server.emit("request", request, response);
    return true;
  }

  #newResponse(head: Head, request: IncomingMessage): ServerResponse {
    const server = this.#server;
    const response = new server._ServerResponse(request, this.#responseOptions);
    response._owner = this;
    response._keepAliveTimeout = server.keepAliveTimeout;
    response.shouldKeepAlive = head.allowsAnother;
    if (server.maxRequestsPerSocket) response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    if (server._uniqueHeaders) response._uniqueHeaders = server._uniqueHeaders;
    if (server._validation !== Validation.Strict) response._validation = server._validation;
    return response;
  }

  #enqueue(exchange: Exchange): void {
    if (this.#last) this.#last.next = exchange;
    else assignSocket((this.#first = exchange).response, this.socket);
    this.#last = exchange;
  }

  #dispatch(head: Head, request: IncomingMessage, response: ServerResponse): void {
    const server = this.#server;
    if (!head.hasHost && server.requireHostHeader) return void response.writeHead(400, ["Connection", "close"]).end();
    const limit = server.maxRequestsPerSocket;
    if (limit > 0) response.maxRequestsOnConnectionReached = ++this.#requestCount >= limit;
    if (limit > 0 && this.#requestCount > limit) {
      server.emit("dropRequest", request, this.socket);
      response.writeHead(503).end();
    } else if (head.expectation === undefined) server.emit("request", request, response);
    else if (CONTINUE.test(head.expectation)) {
      response._expect_continue = true;
      if (server.emit("checkContinue", request, response)) return;
      response.writeContinue();
      server.emit("request", request, response);
    } else if (!server.emit("checkExpectation", request, response)) response.writeHead(417).end();
  }

  onBody(chunk: Buffer): void {
    receiveBody(this.incoming!, this.socket, chunk);
  }

  onComplete(trailers: string[] | undefined): void {
    const request = this.incoming!;
    this.#startedAt = undefined;
    this.#isInRequest = false;
    if (request.upgrade) this.#parser.stop();
    else if (!this.#first) this.incoming = null;
    completeMessage(request, trailers);
    if (this.socket._readableState?.flowing === false) resumeSocket(this.socket);
  }

  onParsed(rest: Buffer | undefined): void {
    const request = this.incoming;
    const socket = this.socket;
    if (this.#isInRequest) this.#startedAt ??= loopTime();
    if (!request?.upgrade) return;
    const wasAnnounced = this.#upgraded !== undefined;
    if (request.complete) this.#leave();
    if (wasAnnounced) return request.complete ? this.#upgraded!.begin(rest ?? allocate(0)) : undefined;
    if (request.complete) socket.readableFlowing = null;
    else this.#upgraded = new UpgradeStream(socket, request);
    const event = request.method === "CONNECT" ? "connect" : "upgrade";
    if (!this.#server.emit(event, request, this.#upgraded ?? socket, rest ?? allocate(0))) socket.destroy();
  }

  /** The socket is HTTP's no longer. */
  #leave(): void {
    this.#wiring.cut();
    this.#forget();
    Reflect.deleteProperty(this.socket, "setEncoding");
  }

  #forget(): void {
    this.#parser.stop();
    this.#restLimit.cancel();
    this.socket.parser = this.incoming = null;
    this.#server._httpConnections.delete(this);
  }

  countQueued(change: int): void {
    this.#queuedBytes += change;
    if (change < 0) this.#resumeIfRelieved();
  }

  #resumeIfRelieved(): void {
    const { socket } = this;
    if (!socket._paused || socket.writableNeedDrain || this.#queuedBytes > socket.writableHighWaterMark) return;
    socket._paused = false;
    socket.resume();
  }

  #onDrain(): void {
    const response = this.socket._httpMessage;
    this.#resumeIfRelieved();
    if (response?.writableLength === 0) announceDrain(response);
  }

  release(response: ServerResponse): void {
    const server = this.#server;
    const socket = this.socket;
    const exchange = this.#first;
    if (exchange?.response !== response) return;
    const { request, next } = exchange;
    if (responseFinished.hasSubscribers) responseFinished.publish({ request, response, socket, server });
    this.#first = next;
    if (!next) this.#last = undefined;
    if (request === this.incoming && request.complete) this.incoming = null;
    if (!isBeingRead(request)) request._dump();
    response.socket = socket._httpMessage = null;
    // With no listener and no tick to run first, nothing could tell that this did not wait for one.
    if (response._eventsCount > 0 || hasTicks()) nextTick(closeOutgoing, response);
    else response.destroyed = response._closed = true;
    if (response._last) {
      if (typeof socket.destroySoon === "function") socket.destroySoon();
      else socket.end();
    } else if (next) {
      assignSocket(next.response, socket);
      next.response.emit("socket", socket);
      next.response._flush();
    } else if (socket.parser === this) this.#rest();
  }

  #rest(): void {
    const timeout = toDuration(this.#server.keepAliveTimeout, 0);
    if (timeout === 0 || typeof this.socket.setTimeout !== "function") return;
    const limit = timeout + toDuration(this.#server.keepAliveTimeoutBuffer, 1000);
    this.#hasSetTimeout = this.#isInRequest || this.socket.timeout !== undefined;
    if (this.#hasSetTimeout) this.socket.setTimeout(limit);
    else this.#restLimit.set(limit);
  }

  #onRestOver(): void {
    if (this.#first || this.socket.timeout !== undefined) return;
    // The next request has begun, and may take as long again between any two of its pieces.
    if (this.#isInRequest) this.#rest();
    else runIn(this.#context, this.socket.emit, this.socket, ["timeout"]);
  }

  onError(error: Error): void {
    const { socket } = this;
    this.#hasFailed = true;
    if (this.#server.emit("clientError", error, socket)) return;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      const status = REFUSALS.get(codeOf(error)) ?? 400;
      socket.write(fromString(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`));
    }
    socket.destroy(error);
  }

  #onTimeout(): void {
    const { socket } = this;
    const heard = [
      this.incoming?.complete === false && this.incoming.emit("timeout", socket),
      socket._httpMessage?.emit("timeout", socket),
      this.#server.emit("timeout", socket),
    ];
    if (!heard.includes(true)) socket.destroy();
  }

  #onEnd(): void {
    const error = this.#parser.finish();
    if (error) this.onError(error);
    else if (this.#server.httpAllowHalfOpen && this.#last) this.#last.response._last = true;
    else this.socket.end();
  }

  #onClose(): void {
    const first = this.#first;
    const unread = this.incoming;
    this.#first = this.#last = undefined;
    this.#forget();
    for (let exchange = first; exchange; exchange = exchange.next) {
      exchange.request.destroy(connectionReset("aborted"));
      abandonMessage(exchange.request);
      if (exchange !== first) exchange.response.destroy(connectionReset("aborted"));
    }
    // Its response has gone, but its reader must not wait for ever.
    if (unread?.complete === false) unread.destroy(connectionReset("aborted"));
    if (first) closeOutgoing(first.response);
  }
}
