// Loads a small node:http server with wrk, compiled, under Node and under Bun, and compares their speed and memory.
// Then it compares what a request costs the compiled server with many idle connections and with none.
//
//   node scripts/bench-http.js [--seconds 20] [--connections 64] [--idle 10000] [--node PATH] [--bun PATH]
//                              [--tls | --fastify]
//
// With --tls it is a node:https server, and with --fastify a Fastify one. Then there are no idle connections.
// Fails if the compiled server gives an error or misses one of TARGETS. Needs wrk, and an idle machine.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { certify } from "../test/cases/crypto/tls/certificates.mjs";
import { compile, projectWith } from "./bench/project.js";

const SAMPLE_MILLISECONDS = 250;
const IDLE_ROUNDS = 3;
const IDLE_ROUND_SECONDS = 3;
/** `growth` is of the memory that the last quarter of the run needs, against the second. */
const TARGETS = {
  leastRate: { plain: 1.5, tls: 1.3, fastify: 1 },
  mostMemory: { plain: 0.5, tls: 0.5, fastify: 1 },
  mostGrowth: 1.1,
  mostIdleCost: 1.2,
};

const { values: options } = parseArgs({
  options: {
    seconds: { type: "string", default: "20" },
    connections: { type: "string", default: "64" },
    idle: { type: "string", default: "10000" },
    node: { type: "string", default: process.execPath },
    bun: { type: "string" },
    tls: { type: "boolean" },
    fastify: { type: "boolean" },
  },
});

const KIND = ["tls", "fastify"].find((name) => options[name]) ?? "plain";
const PROTOCOL = options.tls ? "https" : "http";
const SERVER = `
import { createServer } from "node:${PROTOCOL}";

let count = 0;
const server = createServer(${JSON.stringify(options.tls ? certify("server") : {})}, (request, response) => {
  response.setHeader("Content-Type", "application/json");
  response.end(JSON.stringify({ path: request.url, host: request.headers.host, count: ++count }));
});
server.keepAliveTimeout = 300_000;
server.listen(0, "127.0.0.1", () => console.log(String(server.address().port)));
`;
const FASTIFY_SERVER = `
import Fastify from "fastify";

let count = 0;
const app = Fastify();
const properties = { path: { type: "string" }, host: { type: "string" }, count: { type: "integer" } };
const schema = { response: { 200: { type: "object", properties } } };
app.get("/hello", { schema }, async (request) => ({ path: request.url, host: request.headers.host, count: ++count }));
await app.listen({ host: "127.0.0.1", port: 0 });
console.log(String(app.server.address().port));
`;

function residentMegabytes(pid) {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
}

/** In user and kernel mode together. The kernel counts hundredths of a second. */
function cpuMicroseconds(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return (Number(user) + Number(system)) * 1e4;
}

function peakOfQuarter(samples, quarter) {
  return Math.max(...samples.slice((samples.length * (quarter - 1)) / 4, (samples.length * quarter) / 4));
}

/** Runs the action with a server that has started, and its port. */
async function withServer(program, args, action) {
  const server = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const failure = once(server, "exit").then(() => Promise.reject(new Error(`${program} has ended`)));
    const port = Number(await Promise.race([once(server.stdout, "data"), failure]));
    return await action({ pid: server.pid, port });
  } finally {
    server.kill();
  }
}

async function load({ pid, port }, connections, seconds) {
  const before = cpuMicroseconds(pid);
  const args = ["-t1", `-c${connections}`, `-d${seconds}s`, `${PROTOCOL}://127.0.0.1:${port}/hello`];
  const { stdout } = await promisify(execFile)("wrk", args);
  return {
    requestsPerSecond: Math.round(/Requests\/sec:\s*([\d.]+)/.exec(stdout)[1]),
    cpuMicrosecondsEach: +((cpuMicroseconds(pid) - before) / /(\d+) requests in/.exec(stdout)[1]).toFixed(2),
    errors: stdout.match(/(Socket errors|Non-2xx).*/g)?.join("; ") ?? "none",
  };
}

async function measure(server) {
  const samples = [];
  const sampler = setInterval(() => samples.push(residentMegabytes(server.pid)), SAMPLE_MILLISECONDS);
  const figures = await load(server, options.connections, options.seconds).finally(() => clearInterval(sampler));
  const growth = +(peakOfQuarter(samples, 4) / peakOfQuarter(samples, 2)).toFixed(2);
  return { ...figures, peakMegabytes: +Math.max(...samples).toFixed(1), growth };
}

/** Each has made one request, and stays open. */
async function openIdle(port, count) {
  const sockets = [];
  while (sockets.length < count) {
    const socket = connect(port, "127.0.0.1");
    sockets.push(socket);
    socket.write("GET / HTTP/1.1\r\nHost: a\r\n\r\n");
    await once(socket, "data");
  }
  return sockets;
}

/** One connection makes the requests, so that each takes a whole turn of the loop. The two servers take turns. */
async function compareIdle(alone, crowded) {
  const sockets = await openIdle(crowded.port, Number(options.idle));
  const costs = [[], []];
  for (let round = 0; round < IDLE_ROUNDS; round++) {
    for (const [i, server] of [alone, crowded].entries())
      costs[i].push((await load(server, 1, IDLE_ROUND_SECONDS)).cpuMicrosecondsEach);
  }
  const open = sockets.filter((socket) => socket.readyState === "open").length;
  const megabytes = residentMegabytes(crowded.pid).toFixed(0);
  for (const socket of sockets) socket.destroy();
  const [withNone, withIdle] = costs.map((each) => Math.min(...each));
  console.log(
    `A request takes ${withIdle} µs of processor time with ${open} idle connections (in ${megabytes} MB), ` +
      `and ${withNone} µs with none: ${(withIdle / withNone).toFixed(2)} times as much`,
  );
  return open === sockets.length && withIdle / withNone <= TARGETS.mostIdleCost;
}

const folder = projectWith(KIND === "fastify" ? ["fastify@5.12.8"] : []);
const source = join(folder, "server.mjs");
writeFileSync(source, KIND === "fastify" ? FASTIFY_SERVER : SERVER);
const executable = compile(source, join(folder, "server"));
const ingot = await withServer(executable, [], measure);
const peers = { Node: await withServer(options.node, [source], measure) };
if (options.bun) peers.Bun = await withServer(options.bun, [source], measure);
console.table({ ingot, ...peers });
const ratios = (peer) => [ingot.requestsPerSecond / peer.requestsPerSecond, ingot.peakMegabytes / peer.peakMegabytes];
for (const [name, peer] of Object.entries(peers)) {
  const [rate, memory] = ratios(peer).map((ratio) => ratio.toFixed(2));
  console.log(`ingot serves ${rate} times ${name}'s requests in ${memory} of its memory`);
}
const [rate, memory] = ratios(peers.Node);
const isAhead = rate >= TARGETS.leastRate[KIND] && memory <= TARGETS.mostMemory[KIND];
const isSteady = ingot.errors === "none" && ingot.growth <= TARGETS.mostGrowth;
const scales =
  KIND !== "plain" ||
  (await withServer(executable, [], (alone) => withServer(executable, [], (crowded) => compareIdle(alone, crowded))));
if (!isAhead || !isSteady || !scales) process.exitCode = 1;
