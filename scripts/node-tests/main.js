// Runs Node's own tests, and compares the failures with the list of known ones.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { readList, updateList } from "../failure-lists.js";
import { compileTests, writeEntry } from "./programs.js";
import { runInSandbox } from "./sandbox.js";
import { shuffledTests } from "./selection.js";

const USAGE = `Usage: NODE_TESTS_DIR=FOLDER npm run node-tests -- [PATTERN...] [options]

  FOLDER        Node's test folder, which holds parallel, common and fixtures
  PATTERN       A regular expression for the names of the tests to run; by default all
  --failed      Only the tests that failed when they were last run
  --sample N    Only N tests, picked at random
  --seed S      Which N tests
  --node PATH   Node 26, if this is another. A test that fails under it does not count
  --lines N     How much to show of what a failed test printed
  --jobs N      Tests at a time
  --update      Write the results to the list of known failures`;

const OPTIONS = {
  failed: { type: "boolean" },
  sample: { type: "string" },
  seed: { type: "string", default: "1" },
  node: { type: "string", default: process.execPath },
  lines: { type: "string", default: "4" },
  jobs: { type: "string", default: String(availableParallelism()) },
  update: { type: "boolean" },
  help: { type: "boolean" },
};

const KNOWN_FAILURES = "scripts/node-tests/known-failures.txt";
const LAST_FAILURES = "node_modules/.cache/node-tests-failures.txt";
const TESTS_PER_EXECUTABLE = 250;

async function forEachAtOnce(items, jobs, action) {
  const queue = items.values();
  const drain = async () => {
    for (const item of queue) await action(item);
  };
  await Promise.all(Array.from({ length: jobs }, drain));
}

/** Gives the names of the tests that fail, and of those that fail under Node too. */
async function runAll(folder, names, flags, scratch) {
  const [failed, invalid] = [[], []];
  const seenBefore = readList(LAST_FAILURES);
  const failsUnderNode = (name) => runInSandbox([flags.node, writeEntry(folder, [name], scratch), name], scratch);
  for (let start = 0; start < names.length; start += TESTS_PER_EXECUTABLE) {
    const tests = compileTests(folder, names.slice(start, start + TESTS_PER_EXECUTABLE), scratch);
    await forEachAtOnce(tests, Number(flags.jobs), async ({ name, command, refusal }) => {
      const fault = refusal ?? (await runInSandbox(command, scratch));
      if (fault === undefined) return;
      if (!seenBefore.has(name) && (await failsUnderNode(name))) return void invalid.push(name);
      failed.push(name);
      const lines = fault.split("\n").filter((line) => line.trim() !== "");
      console.log(`FAIL ${name}: ${lines.slice(0, Number(flags.lines)).join("\n    ")}`);
    });
  }
  return { failed, invalid };
}

async function main() {
  const { values: flags, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const folder = resolve(process.env.NODE_TESTS_DIR ?? "", "parallel");
  const hasBadCount = [flags.jobs, flags.lines, flags.sample ?? "1"].some((count) => !/^[1-9]\d*$/.test(count));
  if (flags.help || hasBadCount || !existsSync(folder)) {
    console.log(USAGE);
    return flags.help ? 0 : 2;
  }
  const pattern = new RegExp(positionals.join("|"));
  const last = flags.failed && readList(LAST_FAILURES);
  const isWanted = (name) => pattern.test(name) && (!last || last.has(name));
  const names = shuffledTests(folder, isWanted, flags.seed)
    .slice(0, Number(flags.sample ?? Infinity))
    .toSorted();

  const scratch = mkdtempSync(join(tmpdir(), "ingot-node-tests-"));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
  const { failed, invalid } = await runAll(folder, names, flags, scratch);
  const counted = names.length - invalid.length;
  if (counted === 0) {
    console.log("No test ran. Check the patterns, and that `unshare --map-root-user --net` and `ip` work.");
    return 2;
  }
  updateList(LAST_FAILURES, names, failed);
  if (flags.update) updateList(KNOWN_FAILURES, names, failed);

  const known = readList(KNOWN_FAILURES);
  const fresh = failed.filter((name) => !known.has(name));
  const fixed = names.filter((name) => known.has(name) && !failed.includes(name));
  const passed = counted - failed.length;
  console.log(`Passed ${passed} of ${counted} (${((100 * passed) / counted).toFixed(1)}%)`);
  console.log(`${invalid.length} more fail under Node too`);
  console.log(`${fresh.length} new failures; ${fixed.length} known failures now pass`);
  return fresh.length > 0 ? 1 : 0;
}

process.exitCode = await main();
