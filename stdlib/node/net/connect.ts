// Connecting a socket: finding a host's addresses, and trying them in turn.
import { invalidType, requireFunction, requireString } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { type Address, lookupHolder } from "../dns/lookup.ts";
import { bindContext } from "../internal/context.ts";
import {
  integerIn,
  invalidValue,
  plainError,
  rangeError,
  requireBoolean,
  requireNumber,
  typeError,
} from "../internal/errors.ts";
import { Errno } from "../system/calls.ts";
import { Deadline } from "../system/deadline.ts";
import {
  bindSocket,
  connectSocket,
  type Endpoint,
  newSocket,
  SocketOption,
  takeSocketError,
} from "../system/sockets.ts";
import { endpointError, isIP, toPort } from "./address.ts";
import { isBlocked } from "./block-list.ts";
import {
  getDefaultAutoSelectFamily,
  getDefaultAutoSelectFamilyAttemptTimeout,
  MIN_ATTEMPT_MILLISECONDS,
} from "./families.ts";
import { applySettings, attach, type ConnectOptions, noteActivity, type Socket } from "./socket.ts";

function notAnAddress(address: unknown): Error {
  return typeError("ERR_INVALID_IP_ADDRESS", `Invalid IP address: ${address}`);
}

/** The families take turns, starting with that of the first. */
function interleave(found: Address[]): string[] {
  const addresses = [...new Set(found.map(({ address }) => address))];
  const isLikeFirst = (address: string): boolean => isIP(address) === isIP(addresses[0]);
  const [preferred, others] = [addresses.filter(isLikeFirst), addresses.filter((address) => !isLikeFirst(address))];
  return addresses.flatMap((_, i) => [preferred[i], others[i]]).filter(Boolean);
}

/** One call of `connect`. It stops when its socket is destroyed, or is told to connect again. */
export class Dialing {
  readonly #socket: Socket;
  readonly #options: ConnectOptions;
  readonly #errors: Error[] = [];
  #endpoints: Endpoint[] = [];
  #attemptMilliseconds = 0;

  constructor(socket: Socket, options: ConnectOptions) {
    this.#socket = socket;
    this.#options = options;
  }

