// Reads a large log through readline, compiled and under Node, and compares their time and memory.
//
//   node scripts/bench-readline.js [--megabytes 1024] [--node PATH]
//
// Fails if the outputs differ, or if the compiled program's memory grows as it reads. Needs an idle machine.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compile } from "./bench/project.js";
import { parseArgs } from "node:util";

const MEGABYTE = 2 ** 20;
/** Memory is constant if the whole file needs at most this much more than its first quarter. */
const MAX_GROWTH = 1.25;

const READER = `
import { once } from "node:events";
import { createReadStream, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [style, path, end] = process.argv.slice(2);
const input = createReadStream(path, { end: Number(end) });
const lines = createInterface({ input, crlfDelay: Infinity });
let count = 0, length = 0, failures = 0;
function tally(line) {
  count++;
  length += line.length;
  if (line.includes(" 500 ")) failures++;
}
if (style === "loop") for await (const line of lines) tally(line);
else await once(lines.on("line", tally), "close");
const peak = parseInt(readFileSync("/proc/self/status", "utf8").split("VmHWM:")[1]) / 1024;
console.log(JSON.stringify({ totals: [count, length, failures].join(), peak }));
`;

const { values: options } = parseArgs({
  options: { megabytes: { type: "string", default: "1024" }, node: { type: "string", default: process.execPath } },
});

function writeLog(path, megabytes) {
  let text = "";
  for (let i = 0; text.length < MEGABYTE; i++) {
    const status = i % 37 === 0 ? 500 : 200;
    text += `10.0.${i % 256}.${i % 97} - [12/Mar/2026:10:${i % 60}] "GET /items/${i * 7919} HTTP/1.1" ${status} ${i % 9973}\n`;
  }
  for (let i = 0; i < megabytes; i++) appendFileSync(path, text);
}

function measure([program, ...args]) {
  const start = performance.now();
  const { totals, peak } = JSON.parse(execFileSync(program, args, { encoding: "utf8" }));
  return { seconds: +((performance.now() - start) / 1000).toFixed(2), peakMegabytes: +peak.toFixed(1), totals };
}

const folder = mkdtempSync(join(tmpdir(), "bench-readline-"));
try {
  const [source, executable, log] = ["reader.mjs", "reader", "access.log"].map((name) => join(folder, name));
  writeFileSync(source, READER);
  compile(source, executable);
  writeLog(log, Number(options.megabytes));
  const rows = {};
  for (const style of ["loop", "events"]) {
    const quarter = measure([executable, style, log, `${(options.megabytes * MEGABYTE) / 4}`]);
    const ingot = measure([executable, style, log, "Infinity"]);
    const node = measure([options.node, source, style, log, "Infinity"]);
    Object.assign(rows, {
      [`ingot, ${style}, a quarter`]: quarter,
      [`ingot, ${style}`]: ingot,
      [`node, ${style}`]: node,
    });
    if (ingot.totals !== node.totals || ingot.peakMegabytes > MAX_GROWTH * quarter.peakMegabytes) process.exitCode = 1;
  }
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true });
}
