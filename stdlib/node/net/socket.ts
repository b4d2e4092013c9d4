// net.Socket: a stream over a channel.
import { errnoError, invalidType, notImplemented, outOfRange } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { Buffer } from "../buffer/buffer.ts";
import { Duplex } from "../stream.ts";
import { setNonBlocking } from "../system/calls.ts";
import { Channel } from "../system/channel.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { AbortError, plainError, typeError, whenAborted } from "../internal/errors.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { Deadline } from "../system/deadline.ts";
import { type AddressInfo, ownAddress, peerAddress, SocketOption } from "../system/sockets.ts";
import { readEndpointArguments } from "./address.ts";
import { connectTo, connectToHost } from "./connect.ts";

type Done = (error?: Error | null) => void;

export interface SocketOptions {
  fd?: int;
  allowHalfOpen?: boolean;
  readable?: boolean;
  writable?: boolean;
  highWaterMark?: int;
  pauseOnCreate?: boolean;
  noDelay?: boolean;
  keepAlive?: boolean;
  keepAliveInitialDelay?: number;
  onread?: unknown;
  signal?: AbortSignal;
}

export interface ConnectOptions extends SocketOptions {
  path?: string | null;
  host?: string;
  port?: unknown;
  family?: int;
  localAddress?: string;
  localPort?: int;
  timeout?: number;
  autoSelectFamily?: boolean;
  autoSelectFamilyAttemptTimeout?: number;
  lookup?: (
    host: string,
    options: object,
    callback: (error: Error | null, found: string | { address: string }[]) => void,
  ) => void;
}

/** What a channel's reader does, unless another has taken its place. */
export function receive(socket: Socket, bytes: Uint8Array, count: int): void {
  if (count < 0) return void socket.destroy(errnoError(-count, "read"));
  noteActivity(socket);
  if (count === 0) {
    socket.push(null);
    socket.read(0);
  } else if (!socket.push(Buffer.from(bytes.subarray(0, count)))) socket._handle?.setReading(false);
}

export function noteActivity(socket: Socket): void {
  if (socket.timeout) socket._idleLimit?.set(socket.timeout);
}

/** `fd` must not block. */
export function attach(socket: Socket, fd: int): Channel {
  const channel = new Channel(fd, (bytes, count) => receive(socket, bytes, count));
  socket._handle = socket._lastHandle = channel;
  channel.setReferenced(socket._isReferenced);
  if (socket._noDelay) socket.setNoDelay(true);
  if (socket._keepAliveDelay !== undefined) socket.setKeepAlive(true, socket._keepAliveDelay);
  return channel;
}

function peerOf(socket: Socket): AddressInfo | undefined {
  if (socket._handle && !socket.connecting) socket._peername ??= peerAddress(socket._handle.fd);
  return socket._peername;
}

/** Runs the action once the socket has connected, or fails if it never does. */
function afterConnecting(socket: Socket, done: Done, action: () => void): void {
  const onClose = (): void =>
    done(plainError("ERR_SOCKET_CLOSED_BEFORE_CONNECTION", "Socket closed before the connection was established"));
  socket.once("close", onClose);
  socket.once("connect", () => {
    socket.off("close", onClose);
    action();
  });
}

class SocketMethods extends Duplex {
  declare connecting: boolean;
  declare timeout: number | undefined;
  declare server: { _release(): void } | null;
  declare _handle: Channel | null;
  /** The response that an HTTP server has yet to finish. Packages that shut a server down look for it. */
  declare _httpMessage: { _flush(): void } | null;
  /** Keeps the counts of bytes after closing. */
  declare _lastHandle: Channel | undefined;
  declare _peername: AddressInfo | undefined;
  declare _idleLimit: Deadline | undefined;
  declare _isReferenced: boolean;
  declare _noDelay: boolean;
  declare _keepAliveDelay: number | undefined;

  connect(...args: unknown[]): this {
    const [options, callback] = readEndpointArguments<ConnectOptions>(args);
    if (options.port === undefined && !options.path)
      throw typeError("ERR_MISSING_ARGS", 'The "options" or "port" or "path" argument must be specified');
    if (callback) this.once("connect", callback);
    if (this.destroyed) (this as unknown as { _undestroy(): void })._undestroy();
    this._peername = undefined;
    this.connecting = true;
    noteActivity(this);
    if (options.path) connectTo(this, [{ address: options.path }], options);
    else connectToHost(this, options);
    return this;
  }

  override _read(): void {
    if (this.connecting || !this._handle) this.once("connect", () => this._read());
    else this._handle.setReading(true);
  }

  override write(chunk: unknown, encoding?: unknown, callback?: unknown): boolean {
    if (this.allowHalfOpen || !this.readableEnded || !this.writableEnded) return super.write(chunk, encoding, callback);
    const error = Object.assign(new Error("This socket has been ended by the other party"), { code: "EPIPE" });
    const done = typeof encoding === "function" ? encoding : callback;
    if (typeof done === "function") nextTick(done, error);
    this.destroy(error);
    return false;
  }

  override end(chunk?: unknown, encoding?: unknown, callback?: unknown): this {
    this._httpMessage?._flush();
    return super.end(chunk, encoding, callback);
  }

