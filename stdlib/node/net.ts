// node:net. This is only a table, so that a program gets no more than the files whose names it imports.
export { isIP, isIPv4, isIPv6 } from "./net/address.ts";
export { BlockList } from "./net/block-list.ts";
export { BoundSocket } from "./net/bound-socket.ts";
export {
  getDefaultAutoSelectFamily,
  getDefaultAutoSelectFamilyAttemptTimeout,
  setDefaultAutoSelectFamily,
  setDefaultAutoSelectFamilyAttemptTimeout,
} from "./net/families.ts";
export { default } from "./net/module.ts";
export { createServer, Server } from "./net/server.ts";
export { SocketAddress } from "./net/socket-address.ts";
export { connect, connect as createConnection, Socket, Socket as Stream } from "./net/socket.ts";
