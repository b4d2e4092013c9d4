// A server's socket is a stream to whoever looks at it, HTTP runs over any duplex stream, and neither side outruns the other.
import { createHash } from "node:crypto";
import dns from "node:dns";
import { once } from "node:events";
import { createServer, get, request } from "node:http";
import { connect } from "node:net";
import { duplexPair, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";

const BLOCK = Buffer.from(Array.from({ length: 50_000 }, (_, i) => i % 251));
let answered = 0;
const server = createServer(async (incoming, response) => {
  if (incoming.url === "/echo") await pipeline(incoming, response);
  else if (incoming.url === "/large") response.end(BLOCK, () => answered++);
  else if (!response.writableEnded) response.end(`page ${incoming.url}`);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = server.address();
const line = (path, fields = "") => `GET ${path} HTTP/1.1\r\nHost: a\r\n${fields}\r\n`;
const CLOSE = "Connection: close\r\n";
const lastLine = async (socket) => (await text(socket)).split("\r\n").at(-1);

{
  let seen = "";
  server.once("connection", (socket) => socket.on("data", (chunk) => (seen += chunk)));
  const client = connect(port, "127.0.0.1");
  client.write(line("/watched", CLOSE));
  console.log(await lastLine(client), seen === line("/watched", CLOSE));
}

{
  const client = connect(port, "127.0.0.1");
  const [socket] = await once(server, "connection");
  await sleep(1);
  socket.pause();
  await sleep(1);
  let requests = 0;
  server.once("request", () => requests++);
  client.write(line("/paused", CLOSE));
  await sleep(30);
  const whilePaused = requests;
  socket.resume();
  console.log(await lastLine(client), whilePaused, requests);
}

{
  const [near, far] = duplexPair();
  server.emit("connection", far);
  const [response] = await once(get({ createConnection: () => near, path: "/in-process" }), "response");
  console.log(await text(response));
}

{
  const [sent, received] = [createHash("sha1"), createHash("sha1")];
  const outgoing = request({ host: "127.0.0.1", port, method: "POST", path: "/echo", agent: false });
  const pieces = Array.from({ length: 300 }, (_, i) => BLOCK.subarray(0, [1, 50_000, 700][i % 3]));
  for (const piece of pieces) sent.update(piece);
  const uploading = pipeline(Readable.from(pieces), outgoing);
  for await (const chunk of (await once(outgoing, "response"))[0]) received.update(chunk);
  await uploading;
  console.log("echoed whole:", sent.digest("hex") === received.digest("hex"));
}

{
  // A client that sends and never reads gets no more requests taken once the answers pile up.
  const client = connect(port, "127.0.0.1").pause();
  const padded = line("/large", `Padding: ${"p".repeat(4000)}\r\n`);
  let taken = 0;
  server.on("request", () => taken++);
  client.write(padded.repeat(999) + line("/large", CLOSE));
  await sleep(150);
  const whileUnread = taken;
  await once(client.resume(), "end");
  console.log("held back:", whileUnread < 1000, "answered in the end:", answered);
}

for (const body of ["text", Buffer.from("bytes"), undefined]) {
  server.prependOnceListener("request", (_, response) => response.setHeader("Name", "\xe9").end(body));
  const [response] = await once(get({ host: "127.0.0.1", port, path: "/answered", agent: false }), "response");
  console.log(escape(response.resume().headers.name));
}

dns.lookup = (host, options, callback) => callback(null, [{ address: "127.0.0.1", family: 4 }]);
console.log(await text((await once(get({ host: "replaced.invalid", port, agent: false }), "response"))[0]));
server.close();
