// Sockets and servers that go to another process with a message.
import { descriptorOf, Socket as DatagramSocket } from "../dgram/socket.ts";
import { typeError } from "../internal/errors.ts";
import { SocketHandle } from "../net/handle.ts";
import { Server } from "../net/server.ts";
import { Socket } from "../net/socket.ts";
import { setNonBlocking } from "../system/calls.ts";

/** The names are Node's, which may be at the other end. */
export interface HandleDescription {
  type: string;
  dgramType?: string;
}

/** A descriptor that is sent and received as it is. */
export class BareHandle {
  readonly fd: int;

  constructor(fd: int) {
    this.fd = fd;
  }
}

/** The descriptor is undefined or negative if it has been closed. */
export function describeHandle(handle: unknown): [HandleDescription, fd: int | undefined] {
  if (handle instanceof Socket) return [{ type: "net.Socket" }, handle._handle?.fd];
  if (handle instanceof Server) return [{ type: "net.Server" }, handle._handle?.fd];
  if (handle instanceof BareHandle || handle instanceof SocketHandle) return [{ type: "net.Native" }, handle.fd];
  if (handle instanceof DatagramSocket) return [{ type: "dgram.Socket", dgramType: handle.type }, descriptorOf(handle)];
  throw typeError("ERR_INVALID_HANDLE_TYPE", "This handle type cannot be sent");
}

/** A connection that was sent is the receiver's alone. */
export function giveUp(handle: unknown): void {
  if (!(handle instanceof Socket)) return;
  handle._handle!.close();
  handle._server?._release();
  handle._handle = handle._server = null;
  handle.setTimeout(0);
}

export function adoptHandle({ type, dgramType }: HandleDescription, fd: int): object {
  setNonBlocking(fd);
  if (type === "net.Socket") return new Socket({ fd });
  if (type === "net.Server") return new Server().listen({ fd });
  return type === "dgram.Socket" ? new DatagramSocket(dgramType).bind({ fd }) : new BareHandle(fd);
}
