// node:net.
import { isIP, isIPv4, isIPv6 } from "./net/address.ts";
import { createServer, Server } from "./net/server.ts";
import { connect, Socket } from "./net/socket.ts";

export { connect, connect as createConnection, createServer, isIP, isIPv4, isIPv6, Server, Socket, Socket as Stream };

export default {
  connect,
  createConnection: connect,
  createServer,
  isIP,
  isIPv4,
  isIPv6,
  Server,
  Socket,
  Stream: Socket,
};
