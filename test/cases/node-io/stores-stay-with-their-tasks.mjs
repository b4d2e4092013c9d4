// A connection that several tasks use never shows one of them another's AsyncLocalStorage store.
import { AsyncLocalStorage } from "node:async_hooks";
import { once } from "node:events";
import { Agent, createServer, request } from "node:http";
import { connect } from "node:net";

const task = new AsyncLocalStorage();
const atStart = [];
const server = createServer((incoming, response) => {
  atStart.push(task.getStore());
  task.enterWith(incoming.url);
  incoming.resume().on("end", () => setImmediate(() => response.end("done")));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = server.address();

const agent = new Agent({ keepAlive: true, maxSockets: 1 });
function send(name) {
  const seen = [];
  const note = () => seen.push(task.getStore());
  return new Promise((resolve) => {
    const outgoing = request({ host: "127.0.0.1", port, agent, method: "POST", path: `/${name}` }, (response) => {
      note();
      response.on("data", note).on("end", () => resolve([name, seen.filter((store) => store && store !== name)]));
    });
    outgoing.on("socket", note).end(Buffer.alloc(4_000_000), note);
  });
}
console.log(await Promise.all(["first", "second", "third"].map((name) => task.run(name, send, name))));
agent.destroy();

const socket = task.run("opener", () => connect(port, "127.0.0.1"));
await once(socket, "connect");
task.run("earlier", () => socket.setTimeout(5));
console.log(await new Promise((resolve) => task.run("later", () => socket.setTimeout(20, () => resolve(task.getStore())))));
socket.write("GET /a HTTP/1.1\r\nHost: a\r\n\r\nGET /b HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n");
await socket.toArray();
console.log(atStart.slice(0, 4));
server.close();
