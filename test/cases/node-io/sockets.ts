// TCP and Unix sockets: back-pressure, half-close, timeouts and errors.
import { once } from "node:events";
import { existsSync, mkdtempSync, rmdirSync } from "node:fs";
import net, { type AddressInfo } from "node:net";
import { tmpdir } from "node:os";

console.log(["127.0.0.1", "::1", "1.2.3", "01.2.3.4", "fe80::1%lo"].map(net.isIP));

// Answers only after the client has finished writing.
const counter = net.createServer({ allowHalfOpen: true }, (socket) => {
  let count = 0;
  socket.on("data", (chunk) => (count += chunk.length)).on("end", () => socket.end(`${count} from ${socket.remoteAddress}`));
});
await once(counter.listen(0, "127.0.0.1"), "listening");
const { port } = counter.address() as AddressInfo;

const client = net.connect(port, "127.0.0.1");
console.log(client.readyState, client.write(Buffer.alloc(20_000_000)));
await once(client, "drain");
client.end("!").setEncoding("utf8").on("data", console.log);
console.log(await once(client, "close"), client.bytesWritten, client.readyState);

const idle = net.connect({ port, host: "127.0.0.1", localAddress: "127.0.0.1", timeout: 20 });
await once(idle, "timeout");
// A client holds its port and does not listen, so nothing else can answer there.
const deafPort = idle.localPort!;
const [refused] = await once(net.connect(deafPort, "127.0.0.1"), "error");
console.log("timed out", idle.remotePort === port, idle.end().resume().destroyed);

const [taken] = await once(net.createServer().listen(port, "127.0.0.1"), "error");
console.log(taken.message.replace(port, "PORT"));
await once(counter.close(), "close");
console.log(refused.message.replace(deafPort, "PORT"), refused.syscall);

const folder = mkdtempSync(`${tmpdir()}/sockets-`);
const path = `${folder}/echo`;
const echo = net.createServer((socket) => socket.pipe(socket)).listen(path);
for await (const chunk of net.connect(path).end("echo")) console.log(`${chunk}`, echo.address() === path);
await once(echo.close(), "close");
console.log(existsSync(path));
rmdirSync(folder);
