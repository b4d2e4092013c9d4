// dgram.Socket: the members that a program sees. state.ts does the work.
import { describeErrno, describeReceived, errnoError, invalidType, requireString } from "../../host/errors.ts";
import { DescriptorKind } from "../../host/loop/io.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { Buffer } from "../buffer/buffer.ts";
import { EventEmitter } from "../events.ts";
import { dataBytes } from "../internal/data.ts";
import {
  invalidValue,
  missingArguments,
  plainError,
  rangeError,
  requireNumber,
  requireObject,
  typeError,
  whenAborted,
} from "../internal/errors.ts";
import { isIP, toPort } from "../net/address.ts";
import { closeDescriptor, Errno, setNonBlocking } from "../system/calls.ts";
import { channel } from "../diagnostics_channel/channel.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { describedError } from "../system/errors.ts";
import { type AddressInfo, ownAddress, peerAddress, SocketOption } from "../system/sockets.ts";
import { type Options, Progress, type Sent, SocketState } from "./state.ts";

const kState = Symbol("state");
const socketCreated = channel("udp.socket");

const alreadyBound = (): Error => plainError("ERR_SOCKET_ALREADY_BOUND", "Socket is already bound");
const alreadyConnected = (): Error => plainError("ERR_SOCKET_DGRAM_IS_CONNECTED", "Already connected");
const notConnected = (): Error => plainError("ERR_SOCKET_DGRAM_NOT_CONNECTED", "Not connected");

function toPeerPort(port: unknown): int {
  const number = typeof port === "number" || typeof port === "string" ? +port : 0;
  if (number > 0 && number === (number & 0xffff)) return number;
  throw rangeError("ERR_SOCKET_BAD_PORT", `Port should be > 0 and < 65536. Received ${describeReceived(port)}.`);
}

function toNumericAddress(address: unknown, name: string, method: string): string {
  requireString(address, name);
  if (isIP(address)) return address;
  throw invalidValue(name, address, `must be a numeric IP address; ${method} does not perform DNS resolution`);
}

function partOf(data: unknown, offset: unknown, length: unknown): Uint8Array {
  const bytes = dataBytes(data, "buffer");
  const [start, count] = [(offset as number) >>> 0, (length as number) >>> 0];
  if (start + count <= bytes.length) return bytes.subarray(start, start + count);
  throw rangeError(
    "ERR_BUFFER_OUT_OF_BOUNDS",
    `"${start > bytes.length ? "offset" : "length"}" is outside of buffer bounds`,
  );
}

function toDatagram(data: unknown): Uint8Array {
  if (!Array.isArray(data)) return dataBytes(data, "buffer");
  if (data.every((part) => typeof part === "string" || ArrayBuffer.isView(part)))
    return Buffer.concat(data.map((part) => dataBytes(part, "buffer")));
  throw invalidType("buffer list arguments", "of type string or an instance of Buffer, TypedArray, or DataView", data);
}

function check(result: int, syscall: string): void {
  if (result < 0) throw errnoError(-result, syscall);
}

function setOption(socket: SocketMethods, syscall: string, option: SocketOption, value: int): void {
  check($setSocketOption(socket[kState].fd, option, value), syscall);
}

function setHops(socket: SocketMethods, syscall: string, option: SocketOption, hops: unknown, least: int): number {
  requireNumber(hops, "ttl");
  if ((hops | 0) < least || (hops | 0) > 255) check(-Errno.Invalid, syscall);
  setOption(socket, syscall, option, hops | 0);
  return hops;
}

/** Sets the size unless that is undefined. */
function bufferSize(socket: SocketMethods, option: SocketOption, size?: int): int {
  const { fd } = socket[kState];
  const result =
    size === undefined
      ? $getSocketOption(fd, option)
      : size >= 2 ** 31
        ? -Errno.Invalid
        : $setSocketOption(fd, option, size);
  if (result >= 0) return result;
  const syscall = option === SocketOption.ReceiveBuffer ? "uv_recv_buffer_size" : "uv_send_buffer_size";
  const info = { errno: result, code: $errorCode(-result), message: describeErrno(-result), syscall };
  throw describedError("ERR_SOCKET_BUFFER_SIZE", "Could not get or set buffer size", info);
}

function toBufferSize(size: unknown): int {
  if (typeof size === "number" && size >>> 0 === size) return size;
  throw typeError("ERR_SOCKET_BAD_BUFFER_SIZE", "Buffer size must be a positive integer");
}

function changeMembership(
  socket: SocketMethods,
  syscall: string,
  group: unknown,
  local: unknown,
  source?: string,
): void {
  const state = socket[kState];
  state.requireRunning();
  if (!group) throw missingArguments('"multicastAddress" argument');
  check(state.open(), syscall);
  const localText = local === undefined || local === null ? undefined : `${local}`;
  check($changeMembership(state.fd, syscall.startsWith("add"), `${group}`, localText, source), syscall);
}

function changeSourceMembership(
  socket: SocketMethods,
  syscall: string,
  source: unknown,
  group: unknown,
  local: unknown,
): void {
  socket[kState].requireRunning();
  requireString(source, "sourceAddress");
  requireString(group, "groupAddress");
  changeMembership(socket, syscall, group, local, source);
}

