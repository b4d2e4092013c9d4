// The workers of a cluster share a port, each gets connections, and all end when the primary disconnects.
import cluster from "node:cluster";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { text } from "node:stream/consumers";

if (cluster.isPrimary) {
  const workers = [cluster.fork({ NAME: "a" }), cluster.fork({ NAME: "b" })];
  const ports = await Promise.all(workers.map(async (worker) => (await once(worker, "message"))[0]));
  console.log(ports[0].tcp === ports[1].tcp, ports[0].udp === ports[1].udp, Object.keys(cluster.workers));
  console.log(workers.map(({ id, state }) => [id, state]));
  const answers = new Set();
  while (answers.size < 2) answers.add(await text(connect(ports[0].tcp, "127.0.0.1")));
  console.log([...answers].sort());
  const client = createSocket("udp4");
  client.send("ping", ports[0].udp, "127.0.0.1");
  console.log(`${(await once(client, "message"))[0]}`);
  client.close();
  const exits = workers.map((worker) => once(worker, "exit"));
  await new Promise((resolve) => cluster.disconnect(resolve));
  console.log(await Promise.all(exits), workers[0].exitedAfterDisconnect, workers[0].isDead(), cluster.workers);
} else {
  const server = createServer((socket) => socket.end(`${process.env.NAME}${cluster.worker.id}`));
  const datagrams = createSocket("udp4", (message, { port, address }) => datagrams.send(`${message}!`, port, address));
  await Promise.all([once(server.listen(0, "127.0.0.1"), "listening"), once(datagrams.bind(0, "127.0.0.1"), "listening")]);
  process.send({ tcp: server.address().port, udp: datagrams.address().port });
}
