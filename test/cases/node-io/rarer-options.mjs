// What frameworks and tools rely on besides the main paths: how errors print, agents, async context and monitors.
import assert from "node:assert";
import { AsyncLocalStorage } from "node:async_hooks";
import { execFileSync, execSync, spawn } from "node:child_process";
import { createHmac, createSecretKey, randomUUIDv7 } from "node:crypto";
import { EventEmitter, once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import net from "node:net";
import os from "node:os";
import { createHistogram, monitorEventLoopDelay } from "node:perf_hooks";
import { finished } from "node:stream/promises";
import { isErrored, isReadable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import util from "node:util";
import { deflateRawSync, gzipSync } from "node:zlib";

if (process.env.IS_CHILD) {
  console.log(process.argv.slice(2));
  process.exit();
}

async function show(label, action) {
  try {
    console.log(label, await action());
  } catch (error) {
    console.log(label, `throws ${error}`);
  }
}

async function withServer(handler, use) {
  const server = http.createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  try {
    return await use(`http://127.0.0.1:${port}`, port);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

const get = async (...args) => text((await once(http.get(...args), "response"))[0]);
const sayConnection = (request, response) => response.end(request.headers.connection);

function OldError(message) {
  this.message = message;
}
OldError.prototype = Object.create(Error.prototype);

await show("an error with no stack", () => util.inspect(new OldError("old")));
await show("is thrown as it is", () => new EventEmitter().emit("error", new OldError("old")));
await show("a code in the text", () => Buffer.alloc("1"));
await show("a limit of listeners", () => new EventEmitter().setMaxListeners("5"));
await show("a key that is missing", () => createHmac("sha256", undefined));
await show("a command that is missing", () => execSync(undefined));
await show("a host that is no text", () => http.request({ host: 5, createConnection: () => assert.fail("connects") }));
await show("a callback that is missing", () => fs.readFile("a", "utf8"));
await show("system errors", () => [-17, -4095, -9999].map((n) => util.getSystemErrorMessage(n)));
await show("colour aliases", () => util.inspect(util.styleText(["bgGrey", "faint"], "x", { validateStream: false })));
await show("tags", () => [`${globalThis}`, `${os.platform}`, randomUUIDv7()[14]]);
await show("search paths", () => ["./a", "node:fs"].map((id) => createRequire(import.meta.url).resolve.paths(id)?.length));
await show("the end of a search", () => ["indexOf", "lastIndexOf", "includes"].map((name) => Buffer.from("abcb")[name]("b", 2, 3)));

const [keyA, keyB] = ["a", "b"].map((secret) => createSecretKey(secret, "utf8"));
await show("keys", () => [util.types.isKeyObject(keyA), util.isDeepStrictEqual(keyA, keyB)]);
await show("a cloned file", () => structuredClone(new File(["abc"], "name", { lastModified: 1 })));
await show("a cloned key", () => structuredClone(keyA).equals(keyA));
await show("a cloned URL", () => structuredClone(new URL("http://a/")));
await show("itself as a child", () =>
  execFileSync(process.execPath, [process.argv[1], "argument"], { env: { IS_CHILD: "1" }, encoding: "utf8" }),
);
await show("no signal is named", () => once(spawn("sleep", ["9"], { killSignal: null, timeout: 1 }), "exit"));

const folder = fs.mkdtempSync(`${os.tmpdir()}/rarer-`);
process.chdir(folder);
fs.mkdirSync("a/skipped", { recursive: true });
for (const path of ["a/kept.js", "a/skipped/lost.js"]) fs.writeFileSync(path, "text");
await show("entries", () => fs.readdirSync("a", { withFileTypes: true }));
await show("excluded by name", () => fs.globSync("**/*.js", { exclude: (name) => name === "skipped" }));
await show("rmdir", () => fs.rmdirSync("a", { recursive: true }));
fs.symlinkSync("skipped", "a/link");
await show("a link over a file", () => fs.promises.cp("a/link", "a/kept.js").catch((error) => error.code));
await show("a filter that must be awaited", () => fs.cpSync("a/kept.js", "b", { filter: async () => true }));
await show("links in a tree", async () => [
  fs.readdirSync("a", { recursive: true }).length,
  (await Array.fromAsync(fs.opendirSync("a", { recursive: true }))).length,
]);
await show("a blob", async () => (await fs.openAsBlob("a/kept.js")).text());
const handle = await fs.promises.open("a/kept.js");
await show("a handle's result", () => handle.read(Buffer.alloc(2)));
await handle.close();
fs.rmSync(folder, { recursive: true });

const storage = new AsyncLocalStorage();
await show("context on a reused socket", () =>
  withServer(sayConnection, (url) => {
    const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
    const ask = () => new Promise((resolve) => http.get(url, { agent }, (reply) => reply.resume().on("end", () => resolve(storage.getStore()))));
    return Promise.all([1, 2, 3].map((store) => storage.run(store, ask)));
  }),
);
await show("context of a pipelined request", () => {
  const handler = (request, response) => {
    const inherited = `<${storage.getStore()}>`;
    storage.run(request.url, () => setImmediate(() => response.end(inherited)));
  };
  return withServer(handler, async (url, port) => {
    const socket = net.connect(port, "127.0.0.1");
    socket.write("GET /1 HTTP/1.1\r\nHost: x\r\n\r\nGET /2 HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n");
    return (await text(socket)).match(/<.*?>/g);
  });
});
await show("an agent that makes its sockets", () =>
  withServer(sayConnection, async (url) => {
    let count = 0;
    class Counting extends http.Agent {
      createSocket(...args) {
        count++;
        super.createSocket(...args);
      }
    }
    const agent = new Counting({ maxTotalSockets: 1 });
    const replies = Promise.all([get(url, { agent }), get(url, { agent })]);
    return [count, agent.totalSocketCount, await replies];
  }),
);
await show("another global agent", () =>
  withServer(sayConnection, (url) => {
    http.globalAgent = new http.Agent();
    return get(url);
  }),
);
await show("a write before the socket ends", () => {
  const handler = (request, response) => {
    request.trailers = {};
    assert.equal(request.socket._httpMessage, response);
    response.writeHead(200, { "Content-Length": 2 }).write("ab");
    request.socket.destroySoon();
  };
  return withServer(handler, (url) => get(url));
});
await show("fetch's own host", () =>
  withServer(
    (request, response) => response.end(request.headers.host),
    async (url) => url.endsWith(await (await fetch(url, { headers: { Host: "other" } })).text()),
  ),
);
await show("a request that was sent", () =>
  withServer(
    (request, response) => request.pipe(response),
    async (url) => {
      const request = new Request(url, { method: "POST", body: "body" });
      const copy = request.clone();
      return [await (await fetch(request)).text(), request.bodyUsed, await copy.text()];
    },
  ),
);
for (const [encoding, body] of [["gzip", ""], ["deflate", deflateRawSync("raw")], ["deflate, gzip", gzipSync(deflateRawSync("both"))]]) {
  await show(`lax ${encoding}`, () =>
    withServer(
      (request, response) => response.writeHead(200, { "Content-Encoding": encoding }).end(body),
      async (url) => [await (await fetch(url)).text()],
    ),
  );
}
await show("a redirect in UTF-8", () =>
  withServer(
    ({ url }, response) => (url === "/" ? response.writeHead(302, { location: "/\xc3\xa9" }).end() : response.end(url)),
    async (url) => (await fetch(url)).text(),
  ),
);
await show("a clone of what was fetched", async () => {
  const { headers } = (await fetch("data:;charset=utf-8,a")).clone();
  console.log(headers.get("content-type"));
  headers.set("a", "b");
});
await show("bytes that wait", () =>
  withServer(sayConnection, (url, port) => {
    const socket = net.connect(port, "127.0.0.1");
    socket.write("abc");
    const { bytesWritten } = socket;
    socket.destroy();
    return bytesWritten;
  }),
);
for (const autoSelectFamily of [true, false]) {
  await show(`all addresses are asked for, ${autoSelectFamily}`, () =>
    withServer(sayConnection, async (url, port) => {
      let wantsAll;
      const lookup = (host, { all }, done) => {
        wantsAll = !!all;
        setImmediate(done, null, all ? [{ address: "127.0.0.1", family: 4 }] : "127.0.0.1", 4);
      };
      // Node takes this for a name, and the system for 127.0.0.1, so no name server is asked even if `lookup` is ignored.
      const socket = net.connect({ host: "127.1", port, lookup, autoSelectFamily });
      await once(socket, "connect");
      socket.destroy();
      return wantsAll;
    }),
  );
}

const blocked = new net.BlockList();
blocked.addAddress("1.2.3.4");
blocked.addRange("10.0.0.1", "10.0.0.9");
blocked.addSubnet("fe80::", 10, "ipv6");
console.log(blocked, ["10.0.0.9", "10.0.0.10", "no"].map((address) => blocked.check(address)));
console.log(["::ffff:1.2.3.4", "febf::1", "fec0::"].map((address) => blocked.check(address, "ipv6")));

const source = ReadableStream.from(["a"]);
console.log(isReadable(source), isErrored(source), await Promise.all([finished(source), text(source)]), isReadable(source));

const histogram = createHistogram();
for (let i = 1; i <= 1000; i++) histogram.record(37 * i);
console.log(histogram.min, histogram.max, histogram.mean, histogram.stddev, histogram.percentile(99.9), histogram.percentiles);

const delays = monitorEventLoopDelay({ resolution: 1 });
const before = performance.eventLoopUtilization();
console.log(delays.enable(), delays.enable());
while (delays.count === 0 || performance.eventLoopUtilization(before).idle === 0) await sleep(5);
console.log(delays.disable(), delays.max > 0, performance.eventLoopUtilization(before).utilization < 1);

const observer = new PerformanceObserver((list) => console.log(list.getEntries().map(({ name, detail }) => [name, detail])));
observer.observe({ type: "function" });
console.log(performance.timerify(function add(a, b) { return a + b; })(1, 2));
await sleep(1);