function adoptDescriptor(state: SocketState, fd: int): void {
  const kind = $descriptorKind(fd);
  if (kind !== DescriptorKind.Udp)
    throw typeError("ERR_INVALID_FD_TYPE", `Unsupported fd type: ${["UNKNOWN", "FILE", "TTY", "PIPE", "TCP"][kind]}`);
  if (state.fd >= 0) check(-Errno.Exists, "open");
  setNonBlocking((state.fd = fd));
  state.startReceiving();
  state.finishBinding(null);
}

/** A socket that is used before it is bound takes any port. */
function whenBound(socket: SocketMethods, action: (error: Error | undefined) => void): void {
  const state = socket[kState];
  if (state.binding === Progress.None) socket.bind({ port: 0, exclusive: true });
  if (state.binding === Progress.Done) action(undefined);
  else state.waiting.push(action);
}

/** Negative unless it is open. */
export function descriptorOf(socket: SocketMethods): int {
  return socket[kState].fd;
}

class SocketMethods extends EventEmitter {
  declare type: string;
  declare [kState]: SocketState;

  bind(...args: unknown[]): this {
    const state = this[kState];
    state.requireRunning();
    if (state.binding !== Progress.None) throw alreadyBound();
    const callback = typeof args.at(-1) === "function" ? (args.pop() as Callable) : undefined;
    const [first, second] = args;
    const { port, address, fd, exclusive } = (
      typeof first === "object" && first !== null ? first : { port: first, address: second }
    ) as Indexable;
    const number = toPort(port || 0, "Port");
    if (callback) state.waiting.unshift((error) => error || callback.call(this));
    if (typeof fd === "number" && fd > 0) {
      adoptDescriptor(state, fd);
      return this;
    }
    state.binding = Progress.UnderWay;
    state.find((address as string) || state.anyAddress, (error, found) => {
      if (error) state.finishBinding(error);
      else state.bindAndFinish({ address: found, port: number }, exclusive, (onClosed) => this.close(onClosed));
    });
    return this;
  }

  bindSync(options: { port?: unknown; address?: unknown } = {}): AddressInfo {
    const state = this[kState];
    state.requireRunning();
    requireObject(options, "options");
    if (state.binding !== Progress.None) throw alreadyBound();
    const port = toPort(options.port ?? 0, "options.port");
    const error = state.bind({
      address: toNumericAddress(options.address || state.anyAddress, "options.address", "bindSync"),
      port,
    });
    if (error) throw error;
    nextTick(() => state.isClosed || this.emit("listening"));
    return this.address();
  }

  connect(givenPort: unknown, host: unknown = "", callback?: unknown): void {
    const state = this[kState];
    const port = toPeerPort(givenPort);
    if (typeof host === "function") [host, callback] = ["", host];
    requireString(host, "address");
    if (state.connecting !== Progress.None) throw alreadyConnected();
    state.requireRunning();
    state.connecting = Progress.UnderWay;
    const report = (error: Error | undefined): void => {
      if (!error) this.emit("connect");
      else if (!callback) this.emit("error", error);
      else {
        this.off("connect", callback as Callable);
        (callback as Callable)(error);
      }
    };
    if (callback) this.once("connect", callback as Callable);
    const peer = host || state.loopback;
    whenBound(this, (failure) => {
      if (failure) return void (callback && this.off("connect", callback as Callable));
      state.find(peer, (error, address) => {
        if (error) state.connecting = Progress.None;
        nextTick(report, error ?? state.connect({ address, port }, peer));
      });
    });
  }

  connectSync(givenPort: unknown, host?: unknown): void {
    const state = this[kState];
    state.requireRunning();
    const port = toPeerPort(givenPort);
    if (state.connecting !== Progress.None) throw alreadyConnected();
    const address = toNumericAddress((host ?? "") === "" ? state.loopback : host, "address", "connectSync");
    if (state.binding !== Progress.Done) this.bindSync();
    const error = state.connect({ address, port }, address);
    if (error) throw error;
    nextTick(() => state.isClosed || this.emit("connect"));
  }

  disconnect(): void {
    const state = this[kState];
    if (state.connecting !== Progress.Done) throw notConnected();
    check($disconnectSocket(state.fd), "connect");
    state.connecting = Progress.None;
  }

  /** After the data may come an offset and a length; then a port and a host, unless it is connected; then a callback. */
  send(data: unknown, ...args: unknown[]): void {
    const state = this[kState];
    const isConnected = state.connecting === Progress.Done;
    const hasRange = isConnected
      ? typeof args[1] === "number"
      : !!args[3] || (!!args[2] && typeof args[2] !== "function");
    const bytes = hasRange ? partOf(data, ...(args.splice(0, 2) as [unknown, unknown])) : toDatagram(data);
    const callback = args.find((arg) => typeof arg === "function") as Sent | undefined;
    const [givenPort, host] = args.map((arg) => (arg === callback ? undefined : arg));
    if (isConnected && hasRange && (givenPort || host)) throw alreadyConnected();
    if (isConnected && !hasRange && typeof givenPort === "number") throw alreadyConnected();
    const port = isConnected ? 0 : toPeerPort(givenPort);
    if (!isConnected && host !== undefined && host !== null) requireString(host, "address");
    state.requireRunning();
    if (isConnected) return state.send(bytes, undefined, undefined, callback);
    whenBound(this, (failure) => {
      if (failure) return callback?.(failure);
      state.find((host as string) || state.loopback, (error, address) => {
        if (!error) state.send(bytes, { address, port }, (host as string) || undefined, callback);
        else nextTick(() => (callback ? callback(error) : this.emit("error", error)));
      });
    });
  }

