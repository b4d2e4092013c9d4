// Runs the core tests of the WebAssembly specification. wabt's wast2json turns each script into modules and a list of commands.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { HOST } from "../../dist/index.js";
import { launcherFor } from "../emulator.js";

const USAGE = "Usage: WASM_SPEC_DIR=FOLDER [TARGET=linux-arm64] npm run wasm-spec -- [PATTERN]";
const OUT_OF_SCOPE = /\/(?:gc|memory64)\//;
const FEATURES = [
  "exceptions",
  "tail-call",
  "multi-memory",
  "extended-const",
  "relaxed-simd",
  "function-references",
].map((name) => `--enable-${name}`);
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

function run(command, ...args) {
  const { status, signal, error, stdout, stderr } = spawnSync(command, args, { encoding: "utf8", timeout: 120_000 });
  if (status !== 0) throw error ?? new Error(`${command} ended with ${signal ?? status}: ${stderr}`);
  return stdout;
}

function runScripts(root, pattern, folder) {
  const [executable, list] = [join(folder, "driver"), join(folder, "commands.json")];
  const target = process.env.TARGET ?? HOST;
  run(process.execPath, here("../../dist/cli.js"), "build", here("driver.js"), "-o", executable, `--target=${target}`);
  const driver = launcherFor(executable, target);
  const totals = { passed: 0, failed: 0, refused: 0 };
  for (const name of readdirSync(root, { recursive: true }).toSorted()) {
    if (!/^(?:core|legacy)\/.*\.wast$/.test(name) || OUT_OF_SCOPE.test(name) || !pattern.test(name)) continue;
    const converted = spawnSync("wast2json", [...FEATURES, "--no-check", join(root, name), "-o", list]);
    if (converted.error) throw converted.error;
    if (converted.status !== 0) {
      console.log(`${name}: left out, since wast2json cannot read it`);
      continue;
    }
    try {
      const { failures, ...counts } = JSON.parse(run(driver, list));
      for (const failure of failures) console.log(`${name}:${failure}`);
      for (const [key, count] of Object.entries(counts)) totals[key] += count;
    } catch (error) {
      console.log(`${name}: ${error.message}`);
      totals.failed++;
    }
  }
  return totals;
}

if (!process.env.WASM_SPEC_DIR) throw new Error(USAGE);
const folder = mkdtempSync(join(tmpdir(), "ingot-wasm-spec-"));
try {
  const { passed, failed, refused } = runScripts(
    join(process.env.WASM_SPEC_DIR, "test"),
    new RegExp(process.argv[2] ?? ""),
    folder,
  );
  const share = ((100 * passed) / (passed + failed + refused)).toFixed(2);
  console.log(`${passed} commands pass (${share}%), ${failed} fail, and ${refused} need what ingot does not implement`);
  process.exitCode = failed > 0 ? 1 : 0;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
