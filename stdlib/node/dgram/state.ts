// What a dgram.Socket keeps, and the steps of binding, connecting and sending that follow a lookup.
import { errnoError, invalidType, requireFunction } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { lookup } from "../dns/lookup.ts";
import type { EventEmitter } from "../events.ts";
import { integerIn, plainError, typeError } from "../internal/errors.ts";
import { endpointError, isIP } from "../net/address.ts";
import { BlockList, isBlocked } from "../net/block-list.ts";
import { closeDescriptor, Errno } from "../system/calls.ts";
import { DatagramChannel } from "../system/datagrams.ts";
import { sharing } from "../system/sharing.ts";
import { bindSocket, connectSocket, type Endpoint, SocketOption } from "../system/sockets.ts";

type Lookup = (host: string, family: int, callback: (error: Error | null, address: string) => void) => void;
export type Sent = (error: Error | null, size?: int) => void;

export interface Options {
  type?: unknown;
  lookup?: Lookup;
  ipv6Only?: boolean;
  reuseAddr?: boolean;
  reusePort?: boolean;
  recvBufferSize?: int;
  sendBufferSize?: int;
  receiveBlockList?: BlockList;
  sendBlockList?: BlockList;
}

export enum Progress {
  None,
  UnderWay,
  Done,
}

function checkOptions(options: Options): void {
  for (const name of ["recvBufferSize", "sendBufferSize"] as const)
    if (options[name]) integerIn(options[name], `options.${name}`, 0, 2 ** 32 - 1);
  for (const name of ["receiveBlockList", "sendBlockList"] as const)
    if (options[name] && !BlockList.isBlockList(options[name]))
      throw invalidType(`options.${name}`, "an instance of net.BlockList", options[name]);
  if (options.lookup !== undefined) requireFunction(options.lookup, "lookup");
  if (options.type !== "udp4" && options.type !== "udp6")
    throw typeError("ERR_SOCKET_BAD_TYPE", "Bad socket type specified. Valid types are: udp4, udp6");
}

/** Gives 0 or a negated errno. */
function bindWith(fd: int, endpoint: Endpoint, { ipv6Only, reuseAddr, reusePort }: Options): int {
  const enable = (option: SocketOption, isWanted: unknown): int => (isWanted ? $setSocketOption(fd, option, 1) : 0);
  return (
    enable(SocketOption.ReuseAddress, reuseAddr) ||
    enable(SocketOption.ReusePort, reusePort) ||
    enable(SocketOption.OnlyVersion6, ipv6Only && isIP(endpoint.address) === 6) ||
    bindSocket(fd, endpoint)
  );
}

/** Gives a descriptor, or a negated errno. */
export function openBoundDatagrams(endpoint: Endpoint, options: Options): int {
  const fd = $openSocket(isIP(endpoint.address), true);
  const result = fd < 0 ? 0 : bindWith(fd, endpoint, options);
  if (result < 0) closeDescriptor(fd);
  return result || fd;
}

export class SocketState {
  readonly version: int;
  binding = Progress.None;
  connecting = Progress.None;
  isClosed = false;
  isReferenced = true;
  /** -1 until it is needed. */
  fd: int = -1;
  /** Undefined unless it is bound. */
  channel: DatagramChannel | undefined;
  /** What waits for the binding, and is told if that fails. */
  waiting: ((error: Error | undefined) => void)[] = [];
  readonly #socket: EventEmitter;
  readonly #options: Options;

  constructor(socket: EventEmitter, options: Options) {
    checkOptions(options);
    this.#socket = socket;
    this.#options = options;
    this.version = options.type === "udp4" ? 4 : 6;
  }

  requireRunning(): void {
    if (this.isClosed) throw plainError("ERR_SOCKET_DGRAM_NOT_RUNNING", "Not running");
  }

  get anyAddress(): string {
    return this.version === 4 ? "0.0.0.0" : "::";
  }

  get loopback(): string {
    return this.version === 4 ? "127.0.0.1" : "::1";
  }

