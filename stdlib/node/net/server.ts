// net.Server.
import { rejectionSymbol } from "../../host/emitter.ts";
import { describeErrno, errnoError, invalidType } from "../../host/errors.ts";
import {
  closeWatcher,
  DescriptorKind,
  Readiness,
  setInterest,
  setReferenced,
  watch,
  type Watcher,
} from "../../host/loop/io.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { setTimeout } from "../../host/loop/timeouts.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { channel } from "../diagnostics_channel/channel.ts";
import { type Address, lookupHolder } from "../dns/lookup.ts";
import { addAbortListener, EventEmitter } from "../events.ts";
import { Status } from "../fs/stats.ts";
import { invalidValue, plainError, requireAbortSignal, requireNumber } from "../internal/errors.ts";
import { getDefaultHighWaterMark } from "../stream.ts";
import { Call, closeDescriptor, Errno, setNonBlocking } from "../system/calls.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { type Sharer, sharing } from "../system/sharing.ts";
import { type AddressInfo, type Endpoint, ownAddress, peerAddress } from "../system/sockets.ts";
import { describeEndpoint, isPath, readEndpointArguments, toPort } from "./address.ts";
import { type BlockList, isBlocked, optionalBlockList } from "./block-list.ts";
import { type BindOptions, BoundSocket, closeBound, openBound, takeBound } from "./bound-socket.ts";
import { SocketHandle } from "./handle.ts";
import { Socket, type SocketOptions } from "./socket.ts";

const DEFAULT_BACKLOG = 511;
const ACCEPT_RETRY_MILLISECONDS = 50;
const LINK_LOCAL = /^fe[89ab].:/i;

const socketAccepted = channel("net.server.socket");
const [listenStarted, listenEnded, listenFailed] = ["asyncStart", "asyncEnd", "error"].map((step) =>
  channel(`tracing:net.server.listen:${step}`),
);

export interface ServerOptions extends SocketOptions {
  pauseOnConnect?: boolean;
}

interface ListenOptions extends BindOptions {
  fd?: int;
  handle?: object;
  _handle?: object;
  backlog?: int;
  exclusive?: boolean;
  readableAll?: boolean;
  writableAll?: boolean;
  signal?: AbortSignal;
}

/** A server's `_handle`: a descriptor that listens. */
class Acceptor {
  fd: int;
  server: Server;
  path: string | undefined;
  readonly #watcher: Watcher;
  #onClose: (() => void) | undefined;

