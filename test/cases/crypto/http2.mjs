// HTTP/2 on loopback: both APIs, flow control, trailers, pushes, resets, limits, and falling back to HTTP/1.1.
import { once } from "node:events";
import http2 from "node:http2";
import https from "node:https";
import { buffer, text } from "node:stream/consumers";
import { certify, LOOPBACK } from "./tls/certificates.mjs";

const identity = certify("server", { extensions: LOOPBACK });
const ca = identity.cert;
const routes = {
  "/echo": (request, response) => request.pipe(response),
  "/version": (request, response) => response.writeHead(201, { "set-cookie": ["a=1", "b=2"] }).end(request.httpVersion),
  "/trailers": (_, response) => {
    response.addTrailers({ checksum: "123" });
    response.end("body");
  },
  "/push": (_, response) => {
    response.createPushResponse({ ":path": "/pushed" }, (_error, pushed) => pushed.end("pushed"));
    response.end();
  },
  "/reset": (_, response) => response.stream.close(http2.constants.NGHTTP2_REFUSED_STREAM),
};
const server = http2.createSecureServer({ ...identity, allowHTTP1: true, maxHeaderListPairs: 10 }, (request, response) => routes[request.url](request, response));
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `https://127.0.0.1:${server.address().port}`;

console.log((await once(http2.connect(origin), "error"))[0].code);
const client = http2.connect(origin, { ca });
const get = (path, headers) => client.request({ ":path": path, ...headers });

const plain = get("/version");
const [{ date, ...headers }] = await once(plain, "response");
console.log(headers, typeof date, await text(plain), client.alpnProtocol);
console.log(await text((await once(https.get(`${origin}/version`, { ca, agent: false }), "response"))[0]));

// Several at once, each much larger than a window.
const bulk = Buffer.alloc(300_001, "0123456789");
const echoes = [1, 2, 3].map(() => buffer(get("/echo", { ":method": "POST" }).end(bulk)));
console.log((await Promise.all(echoes)).map((echo) => echo.equals(bulk)));

console.log((await once(get("/trailers").resume(), "trailers"))[0].checksum);
get("/push").resume();
const [pushed, promised] = await once(client, "stream");
console.log(promised[":path"], await text(pushed));
console.log((await once(get("/reset"), "error"))[0].message);
console.log((await once(get("/version", { many: Array(20).fill("x") }), "error"))[0].message);
console.log(await new Promise((resolve) => client.ping(Buffer.from("12345678"), (_error, _time, payload) => resolve(`${payload}`))));

// A lower limit holds for the streams that open after it.
const earlier = get("/version");
await new Promise((resolve) => client.settings({ maxHeaderListSize: 1 }, resolve));
console.log(await text(earlier), (await once(get("/version"), "error"))[0].message);

server.close();
await once(client, "close");
console.log("closed");
