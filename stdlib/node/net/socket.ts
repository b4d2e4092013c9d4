// net.Socket: a stream over a channel.
import { asyncContext } from "../../es/promise/jobs.ts";
import { soleListener } from "../../host/emitter.ts";
import { errnoError, invalidType, outOfRange, requireFunction } from "../../host/errors.ts";
import { DescriptorKind } from "../../host/loop/io.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { emitWarning } from "../../host/process/warnings.ts";
import { allocate, Buffer, fromString } from "../buffer/buffer.ts";
import { channel } from "../diagnostics_channel/channel.ts";
import type { OutgoingMessage } from "../http/outgoing.ts";
import { bindContext, runIn } from "../internal/context.ts";
import {
  integerIn,
  invalidValue,
  missingArguments,
  plainError,
  requireAbortSignal,
  requireNumber,
  typeError,
} from "../internal/errors.ts";
import { type Callback, type Chunk, Duplex, type DuplexOptions } from "../stream.ts";
import { setNonBlocking } from "../system/calls.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { Deadline } from "../system/deadline.ts";
import { type AddressInfo, ownAddress, peerAddress, SocketOption } from "../system/sockets.ts";
import { readEndpointArguments } from "./address.ts";
import { type BlockList, optionalBlockList } from "./block-list.ts";
import { BoundSocket, takeBound } from "./bound-socket.ts";
import { Dialing } from "./connect.ts";
import { SocketHandle } from "./handle.ts";
import { type OnRead, OwnBuffer } from "./own-buffer.ts";

const MAX_TIMEOUT = 2 ** 31 - 1;
/** Writes that wait together are joined up to this size. A larger one is not copied. */
const JOINED_BYTES = 256 * 1024;
const DESCRIPTOR_NAMES = ["UNKNOWN", "FILE", "TTY", "PIPE", "TCP", "UDP"];

const clientConnecting = channel("net.client.socket");

export interface SocketOptions extends DuplexOptions {
  fd?: int;
  handle?: BoundSocket | SocketHandle;
  pauseOnCreate?: boolean;
  manualStart?: boolean;
  noDelay?: boolean;
  keepAlive?: boolean;
  keepAliveInitialDelay?: number;
  typeOfService?: int;
  blockList?: BlockList;
  onread?: OnRead;
}

export interface ConnectOptions extends SocketOptions {
  path?: string | null;
  host?: string;
  port?: unknown;
  family?: int | string;
  hints?: int;
  localAddress?: string;
  localPort?: int;
  timeout?: number;
  autoSelectFamily?: boolean;
  autoSelectFamilyAttemptTimeout?: number;
  lookup?: Callable;
}

/** The arguments of a handle's `setKeepAlive`, after the first. */
type Probing = [delay: int, interval?: int, count?: int];

/** Checks a timeout as timers do. */
export function toDuration(milliseconds: unknown, name: string): number {
  requireNumber(milliseconds, name);
  if (!(milliseconds >= 0 && milliseconds < Infinity))
    throw outOfRange(name, "a non-negative finite number", milliseconds);
  if (milliseconds <= MAX_TIMEOUT) return milliseconds;
  const problem = `${milliseconds} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${MAX_TIMEOUT}.`;
  emitWarning(problem, "TimeoutOverflowWarning");
  return MAX_TIMEOUT;
}

export function noteActivity(socket: Socket): void {
  if (socket.timeout) socket._idleLimit?.set(socket.timeout);
}

function onIdle(socket: Socket): void {
  // A long write that is getting on counts as activity.
  const written = socket._handle?.bytesWritten ?? 0;
  const isProgressing = socket._writableState.writing && written > socket._bytesWhenActive;
  socket._bytesWhenActive = written;
  if (isProgressing) noteActivity(socket);
  else runIn(socket._timeoutContext, socket.emit, socket, ["timeout"]);
}

/** Whether pushing a chunk would do no more than call the borrowing listener. */
function canLend(socket: Socket): boolean {
  const state = socket._readableState;
  const listener = socket._borrowingListener;
  if (listener === undefined || state.flowing !== true || state.length !== 0 || state.decoder !== null) return false;
  return soleListener(socket, "data") === listener && socket.push === SocketMethods.prototype.push;
}

