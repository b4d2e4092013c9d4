// Connecting a socket: finding a host's addresses, and trying them in turn.
import { systemError } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { Errno } from "../system/calls.ts";
import { Deadline } from "../system/deadline.ts";
import { bindSocket, connectSocket, type Endpoint, newSocket, takeSocketError } from "../system/sockets.ts";
import { describeEndpoint, isIP, lookUp, toPort } from "./address.ts";
import { getDefaultAutoSelectFamily, getDefaultAutoSelectFamilyAttemptTimeout } from "./families.ts";
import { attach, type ConnectOptions, noteActivity, type Socket } from "./socket.ts";

function connectError(errno: int, syscall: string, endpoint: Endpoint): Error {
  return systemError(`${syscall} ${$errorCode(errno)} ${describeEndpoint(endpoint)}`, errno, syscall, endpoint);
}

function finishConnecting(socket: Socket): void {
  socket.connecting = false;
  noteActivity(socket);
  socket.emit("connect");
  socket.emit("ready");
  if (!socket.isPaused()) socket.read(0);
}

/** Tries each endpoint in turn. */
export function connectTo(socket: Socket, endpoints: Endpoint[], options: ConnectOptions, errors: Error[] = []): void {
  if (!socket.connecting) return;
  const endpoint = endpoints[errors.length];
  const fail = (error: Error): void => {
    if (errors.push(error) < endpoints.length) {
      socket._handle?.close(() => {});
      socket._handle = null;
      return connectTo(socket, endpoints, options, errors);
    }
    const { code } = errors[0] as { code?: string };
    socket.destroy(errors.length === 1 ? error : Object.assign(new AggregateError(errors), { code }));
  };
  const fd = newSocket(endpoint);
  if (fd < 0) return fail(connectError(-fd, "connect", endpoint));
  const channel = attach(socket, fd);
  if (options.localAddress || options.localPort) {
    const local = {
      address: options.localAddress ?? (isIP(endpoint.address) === 4 ? "0.0.0.0" : "::"),
      port: options.localPort ?? 0,
    };
    const bound = bindSocket(fd, local);
    if (bound < 0) return fail(connectError(-bound, "bind", local));
  }
  const result = connectSocket(fd, endpoint);
  const patience = new Deadline(() => socket.connecting && fail(connectError(Errno.TimedOut, "connect", endpoint)));
  if (errors.length + 1 < endpoints.length)
    patience.set(options.autoSelectFamilyAttemptTimeout ?? getDefaultAutoSelectFamilyAttemptTimeout());
  channel.whenWritable(() => {
    patience.cancel();
    if (!socket.connecting || socket._handle !== channel) return;
    const errno = result < 0 && result !== -Errno.InProgress ? -result : takeSocketError(fd);
    if (errno === 0) finishConnecting(socket);
    else fail(connectError(errno, "connect", endpoint));
  });
}

export function connectToHost(socket: Socket, options: ConnectOptions): void {
  const port = toPort(options.port, "Port");
  const host = options.host || "localhost";
  if (isIP(host)) return nextTick(connectTo, socket, [{ address: host, port }], options);
  const triesAll = options.autoSelectFamily ?? getDefaultAutoSelectFamily();
  const onFound = (error: Error | null, found: string | (string | { address: string })[]): void => {
    const addresses = error ? [] : [found].flat().map((each) => (typeof each === "string" ? each : each.address));
    socket.emit("lookup", error, addresses[0], error ? undefined : isIP(addresses[0]), host);
    const endpoints = addresses.map((address) => ({ address, port }));
    if (error) socket.destroy(error);
    else connectTo(socket, triesAll ? endpoints : endpoints.slice(0, 1), options);
  };
  if (options.lookup) options.lookup(host, { family: options.family, all: triesAll }, onFound);
  else lookUp(host, options.family ?? 0, onFound);
}
