// net.Server.
import { describeErrno, errnoError } from "../../host/errors.ts";
import { Readiness, setInterest, setReferenced, watch, type Watcher } from "../../host/loop/io.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { setTimeout } from "../../host/loop/timeouts.ts";
import { EventEmitter } from "../events.ts";
import { plainError, whenAborted } from "../internal/errors.ts";
import { Call, closeDescriptor, Errno, setNonBlocking } from "../system/calls.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import {
  type AddressInfo,
  bindSocket,
  type Endpoint,
  newSocket,
  ownAddress,
  peerAddress,
  SocketOption,
} from "../system/sockets.ts";
import { describeEndpoint, isIP, lookUp, readEndpointArguments, toPort } from "./address.ts";
import { Socket, type SocketOptions } from "./socket.ts";

const DEFAULT_BACKLOG = 511;
const ACCEPT_RETRY_MILLISECONDS = 50;

export interface ServerOptions extends SocketOptions {
  pauseOnConnect?: boolean;
}

interface ListenOptions {
  fd?: int;
  path?: string;
  host?: string;
  port?: unknown;
  backlog?: int;
  ipv6Only?: boolean;
  reusePort?: boolean;
  signal?: AbortSignal;
}

/** Gives a listening descriptor, or a negated errno. */
function openListener(endpoint: Endpoint, options: ListenOptions): int {
  const fd = newSocket(endpoint);
  if (fd < 0) return fd;
  $setSocketOption(fd, SocketOption.ReuseAddress, 1);
  $setSocketOption(fd, SocketOption.OnlyVersion6, +!!options.ipv6Only);
  if (options.reusePort) $setSocketOption(fd, SocketOption.ReusePort, 1);
  const result = bindSocket(fd, endpoint) || $listenOnSocket(fd, options.backlog || DEFAULT_BACKLOG);
  if (result < 0) closeDescriptor(fd);
  return result || fd;
}

function accept(server: Server, watcher: Watcher): void {
  const fd = $acceptConnection(watcher.fd);
  if (fd === -Errno.TooManyFiles || fd === -Errno.TooManyInSystem) {
    // The connection stays in the backlog, and would wake the loop on every turn.
    setInterest(watcher, Readiness.None);
    setTimeout(() => server._handle === watcher && setInterest(watcher, Readiness.Readable), ACCEPT_RETRY_MILLISECONDS);
  } else if (fd < 0) {
    if (fd !== -Errno.Again && fd !== -Errno.Aborted) server.emit("error", errnoError(-fd, "accept"));
  } else if (server._connections >= (server.maxConnections ?? Infinity)) {
    const peer = peerAddress(fd);
    closeDescriptor(fd);
    server.emit("drop", peer && { remoteAddress: peer.address, remotePort: peer.port, remoteFamily: peer.family });
  } else {
    const { allowHalfOpen, pauseOnConnect, noDelay, keepAlive, keepAliveInitialDelay, highWaterMark } = server._options;
    const socket = new Socket({
      fd,
      allowHalfOpen,
      pauseOnCreate: pauseOnConnect,
      noDelay,
      keepAlive,
      keepAliveInitialDelay,
      highWaterMark,
    });
    socket.server = server;
    server._connections++;
    server.emit("connection", socket);
  }
}

function startAccepting(server: Server, fd: int): void {
  const watcher: Watcher = watch(fd, () => accept(server, watcher));
  setReferenced(watcher, server._isReferenced);
  setInterest(watcher, Readiness.Readable);
  server._handle = watcher;
  nextTick(() => server._handle && server.emit("listening"));
}

/** Takes the first endpoint whose kind of address this machine has. */
function listenOn(server: Server, [endpoint, ...others]: Endpoint[], options: ListenOptions): void {
  const fd = openListener(endpoint, options);
  if (fd >= 0) {
    server._pipeName = endpoint.port === undefined ? endpoint.address : undefined;
    return startAccepting(server, fd);
  }
  if (others.length > 0 && fd !== -Errno.AddressInUse) return listenOn(server, others, options);
  const message = `listen ${$errorCode(-fd)}: ${describeErrno(-fd)} ${describeEndpoint(endpoint)}`;
  const details = { errno: fd, syscall: "listen", address: endpoint.address, port: endpoint.port ?? -1 };
  const error = Object.assign(new Error(message), { code: $errorCode(-fd) }, details);
  nextTick(() => server.emit("error", error));
}

