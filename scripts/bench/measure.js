// Whole-process wall time and peak memory of one program. Subjects take turns, so that drift hits all alike.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "./subjects.js";

const TIMEOUT_MS = 120_000;

/** Node cannot ask for a child's peak memory, so that takes GNU time. */
function findMemoryMeter() {
  const path = findProgram("gtime", "time");
  return path && spawnSync(path, ["-f", "%M", "true"]).status === 0 ? [path, "-f", "%M"] : [];
}

const METER = findMemoryMeter();

function runOnce(command, expected) {
  const [path, ...args] = [...METER, ...command];
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(path, args, { encoding: "utf8", timeout: TIMEOUT_MS });
  const ms = Math.round((performance.now() - start) * 10) / 10;
  if (status !== 0) return { fault: error?.code === "ETIMEDOUT" ? "timed out" : "crashed" };
  if (stdout !== expected) return { fault: "wrong output" };
  return METER.length > 0 ? { ms, mb: Math.round(Number(stderr.trim().split("\n").at(-1)) / 102.4) / 10 } : { ms };
}

/** By subject: its fastest run as `{ ms, mb }`, or `{ fault }` if any run went wrong. */
export function measure(program, subjects, runs, scratch) {
  const expected = readFileSync(`${program.stem}.out`, "utf8");
  const commands = new Map();
  const results = {};
  for (const [index, { name, prepare }] of subjects.entries()) {
    try {
      const command = prepare(program, join(scratch, `subject${index}`));
      if (command) commands.set(name, command);
    } catch (error) {
      console.error(error.message);
      results[name] = { fault: "did not build" };
    }
  }
  for (let round = 0; round < runs; round++) {
    for (const [name, command] of commands) {
      const best = results[name];
      if (best?.fault) continue;
      const result = runOnce(command, expected);
      if (!best || result.fault || result.ms < best.ms) results[name] = result;
    }
  }
  return results;
}
