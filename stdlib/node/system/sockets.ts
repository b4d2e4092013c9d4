// Sockets, in the library's terms. stdlib/intrinsics/sockets.d.ts has the operations that need no translation.

/** In the order that runtime/io/sockets.c has. Each takes a number; times are in seconds. */
export enum SocketOption {
  ReuseAddress,
  ReusePort,
  /** Reading it gives, and clears, the errno with which connecting ended. */
  Error,
  KeepAlive,
  ResetOnClose,
  Broadcast,
  ReceiveBuffer,
  SendBuffer,
  NoDelay,
  KeepAliveDelay,
  KeepAliveInterval,
  KeepAliveCount,
  OnlyVersion6,
  TypeOfService,
  TimeToLive,
  MulticastTimeToLive,
  MulticastLoop,
}

export interface AddressInfo {
  address: string;
  family: string;
  port: int;
}

/** An IP address with its port, or a path, which has none. */
export interface Endpoint {
  address: string;
  port?: int;
}

// These three give a negated errno if they fail.

export function newSocket({ address, port }: Endpoint): int {
  return $openSocket(port === undefined ? 0 : address.includes(":") ? 6 : 4, false);
}

export function bindSocket(fd: int, { address, port = -1 }: Endpoint): int {
  return $bindSocket(fd, address, port);
}

export function connectSocket(fd: int, { address, port = -1 }: Endpoint): int {
  return $connectSocket(fd, address, port);
}

/** The errno with which connecting ended, or 0. */
export function takeSocketError(fd: int): int {
  return Math.abs($getSocketOption(fd, SocketOption.Error));
}

function readAddress(fd: int, ofPeer: boolean): AddressInfo | undefined {
  const found = $socketEndpoint(fd, ofPeer);
  return found && { address: found[0], family: found[1] === 4 ? "IPv4" : "IPv6", port: found[2] };
}

// These two give undefined unless it is an IP address.

export function ownAddress(fd: int): AddressInfo | undefined {
  return readAddress(fd, false);
}

export function peerAddress(fd: int): AddressInfo | undefined {
  return readAddress(fd, true);
}
