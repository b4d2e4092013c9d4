// Sockets. None of these waits, and one that fails gives a negated errno.
// An endpoint is an IP address, which may have a zone, and a port; or else a path, and a negative port.

/** `version` is that of IP, or 0 for a socket with a path. It does not block. @mutates */
declare function $openSocket(version: int, forDatagrams: boolean): int;
/** Stores two connected descriptors, which block. @mutates */
declare function $openSocketPair(ends: Int32Array): int;
/** @mutates */
declare function $bindSocket(fd: int, address: string, port: int): int;
/** After EINPROGRESS the socket becomes writable, and SocketOption.Error has the outcome. @mutates */
declare function $connectSocket(fd: int, address: string, port: int): int;
/** For datagrams. @mutates */
declare function $disconnectSocket(fd: int): int;
/** @mutates */
declare function $listenOnSocket(fd: int, backlog: int): int;
/** The new descriptor does not block. @mutates */
declare function $acceptConnection(fd: int): int;
/** The peer reads the end of the stream. @mutates */
declare function $finishSending(fd: int): int;
/** Undefined unless it has an IP address. @mutates */
declare function $socketEndpoint(fd: int, ofPeer: boolean): [address: string, version: int, port: int] | undefined;
/** `option` is a SocketOption. @mutates */
declare function $setSocketOption(fd: int, option: int, value: int): int;
/** @mutates */
declare function $getSocketOption(fd: int, option: int): int;

/** A connected socket needs no address. @mutates */
declare function $sendDatagram(fd: int, bytes: Uint8Array, address: string | undefined, port: int): int;
/** Gives the count of bytes, and appends the address, version and port of the sender. */
declare function $receiveDatagram(fd: int, bytes: Uint8Array, sender: unknown[]): int;
/** @mutates */
declare function $setMulticastInterface(fd: int, address: string): int;
/** Joins or leaves a multicast group: on one interface if `local` names it, and for one sender if `source` does. @mutates */
declare function $changeMembership(
  fd: int,
  joins: boolean,
  group: string,
  local: string | undefined,
  source: string | undefined,
): int;
