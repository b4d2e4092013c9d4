// A socket that has its own address, and has yet to listen or connect. net.BoundSocket lets a program hold one.
import { errnoError, requireString } from "../../host/errors.ts";
import { invalidValue, plainError, requireBoolean, requireObject } from "../internal/errors.ts";
import { Call, closeDescriptor } from "../system/calls.ts";
import { type AddressInfo, bindSocket, type Endpoint, newSocket, ownAddress, SocketOption } from "../system/sockets.ts";
import { endpointError, isIP, toPort } from "./address.ts";

export interface BindOptions {
  path?: string;
  host?: string | null;
  port?: unknown;
  ipv6Only?: boolean;
  reusePort?: boolean;
}

/** Gives a descriptor, or a negated errno. */
export function openBound(endpoint: Endpoint, { ipv6Only, reusePort }: BindOptions): int {
  const fd = newSocket(endpoint);
  if (fd < 0) return fd;
  if (endpoint.port !== undefined) {
    $setSocketOption(fd, SocketOption.ReuseAddress, 1);
    $setSocketOption(fd, SocketOption.OnlyVersion6, ipv6Only === true ? 1 : 0);
    if (reusePort === true) $setSocketOption(fd, SocketOption.ReusePort, 1);
  }
  const result = bindSocket(fd, endpoint);
  if (result < 0) closeDescriptor(fd);
  return result || fd;
}

function endpointOf(options: BindOptions): Endpoint {
  const { path, host, port, ipv6Only, reusePort } = options;
  if (path !== undefined) {
    if ([host, port, ipv6Only, reusePort].some((option) => option !== undefined))
      throw invalidValue("options", options, "path is mutually exclusive with host, port, ipv6Only, and reusePort");
    requireString(path, "options.path");
    return { address: path };
  }
  requireBoolean(ipv6Only ?? false, "options.ipv6Only");
  requireBoolean(reusePort ?? false, "options.reusePort");
  const address = host ?? (ipv6Only ? "::" : "0.0.0.0");
  requireString(address, "options.host");
  if (!isIP(address))
    throw invalidValue(
      "options.host",
      host,
      "must be a numeric IP address; net.BoundSocket does not perform DNS resolution",
    );
  return { address, port: toPort(port ?? 0, "options.port") };
}

/** The descriptor is the caller's from now on. */
export let takeBound: (bound: BoundSocket) => { fd: int; path: string | undefined };

export class BoundSocket {
  #fd: int;
  readonly #path: string | undefined;

  static {
    takeBound = (bound) => {
      const fd = bound.fd();
      bound.#fd = -1;
      return { fd, path: bound.#path };
    };
  }

  constructor(options: BindOptions = {}) {
    requireObject(options, "options");
    const endpoint = endpointOf(options);
    this.#path = options.path;
    this.#fd = openBound(endpoint, options);
    if (this.#fd < 0) throw this.isPipe ? errnoError(-this.#fd, "bind") : endpointError(-this.#fd, "bind", endpoint);
  }

  get isPipe(): boolean {
    return this.#path !== undefined;
  }

  fd(): int {
    if (this.#fd >= 0) return this.#fd;
    throw plainError("ERR_SOCKET_HANDLE_ADOPTED", "The bound socket has already been adopted by a server or socket");
  }

  address(): AddressInfo | string {
    const fd = this.fd();
    return this.#path ?? ownAddress(fd)!;
  }

  close(): void {
    const { fd, path } = takeBound(this);
    closeBound(fd, path);
  }

  [Symbol.dispose](): void {
    if (this.#fd >= 0) this.close();
  }
}

/** Removes the socket's file too. */
export function closeBound(fd: int, path: string | undefined): void {
  if (path && !path.startsWith("\0")) $fileCall([Call.Unlink, path]);
  closeDescriptor(fd);
}
