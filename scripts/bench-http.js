// Loads a small node:http server with wrk, compiled and under Node, and compares their speed and memory.
//
//   node scripts/bench-http.js [--seconds 60] [--connections 64] [--node PATH]
//
// Fails if the compiled server gives an error, or its memory keeps growing. Needs wrk, and an idle machine.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";

const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const SAMPLE_MILLISECONDS = 250;
/** Memory is flat if the last quarter of the run needs at most this much more than the second. */
const MAX_GROWTH = 1.1;

const SERVER = `
import { createServer } from "node:http";

let count = 0;
const server = createServer((request, response) => {
  response.setHeader("Content-Type", "application/json");
  response.end(JSON.stringify({ path: request.url, host: request.headers.host, count: ++count }));
});
server.listen(0, "127.0.0.1", () => console.log(String(server.address().port)));
`;

const { values: options } = parseArgs({
  options: {
    seconds: { type: "string", default: "60" },
    connections: { type: "string", default: "64" },
    node: { type: "string", default: process.execPath },
  },
});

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

async function measure(program, args) {
  const server = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
  const samples = [];
  const sampler = setInterval(() => samples.push(residentMegabytes(server.pid)), SAMPLE_MILLISECONDS);
  try {
    const url = `http://127.0.0.1:${Number(await once(server.stdout, "data"))}/hello`;
    const { stdout } = await promisify(execFile)("wrk", [
      "-t1",
      `-c${options.connections}`,
      `-d${options.seconds}s`,
      url,
    ]);
    return {
      requestsPerSecond: Math.round(/Requests\/sec:\s*([\d.]+)/.exec(stdout)[1]),
      cpuMicrosecondsEach: +(cpuMicroseconds(server.pid) / /(\d+) requests in/.exec(stdout)[1]).toFixed(1),
      peakMegabytes: +Math.max(...samples).toFixed(1),
      growth: +(peakOfQuarter(samples, 4) / peakOfQuarter(samples, 2)).toFixed(2),
      errors: stdout.match(/(Socket errors|Non-2xx).*/g)?.join("; ") ?? "none",
    };
  } finally {
    clearInterval(sampler);
    server.kill();
  }
}

const folder = mkdtempSync(join(tmpdir(), "bench-http-"));
try {
  const [source, executable] = [join(folder, "server.mjs"), join(folder, "server")];
  writeFileSync(source, SERVER);
  execFileSync(process.execPath, [CLI, "build", source, "-o", executable], { stdio: "inherit" });
  const ingot = await measure(executable, []);
  const node = await measure(options.node, [source]);
  console.table({ ingot, node });
  const ratio = (figure) => (ingot[figure] / node[figure]).toFixed(2);
  console.log(
    `ingot serves ${ratio("requestsPerSecond")} times Node's requests in ${ratio("peakMegabytes")} of its memory`,
  );
  if (ingot.errors !== "none" || ingot.growth > MAX_GROWTH) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
