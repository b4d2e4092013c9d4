import { once } from "node:events";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import axios from "axios";
import Koa from "koa";
import fetch from "node-fetch";

const app = new Koa();
app.use(async (context) => {
  if (context.path === "/moved") context.redirect("/echo?from=moved");
  else if (context.path === "/echo") context.body = { query: context.query, sent: await text(context.req) };
  else if (context.path === "/stream") context.body = Readable.from(["one ", "two"]);
  else if (context.path === "/packed") {
    context.set("content-encoding", "gzip");
    context.body = gzipSync("was packed");
  } else context.throw(403, "not here");
});
const server = app.listen(0, "127.0.0.1");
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