function receive(socket: Socket, bytes: Uint8Array, count: int): void {
  if (count < 0) return void socket.destroy(errnoError(-count, "read"));
  noteActivity(socket);
  if (count === 0) {
    socket.push(null);
    socket.read(0);
  } else if (canLend(socket)) {
    socket._readableState.dataEmitted = true;
    socket._borrowingListener!(bytes, count);
  } else if (socket._ownBuffer) {
    if (!socket._ownBuffer.take(bytes.subarray(0, count))) socket._handle?.setReading(false);
  } else {
    const chunk = allocate(count);
    chunk.set(bytes.subarray(0, count));
    if (!socket.push(chunk)) socket._handle?.setReading(false);
  }
}

/**
 * Writes the first `count` bytes past the stream, if nothing waits in that and the program has not replaced its
 * methods. Gives how many went. A failure is left for the stream to meet again and report.
 */
export function writeAtOnce(socket: Socket, bytes: Uint8Array, count: int): int {
  const { prototype } = SocketMethods;
  if (socket._write !== prototype._write || socket.write !== prototype.write || !socket._handle || socket.connecting)
    return 0;
  const state = socket._writableState;
  if (state.length !== 0 || state.writing || state.corked !== 0 || state.ending) return 0;
  const written = socket._handle.tryWrite(bytes, count);
  noteActivity(socket);
  return written < 0 ? 0 : written;
}

export function useHandle(socket: Socket, handle: SocketHandle): SocketHandle {
  handle.onRead = (bytes, count) => receive(socket, bytes, count);
  handle.setReferenced(socket._isReferenced);
  return (socket._handle = socket._lastHandle = handle);
}

/** `fd` must not block. */
export function attach(socket: Socket, fd: int): SocketHandle {
  return useHandle(socket, new SocketHandle(fd, () => {}));
}

/** Those that were asked for before the socket was connected. */
export function applySettings(socket: Socket): void {
  const handle = socket._handle!;
  if (socket._noDelay) handle.setNoDelay(true);
  if (socket._probing) handle.setKeepAlive(true, ...socket._probing);
  if (socket._typeOfService !== 0) $setSocketOption(handle.fd, SocketOption.TypeOfService, socket._typeOfService);
}

function isTcp(handle: SocketHandle): boolean {
  return $descriptorKind(handle.fd) === DescriptorKind.Tcp;
}

function peerOf(socket: Socket): AddressInfo | undefined {
  if (socket._handle && !socket.connecting) socket._peername ??= peerAddress(socket._handle.fd);
  return socket._peername;
}

/** Runs the action once the socket has connected, or fails if it never does. */
function afterConnecting(socket: Socket, done: Callback, action: () => void): void {
  const onClose = (): void =>
    done(plainError("ERR_SOCKET_CLOSED_BEFORE_CONNECTION", "Socket closed before the connection was established"));
  socket.once("close", onClose);
  socket.once("connect", () => {
    socket.off("close", onClose);
    action();
  });
}

interface Piece {
  readonly chunk: Chunk;
  readonly encoding: string;
}

function bytesOf({ chunk, encoding }: Piece): Uint8Array {
  return typeof chunk === "string" ? fromString(chunk, encoding) : chunk;
}

function writePieces(socket: Socket, pieces: Uint8Array[], done: Callback): void {
  socket._bytesInWrite = pieces.reduce((sum, piece) => sum + piece.length, 0);
  if (socket.connecting)
    return afterConnecting(
      socket,
      done,
      bindContext(() => writePieces(socket, pieces, done)),
    );
  const handle = socket._handle;
  if (!handle) return done(plainError("ERR_SOCKET_CLOSED", "Socket is closed"));
  let index = 0;
  const onWritten = bindContext((errno: int): void => {
    noteActivity(socket);
    if (errno === 0 && index < pieces.length && !socket.destroyed) return handle.write(pieces[index++], onWritten);
    socket._bytesBeforeWrite = undefined;
    done(errno === 0 ? null : errnoError(errno, "write"));
  });
  socket._bytesBeforeWrite = handle.bytesWritten;
  onWritten(0);
  socket._bytesWhenActive = handle.bytesWritten;
}

