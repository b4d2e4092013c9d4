// The client's side of one request and its response, for as long as they have a socket, which is any duplex stream.
import { nextTick } from "../../host/loop/ticks.ts";
import { allocate, type Buffer } from "../buffer/buffer.ts";
import { channel } from "../diagnostics_channel/channel.ts";
import type { Listener } from "../events.ts";
import { runIn } from "../internal/context.ts";
import type { Socket } from "../net/socket.ts";
import { finished } from "../stream.ts";
import { Wiring } from "../stream/base.ts";
import { isPrematureClose } from "../stream/errors.ts";
import type { Head } from "./head.ts";
import { completeMessage, connectionReset, IncomingMessage, receiveBody, resumeSocket, takeHead } from "./incoming.ts";
import { assignSocket } from "./outgoing.ts";
import { announceDrain, closeOutgoing } from "./output.ts";
import { type MessageListener, Parser } from "./parser.ts";
import type { ClientRequest } from "./request.ts";

const requestFailed = channel("http.client.request.error");
const responseReceived = channel("http.client.response.finish");

export function failRequest(request: ClientRequest, error: unknown): void {
  if (requestFailed.hasSubscribers && !request._isUnpublished) requestFailed.publish({ request, error });
  request.emit("error", error);
}

/** Ends a request that never got to use a socket. */
export function abandonRequest(request: ClientRequest, error: unknown): void {
  request.destroyed = true;
  if (error || !request.aborted) failRequest(request, error || connectionReset("socket hang up"));
  closeOutgoing(request);
}

export class Exchange implements MessageListener {
  readonly #request: ClientRequest;
  readonly #socket: Socket;
  /** The listeners that stay until parsing ends, until the socket is given up, and until the response has been read. */
  readonly #reading = new Wiring();
  readonly #holding = new Wiring();
  readonly #timing = new Wiring();
  #hearsTimeout = false;
  #hasUsedTimeout = false;
  #parser: Parser | undefined = undefined;
  #response: IncomingMessage | undefined = undefined;
  #hasFailed = false;

  /** It starts in the next tick, but the socket may fail before that. */
  constructor(request: ClientRequest, socket: Socket) {
    this.#request = request;
    this.#socket = socket;
    socket._httpMessage = request;
    this.#listen(this.#holding, "error", (error: Error) => this.onError(error));
  }

