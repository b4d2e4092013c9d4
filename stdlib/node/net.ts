// node:net.
import { isIP, isIPv4, isIPv6 } from "./net/address.ts";
import { BlockList } from "./net/block-list.ts";
import * as families from "./net/families.ts";
import { createServer, Server } from "./net/server.ts";
import { connect, Socket } from "./net/socket.ts";

export * from "./net/families.ts";
export {
  BlockList,
  connect,
  connect as createConnection,
  createServer,
  isIP,
  isIPv4,
  isIPv6,
  Server,
  Socket,
  Socket as Stream,
};

export default {
  BlockList,
  ...families,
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