function joinSmall(chunks: Uint8Array[]): Uint8Array[] {
  const runs: Uint8Array[][] = [];
  let length = Infinity;
  for (const chunk of chunks) {
    if (length + chunk.length > JOINED_BYTES) {
      runs.push([]);
      length = 0;
    }
    runs.at(-1)!.push(chunk);
    length += chunk.length;
  }
  return runs.map((run) => (run.length === 1 ? run[0] : Buffer.concat(run)));
}

function resumeOwnBuffer(socket: Socket): void {
  const buffer = socket._ownBuffer!;
  if (!buffer.isPaused) return;
  buffer.isPaused = false;
  nextTick(() => socket.destroyed || socket.connecting || socket._handle?.setReading(buffer.catchUp()));
}

class SocketMethods extends Duplex {
  declare connecting: boolean;
  declare timeout: number | undefined;
  declare server: object | null;
  declare blockList: BlockList | undefined;
  declare autoSelectFamilyAttemptedAddresses: string[] | undefined;
  declare _handle: SocketHandle | null;
  /** Keeps the counts of bytes after closing. */
  declare _lastHandle: SocketHandle | undefined;
  /** The server that accepted it, and counts it until it closes. */
  declare _server: { _release(): void } | null;
  declare _dialing: Dialing | undefined;
  declare _host: string | null;
  declare _isBound: boolean;
  /** The peer has ended its side, and so this one is ended too. */
  declare _isEndedByPeer: boolean;
  declare _peername: AddressInfo | undefined;
  declare _isReferenced: boolean;
  declare _noDelay: boolean;
  declare _probing: Probing | undefined;
  declare _typeOfService: int;
  declare _bytesInWrite: int;
  declare _idleLimit: Deadline | undefined;
  declare _timeoutContext: unknown;
  /** The TLS socket that it connects for, which is the one that the program knows. */
  declare _wrapper: object | undefined;
  /** The handle's count when the write that is under way began, and when it was last seen to get on. */
  declare _bytesBeforeWrite: int | undefined;
  declare _bytesWhenActive: int;
  declare _ownBuffer: OwnBuffer | undefined;
  /** A listener of "data" that also takes `(bytes, count)` and keeps none of them. While it is alone, nothing is copied. */
  declare _borrowingListener: ((bytes: Uint8Array, count: int) => unknown) | undefined;
  // HTTP keeps these on any stream that it is given. Packages that shut a server down look for them.
  declare _httpMessage: OutgoingMessage | null;
  declare _hadError: boolean;
  declare _paused: boolean;
  declare parser: object | null;

  connect(...args: unknown[]): this {
    const [options, callback] = readEndpointArguments<ConnectOptions>(args);
    if (clientConnecting.hasSubscribers) clientConnecting.publish({ socket: this._wrapper ?? this });
    if (options.port === undefined && (options.path === undefined || options.path === null))
      throw missingArguments('"options" or "port" or "path" argument');
    if (callback) this.once("connect", callback);
    if (this.destroyed) this._undestroy();
    if (this.connecting && !this._isBound) {
      this._handle?.close();
      this._handle = null;
    }
    this.blockList = optionalBlockList(options.blockList) ?? this.blockList;
    if (options.noDelay) this._noDelay = true;
    if (options.keepAlive) this._probing = toProbing(options.keepAliveInitialDelay);
    this._peername = this.autoSelectFamilyAttemptedAddresses = undefined;
    this._isEndedByPeer = false;
    this.connecting = true;
    noteActivity(this);
    (this._dialing = new Dialing(this, options)).start();
    return this;
  }

  override _read(): void {
    if (this.connecting || !this._handle) this.once("connect", () => this._read());
    else if (!this._ownBuffer) this._handle.setReading(true);
    else this._handle.setReading(this._ownBuffer.catchUp());
  }

  override pause(): this {
    if (this._ownBuffer) {
      this._ownBuffer.isPaused = true;
      this._handle?.setReading(false);
    }
    return super.pause();
  }

  override resume(): this {
    if (this._ownBuffer) resumeOwnBuffer(this);
    return super.resume();
  }

  override write(chunk: Chunk, encoding?: unknown, callback?: unknown): boolean {
    this._httpMessage?._flushGathered?.();
    if (!this._isEndedByPeer || !this.writableEnded) return super.write(chunk, encoding, callback);
    const error = Object.assign(new Error("This socket has been ended by the other party"), { code: "EPIPE" });
    const done = typeof encoding === "function" ? encoding : callback;
    if (typeof done === "function") nextTick(done, error);
    this.destroy(error);
    return false;
  }