  /** Does not call back if the socket closes meanwhile. */
  find(host: string, callback: (error: Error | null, address: string) => void): void {
    (this.#options.lookup ?? lookup)(host, this.version, (error: Error | null, address: string) => {
      if (!this.isClosed) callback(error, address);
    });
  }

  /** Gives the descriptor, or a negated errno. */
  open(): int {
    if (this.fd < 0) this.fd = $openSocket(this.version, true);
    return this.fd;
  }

  /** Gives the error, if there is one. */
  bind(endpoint: Endpoint): Error | undefined {
    const result =
      Math.min(0, this.open()) ||
      (isIP(endpoint.address) === this.version ? bindWith(this.fd, endpoint, this.#options) : -Errno.Invalid);
    if (result < 0) return endpointError(-result, "bind", endpoint);
    this.startReceiving();
    return undefined;
  }

  /** Binds it and says so. In a worker of a cluster, the primary provides the socket unless it is `exclusive`. */
  bindAndFinish(endpoint: Endpoint, exclusive: unknown, close: (onClosed: () => void) => void): void {
    const { ipv6Only, reuseAddr, reusePort } = this.#options;
    if (!sharing.bind || exclusive || reusePort) return this.finishBinding(this.bind(endpoint));
    sharing.bind({ endpoint, options: { ipv6Only, reuseAddr } }, (fd) => {
      if (this.isClosed) return void (fd >= 0 && closeDescriptor(fd));
      if (fd < 0) return void this.finishBinding(endpointError(-fd, "bind", endpoint));
      if (this.fd >= 0) closeDescriptor(this.fd);
      this.fd = fd;
      this.startReceiving();
      nextTick(() => this.finishBinding(null));
      return { join: (_, onClose) => void this.#socket.once("close", onClose), close };
    });
  }

  startReceiving(): void {
    const { receiveBlockList, recvBufferSize, sendBufferSize } = this.#options;
    this.channel = new DatagramChannel(
      this.fd,
      (message, sender) => isBlocked(receiveBlockList, sender.address) || this.#socket.emit("message", message, sender),
      (errno) => this.#socket.emit("error", errnoError(errno, "recvmsg")),
    );
    this.channel.setReferenced(this.isReferenced);
    this.binding = Progress.Done;
    if (recvBufferSize) $setSocketOption(this.fd, SocketOption.ReceiveBuffer, recvBufferSize);
    if (sendBufferSize) $setSocketOption(this.fd, SocketOption.SendBuffer, sendBufferSize);
  }

  finishBinding(error: Error | null | undefined): void {
    const waiting = this.waiting;
    this.waiting = [];
    if (error) {
      this.binding = Progress.None;
      if (this.connecting === Progress.UnderWay) this.connecting = Progress.None;
    }
    if (error) this.#socket.emit("error", error);
    else this.#socket.emit("listening");
    for (const action of waiting) if (!this.isClosed) action(error ?? undefined);
  }

  #refuse({ address }: Endpoint, syscall: string, named: Endpoint): Error | undefined {
    if (isBlocked(this.#options.sendBlockList, address))
      return plainError("ERR_IP_BLOCKED", `IP(${address}) is blocked by net.BlockList`);
    return isIP(address) === this.version ? undefined : endpointError(Errno.Invalid, syscall, named);
  }

  /** `host` is what the program called the peer. Gives the error, if there is one. */
  connect(peer: Endpoint, host: string): Error | undefined {
    const named = { address: host, port: peer.port };
    const refusal = this.#refuse(peer, "connect", named);
    const result = refusal ? 0 : connectSocket(this.fd, peer);
    const error = result < 0 ? endpointError(-result, "connect", named) : refusal;
    this.connecting = error ? Progress.None : Progress.Done;
    return error;
  }

  /** As under Node, a failure that has no callback to hear it is like any other lost datagram. */
  send(bytes: Uint8Array, target: Endpoint | undefined, host: string | undefined, callback: Sent | undefined): void {
    const named = { address: host ?? target?.address ?? "", port: target?.port };
    const refusal = target && this.#refuse(target, "send", named);
    if (refusal) return callback && nextTick(callback, refusal);
    this.channel!.send(bytes, target, (errno) => {
      if (errno === 0) callback?.(null, bytes.length);
      else callback?.(target ? endpointError(errno, "send", named) : errnoError(errno, "send"));
    });
  }
}
