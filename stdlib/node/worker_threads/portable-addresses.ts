// A SocketAddress on its way to another thread.
import { SocketAddress } from "../net/socket-address.ts";

export function pack(object: object): object | undefined {
  return object instanceof SocketAddress ? object.toJSON() : undefined;
}

export function unpack(fields: object): object {
  return new SocketAddress(fields);
}