  get #isWanted(): boolean {
    return this.#socket.connecting && this.#socket._dialing === this;
  }

  start(): void {
    const { path } = this.#options;
    if (!path) return this.#findHost();
    requireString(path, "options.path");
    this.#endpoints = [{ address: path }];
    this.#attempt();
  }

  #checkOptions(): void {
    const { localAddress, localPort, port, autoSelectFamily, autoSelectFamilyAttemptTimeout } = this.#options;
    if (this.#socket._isBound && (localAddress !== undefined || localPort !== undefined))
      throw invalidValue(
        "options",
        this.#options,
        "localAddress and localPort cannot be used with an adopted bound socket",
      );
    if (localAddress && !isIP(localAddress)) throw notAnAddress(localAddress);
    if (localPort) requireNumber(localPort, "options.localPort");
    if (localPort) toPort(localPort, "options.localPort");
    if (port !== undefined && typeof port !== "number" && typeof port !== "string")
      throw invalidType("options.port", "one of type number or string", port);
    requireBoolean(autoSelectFamily ?? true, "options.autoSelectFamily");
    const patience = autoSelectFamilyAttemptTimeout ?? getDefaultAutoSelectFamilyAttemptTimeout();
    const checked = integerIn(patience, "options.autoSelectFamilyAttemptTimeout", 1, 2 ** 31 - 1);
    this.#attemptMilliseconds = Math.max(checked, MIN_ATTEMPT_MILLISECONDS);
  }

  #findHost(): void {
    const [socket, options] = [this.#socket, this.#options];
    const host = options.host || "localhost";
    requireString(host, "options.host");
    if (host.includes("\0")) throw invalidValue("options.host", host, "must be a string without null bytes");
    this.#checkOptions();
    const port = toPort(options.port ?? 0, "Port");
    const tryAll = (addresses: string[]): void => {
      this.#endpoints = addresses.map((address) => ({ address, port }));
      if (addresses.length > 1) socket.autoSelectFamilyAttemptedAddresses = [];
      this.#attempt();
    };
    if (isIP(host)) return nextTick(tryAll, [host]);

    const find = options.lookup ?? lookupHolder.module.lookup;
    requireFunction(find, "options.lookup");
    const family = options.family === "IPv4" ? 4 : options.family === "IPv6" ? 6 : options.family;
    const isEither = family !== 4 && family !== 6;
    const hints = options.hints || (isEither ? $systemFlag("AI_ADDRCONFIG") : 0);
    const selects =
      isEither &&
      !options.localAddress &&
      !socket._isBound &&
      (options.autoSelectFamily ?? getDefaultAutoSelectFamily());
    const onFound = (error: Error | null, result: string | Address[], version: int): void => {
      if (!this.#isWanted) return;
      const found = (
        error || !selects || !Array.isArray(result) ? [{ address: result, family: version }] : result
      ) as Address[];
      for (const each of found) if (this.#isWanted) socket.emit("lookup", error, each.address, each.family, host);
      const isAddress = (each: Address | undefined): boolean =>
        typeof each?.address === "string" && isIP(each.address) > 0;
      const usable = found.filter((each) => isAddress(each) && (each.family === 4 || each.family === 6));
      if (!error && usable.length > 0) return tryAll(interleave(usable));
      if (!isAddress(found[0])) error ||= notAnAddress(found[0]?.address);
      const problem = `Invalid address family: ${found[0]?.family} ${host}:${options.port}`;
      error ||= Object.assign(rangeError("ERR_INVALID_ADDRESS_FAMILY", problem), { host, port: options.port });
      nextTick(() => socket.destroy(error));
    };
    socket._host = host;
    find(host, selects ? { family, hints, all: true } : { family, hints }, bindContext(onFound));
  }

  #fail(endpoint: Endpoint, error: Error): void {
    const socket = this.#socket;
    socket.emit("connectionAttemptFailed", endpoint.address, endpoint.port, isIP(endpoint.address) || undefined, error);
    this.#giveUp(error);
  }

  /** Goes on to the next address, if there is one. */
  #giveUp(error: Error): void {
    const [socket, errors] = [this.#socket, this.#errors];
    if (!this.#isWanted) return;
    if (errors.push(error) < this.#endpoints.length) {
      socket._handle?.close();
      socket._handle = null;
      return this.#attempt();
    }
    const { code } = errors[0] as { code?: string };
    socket.destroy(errors.length === 1 ? error : Object.assign(new AggregateError(errors), { code }));
  }

  #bind(fd: int, { address }: Endpoint): Error | undefined {
    const { localAddress, localPort } = this.#options;
    if (!localAddress && !localPort) return undefined;
    const local = { address: localAddress || (isIP(address) === 4 ? "0.0.0.0" : "::"), port: localPort ?? 0 };
    $setSocketOption(fd, SocketOption.ReuseAddress, 1);
    const result = isIP(local.address) === isIP(address) ? bindSocket(fd, local) : -Errno.Invalid;
    return result < 0 ? endpointError(-result, "bind", local) : undefined;
  }

  #attempt(): void {
    if (!this.#isWanted) return;
    const socket = this.#socket;
    const endpoint = this.#endpoints[this.#errors.length];
    const { address, port } = endpoint;
    const version = port === undefined ? undefined : isIP(address);
    const failWith = (errno: int): void => this.#fail(endpoint, endpointError(errno, "connect", endpoint));
    if (version && isBlocked(socket.blockList, address))
      return this.#fail(endpoint, plainError("ERR_IP_BLOCKED", `IP(${address}) is blocked by net.BlockList`));
    noteActivity(socket);
    socket.emit("connectionAttempt", address, port, version);
    if (!this.#isWanted) return;
    socket.autoSelectFamilyAttemptedAddresses?.push(`${address}:${port}`);

    const fd = socket._handle?.fd ?? newSocket(endpoint);
    if (fd < 0) return failWith(-fd);
    const handle = socket._handle ?? attach(socket, fd);
    const bindError = version && this.#bind(fd, endpoint);
    if (bindError) return this.#giveUp(bindError);
    const result = connectSocket(fd, endpoint);
    const patience = new Deadline(() => {
      if (!this.#isWanted) return;
      socket.emit("connectionAttemptTimeout", address, port, version);
      this.#giveUp(endpointError(Errno.TimedOut, "connect", endpoint));
    });
    if (this.#errors.length + 1 < this.#endpoints.length) patience.set(this.#attemptMilliseconds);
    handle.whenWritable(
      bindContext(() => {
        patience.cancel();
        if (!this.#isWanted || socket._handle !== handle) return;
        const errno = result < 0 && result !== -Errno.InProgress ? -result : takeSocketError(fd);
        if (errno === 0) this.#succeed();
        else failWith(errno);
      }),
    );
  }

  #succeed(): void {
    const socket = this.#socket;
    socket.connecting = false;
    socket._dialing = undefined;
    noteActivity(socket);
    applySettings(socket);
    socket.emit("connect");
    socket.emit("ready");
    if (!socket.isPaused()) socket.read(0);
  }
}