  sendto(data: unknown, offset: unknown, length: unknown, port: unknown, host: unknown, callback?: unknown): void {
    requireNumber(offset, "offset");
    requireNumber(length, "length");
    requireNumber(port, "port");
    requireString(host, "address");
    this.send(data, offset, length, port, host, callback);
  }

  close(callback?: unknown): this {
    const state = this[kState];
    if (typeof callback === "function") this.on("close", callback as Callable);
    state.requireRunning();
    if (state.waiting.length > 0) {
      state.waiting.push(() => this.close());
      return this;
    }
    state.isClosed = true;
    if (state.channel) state.channel.close();
    else if (state.fd >= 0) closeDescriptor(state.fd);
    state.fd = -1;
    nextTick(() => this.emit("close"));
    return this;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (!this[kState].isClosed) await new Promise((resolve) => this.close(resolve));
  }

  address(): AddressInfo {
    this[kState].requireRunning();
    const address = ownAddress(this[kState].fd);
    if (!address) check(-Errno.BadDescriptor, "getsockname");
    return address!;
  }

  remoteAddress(): AddressInfo {
    this[kState].requireRunning();
    if (this[kState].connecting !== Progress.Done) throw notConnected();
    return peerAddress(this[kState].fd)!;
  }

  setBroadcast(isEnabled: unknown): void {
    setOption(this, "setBroadcast", SocketOption.Broadcast, isEnabled ? 1 : 0);
  }

  setTTL(hops: unknown): number {
    return setHops(this, "setTTL", SocketOption.TimeToLive, hops, 1);
  }

  setMulticastTTL(hops: unknown): number {
    return setHops(this, "setMulticastTTL", SocketOption.MulticastTimeToLive, hops, -1);
  }

  setMulticastLoopback(isEnabled: unknown): unknown {
    setOption(this, "setMulticastLoopback", SocketOption.MulticastLoop, isEnabled ? 1 : 0);
    return isEnabled;
  }

  setMulticastInterface(address: unknown): void {
    this[kState].requireRunning();
    requireString(address, "interfaceAddress");
    check($setMulticastInterface(this[kState].fd, address), "setMulticastInterface");
  }

  addMembership(group: unknown, local?: unknown): void {
    changeMembership(this, "addMembership", group, local);
  }

  dropMembership(group: unknown, local?: unknown): void {
    changeMembership(this, "dropMembership", group, local);
  }

  addSourceSpecificMembership(source: unknown, group: unknown, local?: unknown): void {
    changeSourceMembership(this, "addSourceSpecificMembership", source, group, local);
  }

  dropSourceSpecificMembership(source: unknown, group: unknown, local?: unknown): void {
    changeSourceMembership(this, "dropSourceSpecificMembership", source, group, local);
  }

  ref(): this {
    this[kState].channel?.setReferenced(true);
    this[kState].isReferenced = true;
    return this;
  }

  unref(): this {
    this[kState].channel?.setReferenced(false);
    this[kState].isReferenced = false;
    return this;
  }

  setRecvBufferSize(size: unknown): void {
    bufferSize(this, SocketOption.ReceiveBuffer, toBufferSize(size));
  }

  setSendBufferSize(size: unknown): void {
    bufferSize(this, SocketOption.SendBuffer, toBufferSize(size));
  }

  getRecvBufferSize(): int {
    return bufferSize(this, SocketOption.ReceiveBuffer);
  }

  getSendBufferSize(): int {
    return bufferSize(this, SocketOption.SendBuffer);
  }

  getSendQueueSize(): int {
    return this[kState].channel?.queuedBytes ?? 0;
  }

  getSendQueueCount(): int {
    return this[kState].channel?.queuedCount ?? 0;
  }
}

export const Socket = constructorOf(SocketMethods, function Socket(given: unknown, listener?: unknown): void {
  initializeAs(EventEmitter, this);
  const options: Options & { signal?: AbortSignal } =
    typeof given === "object" && given !== null ? { ...given } : { type: given };
  const state = (this[kState] = new SocketState(this, options));
  this.type = options.type as string;
  if (typeof listener === "function") this.on("message", listener as Callable);
  if (options.signal !== undefined)
    this.once(
      "close",
      whenAborted(options.signal, () => state.isClosed || this.close()),
    );
  socketCreated.publish({ socket: this });
});

export function createSocket(options: unknown, listener?: unknown): SocketMethods {
  return new Socket(options, listener);
}
