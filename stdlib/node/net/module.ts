// The default export of node:net.
import { isIP, isIPv4, isIPv6, readEndpointArguments } from "./address.ts";
import { BlockList } from "./block-list.ts";
import { BoundSocket } from "./bound-socket.ts";
import {
  getDefaultAutoSelectFamily,
  getDefaultAutoSelectFamilyAttemptTimeout,
  setDefaultAutoSelectFamily,
  setDefaultAutoSelectFamilyAttemptTimeout,
} from "./families.ts";
import { createServer, Server } from "./server.ts";
import { SocketAddress } from "./socket-address.ts";
import { connect, Socket } from "./socket.ts";

/** Packages that wrap `connect` call this. */
function _normalizeArgs(args: unknown[]): unknown[] {
  const [options, callback = null] = readEndpointArguments(args);
  return [options, callback];
}

export default {
  _normalizeArgs,
  BlockList,
  SocketAddress,
  BoundSocket,
  connect,
  createConnection: connect,
  createServer,
  isIP,
  isIPv4,
  isIPv6,
  Server,
  Socket,
  Stream: Socket,
  getDefaultAutoSelectFamily,
  setDefaultAutoSelectFamily,
  getDefaultAutoSelectFamilyAttemptTimeout,
  setDefaultAutoSelectFamilyAttemptTimeout,
};
