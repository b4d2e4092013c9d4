// The server's side of one connection. It has one exchange at a time: a pipelined request waits, unparsed,
// until the response before it is written, so a client that never reads cannot pile up work.
import { asyncContext } from "../../es/promise/jobs.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import type { Buffer } from "../buffer/buffer.ts";
import { runIn } from "../internal/context.ts";
import { plainError } from "../internal/errors.ts";
import { noteActivity, receive, type Socket } from "../net/socket.ts";
import { Channel } from "../system/channel.ts";
import { Deadline } from "../system/deadline.ts";
import {
  type BodySource,
  completeMessage,
  connectionReset,
  dumpMessage,
  type IncomingMessage,
  setVersion,
} from "./incoming.ts";
import { METHODS, STATUS_CODES } from "./names.ts";
import { announceDrain, closeOutgoing } from "./outgoing.ts";
import { Body, type Head, type MessageListener, type ParseError, parseError, Parser } from "./parser.ts";
import type { ResponseOwner, ServerResponse } from "./response.ts";
import type { Server } from "./server.ts";

const MAX_HELD_BYTES = 64 * 1024;

const knownMethods = new Set(METHODS);
const REFUSALS: Record<string, int> = {
  HPE_HEADER_OVERFLOW: 431,
  HPE_CHUNK_EXTENSIONS_OVERFLOW: 413,
  ERR_HTTP_REQUEST_TIMEOUT: 408,
};

function faultOfRequest(head: Head, request: IncomingMessage): ParseError | undefined {
  const method = head.start[0];
  const first = $stringUnit(head.start[1], 0);
  if (method !== "GET" && !knownMethods.has(method)) return parseError("INVALID_METHOD", "Invalid method encountered");
  if (first !== 0x2f && first !== 0x2a && method !== "CONNECT" && !head.start[1].includes("://"))
    return parseError("INVALID_URL", "Unexpected start char in url");
  if (!setVersion(request, head.start[2])) return parseError("INVALID_VERSION", "Invalid HTTP version");
  if (head.isEncoded && !head.isChunked)
    return parseError("INVALID_TRANSFER_ENCODING", "Request has invalid `Transfer-Encoding`");
  return undefined;
}

export class Connection implements MessageListener, BodySource, ResponseOwner {
  readonly socket: Socket;
  readonly #server: Server;
  readonly #parser: Parser;
  /** Undefined for a stream that the program passed as a connection. */
  readonly #channel: Channel | undefined;
  readonly #context = asyncContext;
  readonly #deadline = new Deadline(() => this.#onDeadline());
  readonly #listeners: [string, (argument: never) => void][];
  /** Set from its head until both it and its response are complete. */
  #request: IncomingMessage | undefined = undefined;
  #response: ServerResponse | undefined = undefined;
  #upgrade: IncomingMessage | undefined = undefined;
  /** Between requests, with no byte of the next one yet. */
  #isResting = false;
  #isPaused = false;
  #requestCount: int = 0;

