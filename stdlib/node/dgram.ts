// node:dgram.
import { createSocket, Socket } from "./dgram/socket.ts";

export { createSocket, Socket };

export default { createSocket, Socket };
