import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import axios from "axios";
import fetch from "node-fetch";

const server = createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, "http://localhost");
  if (pathname === "/moved") response.writeHead(302, { location: "/echo?from=moved" }).end();
  else if (pathname === "/echo")
    response.end(JSON.stringify({ query: Object.fromEntries(searchParams), sent: await text(request) }));
  else if (pathname === "/stream") Readable.from(["one ", "two"]).pipe(response);
  else if (pathname === "/packed") response.setHeader("content-encoding", "gzip").end(gzipSync("was packed"));
  else response.writeHead(403).end("not here");
}).listen(0, "127.0.0.1");
await once(server, "listening");
const baseURL = `http://127.0.0.1:${server.address().port}`;

const client = axios.create({ baseURL, proxy: false });
console.log((await client.post("/echo", { a: [1] }, { params: { q: "é" } })).data);
for (const path of ["/moved", "/stream", "/packed", "/secret"]) {
  const { status, data } = await client.get(path).catch((error) => error.response);
  const response = await fetch(baseURL + path);
  console.log(status, data, response.status, response.redirected, await response.text());
}
server.close();
