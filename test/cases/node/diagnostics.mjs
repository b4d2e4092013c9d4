// What the built-in modules publish, and the channels that bound work.
import { AsyncLocalStorage } from "node:async_hooks";
import { spawn } from "node:child_process";
import dgram from "node:dgram";
import dc from "node:diagnostics_channel";
import { EventEmitterAsyncResource, once } from "node:events";
import http from "node:http";
import http2 from "node:http2";

let heard = [];
function listen(prefix, events, describe = (message) => Object.keys(message)) {
  for (const event of events.split(" ")) dc.subscribe(prefix + event, (message, name) => heard.push(`${name} ${describe(message)}`));
}
function report() {
  console.log(heard.sort().join("\n"));
  heard = [];
}
const started = async (server) => `http://127.0.0.1:${(await once(server.listen(0, "127.0.0.1"), "listening"), server.address().port)}`;

listen("", "child_process udp.socket");
listen("tracing:child_process.spawn:", "start end error");
dgram.createSocket("udp4").close();
await Promise.all([once(spawn("true"), "close"), once(spawn("/no/such/program"), "error")]);
report();

listen("undici:request:", "create bodySent headers trailers error", ({ request, response }) => [request.method, request.path, response?.statusCode]);
listen("http.client.", "request.start response.finish");
dc.subscribe("undici:request:create", ({ request }) => request.addHeader("traceparent", "added"));
const plain = http.createServer((request, response) => (request.url === "/drop" ? request.socket.destroy() : response.end(request.headers.traceparent)));
const origin = await started(plain);
console.log(await (await fetch(`${origin}/path?query`, { method: "POST", body: "body" })).text(), await fetch(`${origin}/drop`, { method: "PUT" }).catch((error) => error.message));
plain.close();
report();

listen("http2.client.stream.", "created start finish close error bodyChunkSent bodySent");
listen("http2.server.stream.", "created start finish close error");
const multiplexed = http2.createServer((request, response) => request.resume().on("end", () => response.end("done")));
const session = http2.connect(await started(multiplexed));
await once(session.request({ ":method": "POST" }).end("body").resume(), "close");
session.close();
await new Promise((resolve) => multiplexed.close(resolve));
report();

const storage = new AsyncLocalStorage();
const bounded = dc.boundedChannel("work");
bounded.start.bindStore(storage, ({ id }) => id);
bounded.subscribe({ start: () => console.log("start", storage.getStore()), end: () => console.log("end", storage.getStore()) });
console.log(bounded.run({ id: 7 }, (factor) => factor * storage.getStore(), undefined, 6), storage.getStore());

const emitter = storage.run("maker", () => new EventEmitterAsyncResource({ name: "Queue" }));
emitter.on("job", (job) => console.log(job, storage.getStore(), emitter.asyncResource.eventEmitter === emitter));
storage.run("caller", () => emitter.emit("job", 1));
