// The servers of node:http2, in the clear and over TLS.
import { rejectionSymbol } from "../../host/emitter.ts";
import { requireFunction } from "../../host/errors.ts";
import { setTimeout } from "../../host/loop/timeouts.ts";
import { Server as HttpServer, initializeHttp, serveHttp, type ServerOptions as HttpOptions } from "../http/server.ts";
import type { IncomingMessage } from "../http/incoming.ts";
import type { ServerResponse } from "../http/response.ts";
import { requireObject } from "../internal/errors.ts";
import { Server as NetServer } from "../net/server.ts";
import { type ServerOptions as TlsOptions, Server as TlsServer } from "../tls/server.ts";
import type { TLSSocket } from "../tls/socket.ts";
import type { Headers } from "./headers.ts";
import { checkSessionOptions, type SessionOptions } from "./options.ts";
import { Http2ServerRequest } from "./request.ts";
import { Http2ServerResponse } from "./response.ts";
import { ServerHttp2Session } from "./server-session.ts";
import { optionsOf, type ServerHttp2Stream } from "./server-stream.ts";
import { pairsOf, type Settings } from "./settings.ts";

interface Options extends SessionOptions, TlsOptions {
  allowHTTP1?: boolean;
  http1Options?: HttpOptions;
  Http1IncomingMessage?: typeof IncomingMessage;
  Http1ServerResponse?: typeof ServerResponse;
  Http2ServerRequest?: typeof Http2ServerRequest;
  Http2ServerResponse?: typeof Http2ServerResponse;
}

const DEFAULT_UNKNOWN_PROTOCOL_MILLISECONDS = 10_000;
const NO_PROTOCOL =
  "HTTP/1.0 403 Forbidden\r\nContent-Type: text/plain\r\n\r\nMissing ALPN Protocol, expected `h2` to be available.\n";
const kOptions = Symbol("options");

function serveRequest(server: Server, stream: ServerHttp2Stream, headers: Headers, raw: string[]): void {
  const { Http2ServerRequest: Request = Http2ServerRequest, Http2ServerResponse: Response = Http2ServerResponse } =
    server[kOptions];
  const [request, response] = [new Request(stream, headers, undefined, raw), new Response(stream)];
  response.req = request;
  const refuse = (statusCode: int): unknown => Object.assign(response, { statusCode }).end();
  if (headers[":method"] === "CONNECT") return void (server.emit("connect", request, response) || refuse(405));
  if (headers.expect !== undefined && headers.expect !== "100-continue")
    return void (server.emit("checkExpectation", request, response) || refuse(417));
  if (headers.expect !== undefined && server.emit("checkContinue", request, response)) return;
  if (headers.expect !== undefined) response.writeContinue();
  server.emit("request", request, response);
}

function refuseProtocol(server: Server, socket: TLSSocket): void {
  if (server.emit("unknownProtocol", socket)) return;
  const patience = server[kOptions].unknownProtocolTimeout ?? DEFAULT_UNKNOWN_PROTOCOL_MILLISECONDS;
  const timer = setTimeout(() => socket.destroy(), patience).unref();
  socket.on("error", () => {}).once("close", () => timer.close());
  socket.end(NO_PROTOCOL).resume();
}

function accept(this: Server, socket: TLSSocket): void {
  const options = this[kOptions];
  if (socket.alpnProtocol === false || socket.alpnProtocol === "http/1.1")
    return options.allowHTTP1 === true
      ? serveHttp.call(this as unknown as HttpServer, socket)
      : refuseProtocol(this, socket);
  const session = new ServerHttp2Session(options, socket, this);
  this._sessions.add(session);
  session.on("stream", (stream, headers, flags, raw) => {
    if (this.listenerCount("request") > 0) serveRequest(this, stream, headers, raw);
    this.emit("stream", stream, headers, flags, raw);
  });
  session.on("error", (error) => this.emit("sessionError", error, session));
  session.once("close", () => this._sessions.delete(session));
  if (this.timeout)
    session.setTimeout(
      this.timeout,
      () => session.destroyed || session.closed || this.emit("timeout", session) || session.destroy(),
    );
  if (options.origins) session.origin(...options.origins);
  this.emit("session", session);
}

/** With `captureRejections`, a handler that fails gets its client a 500. */
function answerRejection(error: unknown, event: string, [subject, response]: unknown[]): void {
  const stream = event === "stream" ? (subject as ServerHttp2Stream) : (response as Http2ServerResponse).stream;
  if (!stream) (response as Http2ServerResponse).destroy(error);
  else if (stream.headersSent || stream.closed) stream.destroy(event === "stream" ? error : undefined);
  else {
    stream.respond({ ":status": 500 });
    stream.end(event === "request" ? "Internal Server Error" : undefined);
  }
}

function http2Server(Base: typeof NetServer, event: string) {
  return class Http2Server extends Base {
    timeout: number = 0;
    readonly _sessions = new Set<ServerHttp2Session>();
    readonly [kOptions]: Options;

    constructor(options: Options, onRequest: unknown) {
      checkSessionOptions(options);
      super({ noDelay: true, ...options });
      this[kOptions] = { ...options, settings: { ...options.settings } };
      this.on(event, accept);
      if (typeof onRequest === "function") this.on("request", onRequest as Callable);
    }

    setTimeout(milliseconds: number, callback?: unknown): this {
      this.timeout = milliseconds;
      if (callback === undefined) return this;
      requireFunction(callback, "callback");
      return this.on("timeout", callback);
    }

    updateSettings(settings: unknown = {}): void {
      requireObject(settings, "settings");
      pairsOf(settings as Settings);
      this[kOptions].settings = { ...this[kOptions].settings, ...settings };
    }

    closeIdleConnections(): void {
      if (this[kOptions].allowHTTP1 === true) HttpServer.prototype.closeIdleConnections.call(this);
    }

    override close(callback?: (error?: Error) => void): this {
      super.close(callback);
      this.closeIdleConnections();
      for (const session of this._sessions) session.close();
      return this;
    }

    [rejectionSymbol](error: unknown, name: string, ...args: unknown[]): void {
      if (name === "stream" || name === "request") answerRejection(error, name, args);
      else Reflect.get(Base.prototype, rejectionSymbol).call(this, error, name, ...args);
    }
  };
}

const Http2Server = http2Server(NetServer, "connection");
type Server = InstanceType<typeof Http2Server>;

class Http2SecureServer extends http2Server(TlsServer as unknown as typeof NetServer, "secureConnection") {
  constructor(options: Options, onRequest: unknown) {
    const offered = options.allowHTTP1 === true ? ["h2", "http/1.1"] : ["h2"];
    super(options.ALPNCallback ? options : { ...options, ALPNProtocols: offered as unknown as Uint8Array }, onRequest);
    const classes = { IncomingMessage: options.Http1IncomingMessage, ServerResponse: options.Http1ServerResponse };
    if (options.allowHTTP1 === true)
      initializeHttp(this as unknown as HttpServer, { ...classes, ...options.http1Options });
    this.on("tlsClientError", (error, socket) => this.emit("clientError", error, socket) || socket.destroy(error));
  }
}

export function createServer(options?: Options | Callable, onRequest?: Callable): Server {
  return typeof options === "function"
    ? new Http2Server({}, options)
    : new Http2Server({ ...optionsOf(options), allowHTTP1: false }, onRequest);
}

export function createSecureServer(options?: Options, onRequest?: Callable): Server {
  return new Http2SecureServer(optionsOf(options), onRequest);
}
