// ClientRequest.
import { asyncContext } from "../../es/promise/jobs.ts";
import { invalidType, requireString } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { URL } from "../../web/url/url.ts";
import { Buffer } from "../buffer/buffer.ts";
import { channel } from "../diagnostics_channel/channel.ts";
import { runIn } from "../internal/context.ts";
import { invalidValue, typeError } from "../internal/errors.ts";
import { type Socket, toDuration } from "../net/socket.ts";
import { addAbortSignal } from "../stream.ts";
import { constructorOf } from "../system/constructors.ts";
import { urlToHttpOptions } from "../url/convert.ts";
import { isUrl } from "../url/file.ts";
import { type Agent, type AgentOptions, createOnce, defaults } from "./agent.ts";
import { abandonRequest, Exchange } from "./exchange.ts";
import { validateHeaderName } from "./fields.ts";
import { forEachField, Seen, storeHead } from "./head-writer.ts";
import type { IncomingMessage } from "./incoming.ts";
import { type MessageOptions, takeMessageOptions } from "./options.ts";
import { headersSentError, initializeOutgoing, OutgoingMessage } from "./outgoing.ts";
import type { HttpProxy } from "./proxy.ts";

const METHODS_WITHOUT_BODY = ["GET", "HEAD", "DELETE", "OPTIONS", "TRACE", "CONNECT"];

const requestCreated = channel("http.client.request.created");
const requestStarted = channel("http.client.request.start");

export interface RequestOptions extends AgentOptions, MessageOptions {
  hostname?: string;
  method?: string;
  headers?: object;
  auth?: string;
  agent?: Agent | false | null;
  setHost?: boolean;
  setDefaultHeaders?: boolean;
  createConnection?: Agent["createConnection"];
  /** node:https passes its own, and so do packages that wrap it. */
  _defaultAgent?: Agent;
  /** `fetch` has diagnostics channels of its own. */
  _isUnpublished?: boolean;
}

/** A URL, options, or both; and then perhaps a callback. */
export function readRequestArguments(args: unknown[]): [RequestOptions, Callable | undefined] {
  const [first, ...others] = args;
  const url = typeof first === "string" ? new URL(first) : isUrl(first) ? (first as URL) : undefined;
  const [given, last] = url ? others : args;
  const options = Object.assign(
    Object.create(null),
    url && urlToHttpOptions(url),
    typeof given === "function" ? {} : given,
  );
  return [options, (typeof given === "function" ? given : last) as Callable | undefined];
}

function toHost(host: unknown, name: string): string | null | undefined {
  if (typeof host === "string" || host === undefined || host === null) return host;
  throw invalidType(`options.${name}`, "of type string or one of undefined or null", host);
}

function chooseAgent(options: RequestOptions, fallback: Agent): Agent | undefined {
  const { agent } = options;
  if (agent === false) return new (fallback.constructor as new () => Agent)();
  if (agent === undefined || agent === null)
    return typeof options.createConnection === "function" ? undefined : fallback;
  if (typeof agent.addRequest !== "function")
    throw invalidType("options.agent", "one of Agent-like Object, undefined, or false", agent);
  return agent;
}

function setHeaders(request: ClientRequest, options: RequestOptions, authority: string): void {
  const { headers, auth, setHost = options.setDefaultHeaders !== false } = options;
  if (headers) forEachField(headers, (name, value) => request.setHeader(name, value));
  if (setHost && !request.getHeader("host"))
    request.setHeader("Host", request.method === "CONNECT" && options.path ? request.path : authority);
  if (auth && !request.getHeader("authorization"))
    request.setHeader("Authorization", `Basic ${Buffer.from(auth).toString("base64")}`);
}

/** A proxy goes by the request's target, so that and the Host field must name the server that the options do. */
function addressToProxy(
  request: ClientRequest,
  proxy: HttpProxy,
  authority: string,
  list: unknown[] | undefined,
): void {
  if (request.method !== "CONNECT" && !(request.method === "OPTIONS" && request.path === "*")) {
    const { origin, host } = new URL(`http://${authority}`);
    const target = URL.parse(request.path.startsWith("/") ? origin + request.path : request.path);
    const mismatch = `must match the request authority (${host})`;
    if (target?.origin !== origin || target.username || target.password)
      throw invalidValue("options.path", request.path, mismatch);
    forEachField(list ?? request.getHeaders(), (name, value) => {
      if (name.toLowerCase() === "host" && URL.parse(`http://${value}`)?.href !== `${origin}/`)
        throw invalidValue("Host in options.headers", value, mismatch);
    });
    request.path = target.href;
  }
  const added = [["proxy-connection", request.shouldKeepAlive ? "keep-alive" : "close"]];
  if (proxy.authorization) added.unshift(["proxy-authorization", proxy.authorization]);
  if (list) list.push(...(Array.isArray(list[0]) ? added : added.flat()));
  else for (const [name, value] of added) request.setHeader(name, value);
}

function connectWithoutAgent(request: ClientRequest, options: RequestOptions): void {
  try {
    createOnce(
      (settle) => options.createConnection!({ ...options, path: options.socketPath }, settle),
      (error, socket) => request.onSocket(socket, error),
    );
  } catch (error) {
    request.onSocket(undefined, error as Error);
  }
}

function withSocket(request: ClientRequest, action: (socket: Socket) => void): void {
  if (request.socket) action(request.socket);
  else request.once("socket", action);
}

