// ClientRequest.
import { asyncContext } from "../../es/promise/jobs.ts";
import { invalidType } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { URL } from "../../web/url/url.ts";
import { fromString } from "../buffer/buffer.ts";
import { runIn } from "../internal/context.ts";
import { AbortError, typeError, whenAborted } from "../internal/errors.ts";
import type { Socket } from "../net/socket.ts";
import { constructorOf } from "../system/constructors.ts";
import { urlToHttpOptions } from "../url/convert.ts";
import { isUrl } from "../url/file.ts";
import { Agent, type AgentOptions, createOnce, defaults } from "./agent.ts";
import { Exchange } from "./exchange.ts";
import { validateHeaderName } from "./fields.ts";
import { forEachField, storeHead } from "./head.ts";
import { connectionReset, type IncomingMessage } from "./incoming.ts";
import { closeOutgoing, initializeOutgoing, OutgoingMessage } from "./outgoing.ts";
import { MAX_HEADER_SIZE } from "./parser.ts";

const METHODS_WITHOUT_BODY = ["GET", "HEAD", "DELETE", "OPTIONS", "TRACE", "CONNECT"];

export interface RequestOptions extends AgentOptions {
  protocol?: string;
  hostname?: string;
  defaultPort?: int;
  method?: string;
  headers?: object;
  auth?: string;
  agent?: Agent | false;
  setHost?: boolean;
  maxHeaderSize?: int;
  createConnection?: Agent["createConnection"];
}

/** A URL, options, or both; and then perhaps a callback. */
function readArguments(args: unknown[]): [RequestOptions, Callable | undefined] {
  const options: RequestOptions = {};
  for (const arg of args) {
    if (typeof arg === "function") return [options, arg as Callable];
    Object.assign(
      options,
      typeof arg === "string" ? urlToHttpOptions(new URL(arg)) : isUrl(arg) ? urlToHttpOptions(arg as URL) : arg,
    );
  }
  return [options, undefined];
}

function toHost(host: unknown, name: string): string | null | undefined {
  if (typeof host === "string" || host === undefined || host === null) return host;
  throw invalidType(`options.${name}`, "of type string or one of undefined or null", host);
}

function checkPath(path: string): string {
  if ([...path].some((character) => character <= " " || character > "\xff"))
    throw typeError("ERR_UNESCAPED_CHARACTERS", "Request path contains unescaped characters");
  return path;
}

function setHeaders(request: ClientRequest, options: RequestOptions, port: unknown, defaultPort: int): void {
  const { headers, auth } = options;
  if (headers)
    forEachField(headers, (name, value) =>
      Array.isArray(headers) ? request.appendHeader(name, value) : request.setHeader(name, value),
    );
  if (!request.hasHeader("host") && options.setHost !== false) {
    const host = request.host.includes(":") && !request.host.startsWith("[") ? `[${request.host}]` : request.host;
    request.setHeader("Host", Number(port) === defaultPort ? host : `${host}:${port}`);
  }
  if (auth && !request.hasHeader("authorization"))
    request.setHeader("Authorization", `Basic ${fromString(auth).toString("base64")}`);
}

function findSocket(request: ClientRequest, options: RequestOptions): void {
  if (request.agent) return request.agent.addRequest(request, options);
  createOnce(
    (settle) => options.createConnection!({ ...options, path: options.socketPath }, settle),
    (error, socket) => request.onSocket(socket, error),
  );
}

function withSocket(request: ClientRequest, action: (socket: Socket) => void): void {
  if (request.socket) action(request.socket);
  else request.once("socket", action);
}

class RequestMethods extends OutgoingMessage {
  declare agent: Agent | undefined;
  declare method: string;
  declare path: string;
  declare host: string;
  declare protocol: string;
  declare timeout: number | undefined;
  declare maxHeaderSize: int;
  declare res: IncomingMessage | null;
  declare aborted: boolean;
  declare reusedSocket: boolean;
  /** The async context that made the request. Its socket may have been opened in another. */
  declare _context: unknown;

  override _implicitHeader(): void {
    validateHeaderName(this.method, "Method");
    storeHead(this, `${this.method} ${checkPath(this.path)} HTTP/1.1\r\n`, undefined);
  }

  /** The agent calls this with a socket, or with the reason why there is none. */
  onSocket(socket: Socket | undefined, error?: Error | null): void {
    // A socket's failure may be announced before the next tick.
    const keepError = (early: Error): unknown => (error ??= early);
    socket?.on("error", keepError);
    const begin = (): unknown => {
      if (socket && !error && !this.destroyed) return new Exchange(this, socket.off("error", keepError));
      socket?.destroy();
      if (error || !this.aborted) this.emit("error", this._errored ?? error ?? connectionReset("socket hang up"));
      closeOutgoing(this);
    };
    nextTick(runIn, this._context, begin, undefined, []);
  }

  abort(): void {
    if (!this.aborted) nextTick(() => this.emit("abort"));
    this.aborted = true;
    this.destroy();
  }

  override setTimeout(milliseconds: number, callback?: Callable): this {
    if (callback) this.once("timeout", callback);
    if (!this.destroyed) withSocket(this, (socket) => socket.setTimeout(milliseconds));
    return this;
  }

  clearTimeout(callback?: Callable): void {
    this.setTimeout(0, callback);
  }

  setNoDelay(isEnabled?: boolean): void {
    withSocket(this, (socket) => socket.setNoDelay(isEnabled));
  }

  setSocketKeepAlive(isEnabled?: boolean, delay?: number): void {
    withSocket(this, (socket) => socket.setKeepAlive(isEnabled, delay));
  }
}

export type ClientRequest = RequestMethods;
export const ClientRequest = constructorOf(RequestMethods, function ClientRequest(...args: unknown[]) {
  initializeOutgoing(this);
  const [options, callback] = readArguments(args);
  this.agent =
    options.agent === false ? new Agent() : (options.agent ?? (options.createConnection ? undefined : defaults.agent));
  const expected = this.agent?.protocol ?? "http:";
  this.protocol = options.protocol || "http:";
  if (this.protocol !== expected)
    throw typeError("ERR_INVALID_PROTOCOL", `Protocol "${this.protocol}" not supported. Expected "${expected}"`);
  validateHeaderName(options.method || "GET", "Method");
  this.method = (options.method || "GET").toUpperCase();
  this.path = checkPath(options.path || "/");
  this.host = toHost(options.hostname, "hostname") || toHost(options.host, "host") || "localhost";
  this.timeout = options.timeout;
  this.maxHeaderSize = options.maxHeaderSize || MAX_HEADER_SIZE;
  this.res = null;
  this.aborted = this.reusedSocket = false;
  this._isRequest = true;
  this._context = asyncContext;
  this.useChunkedEncodingByDefault = !METHODS_WITHOUT_BODY.includes(this.method);
  this.shouldKeepAlive = !!this.agent && (this.agent.keepAlive || Number.isFinite(this.agent.maxSockets));

  const defaultPort = options.defaultPort || this.agent?.defaultPort || 80;
  const port = options.port || defaultPort;
  setHeaders(this, options, port, defaultPort);
  if (callback) this.once("response", callback);
  if (this.hasHeader("expect")) this.flushHeaders();
  const { signal } = options;
  if (signal)
    this.once(
      "close",
      whenAborted(signal, () => this.destroy(new AbortError(signal.reason))),
    );
  findSocket(this, { ...options, host: this.host, port });
});

export function request(...args: unknown[]): ClientRequest {
  return new ClientRequest(...args);
}

export function get(...args: unknown[]): ClientRequest {
  return new ClientRequest(...args).end();
}
