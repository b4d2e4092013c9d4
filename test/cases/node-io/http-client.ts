// The client and fetch: reused connections, large bodies, redirects, and servers that fail.
import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { URLSearchParams } from "node:url";

let connections = 0;
const server = http.createServer((request, response) => {
  if (request.url === "/echo") request.pipe(response.setHeader("Set-Cookie", ["a=1", "b=2"]));
  else if (request.url === "/moved") response.writeHead(307, { location: "/echo" }).end();
  else if (request.url === "/loop") response.writeHead(302, { location: "/loop" }).end();
  else if (request.url === "/drop") request.socket.destroy();
  else if (request.url === "/cut") response.write("half", () => response.destroy());
  else if (request.url === "/stall") response.on("close", () => server.emit("abandoned"));
  else response.end(`${request.method} ${request.url} ${request.headers.authorization}`);
});
await once(server.on("connection", () => connections++).listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

async function read(request: http.ClientRequest): Promise<string> {
  try {
    const [response] = (await once(request, "response")) as [IncomingMessage];
    return Buffer.concat(await response.toArray()).toString();
  } catch (error: any) {
    return `${error.code}: ${error.message}`;
  }
}

const agent = new http.Agent({ keepAlive: true, maxSockets: 2 });
console.log(await Promise.all([1, 2, 3, 4, 5].map((n) => read(http.get(`${origin}/${n}?q`, { agent, auth: "a:b" })))), connections);
const upload = http.request(`${origin}/echo`, { method: "PUT" });
upload.write("é".repeat(4_000_000));
upload.end("!");
console.log((await read(upload)).length);
console.log(await read(http.get(`${origin}/drop`)), await read(http.get(`${origin}/cut`)));
const stalled = http.get(`${origin}/stall`, { timeout: 100 }).on("timeout", () => stalled.destroy());
console.log(await Promise.all([read(stalled), once(server, "abandoned")]));
for (const options of [{ path: "/a b" }, { headers: { x: "a\r\nb" } }, { protocol: "https:" }]) {
  try {
    http.request(origin, options);
  } catch (error: any) {
    console.log(error.code);
  }
}

const moved = await fetch(`${origin}/moved`, { method: "post", body: new URLSearchParams({ a: "b c" }) });
const copy = moved.clone();
console.log(moved.redirected, moved.headers.getSetCookie(), await moved.text(), moved.bodyUsed, (await copy.blob()).size);
await moved.json().catch((error) => console.log(error.message));
const streamed = await fetch(`${origin}/echo`, { method: "PUT", body: Readable.from(["[1,", "2]"]), duplex: "half" } as any);
console.log(await streamed.json(), (await fetch(`${origin}/loop`, { redirect: "manual" })).status);
await fetch(`${origin}/loop`).catch((error) => console.log(error.message, error.cause.message));
await (await fetch(`${origin}/cut`)).text().catch((error) => console.log(error.name, error.message));
const made = Response.json({ a: 1 }, { status: 201, headers: [["B", " 1"], ["b", "2"]] });
console.log(made.status, [...made.headers], await made.bytes());
server.close();
