// Each option of fetch changes what is sent or what comes back, or is refused.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { deflateRawSync, gzipSync } from "node:zlib";

const server = createServer(async (request, response) => {
  const [, route, argument] = request.url.split("/");
  const body = `${Buffer.concat(await request.toArray().catch(() => []))}`;
  if (route === "redirect") response.writeHead(Number(argument), { location: "/echo" }).end("moved");
  else if (route === "away") response.writeHead(302, { location: decodeURIComponent(argument) }).end();
  else if (route === "status") response.writeHead(Number(argument)).end();
  else if (route === "packed") response.setHeader("content-encoding", "deflate, gzip").end(gzipSync(deflateRawSync("twice")));
  else if (route === "unknown") response.setHeader("content-encoding", "other, gzip").end("as it is");
  else if (route === "corrupt") response.setHeader("content-encoding", "gzip").end("no gzip at all");
  else if (route === "cut") response.setHeader("content-length", 9).write("abc", () => response.destroy());
  else if (route === "text") response.end("served");
  else {
    const fields = request.rawHeaders.slice(2).join(" ").replaceAll(origin, "ORIGIN");
    response.end(`${request.method} ${fields} [${body}]`);
  }
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}`;

const describe = (error) => (error.cause ? `${error} (${error.cause.code ?? ""})` : error.name);
async function show(name, path, init) {
  const summarize = async (response) => `${response.status} ${response.redirected} ${await response.text()}`;
  console.log(`${name}:`, await fetch(origin + path, init).then(summarize).catch(describe));
}
async function* pieces() {
  yield new Uint8Array([97]);
  yield new Uint8Array([98, 99]);
}
const streamed = (headers) => ({ method: "POST", body: ReadableStream.from(pieces()), duplex: "half", headers });
const digest = (algorithm, text) => `${algorithm}-${createHash(algorithm).update(text).digest("base64")}`;

await show("plain", "/");
await show("empty post", "/", { method: "POST" });
await show("empty delete", "/", { method: "DELETE", body: "" });
await show("streamed", "/", streamed());
await show("streamed with its length", "/", streamed({ "content-length": "3" }));
await show("streamed past its length", "/", streamed({ "content-length": "2" }));
await show("streamed short of its length", "/", streamed({ "content-length": "4" }));
for (const cache of ["no-store", "no-cache", "force-cache", "often"]) await show(cache, "/", { cache });
await show("conditional range", "/", { headers: { "if-none-match": "a", range: "bytes=0-" }, mode: "same-origin" });
for (const referrerPolicy of ["", "origin", "unsafe-url", "same-origin"])
  await show(`referrer "${referrerPolicy}"`, "/", { referrer: "http://a.invalid/b?c#d", referrerPolicy });
await show("own referrer", "/", { referrer: `${origin}/from` });
for (const name of ["upgrade", "keep-alive", "expect", "connection"]) await show(name, "/", { headers: { [name]: "a b" } });
for (const status of [301, 303, 307]) await show(`${status}`, `/redirect/${status}`, { method: "POST", body: "a" });
await show("stream redirected", "/redirect/307", streamed());
for (const redirect of ["manual", "error", "never"]) await show(redirect, "/redirect/302", { redirect });
await show("redirect to data", `/away/${encodeURIComponent("data:,a")}`);
for (const status of [204, 407]) await show(`${status}`, `/status/${status}`);
for (const route of ["packed", "unknown", "corrupt", "cut"]) await show(route, `/${route}`);
await show("integrity", "/text", { integrity: `${digest("sha256", "other")} ${digest("sha384", "served")}` });
await show("weaker integrity", "/text", { integrity: `${digest("sha256", "served")} ${digest("sha512", "other")}` });
await show("bad signal", "/", { signal: {} });

const controller = new AbortController();
const arrived = await fetch(`${origin}/text`, { signal: controller.signal });
controller.abort();
console.log("aborted:", await arrived.text().catch((error) => error.name));

const reader = (await fetch(`${origin}/text`)).body.getReader({ mode: "byob" });
for (let i = 0; i < 3; i++) console.log(await reader.read(new Uint8Array(4)));

const original = await fetch(`${origin}/text`);
const copy = original.clone();
console.log(await original.text(), await copy.text(), original.bodyUsed, original.body.locked);

const dispatch = ({ method, path }, handler) => {
  const control = { abort() {}, pause() {}, resume() {}, rawHeaders: [Buffer.from("a"), Buffer.from("b")] };
  handler.onRequestStart(control);
  handler.onResponseStart(control, 201, { a: "b" }, "Made");
  handler.onResponseData(control, Buffer.from(`${method} ${path}`));
  handler.onResponseEnd(control, {});
};
await show("dispatcher", "/x?y", { dispatcher: { dispatch } });
server.close();