  constructor(server: Server, fd: int, path: string | undefined) {
    this.fd = fd;
    this.server = server;
    this.path = path;
    this.#watcher = watch(fd, () => this.#accept());
    setInterest(this.#watcher, Readiness.Readable);
  }

  #accept(): void {
    const fd = $acceptConnection(this.fd);
    if (fd >= 0) this.onconnection(0, new SocketHandle(fd, () => {}));
    else if (fd === -Errno.TooManyFiles || fd === -Errno.TooManyInSystem) {
      // The connection stays in the backlog, and would wake the loop on every turn.
      setInterest(this.#watcher, Readiness.None);
      setTimeout(() => this.fd >= 0 && setInterest(this.#watcher, Readiness.Readable), ACCEPT_RETRY_MILLISECONDS);
    } else if (fd !== -Errno.Again && fd !== -Errno.Aborted) this.onconnection(fd, undefined);
  }

  /** `status` is 0, or a negated errno. */
  onconnection(status: int, handle: SocketHandle | undefined): void {
    if (handle) admit(this.server, handle);
    else this.server.emit("error", errnoError(-status, "accept"));
  }

  setReferenced(isReferenced: boolean): void {
    setReferenced(this.#watcher, isReferenced);
  }

  /** For a socket that belongs to the primary of a cluster. */
  share(): Sharer {
    return {
      join: (dealsOut, onClose) => {
        this.path = undefined;
        this.#onClose = onClose;
        if (dealsOut) setInterest(this.#watcher, Readiness.None);
      },
      accept: (fd) => this.onconnection(0, new SocketHandle(fd, () => {})),
      close: (onClosed) => void this.server.close(onClosed),
    };
  }

  close(): void {
    if (this.fd < 0) return;
    // The loop takes one more turn, as under Node, so "beforeExit" comes again.
    closeWatcher(this.#watcher, () => {});
    closeBound(this.fd, this.path);
    this.fd = -1;
    this.#onClose?.();
  }
}

function describeDropped(fd: int): object | undefined {
  const [own, peer] = [ownAddress(fd), peerAddress(fd)];
  if (!own) return undefined;
  const local = { localAddress: own.address, localPort: own.port, localFamily: own.family };
  return {
    __proto__: null,
    ...local,
    remoteAddress: peer?.address,
    remotePort: peer?.port,
    remoteFamily: peer?.family,
  };
}

function admit(server: Server, handle: SocketHandle): void {
  if (server._connections >= (server.maxConnections ?? Infinity)) {
    const dropped = describeDropped(handle.fd);
    handle.close();
    return void server.emit("drop", dropped);
  }
  if (server.blockList && ownAddress(handle.fd)) {
    // A peer that has reset its connection has no address, but what it sent could still be read.
    const peer = peerAddress(handle.fd);
    if (!peer || isBlocked(server.blockList, peer.address)) return handle.close();
  }
  const { allowHalfOpen, pauseOnConnect, noDelay, keepAlive, highWaterMark } = server;
  const keepAliveInitialDelay = server.keepAliveInitialDelay * 1000;
  const socket = new Socket({
    handle,
    allowHalfOpen,
    pauseOnCreate: pauseOnConnect,
    noDelay,
    keepAlive,
    keepAliveInitialDelay,
    highWaterMark,
  });
  socket.server = socket._server = server;
  server._connections++;
  server.emit("connection", socket);
  if (socketAccepted.hasSubscribers) socketAccepted.publish({ socket });
}

function failToListen(server: Server, errno: int, endpoint: Endpoint | undefined): void {
  const code = $errorCode(errno);
  const message = `listen ${code}: ${describeErrno(errno)}${endpoint ? ` ${describeEndpoint(endpoint)}` : ""}`;
  const details = { code, errno: -errno, syscall: "listen", address: endpoint?.address ?? null };
  const port = endpoint && (endpoint.port ?? -1);
  const error = Object.assign(new Error(message), details, port ? { port } : undefined);
  listenFailed.publish({ server, error });
  nextTick(() => server.emit("error", error));
}

function startAccepting(server: Server, acceptor: Acceptor): void {
  acceptor.server = server;
  acceptor.setReferenced(server._isReferenced);
  server._handle = acceptor;
  server._pipeName = acceptor.path;
  listenEnded.publish({ server });
  nextTick(() => server._handle && server.emit("listening"));
}

function toBacklog(given: number): int {
  return Math.min(given, 2 ** 31 - 1) | 0 || DEFAULT_BACKLOG;
}

/** `use` gets a descriptor or a negated errno: at once, unless the primary of a cluster has to provide it. */
function bindFor(
  server: Server,
  endpoint: Endpoint,
  options: ListenOptions,
  backlog: number,
  use: (fd: int) => void,
): void {
  if (!sharing.bind || options.exclusive || options.reusePort) return use(openBound(endpoint, options));
  const id = server._listeningId;
  const { host, ipv6Only } = options;
  sharing.bind({ endpoint, options: { host, ipv6Only }, backlog: toBacklog(backlog) }, (fd) => {
    if (id !== server._listeningId) return void (fd >= 0 && closeDescriptor(fd));
    use(fd);
    return server._handle?.share();
  });
}

/** `fd` is bound, or is the negated errno with which that failed. */
function listenOn(server: Server, fd: int, endpoint: Endpoint | undefined, backlog: number): void {
  if (fd < 0) return failToListen(server, -fd, endpoint);
  const path = endpoint?.port === undefined ? endpoint?.address : undefined;
  const result = $listenOnSocket(fd, toBacklog(backlog));
  if (result === 0) return startAccepting(server, new Acceptor(server, fd, path));
  if (endpoint) closeBound(fd, path);
  failToListen(server, -result, endpoint);
}

function listenOnDescriptor(server: Server, fd: int, backlog: number): void {
  const kind = fd === (fd | 0) ? $descriptorKind(fd) : DescriptorKind.Unknown;
  if (kind !== DescriptorKind.Tcp && kind !== DescriptorKind.Pipe)
    return failToListen(server, Errno.Invalid, undefined);
  setNonBlocking(fd);
  listenOn(server, fd, undefined, backlog);
}

function listenOnPort(server: Server, port: int, options: ListenOptions, backlog: number): void {
  const id = server._listeningId;
  const bind = (address: string, fallback?: string): void =>
    bindFor(server, { address, port }, options, backlog, (fd) => {
      if (fd < 0 && fallback && fd !== -Errno.AddressInUse) bind(fallback);
      else listenOn(server, fd, { address, port }, backlog);
    });
  if (!options.host) return bind("::", "0.0.0.0");
  lookupHolder.module.lookup(options.host, { all: true }, (error: Error | null, found: Address[]) => {
    if (id !== server._listeningId) return;
    if (error) server.emit("error", error);
    else bind((found.find(({ address }) => !LINK_LOCAL.test(address)) ?? found[0]).address);
  });
}

function listenOnPath(server: Server, path: string, options: ListenOptions, backlog: number): void {
  const opened = (options.readableAll === true ? 0o444 : 0) | (options.writableAll === true ? 0o222 : 0);
  if (path.startsWith("\0") && (options.readableAll || options.writableAll))
    throw invalidValue(
      "options",
      options,
      "can not set readableAll or writableAllt to true when path is abstract unix socket",
    );
  bindFor(server, { address: path }, options, backlog, (fd) => {
    // libuv reports a missing folder so, as Windows does.
    listenOn(server, fd === -Errno.NoEntry ? -Errno.Access : fd, { address: path }, backlog);
    if (opened !== 0 && server._handle) openUp(server, path, opened);
  });
}

/** Adds the bits of `opened` to the mode of a socket's file. */
function openUp(server: Server, path: string, opened: int): void {
  const status = new Float64Array(Status.Count);
  const result = ($fileCall([Call.Stat, path, status]) ||
    $fileCall([Call.ChangeMode, path, (status[Status.Mode] & 0o777) | opened])) as int;
  if (result === 0) return;
  server._handle!.close();
  server._handle = null;
  throw errnoError(-result, "uv_pipe_chmod");
}

function closeIfDrained(server: Server): void {
  if (!server._handle && server._connections === 0) nextTick(() => server.emit("close"));
}

class ServerMethods extends EventEmitter {
  declare maxConnections: int | undefined;
  declare allowHalfOpen: boolean;
  declare pauseOnConnect: boolean;
  declare noDelay: boolean;
  declare keepAlive: boolean;
  /** In seconds. */
  declare keepAliveInitialDelay: int;
  declare highWaterMark: int;
  declare blockList: BlockList | undefined;
  declare _handle: Acceptor | null;
  declare _pipeName: string | undefined;
  declare _connections: int;
  declare _isReferenced: boolean;
  /** Changes to call off a `listen` that is still finding its address. */
  declare _listeningId: int;

  listen(...args: unknown[]): this {
    if (this._handle)
      throw plainError("ERR_SERVER_ALREADY_LISTEN", "Listen method has been called more than once without closing.");
    const [given, callback] = readEndpointArguments<ListenOptions>(args);
    listenStarted.publish({ server: this, options: given });
    const options: ListenOptions = given._handle || given.handle || given;
    const { fd, path, signal } = options;
    const backlog = Number(options.backlog || args.slice(1, 3).find((arg) => Number(arg) > 0));
    const isAnyPort = args.length === 0 || options.port === null || ("port" in options && options.port === undefined);
    const port = isAnyPort ? 0 : options.port;
    requireAbortSignal(signal, "options.signal");
    this._listeningId++;
    if (options instanceof Acceptor) startAccepting(this, options);
    else if (options instanceof BoundSocket) {
      const bound = takeBound(options);
      listenOn(this, bound.fd, bound.path === undefined ? ownAddress(bound.fd) : { address: bound.path }, backlog);
    } else if (typeof fd === "number" && fd >= 0) listenOnDescriptor(this, fd, backlog);
    else if (typeof port === "number" || typeof port === "string")
      listenOnPort(this, toPort(port, "options.port"), options, backlog);
    else if (path && isPath(path)) listenOnPath(this, path, options, backlog);
    else if ("port" in options || "path" in options) throw invalidValue("options", options);
    else throw invalidValue("options", options, 'must have the property "port" or "path"');
    if (callback) this.once("listening", callback);
    if (signal?.aborted) nextTick(() => this.close());
    else if (signal) this.once("close", addAbortListener(signal, () => this.close())[Symbol.dispose]);
    return this;
  }

  close(callback?: (error?: Error) => void): this {
    const acceptor = this._handle;
    this._listeningId++;
    if (typeof callback === "function")
      this.once(
        "close",
        acceptor ? callback : () => callback(plainError("ERR_SERVER_NOT_RUNNING", "Server is not running.")),
      );
    acceptor?.close();
    this._handle = null;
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
    this._handle?.setReferenced(true);
    return this;
  }

  unref(): this {
    this._isReferenced = false;
    this._handle?.setReferenced(false);
    return this;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  }
}

function onRejection(this: Server, error: unknown, event: string, socket: Socket): void {
  if (event === "connection") socket.destroy(error);
  else this.emit("error", error);
}

Object.assign(ServerMethods.prototype, { [rejectionSymbol]: onRejection });

export type Server = ServerMethods;
export const Server = constructorOf(
  ServerMethods,
  function Server(given?: ServerOptions | Callable, listener?: Callable): unknown {
    if (!(this instanceof ServerMethods)) return Reflect.construct(Server, [given, listener]);
    initializeAs(EventEmitter, this);
    if (typeof given === "function") [given, listener] = [undefined, given];
    const options = given ?? {};
    if (typeof options !== "object") throw invalidType("options", "of type object", options);
    const { keepAliveInitialDelay = 0, highWaterMark = -1 } = options;
    requireNumber(keepAliveInitialDelay, "options.keepAliveInitialDelay");
    requireNumber(highWaterMark, "options.highWaterMark");
    if (!Number.isInteger(highWaterMark)) throw invalidValue("options.highWaterMark", highWaterMark);
    this.allowHalfOpen = !!options.allowHalfOpen;
    this.pauseOnConnect = !!options.pauseOnConnect;
    this.noDelay = !!options.noDelay;
    this.keepAlive = !!options.keepAlive;
    this.keepAliveInitialDelay = Math.max(0, (keepAliveInitialDelay / 1000) | 0);
    this.highWaterMark = highWaterMark < 0 ? getDefaultHighWaterMark(false) : highWaterMark;
    this.blockList = optionalBlockList(options.blockList);
    this._handle = null;
    this._pipeName = undefined;
    this._connections = this._listeningId = 0;
    this._isReferenced = true;
    if (typeof listener === "function") this.on("connection", listener);
  },
);

export function createServer(options?: ServerOptions | Callable, listener?: Callable): Server {
  return new Server(options, listener);
}
