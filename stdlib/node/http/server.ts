// http.Server.
import { integerIn } from "../internal/errors.ts";
import { Server as NetServer, type ServerOptions as NetOptions } from "../net/server.ts";
import type { Socket } from "../net/socket.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { Connection } from "./connection.ts";
import { IncomingMessage } from "./incoming.ts";
import { MAX_HEADER_SIZE } from "./parser.ts";
import { ServerResponse } from "./response.ts";

interface ServerOptions extends NetOptions {
  IncomingMessage?: typeof IncomingMessage;
  ServerResponse?: typeof ServerResponse;
  maxHeaderSize?: int;
  requestTimeout?: int;
  headersTimeout?: int;
  keepAliveTimeout?: int;
  keepAliveTimeoutBuffer?: int;
  requireHostHeader?: boolean;
}

let linesTimeout = 0;
let lines = "Connection: keep-alive\r\n";

class ServerMethods extends NetServer {
  declare timeout: number;
  declare maxHeaderSize: int;
  declare requestTimeout: number;
  declare headersTimeout: number;
  declare keepAliveTimeout: number;
  declare keepAliveTimeoutBuffer: number;
  declare maxRequestsPerSocket: int;
  declare requireHostHeader: boolean;
  declare _IncomingMessage: typeof IncomingMessage;
  declare _ServerResponse: typeof ServerResponse;
  declare _httpConnections: Set<Connection>;

  _keepAliveLines(): string {
    if (this.keepAliveTimeout !== linesTimeout) {
      linesTimeout = this.keepAliveTimeout;
      lines = `Connection: keep-alive\r\n${linesTimeout ? `Keep-Alive: timeout=${Math.floor(linesTimeout / 1000)}\r\n` : ""}`;
    }
    return lines;
  }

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

export type Server = ServerMethods;
export const Server = constructorOf(
  ServerMethods,
  function Server(given?: ServerOptions | Callable, listener?: Callable): unknown {
    if (!(this instanceof ServerMethods)) return Reflect.construct(Server, [given, listener]);
    if (typeof given === "function") [given, listener] = [undefined, given];
    const options = given ?? {};
    initializeAs(NetServer, this, { noDelay: true, ...options, allowHalfOpen: true });
    this.timeout = this.maxRequestsPerSocket = 0;
    this.maxHeaderSize = integerIn(options.maxHeaderSize || MAX_HEADER_SIZE, "maxHeaderSize", 0);
    this.requestTimeout = integerIn(options.requestTimeout ?? 300_000, "requestTimeout", 0);
    this.headersTimeout = integerIn(
      options.headersTimeout ?? Math.min(60_000, this.requestTimeout),
      "headersTimeout",
      0,
    );
    this.keepAliveTimeout = integerIn(options.keepAliveTimeout ?? 5000, "keepAliveTimeout", 0);
    this.keepAliveTimeoutBuffer = integerIn(options.keepAliveTimeoutBuffer ?? 1000, "keepAliveTimeoutBuffer", 0);
    this.requireHostHeader = options.requireHostHeader ?? true;
    this._IncomingMessage = options.IncomingMessage ?? IncomingMessage;
    this._ServerResponse = options.ServerResponse ?? ServerResponse;
    this._httpConnections = new Set();
    this.on("connection", (socket: Socket) => new Connection(this, socket));
    if (listener) this.on("request", listener);
  },
);

export function createServer(options?: ServerOptions | Callable, listener?: Callable): Server {
  return new Server(options, listener);
}
