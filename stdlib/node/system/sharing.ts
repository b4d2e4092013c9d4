// How a worker of a cluster gets a socket from its primary, where any other process would bind one.
import type { Endpoint } from "./sockets.ts";

export interface Binding {
  readonly endpoint: Endpoint;
  readonly options: { host?: string | null; ipv6Only?: boolean; reuseAddr?: boolean };
  /** Undefined for datagrams. */
  readonly backlog?: int;
}

/** The server or datagram socket that uses one. */
export interface Sharer {
  /** If the primary `dealsOut` the connections, they come through `accept`. */
  join(dealsOut: boolean, onClose: () => void): void;
  accept?(fd: int): void;
  close(onClosed: () => void): void;
}

/** `use` takes over a descriptor, or gets a negated errno. It gives nothing if it has not kept the descriptor. */
export const sharing: { bind?(binding: Binding, use: (fd: int) => Sharer | undefined): void } = {};
