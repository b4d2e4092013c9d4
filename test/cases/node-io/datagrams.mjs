// node:dgram, on loopback.
import dgram from "node:dgram";
import { once } from "node:events";
import { BlockList } from "node:net";

const HOST = "127.0.0.1";
async function show(name, action) {
  try {
    console.log(name, await action());
  } catch (error) {
    console.log(name, "throws", error.name, error.code, error.syscall ?? "");
  }
}
async function bound(options) {
  const socket = dgram.createSocket({ type: "udp4", ...options });
  await once(socket.bind(0, HOST), "listening");
  return socket;
}
const sent = (socket, ...args) => new Promise((resolve, reject) => socket.send(...args, (error, size) => (error ? reject(error) : resolve(size))));

const server = await bound();
const { port } = server.address();
const client = await bound();
async function exchange(socket, ...args) {
  const [[message, sender], size] = await Promise.all([once(server, "message"), sent(socket, ...args)]);
  return [`${message}`.slice(0, 20), size, sender.size, sender.family, sender.address, sender.port === socket.address().port];
}
await show("text", () => exchange(client, "héllo", port, HOST));
await show("a part", () => exchange(client, Buffer.from("abcdef"), 1, 3, port, HOST));
await show("a list", () => exchange(client, ["a", Uint8Array.of(98), new DataView(Uint8Array.of(99).buffer)], port));
await show("nothing", () => exchange(client, [], port, HOST));
await show("the largest", () => exchange(client, Buffer.alloc(65507, "x"), port, HOST));
await show("too large", () => sent(client, Buffer.alloc(65508), port, HOST));
await show("out of bounds", () => client.send("abc", 2, 2, port, HOST));
await show("no port", () => client.send("abc", 0, HOST));
await show("no data", () => client.send(1, port, HOST));
await show("the wrong version", () => sent(client, "a", port, "::1"));
await show("in order", async () => {
  const heard = [];
  const all = new Promise((resolve) =>
    server.on("message", function listener(message) {
      heard.push(`${message}`);
      process.nextTick(() => heard.push("tick") === 6 && resolve(server.off("message", listener)));
    }),
  );
  for (const text of "abc") client.send(text, port, HOST);
  await all;
  return heard.join();
});

await show("connected", async () => {
  await new Promise((resolve) => client.connect(port, HOST, resolve));
  return [client.remoteAddress().port === port, await exchange(client, "hi"), await exchange(client, "abcdef", 2, 2)];
});
await show("twice", () => client.connect(port));
await show("elsewhere", () => client.send("a", 0, 1, port, HOST));
await show("disconnected", () => (client.disconnect(), client.remoteAddress()));
await show("nobody there", async () => {
  const [gone, socket] = [await bound(), await bound()];
  socket.connectSync(gone.address().port, HOST);
  await once(gone.close(), "close");
  socket.send("a");
  const [error] = await once(socket, "error");
  socket.close();
  return [error.code, error.syscall];
});

await show("a port in use", async () => {
  const socket = dgram.createSocket("udp4");
  const [error] = await once(socket.bind(port, HOST), "error");
  socket.close();
  return [error.code, error.syscall, error.address];
});
await show("reuseAddr", async () => {
  await using first = await bound({ reuseAddr: true });
  await using second = dgram.createSocket({ type: "udp4", reuseAddr: true });
  return second.bindSync({ port: first.address().port, address: HOST }).port === first.address().port;
});
await show("bound twice", () => server.bind(0));
await show("a lookup of its own", async () => {
  await using socket = await bound({ lookup: (_host, _family, callback) => process.nextTick(callback, null, HOST) });
  return await exchange(socket, "found", port, "somewhere");
});
const blocked = new BlockList();
blocked.addAddress("127.0.0.2");
await show("sendBlockList", async () => {
  await using socket = await bound({ sendBlockList: blocked });
  return await sent(socket, "a", port, "127.0.0.2");
});
await show("receiveBlockList", async () => {
  await using socket = await bound({ receiveBlockList: blocked });
  await using stranger = dgram.createSocket("udp4");
  stranger.bindSync({ address: "127.0.0.2" });
  const heard = once(socket, "message");
  await sent(stranger, "unwanted", socket.address().port, HOST);
  await sent(server, "wanted", socket.address().port, HOST);
  return `${(await heard)[0]}`;
});
await show("a signal", async () => {
  const controller = new AbortController();
  const socket = await bound({ signal: controller.signal });
  controller.abort();
  await once(socket, "close");
  return socket.address();
});

await show("settings", () => [server.setTTL(5), server.setMulticastTTL(0), server.setMulticastLoopback(true), server.setBroadcast(false)]);
await show("ttl", () => server.setTTL(0));
await show("buffers", () => (server.setRecvBufferSize(10_000), [server.getRecvBufferSize(), server.getSendQueueCount()]));
await show("buffer size", () => server.setSendBufferSize(-1));
await show("no group", () => server.addMembership("not an address"));
await show("type", () => dgram.createSocket("tcp"));
const unbound = dgram.createSocket("udp4");
await show("unbound", () => unbound.setBroadcast(true));
await show("unbound", () => unbound.getRecvBufferSize());
await show("unbound", () => unbound.address());
await show("binds by itself, and sends before it closes", async () => {
  const heard = once(server, "message");
  unbound.send("last", port, HOST, () => unbound.close());
  return `${(await heard)[0]}`;
});
client.close();
await show("closed", () => client.close());
server.unref();