  override end(chunk?: Chunk, encoding?: unknown, callback?: unknown): this {
    this._httpMessage?._flushGathered?.();
    return super.end(chunk, encoding, callback);
  }

  override _write(chunk: Chunk, encoding: string, done: Callback): void {
    writePieces(this, [bytesOf({ chunk, encoding })], done);
  }

  override _writev(requests: Piece[], done: Callback): void {
    writePieces(this, joinSmall(requests.map(bytesOf)), done);
  }

  override _final(done: Callback): void {
    if (this.connecting) return void this.once("connect", () => this._final(done));
    if (this._handle) $finishSending(this._handle.fd);
    done();
  }

  override _destroy(error: Error | null, done: Callback): void {
    const handle = this._handle;
    const server = this._server;
    const announce = bindContext((): unknown => this.emit("close", !!error));
    this.connecting = false;
    this._idleLimit?.cancel();
    this._handle = this._server = null;
    handle?.close(announce);
    done(error);
    if (!handle) nextTick(announce);
    server?._release();
  }

  destroySoon(): void {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once("finish", () => this.destroy());
  }

  resetAndDestroy(): this {
    const handle = this._handle;
    if (handle && !isTcp(handle)) throw typeError("ERR_INVALID_HANDLE_TYPE", "This handle type cannot be sent");
    if (this.connecting) return this.once("connect", () => this.resetAndDestroy());
    if (!handle) return this.destroy(plainError("ERR_SOCKET_CLOSED", "Socket is closed"));
    $setSocketOption(handle.fd, SocketOption.ResetOnClose, 1);
    return this.destroy();
  }

  setTimeout(milliseconds: number, callback?: Callable): this {
    if (this.destroyed) return this;
    const duration = toDuration(milliseconds, "msecs");
    if (callback !== undefined) requireFunction(callback, "callback");
    this.timeout = milliseconds;
    this._timeoutContext = asyncContext;
    (this._idleLimit ??= new Deadline(() => onIdle(this))).set(duration);
    if (callback && duration === 0) this.removeListener("timeout", callback);
    else if (callback) this.once("timeout", callback);
    return this;
  }

  setNoDelay(isEnabled: unknown = true): this {
    if (this._noDelay === !!isEnabled) return this;
    this._noDelay = !!isEnabled;
    this._handle?.setNoDelay?.(this._noDelay);
    return this;
  }

  setKeepAlive(enable?: unknown, initialDelay?: number, interval?: number, count?: int): this {
    if (typeof enable === "object" && enable !== null)
      ({ enable, initialDelay, interval, count } = enable as Record<string, number | undefined>);
    const probing = toProbing(initialDelay, interval, count);
    if (`${this._probing}` === `${enable ? probing : undefined}`) return this;
    this._probing = enable ? probing : undefined;
    this._handle?.setKeepAlive?.(!!enable, ...probing);
    return this;
  }

  setTypeOfService(tos: int): this {
    if (Number.isNaN(tos)) throw invalidType("tos", "of type number", tos);
    this._typeOfService = integerIn(tos, "tos", 0, 255);
    const result =
      this._handle && isTcp(this._handle) ? $setSocketOption(this._handle.fd, SocketOption.TypeOfService, tos) : 0;
    if (result < 0) throw errnoError(-result, "setTypeOfService");
    return this;
  }

