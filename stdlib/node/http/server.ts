// http.Server. node:https makes its server with `initializeHttp`, `serveHttp` and these methods.
import { rejectionSymbol } from "../../host/emitter.ts";
import { outOfRange, requireFunction } from "../../host/errors.ts";
import { setInterval } from "../../host/loop/timeouts.ts";
import { runIn } from "../internal/context.ts";
import { integerIn, requireObject } from "../internal/errors.ts";
import { Server as NetServer, type ServerOptions as NetOptions } from "../net/server.ts";
import type { Socket } from "../net/socket.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { Connection } from "./connection.ts";
import { IncomingMessage } from "./incoming.ts";
import { STATUS_CODES } from "./names.ts";
import { type MessageOptions, optionalBoolean, optionalCount, takeMessageOptions } from "./options.ts";
import { ServerResponse } from "./response.ts";
import type { Validation } from "./syntax.ts";

export interface ServerOptions extends NetOptions, MessageOptions {
  IncomingMessage?: typeof IncomingMessage;
  ServerResponse?: typeof ServerResponse;
  requestTimeout?: int;
  headersTimeout?: int;
  keepAliveTimeout?: int;
  keepAliveTimeoutBuffer?: int;
  connectionsCheckingInterval?: int;
  requireHostHeader?: boolean;
  rejectNonStandardBodyWrites?: boolean;
  optimizeEmptyRequests?: boolean;
  shouldUpgradeCallback?: (request: IncomingMessage) => boolean;
}

function hasUpgradeListener(this: Server): boolean {
  return this.listenerCount("upgrade") > 0;
}

/** Looks for requests that take too long, for as long as there are connections. */
function startChecking(server: Server): void {
  const check = (): void => {
    for (const connection of server._httpConnections) connection.checkAge();
    if (server._httpConnections.size > 0) return;
    server._isChecking = false;
    timer.close();
  };
  const timer = setInterval(check, Math.min(server.connectionsCheckingInterval, 2 ** 31 - 1)).unref();
  server._isChecking = true;
}

/** Speaks HTTP on any duplex stream. */
export function serveHttp(this: Server, socket: Socket): void {
  this._httpConnections.add(new Connection(this, socket));
  if (!this._isChecking) runIn(undefined, startChecking, undefined, [this]);
}

export function initializeHttp(server: Server, options: ServerOptions): void {
  const { shouldUpgradeCallback = hasUpgradeListener } = options;
  takeMessageOptions(server, options);
  const requestTimeout = optionalCount(options.requestTimeout, "requestTimeout") ?? 300_000;
  const headersTimeout = optionalCount(options.headersTimeout, "headersTimeout") ?? Math.min(60_000, requestTimeout);
  if (requestTimeout > 0 && headersTimeout > requestTimeout)
    throw outOfRange("headersTimeout", "<= requestTimeout", headersTimeout);
  requireFunction(shouldUpgradeCallback, "options.shouldUpgradeCallback");
  server.requestTimeout = requestTimeout;
  server.headersTimeout = headersTimeout;
  server.keepAliveTimeout = optionalCount(options.keepAliveTimeout, "keepAliveTimeout") ?? 5000;
  server.keepAliveTimeoutBuffer = optionalCount(options.keepAliveTimeoutBuffer, "keepAliveTimeoutBuffer") ?? 1000;
  server.connectionsCheckingInterval =
    optionalCount(options.connectionsCheckingInterval, "connectionsCheckingInterval") ?? 30_000;
  server.requireHostHeader = optionalBoolean(options.requireHostHeader, "requireHostHeader") ?? true;
  server.rejectNonStandardBodyWrites = !!optionalBoolean(
    options.rejectNonStandardBodyWrites,
    "rejectNonStandardBodyWrites",
  );
  server.shouldUpgradeCallback = shouldUpgradeCallback;
  server.timeout = server.maxRequestsPerSocket = 0;
  server.httpAllowHalfOpen = server._isChecking = false;
  server._optimizesEmptyRequests = !!optionalBoolean(options.optimizeEmptyRequests, "optimizeEmptyRequests");
  server._IncomingMessage = options.IncomingMessage || IncomingMessage;
  server._ServerResponse = options.ServerResponse || ServerResponse;
  server._httpConnections = new Set();
}

class ServerMethods extends NetServer {
  declare timeout: number;
  declare maxHeaderSize: int | undefined;
  declare maxHeadersCount: int | null;
  declare maxRequestsPerSocket: int;
  declare requestTimeout: number;
  declare headersTimeout: number;
  declare keepAliveTimeout: number;
  declare keepAliveTimeoutBuffer: number;
  declare connectionsCheckingInterval: number;
  declare requireHostHeader: boolean;
  declare joinDuplicateHeaders: boolean | undefined;
  declare rejectNonStandardBodyWrites: boolean;
  declare httpAllowHalfOpen: boolean;
  declare shouldUpgradeCallback: (request: IncomingMessage) => unknown;
  declare _validation: Validation;
  declare _uniqueHeaders: Set<string> | undefined;
  declare _optimizesEmptyRequests: boolean;
  declare _IncomingMessage: typeof IncomingMessage;
  declare _ServerResponse: typeof ServerResponse;
  declare _httpConnections: Set<Connection>;
  declare _isChecking: boolean;

  override close(callback?: (error?: Error) => void): this {
    this.closeIdleConnections();
    return super.close(callback);
  }

  closeAllConnections(): void {
    for (const { socket } of this._httpConnections) socket.destroy();
  }

  closeIdleConnections(): void {
    for (const connection of this._httpConnections) if (connection.isIdle) connection.socket.destroy();
  }

  setTimeout(milliseconds: number, callback?: Callable): this {
    this.timeout = milliseconds;
    return callback ? this.on("timeout", callback) : this;
  }
}

/** With `captureRejections`, a handler that fails gets its client a 500. */
function onRejection(this: Server, error: unknown, event: string, ...args: unknown[]): void {
  if (event !== "request") return Reflect.get(NetServer.prototype, rejectionSymbol).call(this, error, event, ...args);
  const response = args[1] as ServerResponse;
  if (response.headersSent || response.writableEnded) return void response.destroy();
  for (const name of response.getHeaderNames()) response.removeHeader(name);
  response.statusCode = 500;
  response.end(STATUS_CODES[500]);
}

Object.assign(ServerMethods.prototype, { [rejectionSymbol]: onRejection });

export type Server = ServerMethods;
export const Server = constructorOf(
  ServerMethods,
  function Server(given?: ServerOptions | Callable, listener?: Callable): unknown {
    if (!(this instanceof ServerMethods)) return Reflect.construct(Server, [given, listener]);
    if (typeof given === "function") [given, listener] = [undefined, given];
    const options = given ?? {};
    requireObject(options, "options");
    const { noDelay, keepAlive, keepAliveInitialDelay, highWaterMark, blockList } = options;
    initializeHttp(this, options);
    initializeAs(NetServer, this, {
      allowHalfOpen: true,
      noDelay: noDelay ?? true,
      keepAlive,
      keepAliveInitialDelay,
      highWaterMark,
      blockList,
    });
    if (listener) this.on("request", listener);
    this.on("connection", serveHttp);
  },
);

export function createServer(options?: ServerOptions | Callable, listener?: Callable): Server {
  return new Server(options, listener);
}

/** Parsers are not pooled, so no limit on the pool can be exceeded. */
export function setMaxIdleHTTPParsers(max: unknown): void {
  integerIn(max, "max", 1);
}
