// The client's side of one request and its response, for as long as they have a socket.
import { nextTick } from "../../host/loop/ticks.ts";
import type { Buffer } from "../buffer/buffer.ts";
import { runIn } from "../internal/context.ts";
import type { Socket } from "../net/socket.ts";
import {
  type BodySource,
  completeMessage,
  connectionReset,
  dumpMessage,
  IncomingMessage,
  setVersion,
} from "./incoming.ts";
import { announceDrain, assignSocket, closeOutgoing } from "./outgoing.ts";
import { Body, type Head, type MessageListener, type ParseError, parseError, Parser } from "./parser.ts";
import type { ClientRequest } from "./request.ts";

/** A socket is given up this long before the server says that it will close it. */
const KEEP_ALIVE_MARGIN = 1000;

function badStatusLine(): ParseError {
  return parseError("INVALID_CONSTANT", "Expected HTTP/, RTSP/ or ICE/");
}

type Listeners = [name: string, listener: (argument: never) => void][];

export class Exchange implements MessageListener, BodySource {
  readonly #request: ClientRequest;
  readonly #socket: Socket;
  readonly #parser: Parser;
  readonly #listeners: Listeners;
  #response: IncomingMessage | undefined;
  #hasFailed = false;
  #isUpgraded = false;

  constructor(request: ClientRequest, socket: Socket) {
    this.#request = request;
    this.#socket = socket;
    this.#parser = new Parser(this, request.maxHeaderSize);
    const listeners: Listeners = [
      ["data", (chunk: Buffer) => this.#onData(chunk)],
      ["error", (error: Error) => this.onError(error)],
      ["end", () => this.#onEnd()],
      ["close", () => this.#onClose()],
      ["drain", () => announceDrain(request)],
      ["timeout", () => [request, this.#response].forEach((message) => message?.emit("timeout"))],
    ];
    this.#listeners = listeners.map(([name, listener]) => [
      name,
      (argument) => runIn(request._context, listener, undefined, [argument]),
    ]);
    for (const [name, listener] of this.#listeners) socket.on(name, listener);
    if (request.timeout !== undefined) socket.setTimeout?.(request.timeout);
    assignSocket(request, socket);
    request.emit("socket", socket);
  }

  #detach(): void {
    for (const [name, listener] of this.#listeners) this.#socket.off(name, listener);
  }

  #onData(chunk: Buffer): void {
    this.#parser.feed(chunk, chunk.length);
    if (!this.#isUpgraded) return;
    const socket = this.#socket;
    this.#detach();
    socket._readableState.flowing = null;
    socket.setTimeout?.(0);
    socket.emit("agentRemove");
    const event = this.#request.method === "CONNECT" ? "connect" : "upgrade";
    if (!this.#request.emit(event, this.#response, socket, this.#parser.takeHeld())) socket.destroy();
    closeOutgoing(this.#request);
  }

  onHead(head: Head): Body {
    const request = this.#request;
    const response = new IncomingMessage(this.#socket);
    const [version, status, reason] = head.start;
    if (!setVersion(response, version) || status.length !== 3 || !(+status >= 100)) {
      this.onError(badStatusLine());
      return Body.None;
    }
    const statusCode = +status;
    Object.assign(response, { statusCode, statusMessage: reason, rawHeaders: head.fields, req: request });
    if (statusCode < 200 && statusCode !== 101) {
      if (statusCode === 100) request.emit("continue");
      request.emit("information", response);
      return Body.None;
    }
    request.res = this.#response = response;
    if (statusCode === 101 || request.method === "CONNECT") {
      this.#parser.stop();
      this.#isUpgraded = response.upgrade = response.complete = true;
      return Body.None;
    }
    const hasBody = request.method !== "HEAD" && statusCode !== 204 && statusCode !== 304;
    const isDelimited = !hasBody || head.isChunked || head.contentLength >= 0;
    request.shouldKeepAlive &&= isDelimited && (response.httpVersionMinor === 0 ? head.asksToKeep : !head.asksToClose);
    response._source = this;
    response.on("end", () =>
      request._isFlushed || !request.shouldKeepAlive ? this.#release() : request.once("finish", () => this.#release()),
    );
    if (!request.emit("response", response)) dumpMessage(response);
    return hasBody ? Body.FramedOrUntilClosed : Body.None;
  }

  onBody(chunk: Buffer): void {
    if (!this.#response!.push(chunk)) this.#socket.pause();
  }

  resumeBody(): void {
    this.#socket.resume();
  }

  onComplete(trailers: string[] | undefined): void {
    if (!this.#response) return;
    this.#parser.stop();
    this.#socket.resume();
    completeMessage(this.#response, trailers);
  }

  /** How long the server will keep the connection, less a margin. */
  #patience(): number {
    const hint = `${this.#response!.headers["keep-alive"]}`;
    return hint.startsWith("timeout=") ? parseInt(hint.slice("timeout=".length)) * 1000 - KEEP_ALIVE_MARGIN : Infinity;
  }

  #release(): void {
    const socket = this.#socket;
    const patience = this.#patience();
    if (socket.destroyed) return;
    if (!this.#request.shouldKeepAlive || this.#parser.heldCount > 0 || !(patience > 0))
      return void (socket.destroySoon ? socket.destroySoon() : socket.end());
    this.#detach();
    socket.setTimeout?.(patience === Infinity ? 0 : patience);
    // Destroying the request from now on must leave the socket alone.
    this.#request.destroyed = true;
    nextTick(() => {
      closeOutgoing(this.#request);
      if (!socket.emit("free")) socket.destroy();
    });
  }

  onError(error: unknown): void {
    // The parser words this for a request.
    if ((error as ParseError | undefined)?.code === "HPE_INVALID_METHOD") error = badStatusLine();
    this.#parser.stop();
    this.#socket.destroy();
    if (this.#hasFailed) return;
    this.#hasFailed = true;
    this.#request.emit("error", error);
  }

  #onEnd(): void {
    this.#parser.finish();
    if (this.#response) this.#socket.destroy();
    else this.onError(connectionReset("socket hang up"));
  }

  #onClose(): void {
    if (!this.#response) this.onError(connectionReset("socket hang up"));
    else if (!this.#response.complete) this.#response.destroy(connectionReset("aborted"));
    closeOutgoing(this.#request);
  }
}