function closeIfDrained(server: Server): void {
  if (!server._handle && server._connections === 0) nextTick(() => server.emit("close"));
}

class ServerMethods extends EventEmitter {
  declare maxConnections: int | undefined;
  declare _options: ServerOptions;
  declare _handle: Watcher | null;
  declare _pipeName: string | undefined;
  declare _connections: int;
  declare _isReferenced: boolean;
  /** Changes to call off a `listen` that is still finding its address. */
  declare _listeningId: int;

  listen(...args: unknown[]): this {
    if (this._handle)
      throw plainError("ERR_SERVER_ALREADY_LISTEN", "Listen method has been called more than once without closing.");
    const [given, callback] = readEndpointArguments<ListenOptions>(args);
    const options = { backlog: args.slice(1).find((arg) => typeof arg === "number"), ...given };
    const port = toPort(options.port ?? 0, "options.port");
    const { fd, host, path, signal } = options;
    const id = ++this._listeningId;
    const onFound = (error: Error | null, addresses: string[]): void => {
      if (id !== this._listeningId) return;
      if (error) this.emit("error", error);
      else
        listenOn(
          this,
          addresses.map((address) => ({ address, port })),
          options,
        );
    };
    if (callback) this.once("listening", callback);
    if (fd !== undefined) {
      setNonBlocking(fd);
      startAccepting(this, fd);
    } else if (path && options.port === undefined) listenOn(this, [{ address: path }], options);
    else if (!host) onFound(null, ["::", "0.0.0.0"]);
    else if (isIP(host)) nextTick(onFound, null, [host]);
    else lookUp(host, 0, onFound);
    if (signal)
      this.once(
        "close",
        whenAborted(signal, () => this.close()),
      );
    return this;
  }

  close(callback?: (error?: Error) => void): this {
    const watcher = this._handle;
    this._listeningId++;
    if (typeof callback === "function")
      this.once(
        "close",
        watcher ? callback : () => callback(plainError("ERR_SERVER_NOT_RUNNING", "Server is not running.")),
      );
    if (watcher) {
      setInterest(watcher, Readiness.None);
      closeDescriptor(watcher.fd);
      if (this._pipeName) $fileCall([Call.Unlink, this._pipeName]);
      this._handle = null;
    }
    closeIfDrained(this);
    return this;
  }

  /** One of its connections has closed. */
  _release(): void {
    this._connections--;
    closeIfDrained(this);
  }

  address(): AddressInfo | string | null {
    return this._pipeName ?? (this._handle && ownAddress(this._handle.fd)) ?? null;
  }

  get listening(): boolean {
    return !!this._handle;
  }

  getConnections(callback: (error: null, count: int) => void): this {
    nextTick(callback, null, this._connections);
    return this;
  }

  ref(): this {
    this._isReferenced = true;
    if (this._handle) setReferenced(this._handle, true);
    return this;
  }

  unref(): this {
    this._isReferenced = false;
    if (this._handle) setReferenced(this._handle, false);
    return this;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  }
}

export type Server = ServerMethods;
export const Server = constructorOf(
  ServerMethods,
  function Server(options?: ServerOptions | Callable, listener?: Callable): unknown {
    if (!(this instanceof ServerMethods)) return Reflect.construct(Server, [options, listener]);
    initializeAs(EventEmitter, this);
    if (typeof options === "function") [options, listener] = [undefined, options];
    this._options = options ?? {};
    this._handle = null;
    this._pipeName = undefined;
    this._connections = this._listeningId = 0;
    this._isReferenced = true;
    if (listener) this.on("connection", listener);
  },
);

export function createServer(options?: ServerOptions | Callable, listener?: Callable): Server {
  return new Server(options, listener);
}
