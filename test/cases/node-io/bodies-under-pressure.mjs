// Bodies of seeded shapes arrive whole in both directions, however they are framed, written, corked, queued and read.
import { once } from "node:events";
import { Agent, createServer, request } from "node:http";
import { connect } from "node:net";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";

const rounds = Number(process.argv[2] ?? 24);
const SIZES = [0, 1, 700, 16_384, 50_000, 65_536, 300_000];
const turn = () => new Promise(setImmediate);

function generator(seed) {
  let state = seed * 7919;
  return (limit) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
}

function piecesOf(seed) {
  const below = generator(seed);
  return Array.from({ length: 40 }, (_, i) => {
    const text = String.fromCharCode(97 + (i % 26)).repeat(SIZES[below(SIZES.length)]);
    return below(2) ? text : Buffer.from(text);
  });
}

const wholeOf = (seed) => Buffer.concat(piecesOf(seed).map((piece) => Buffer.from(piece)));

async function send(message, seed) {
  const below = generator(seed + 1);
  if (below(2)) message.setHeader("content-length", wholeOf(seed).length);
  if (below(3) === 0) return pipeline(Readable.from(piecesOf(seed)), message);
  for (const piece of piecesOf(seed)) {
    const corks = below(5) === 0;
    if (corks) message.cork();
    const hasRoom = message.write(piece);
    if (corks) process.nextTick(() => message.uncork());
    if (!hasRoom) await once(message, "drain");
    else if (below(3) === 0) await turn();
  }
  message.end();
}

async function arrivesWhole(chunks, seed) {
  const parts = [];
  for await (const chunk of chunks) if (parts.push(chunk) % (1 + (seed % 3)) === 1) await turn();
  return Buffer.concat(parts).equals(wholeOf(seed));
}

const server = createServer(async (incoming, response) => {
  const seed = Number(incoming.url.slice(1));
  if (incoming.method === "POST") response.setHeader("whole", `${await arrivesWhole(incoming, seed)}`);
  await send(response, seed);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = server.address();
const agent = new Agent({ keepAlive: true, maxSockets: 1 });

async function byRequest(seed) {
  const outgoing = request({ host: "127.0.0.1", port, agent, method: "POST", path: `/${seed}` });
  const [[response]] = await Promise.all([once(outgoing, "response"), send(outgoing, seed)]);
  return response.headers.whole === "true" && arrivesWhole(response, seed);
}

async function byFetch(seed) {
  const init = { method: "POST", body: Readable.from(piecesOf(seed)), duplex: "half" };
  const response = await fetch(`http://127.0.0.1:${port}/${seed}`, init);
  return response.headers.get("whole") === "true" && arrivesWhole(response.body, seed);
}

/** The second response is written while it has no socket. */
async function byPipelining(seed) {
  const socket = connect(port, "127.0.0.1");
  socket.write(`GET /${seed} HTTP/1.1\r\nHost: a\r\n\r\nGET /${seed + 1} HTTP/1.0\r\n\r\n`);
  const last = wholeOf(seed + 1);
  return Buffer.concat(await socket.toArray()).subarray(-last.length).equals(last);
}

const outcomes = [];
for (let seed = 1; seed <= rounds; seed += 4)
  outcomes.push(...(await Promise.all([byRequest(seed), byRequest(seed + 1), byFetch(seed + 2), byPipelining(seed + 3)])));
console.log(outcomes.length, "sent,", outcomes.filter(Boolean).length, "whole");
agent.destroy();
server.close();
