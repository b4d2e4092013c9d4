// A worker can start from a file, or from text, that the build cannot see.
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";

const folder = mkdtempSync(join(tmpdir(), "worker-"));
const script = join(folder, "double.mjs");
writeFileSync(script, 'import { parentPort, workerData } from "node:worker_threads"; parentPort.postMessage(2 * workerData);');
console.log(await once(new Worker(script, { workerData: 21 }), "message"));
rmSync(folder, { recursive: true });

for (const source of ['require("node:worker_threads")', '(await import("node:worker_threads"))']) {
  const text = `${source}.parentPort.postMessage(${process.argv.length} + 1)`;
  console.log(await once(new Worker(text, { eval: true }), "message"));
}
