// What the tests share: building and running programs as a user does.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const CLI = join(ROOT, "dist/cli.js");
const SCRATCH = mkdtempSync(join(tmpdir(), "ingot-test-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

// The expected outputs were recorded in one environment, and programs choose their colours by these.
for (const name of ["CI", "COLORTERM", "FORCE_COLOR", "NO_COLOR", "NODE_DISABLE_COLORS", "TERM_PROGRAM", "TMUX"])
  delete process.env[name];
process.env.TERM = "xterm";

export function scratchFolder() {
  return mkdtempSync(join(SCRATCH, "t"));
}

/** `options.env` adds to the environment. */
export function execute(command, args = [], options = {}) {
  const env = { ...process.env, ...options.env };
  return spawnSync(command, args, { encoding: "utf8", timeout: 600_000, maxBuffer: 1 << 28, ...options, env });
}

export function ingot(args, options) {
  return execute(process.execPath, [CLI, ...args], options);
}

/** Returns a function that waits until the stream's text so far matches a pattern, and gives the match. */
export function outputReader(stream) {
  const chunks = stream.setEncoding("utf8")[Symbol.asyncIterator]();
  let text = "";
  return async (pattern) => {
    while (!pattern.test(text)) {
      const { done, value } = await chunks.next();
      assert.ok(!done, `The output ended without ${pattern}: ${text}`);
      text += value;
    }
    return pattern.exec(text);
  };
}

/** Writes files, by relative path, into a new folder, and returns it. */
export function project(files) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Returns the executable. */
export function build(entry, flags = []) {
  const output = join(scratchFolder(), "program");
  const result = ingot(["build", entry, "-o", output, "--verify-ir", ...flags]);
  assert.equal(result.status, 0, result.stderr);
  return output;
}

/** The same, while other tests go on. */
export async function buildInBackground(entry, flags = []) {
  const output = join(scratchFolder(), "program");
  await promisify(execFile)(process.execPath, [CLI, "build", entry, "-o", output, "--verify-ir", ...flags]);
  return output;
}

export function buildSource(source, flags = [], name = "main.ts") {
  return build(join(project({ [name]: source }), name), flags);
}
