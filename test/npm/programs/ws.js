import { once } from "node:events";
import { WebSocket, WebSocketServer } from "ws";

const server = new WebSocketServer({ host: "127.0.0.1", port: 0, perMessageDeflate: true });
server.on("connection", (peer) => peer.on("message", (data, binary) => peer.send(data, { binary })));
await once(server, "listening");

const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
await once(client, "open");
for (const message of ["héllo", Buffer.alloc(100_000, "abc"), "again ".repeat(500)]) {
  client.send(message);
  const [data, binary] = await once(client, "message");
  console.log(client.extensions, binary, data.length, data.equals(Buffer.from(message)));
}
client.close(1000, "done");
console.log(await once(client, "close"));
server.close();