  getTypeOfService(): int {
    const handle = this.connecting ? null : this._handle;
    return handle && isTcp(handle) ? $getSocketOption(handle.fd, SocketOption.TypeOfService) : this._typeOfService;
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
  get bytesWritten(): int | undefined {
    // The stream counts a write until all of it has gone, and the handle counts each part as it goes.
    const state = this._writableState;
    if (!state) return undefined;
    const waiting = state.getBuffer().reduce((sum, { chunk, encoding }) => sum + Buffer.byteLength(chunk, encoding), 0);
    const sent = this._bytesBeforeWrite ?? this._lastHandle?.bytesWritten ?? 0;
    return sent + (state.writing ? this._bytesInWrite : 0) + waiting;
  }
  get bufferSize(): int | undefined {
    return this._handle || this.connecting ? this.writableLength : undefined;
  }
  get pending(): boolean {
    return !this._handle || this.connecting;
  }
  get _connecting(): boolean {
    return this.connecting;
  }
  get readyState(): string {
    if (this.connecting) return "opening";
    return this.readable ? (this.writable ? "open" : "readOnly") : this.writable ? "writeOnly" : "closed";
  }
}

function onPeerEnd(this: Socket): void {
  this._isEndedByPeer = !this.allowHalfOpen;
}

function toProbing(delay = 0, interval?: number, count?: int): Probing {
  return [Math.max(0, (delay / 1000) | 0), interval === undefined ? undefined : (interval / 1000) | 0, count];
}

function checkOptions(options: SocketOptions): void {
  const { keepAliveInitialDelay, typeOfService } = options;
  if (options.objectMode || options.readableObjectMode || options.writableObjectMode) {
    const name = (["objectMode", "readableObjectMode", "writableObjectMode"] as const).find((each) => options[each])!;
    throw invalidValue(`options.${name}`, options[name], "is not supported");
  }
  if (keepAliveInitialDelay !== undefined) requireNumber(keepAliveInitialDelay, "options.keepAliveInitialDelay");
  if (typeOfService !== undefined) integerIn(typeOfService, "options.typeOfService", 0, 255);
  if (options.signal) requireAbortSignal(options.signal, "options.signal");
}

function openDescriptor(socket: Socket, fd: int): void {
  const kind = $descriptorKind(integerIn(fd, "fd", 0, 2 ** 31 - 1));
  if (kind !== DescriptorKind.Pipe && kind !== DescriptorKind.Tcp)
    throw typeError("ERR_INVALID_FD_TYPE", `Unsupported fd type: ${DESCRIPTOR_NAMES[kind]}`);
  // Other processes share the standard descriptors, and a read after a poll does not block.
  if (fd > 2) setNonBlocking(fd);
  attach(socket, fd);
}

export type Socket = SocketMethods;
export const Socket = constructorOf(SocketMethods, function Socket(given?: SocketOptions | int): unknown {
  if (!(this instanceof SocketMethods)) return Reflect.construct(Socket, [given]);
  const options = typeof given === "number" ? { fd: given } : (given ?? {});
  const { fd, handle, onread } = options;
  checkOptions(options);
  this.connecting = this._isEndedByPeer = this._hadError = this._paused = false;
  this.timeout = this._lastHandle = this._dialing = this._peername = this._idleLimit = this._timeoutContext = undefined;
  this._bytesBeforeWrite = this._borrowingListener = undefined;
  this.server = this._server = this._handle = this._host = this._httpMessage = this.parser = null;
  this.blockList = optionalBlockList(options.blockList);
  this._isReferenced = true;
  this._isBound = handle instanceof BoundSocket;
  this._noDelay = !!options.noDelay;
  this._probing = options.keepAlive ? toProbing(options.keepAliveInitialDelay) : undefined;
  this._typeOfService = options.typeOfService ?? 0;
  this._bytesWhenActive = this._bytesInWrite = 0;
  this._ownBuffer = OwnBuffer.isWanted(onread) ? new OwnBuffer(this, onread) : undefined;
  if (handle instanceof BoundSocket) attach(this, takeBound(handle).fd);
  else if (handle instanceof SocketHandle) useHandle(this, handle);
  else if (handle) throw invalidType("options.handle", "an instance of net.BoundSocket", handle);
  else if (fd !== undefined) openDescriptor(this, fd);
  const allowHalfOpen = !!options.allowHalfOpen;
  initializeAs(Duplex, this, { ...options, allowHalfOpen, emitClose: false, autoDestroy: true, decodeStrings: false });
  this.on("end", onPeerEnd);
  if (!this._handle || this._isBound) return;
  applySettings(this);
  if (options.pauseOnCreate) this.readableFlowing = false;
  else if (options.readable !== false && !options.manualStart && fd !== 1 && fd !== 2) this.read(0);
});

export function connect(...args: unknown[]): Socket {
  const [options, callback] = readEndpointArguments<ConnectOptions>(args);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  // Packages that wrap the method expect its arguments in one array.
  return socket.connect([options, callback ?? null]);
}