  override _write(chunk: Uint8Array, encoding: string, done: Done): void {
    if (this.connecting) return afterConnecting(this, done, () => this._write(chunk, encoding, done));
    if (!this._handle) return done(plainError("ERR_SOCKET_CLOSED", "Socket is closed"));
    noteActivity(this);
    this._handle.write(chunk, (errno) => {
      noteActivity(this);
      done(errno === 0 ? null : errnoError(errno, "write"));
    });
  }

  override _writev(chunks: { chunk: unknown }[], done: Done): void {
    this._write(Buffer.concat(chunks.map(({ chunk }) => chunk as Uint8Array)), "buffer", done);
  }

  override _final(done: Done): void {
    if (this.connecting) return void this.once("connect", () => this._final(done));
    if (this._handle) $finishSending(this._handle.fd);
    done();
  }

  override _destroy(error: Error | null, done: Done): void {
    this.connecting = false;
    this._idleLimit?.cancel();
    const announce = (): void => void this.emit("close", !!error);
    const channel = this._handle;
    this._handle = null;
    channel?.close(announce);
    done(error);
    if (!channel) nextTick(announce);
    this.server?._release();
  }

  destroySoon(): void {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once("finish", () => this.destroy());
  }

  resetAndDestroy(): this {
    if (this._handle) $setSocketOption(this._handle.fd, SocketOption.ResetOnClose, 1);
    return this.destroy();
  }

  setTimeout(milliseconds: number, callback?: Callable): this {
    if (typeof milliseconds !== "number") throw invalidType("msecs", "of type number", milliseconds);
    if (!(milliseconds >= 0 && milliseconds < Infinity))
      throw outOfRange("msecs", "a non-negative finite number", milliseconds);
    if (this.destroyed) return this;
    this.timeout = milliseconds;
    (this._idleLimit ??= new Deadline(() => this.emit("timeout"))).set(milliseconds);
    if (callback && milliseconds === 0) this.removeListener("timeout", callback);
    else if (callback) this.once("timeout", callback);
    return this;
  }

  setNoDelay(isEnabled = true): this {
    this._noDelay = !!isEnabled;
    if (this._handle) $setSocketOption(this._handle.fd, SocketOption.NoDelay, +this._noDelay);
    return this;
  }

  setKeepAlive(isEnabled = false, delay = 0): this {
    this._keepAliveDelay = isEnabled ? delay : undefined;
    if (!this._handle) return this;
    $setSocketOption(this._handle.fd, SocketOption.KeepAlive, +!!isEnabled);
    if (isEnabled && delay >= 1000)
      $setSocketOption(this._handle.fd, SocketOption.KeepAliveDelay, Math.floor(delay / 1000));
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

  address(): Partial<AddressInfo> {
    return (this._handle && ownAddress(this._handle.fd)) ?? {};
  }

  get localAddress(): string | undefined {
    return this.address().address;
  }
  get localPort(): int | undefined {
    return this.address().port;
  }
  get localFamily(): string | undefined {
    return this.address().family;
  }
  get remoteAddress(): string | undefined {
    return peerOf(this)?.address;
  }
  get remotePort(): int | undefined {
    return peerOf(this)?.port;
  }
  get remoteFamily(): string | undefined {
    return peerOf(this)?.family;
  }
  get bytesRead(): int {
    return this._lastHandle?.bytesRead ?? 0;
  }
  get bytesWritten(): int {
    // The stream counts a write until all of it has gone, and the channel counts each part as it goes.
    const channel = this._lastHandle;
    return this.writableLength + (channel ? channel.bytesWritten - channel.bytesOfOpenWrite : 0);
  }
  get bufferSize(): int | undefined {
    return this._handle ? this.writableLength : undefined;
  }
  get pending(): boolean {
    return !this._handle || this.connecting;
  }
  get readyState(): string {
    if (this.connecting) return "opening";
    return this.readable ? (this.writable ? "open" : "readOnly") : this.writable ? "writeOnly" : "closed";
  }
}

export type Socket = SocketMethods;
export const Socket = constructorOf(SocketMethods, function Socket(options: SocketOptions = {}): unknown {
  if (!(this instanceof SocketMethods)) return Reflect.construct(Socket, [options]);
  const { fd, readable, writable, highWaterMark, signal } = options;
  if (options.onread) throw notImplemented("The onread option of a socket");
  this.connecting = false;
  this.timeout = this._lastHandle = this._peername = this._idleLimit = undefined;
  this.server = this._handle = this._httpMessage = null;
  this._isReferenced = true;
  this._noDelay = !!options.noDelay;
  this._keepAliveDelay = options.keepAlive ? (options.keepAliveInitialDelay ?? 0) : undefined;
  initializeAs(Duplex, this, {
    allowHalfOpen: !!options.allowHalfOpen,
    emitClose: false,
    readable,
    writable,
    highWaterMark,
  });
  if (fd !== undefined) {
    // Other processes share the standard descriptors, and a read after a poll does not block.
    if (fd > 2) setNonBlocking(fd);
    attach(this, fd);
    if (options.pauseOnCreate) this.pause();
    else if (readable !== false && fd > 2) this.read(0);
  }
  if (signal)
    this.once(
      "close",
      whenAborted(signal, () => this.destroy(new AbortError(signal.reason))),
    );
});

export function connect(...args: unknown[]): Socket {
  const [options] = readEndpointArguments<ConnectOptions>(args);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(...args);
}
