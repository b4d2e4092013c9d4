import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { createInterface } from "node:readline";
import { PassThrough, Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { createGzip, deflateSync, gunzipSync, gzipSync } from "node:zlib";
import { show } from "./show.ts";

const server = createServer((request, response) => {
  response.sendDate = false;
  if (request.url === "/packed") return response.setHeader("content-encoding", "gzip").end(gzipSync("was packed"));
  if (request.url === "/drop") return request.socket.destroy();
  response.write("one tick, ");
  response.write(Buffer.from("one chunk"));
  setImmediate(() => response.end("!"));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = server.address() as AddressInfo;
const ask = (path: string) => text(connect(port, "127.0.0.1").on("connect", function (this: Writable) {
  this.write(`GET ${path} HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n`);
}));

await show(
  () => {
    const stream = new PassThrough();
    for (const chunk of ["a", new Uint16Array([0x62])]) stream.write(chunk);
    return [stream.read(), stream.read(), stream.read(), stream.readableFlowing];
  },
  () => new Writable().write(5),
  async () => {
    const sink = new Writable();
    await sink[Symbol.asyncDispose]();
    return sink.errored?.name;
  },
  async () => {
    const lines = createInterface({ input: Readable.from(["a\n".repeat(3000), "b\r", "\nc\n".repeat(3000)]), crlfDelay: Infinity });
    let [looped, heard] = [0, 0];
    for await (const _ of lines) if (++looped === 10) lines.on("line", () => heard++);
    return [looped, heard > 0];
  },
  () => deflateSync(Array.from({ length: 3000 }, (_, i) => `w${i % 77}`).join(" ")).length,
  () => `${gunzipSync((createGzip() as any)._processChunk(Buffer.from("at once"), 4))}`,
  () => ask("/"),
  () => ask("/é"),
  async () => (await fetch(`http://127.0.0.1:${port}/packed`)).text(),
  () => fetch(`http://127.0.0.1:${port}/drop`).catch((error) => error.cause.code),
  async () => (await fetch("data:text/plain;base64,aGk=")).text(),
);
server.close();
