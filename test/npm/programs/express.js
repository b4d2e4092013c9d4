import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import express from "express";

const folder = mkdtempSync(join(tmpdir(), "static-"));
writeFileSync(join(folder, "page.html"), "<p>a static page</p>");

const api = express.Router();
api.get("/users/:id", (request, response) => response.json({ params: request.params, query: request.query }));
api.post("/echo", (request, response) => response.status(201).cookie("seen", "a b").send(request.body));
api.get("/fail", () => Promise.reject(Object.assign(new Error("no luck"), { status: 418 })));

const app = express();
app.use(express.json({ limit: 200 }), express.urlencoded({ extended: true }));
app.use("/api", api);
app.use("/files", express.static(folder, { etag: false }));
app.get("/old", (_request, response) => response.redirect("/api/users/7"));
app.use((error, _request, response, _next) => response.status(error.status).type("text").send(error.message));

const server = app.listen(0, "127.0.0.1");
await once(server, "listening");

async function ask(path, options) {
  const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, options);
  const headers = ["content-type", "etag", "set-cookie"].map((name) => response.headers.get(name));
  console.log(path, response.status, ...headers, JSON.stringify(await response.text()));
}

function post(type, body, headers) {
  return ask("/api/echo", { method: "POST", body, headers: { "content-type": type, ...headers } });
}

await ask("/api/users/%C3%A9?a=1&a=2");
await post("application/json", '{"list":[1,2]}');
await post("application/json", gzipSync('{"packed":true}'), { "content-encoding": "gzip" });
await post("application/json", JSON.stringify({ long: "x".repeat(300) }));
await post("application/x-www-form-urlencoded", "a[b]=1&c=d+e");
await ask("/files/page.html");
await ask("/files/page.html", { headers: { range: "bytes=3-10" } });
for (const path of ["/old", "/api/fail", "/missing"]) await ask(path);
server.close();
rmSync(folder, { recursive: true });