  /** Listeners run in the async context that made the request. The socket may have been opened in another. */
  #listen(wiring: Wiring, name: string, listener: Listener): Listener {
    const bound: Listener = (...args) => runIn(this.#request._context, listener, undefined, args);
    wiring.on(this.#socket, name, bound);
    return bound;
  }

  start(): void {
    const request = this.#request;
    const socket = this.#socket;
    if (request.destroyed || socket.destroyed) return this.#decline();
    const parser = (this.#parser = new Parser(this, false, request));
    const onData = (bytes: unknown, count?: int): void => parser.feed(bytes, count);
    socket.parser = request.parser = this;
    assignSocket(request, socket);
    socket._borrowingListener = this.#listen(this.#reading, "data", onData);
    this.#listen(this.#reading, "end", () => this.#onEnd());
    this.#listen(this.#holding, "close", () => this.#onClose());
    this.#listen(this.#holding, "drain", () => announceDrain(request));
    if (request.timeout !== undefined || request.agent?.options?.timeout) this.hearTimeout();
    request.emit("socket", socket);
    request._flush();
  }

  /** Passes the socket's next "timeout" on to the request. */
  hearTimeout(): void {
    if (this.#hearsTimeout) return;
    this.#hearsTimeout = this.#hasUsedTimeout = true;
    const listener = this.#listen(this.#timing, "timeout", () => {
      this.#socket.removeListener("timeout", listener);
      this.#hearsTimeout = false;
      this.#request.emit("timeout");
    });
  }

  /** A sound socket goes back to its agent. */
  #decline(): void {
    const request = this.#request;
    const socket = this.#socket;
    if (request.agent && !socket.destroyed) {
      socket.emit("free");
      this.#holding.cut();
      return abandonRequest(request, request._destroyReason);
    }
    finished(socket.destroy(request._destroyReason), (error) => {
      if (this.#hasFailed) closeOutgoing(request);
      else abandonRequest(request, isPrematureClose(error) ? request._destroyReason : error);
    });
  }

  onBegin(): void {
    // Nothing may follow the response: it would be taken for that of the next request.
    if (this.#response) this.#request.shouldKeepAlive = false;
  }

  onHead(head: Head): boolean {
    const request = this.#request;
    const { status } = head;
    if (this.#response) {
      this.#stopReading();
      this.#socket.destroy();
      return false;
    }
    const response = new IncomingMessage(this.#socket);
    takeHead(response, head, request.joinDuplicateHeaders);
    response.statusCode = status;
    response.statusMessage = head.reason;
    response.upgrade = request.method === "CONNECT" || (status === 101 && head.asksToUpgrade && head.namesUpgrade);
    if (status >= 100 && status < 200 && status !== 101 && !response.upgrade) {
      const { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders } =
        response;
      if (status === 100) request.emit("continue");
      request.emit("information", {
        statusCode,
        statusMessage,
        httpVersion,
        httpVersionMajor,
        httpVersionMinor,
        headers,
        rawHeaders,
      });
      return false;
    }
    request.res = this.#response = response;
    if (response.upgrade) return false;
    const hasBody = request.method !== "HEAD" && status !== 101 && status !== 204 && status !== 304;
    const isDelimited = !hasBody || head.isChunked || (head.contentLength >= 0 && !head.isEncoded);
    request.shouldKeepAlive &&= isDelimited && head.allowsAnother;
    if (responseReceived.hasSubscribers && !request._isUnpublished) responseReceived.publish({ request, response });
    response.req = request;
    response.on("end", () => this.#onResponseRead());
    this.#listen(this.#timing, "timeout", () => response.emit("timeout"));
    if (request.aborted || !request.emit("response", response)) response._dump();
    return hasBody;
  }

  onBody(chunk: Buffer): void {
    receiveBody(this.#response!, this.#socket, chunk);
  }

  onComplete(trailers: string[] | undefined): void {
    const response = this.#response;
    if (!response) return;
    if (response.upgrade) this.#parser!.stop();
    completeMessage(response, trailers);
    resumeSocket(this.#socket);
  }

  onParsed(rest: Buffer | undefined): void {
    const request = this.#request;
    const socket = this.#socket;
    const response = this.#response;
    if (!response?.upgrade) return;
    this.#stopReading();
    const event = request.method === "CONNECT" ? "connect" : "upgrade";
    if (request.listenerCount(event) === 0) return void socket.destroy();
    request.upgradeOrConnect = true;
    socket.emit("agentRemove");
    this.#holding.cut();
    this.#timing.cut();
    socket._httpMessage = socket.readableFlowing = null;
    request.emit(event, response, socket, rest ?? allocate(0));
    closeOutgoing(request);
  }

  #stopReading(): void {
    this.#parser?.stop();
    this.#reading.cut();
    this.#socket.parser = this.#request.parser = null;
  }

  #onResponseRead(): void {
    const request = this.#request;
    const socket = this.#socket;
    request._ended = true;
    this.#timing.cut();
    if (!request.shouldKeepAlive) {
      if (!socket.writable) return;
      if (typeof socket.destroySoon === "function") socket.destroySoon();
      else socket.end();
    } else if (request.writableFinished) this.#release();
    else request.once("finish", () => request.destroyed || this.#release());
  }

  #release(): void {
    const request = this.#request;
    const socket = this.#socket;
    if (socket.destroyed) return;
    if (this.#hasUsedTimeout) socket.setTimeout?.(0);
    // Destroying the request or the response from now on must leave the socket alone.
    request.destroyed = true;
    this.#response!.socket = null!;
    nextTick(() => {
      this.#stopReading();
      this.#holding.cut();
      closeOutgoing(request);
      if (request.shouldKeepAlive) socket.emit("free");
      else socket.destroy();
    });
  }

  onError(error: unknown): void {
    // A body that only the end of the connection delimits cannot be taken for whole after a failure.
    this.#stopReading();
    this.#hasFailed = this.#socket._hadError = true;
    this.#socket.destroy();
    failRequest(this.#request, error);
  }

  #hangUp(): void {
    if (this.#response || this.#hasFailed) return;
    this.#hasFailed = this.#socket._hadError = true;
    failRequest(this.#request, connectionReset("socket hang up"));
  }

  #onEnd(): void {
    this.#hangUp();
    this.#parser!.finish();
    this.#stopReading();
    this.#socket.destroy();
  }

  #onClose(): void {
    this.#request.destroyed = true;
    this.#stopReading();
    if (this.#response?.complete === false) this.#response.destroy(connectionReset("aborted"));
    this.#hangUp();
    closeOutgoing(this.#request);
  }
}