class RequestMethods extends OutgoingMessage {
  declare agent: Agent | undefined;
  declare method: string;
  declare host: string;
  declare protocol: string;
  declare socketPath: string | undefined;
  declare timeout: number | undefined;
  declare maxHeaderSize: int | undefined;
  declare maxHeadersCount: int | null;
  declare joinDuplicateHeaders: boolean | undefined;
  declare res: IncomingMessage | null;
  declare parser: object | null;
  declare aborted: boolean;
  declare reusedSocket: boolean;
  declare upgradeOrConnect: boolean;
  declare _path: string;
  /** The async context that made the request. */
  declare _context: unknown;
  declare _destroyReason: unknown;
  declare _exchange: Exchange | undefined;
  /** The response has all been read. */
  declare _ended: boolean;
  declare _isUnpublished: boolean;

  get path(): string {
    return this._path;
  }

  set path(given: string) {
    const path = String(given);
    if (/[^\u0021-\u00ff]/.test(path))
      throw typeError("ERR_UNESCAPED_CHARACTERS", "Request path contains unescaped characters");
    this._path = path;
  }

  override _implicitHeader(fields?: object): void {
    if (this._header) throw headersSentError("render");
    validateHeaderName(this.method, "Method");
    storeHead(this, `${this.method} ${this.path} HTTP/1.1\r\n`, fields);
  }

  override _finish(): void {
    super._finish();
    if (requestStarted.hasSubscribers && !this._isUnpublished) requestStarted.publish({ request: this });
  }

  /** The agent calls this with a socket, or with the reason why there is none. */
  onSocket(socket: Socket | undefined, error?: Error | null): void {
    const exchange = (this._exchange = socket && !error ? new Exchange(this, socket) : undefined);
    const begin = (): void => {
      if (exchange) return exchange.start();
      socket?.destroy();
      abandonRequest(this, error || this._destroyReason);
    };
    nextTick(runIn, this._context, begin, undefined, []);
  }

  override destroy(error?: unknown): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.res?._dump();
    // The exchange is over, so the socket can serve another.
    if (this.writableFinished && this.res?.complete) return this;
    this._destroyReason = error;
    this._flushGathered();
    this.socket?.destroy(error);
    return this;
  }

  abort(): void {
    if (this.aborted) return;
    this.aborted = true;
    nextTick(() => this.emit("abort"));
    this.destroy();
  }

  override setTimeout(milliseconds: number, callback?: Callable): this {
    if (this._ended) return this;
    const duration = toDuration(milliseconds, "msecs");
    if (callback) this.once("timeout", callback);
    withSocket(this, (socket) => {
      this._exchange?.hearTimeout();
      if (socket.connecting) socket.once("connect", () => socket.setTimeout(duration));
      else socket.setTimeout(duration);
    });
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
  const [options, callback] = readRequestArguments(args);
  initializeOutgoing(this, { highWaterMark: options.highWaterMark ?? undefined });
  const fallback = options._defaultAgent || defaults.agent;
  const agent = (this.agent = chooseAgent(options, fallback));
  const expected = agent?.protocol || fallback.protocol;
  this.path = options.path || "/";
  this.protocol = options.protocol || fallback.protocol;
  if (this.protocol !== expected)
    throw typeError("ERR_INVALID_PROTOCOL", `Protocol "${this.protocol}" not supported. Expected "${expected}"`);
  this.host = toHost(options.hostname, "hostname") || toHost(options.host, "host") || "localhost";
  this.socketPath = options.socketPath;
  if (options.timeout !== undefined) this.timeout = toDuration(options.timeout, "timeout");
  requireString(options.method ?? "", "options.method");
  validateHeaderName(options.method || "GET", "Method");
  this.method = (options.method || "GET").toUpperCase();
  takeMessageOptions(this, options);
  this.res = this.parser = null;
  this.aborted = this.reusedSocket = this.upgradeOrConnect = this._ended = false;
  this._context = asyncContext;
  this._isUnpublished = options._isUnpublished === true;
  this.useChunkedEncodingByDefault = !METHODS_WITHOUT_BODY.includes(this.method);
  this.shouldKeepAlive = !!agent && (agent.keepAlive || Number.isFinite(agent.maxSockets));
  this._last = !this.shouldKeepAlive;
  if (options.setDefaultHeaders === false) this._removed = Seen.Connection | Seen.Length | Seen.Encoding;
  if (options.signal) addAbortSignal(options.signal, this);
  if (callback) this.once("response", callback);

  const defaultPort = options.defaultPort || agent?.defaultPort;
  const port = options.port || defaultPort || 80;
  const host = /^[^[].*:.*:|^::/.test(this.host) ? `[${this.host}]` : this.host;
  const authority = Number(port) === defaultPort ? host : `${host}:${port}`;
  const destination = { ...options, host: this.host, port };
  delete destination.signal;
  const list = Array.isArray(options.headers) ? [...options.headers] : undefined;
  if (!list) setHeaders(this, options, authority);
  if (this.protocol === "http:" && agent?._proxy?.serves(destination))
    addressToProxy(this, agent._proxy, `${host}:${port}`, list);
  if (list || this.getHeader("expect")) RequestMethods.prototype._implicitHeader.call(this, list);
  if (agent) agent.addRequest(this, destination);
  else connectWithoutAgent(this, destination);
  if (requestCreated.hasSubscribers && !this._isUnpublished) requestCreated.publish({ request: this });
});

export function request(...args: unknown[]): ClientRequest {
  return new ClientRequest(...args);
}

export function get(...args: unknown[]): ClientRequest {
  return new ClientRequest(...args).end();
}