  constructor(server: Server, socket: Socket) {
    this.socket = socket;
    this.#server = server;
    this.#parser = new Parser(this, server.maxHeaderSize);
    this.#listeners = [
      ["error", (error: Error) => this.onError(error)],
      ["end", () => this.#onEnd()],
      ["close", () => this.#onClose()],
      ["drain", () => this.#response && announceDrain(this.#response)],
      ["timeout", () => this.#onTimeout()],
    ];
    this.#channel =
      socket._handle instanceof Channel && socket.listenerCount("data") === 0 ? socket._handle : undefined;
    if (this.#channel)
      this.#channel.onRead = (bytes, count) => (count > 0 ? this.#onData(bytes, count) : receive(socket, bytes, count));
    else this.#listeners.push(["data", (chunk: Buffer) => this.#onData(chunk, chunk.length)]);
    for (const [name, listener] of this.#listeners) socket.on(name, listener);
    if (server.timeout) socket.setTimeout(server.timeout);
    server._httpConnections.add(this);
    this.#awaitHead();
  }

  get isIdle(): boolean {
    return this.#request === undefined && this.#parser.isBetweenMessages;
  }

  #awaitHead(): void {
    this.#isResting = false;
    this.#deadline.set(this.#server.headersTimeout || this.#server.requestTimeout);
  }

  #setPaused(isPaused: boolean): void {
    if (this.#isPaused === isPaused) return;
    this.#isPaused = isPaused;
    if (this.#channel) this.#channel.setReading(!isPaused);
    else if (isPaused) this.socket.pause();
    else this.socket.resume();
  }

  #onData(bytes: Uint8Array, count: int): void {
    noteActivity(this.socket);
    this.#parser.feed(bytes, count);
    this.#afterParsing();
  }

  #afterParsing(): void {
    if (this.#upgrade) return this.#handOver(this.#upgrade);
    const heldCount = this.#parser.heldCount;
    if (heldCount === 0) return;
    if (this.#isResting) this.#awaitHead();
    else if (heldCount > MAX_HELD_BYTES && this.#request?.complete) this.#setPaused(true);
  }

  onHead(head: Head): Body {
    const server = this.#server;
    const request = new server._IncomingMessage(this.socket);
    const fault = faultOfRequest(head, request);
    if (fault) {
      this.onError(fault);
      return Body.None;
    }
    request.method = head.start[0];
    request.url = head.start[1];
    request.rawHeaders = head.fields;
    this.#isResting = false;
    if (
      request.method === "CONNECT" ||
      (head.asksToUpgrade && head.namesUpgrade && server.listenerCount("upgrade") > 0)
    ) {
      this.#parser.stop();
      this.#upgrade = request;
      return Body.None;
    }
    const hasBody = head.isChunked || head.contentLength > 0;
    this.#deadline.set(hasBody ? server.requestTimeout : 0);
    request._source = this;
    this.#request = request;
    this.#dispatch(head, request, (this.#response = this.#newResponse(head, request)));
    return Body.Framed;
  }

  #newResponse(head: Head, request: IncomingMessage): ServerResponse {
    const server = this.#server;
    const response = new server._ServerResponse(request);
    const isSpent = ++this.#requestCount === server.maxRequestsPerSocket;
    response.shouldKeepAlive = !isSpent && (request.httpVersionMinor === 0 ? head.asksToKeep : !head.asksToClose);
    response._keepAliveLines = server._keepAliveLines();
    response._owner = this;
    response.socket = this.socket;
    this.socket._httpMessage = response;
    return response;
  }

  #dispatch(head: Head, request: IncomingMessage, response: ServerResponse): void {
    const server = this.#server;
    if (request.httpVersionMinor === 1) {
      if (!head.hasHost && server.requireHostHeader) return void response.writeHead(400, ["Connection", "close"]).end();
      if (head.expectation?.toLowerCase() === "100-continue") {
        response._awaitsContinue = true;
        if (server.emit("checkContinue", request, response)) return;
        response.writeContinue();
      } else if (head.expectation !== undefined) {
        if (!server.emit("checkExpectation", request, response)) response.writeHead(417).end();
        return;
      }
    }
    server.emit("request", request, response);
  }

  onBody(chunk: Buffer): void {
    const request = this.#request!;
    if (!request._dumped && !request.push(chunk)) this.#setPaused(true);
  }

  resumeBody(): void {
    this.#setPaused(false);
  }

  onComplete(trailers: string[] | undefined): void {
    this.#deadline.set(0);
    this.#setPaused(false);
    this.#parser.pause();
    completeMessage(this.#request!, trailers);
    if (this.#response === undefined) this.#startNext();
  }

  release(response: ServerResponse): void {
    if (response !== this.#response) return;
    const request = this.#request!;
    this.#response = undefined;
    response.socket = this.socket._httpMessage = null;
    dumpMessage(request);
    if (response.listenerCount("close") > 0) nextTick(closeOutgoing, response);
    else response.destroyed = response._closed = true;
    if (response._last || this.#parser.isStopped) this.#finish();
    else if (request.complete) this.#startNext();
  }

  #finish(): void {
    this.#parser.stop();
    if (this.socket.destroySoon) this.socket.destroySoon();
    else this.socket.end();
  }

  #startNext(): void {
    const server = this.#server;
    this.#request = undefined;
    this.#isResting = true;
    this.#deadline.set(server.keepAliveTimeout && server.keepAliveTimeout + server.keepAliveTimeoutBuffer);
    this.#setPaused(false);
    // A pipelined request must not inherit the async context in which the one before it was answered.
    if (this.#parser.heldCount === 0) this.#parser.resume();
    else runIn(this.#context, this.#parser.resume, this.#parser, []);
    this.#afterParsing();
  }

  /** The socket leaves HTTP, for a tunnel or another protocol. */
  #handOver(request: IncomingMessage): void {
    const { socket } = this;
    this.#upgrade = undefined;
    this.#forget();
    for (const [name, listener] of this.#listeners) socket.off(name, listener);
    if (this.#channel) this.#channel.onRead = (bytes, count) => receive(socket, bytes, count);
    socket._readableState.flowing = null;
    request.upgrade = true;
    completeMessage(request, undefined);
    if (
      !this.#server.emit(request.method === "CONNECT" ? "connect" : "upgrade", request, socket, this.#parser.takeHeld())
    )
      socket.destroy();
  }

  onError(error: Error): void {
    const { socket } = this;
    this.#parser.stop();
    if (this.#server.emit("clientError", error, socket)) return;
    if (socket.writable && !this.#response?._headerSent) {
      const status = REFUSALS[(error as ParseError).code] ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy();
  }

  #onDeadline(): void {
    if (this.#isResting) this.socket.destroy();
    else this.onError(plainError("ERR_HTTP_REQUEST_TIMEOUT", "Request timeout"));
  }

  #onTimeout(): void {
    const { socket } = this;
    const heard = [
      this.#request?.complete === false && this.#request.emit("timeout", socket),
      this.#response?.emit("timeout", socket),
      this.#server.emit("timeout", socket),
    ];
    if (!heard.includes(true)) socket.destroy();
  }

  #onEnd(): void {
    const isCut = this.#request ? !this.#request.complete : !this.#parser.isBetweenMessages;
    if (isCut && this.socket.writable) this.onError(parseError("INVALID_EOF_STATE", "Invalid EOF state"));
    else this.socket.end();
  }

  #forget(): void {
    this.#deadline.cancel();
    this.#server._httpConnections.delete(this);
  }

  #onClose(): void {
    const response = this.#response;
    this.#parser.stop();
    this.#forget();
    this.#response = undefined;
    if (response || this.#request?.complete === false) this.#request!.destroy(connectionReset("aborted"));
    if (response) closeOutgoing(response);
  }
}
