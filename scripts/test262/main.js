// Runs test262, and compares its failures with the list of known ones.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { formatDiagnostic } from "../../dist/index.js";
import { readList, updateList } from "../failure-lists.js";
import { runBatch } from "./batch.js";
import { Suite } from "./suite.js";

const USAGE = `Usage: TEST262_DIR=FOLDER npm run test262 -- [PATH...] [options]

  PATH            A file or folder in the suite; by default test/language and test/built-ins
  --failed        Only the files that failed when they were last run
  --evaluating    Only the files that evaluate text
  --sample N      Only N files, picked at random
  --seed S        Which N files
  --opt=all       Build with a fast version of every function; the default is 0
  --verify-ir     Check the IR after every stage
  --out-of-scope  Run the files that are out of scope too
  --jobs N        Batches at a time
  --update        Write the results to the list of known failures`;

const OPTIONS = {
  failed: { type: "boolean" },
  evaluating: { type: "boolean" },
  sample: { type: "string" },
  seed: { type: "string", default: "1" },
  opt: { type: "string", default: "0" },
  "verify-ir": { type: "boolean" },
  "out-of-scope": { type: "boolean" },
  jobs: { type: "string", default: String(availableParallelism()) },
  update: { type: "boolean" },
  help: { type: "boolean" },
};

const KNOWN_FAILURES = "scripts/test262/known-failures.txt";
const LAST_FAILURES = "node_modules/.cache/test262-failures.txt";
const BATCH_SIZE = 250;

function sample(tests, count, seed) {
  const ranked = tests.map((test) => ({
    test,
    rank: createHash("sha1")
      .update(seed + test.path)
      .digest()
      .readUInt32BE(),
  }));
  const chosen = new Set(
    ranked
      .toSorted((a, b) => a.rank - b.rank)
      .slice(0, count)
      .map(({ test }) => test),
  );
  return tests.filter((test) => chosen.has(test));
}

async function runAll(root, tests, flags, onFailure) {
  const options = { opt: flags.opt, verify: flags["verify-ir"] };
  let next = 0;
  const work = async () => {
    const worker = new Worker(new URL(import.meta.url));
    while (next < tests.length) {
      worker.postMessage({ root, options, tests: tests.slice(next, (next += BATCH_SIZE)) });
      const [{ failures, problem }] = await once(worker, "message");
      if (problem) {
        console.error(problem);
        process.exit(2);
      }
      failures.forEach(onFailure);
    }
    await worker.terminate();
  };
  await Promise.all(Array.from({ length: Math.min(Number(flags.jobs), Math.ceil(tests.length / BATCH_SIZE)) }, work));
}

function share(part, whole) {
  return `${part} of ${whole} (${((100 * part) / (whole || 1)).toFixed(2)}%)`;
}

async function main() {
  const { values: flags, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const hasBadCount = [flags.jobs, flags.sample ?? "1"].some((count) => !/^[1-9]\d*$/.test(count));
  if (flags.help || hasBadCount || !process.env.TEST262_DIR) {
    console.log(USAGE);
    return flags.help ? 0 : 2;
  }
  const root = resolve(process.env.TEST262_DIR);
  const suite = new Suite(root);
  const named = positionals.length > 0 ? positionals : ["test/language", "test/built-ins"];
  const last = flags.failed && readList(LAST_FAILURES);
  const paths = new Set(named.flatMap((path) => suite.list(relative(root, resolve(root, path)))));
  const files = [...paths]
    .filter((path) => !last || last.has(path))
    .toSorted()
    .map((path) => suite.read(path));
  const eligible = files.filter(
    (test) => (test.inScope || flags["out-of-scope"]) && (test.evaluatesText || !flags.evaluating),
  );
  const tests = flags.sample ? sample(eligible, Number(flags.sample), flags.seed) : eligible;

  const failures = [];
  await runAll(root, tests, flags, (failure) => {
    failures.push(failure);
    console.log(`${failure.kind.toUpperCase()} ${failure.path} (${failure.mode}): ${failure.reason}`);
  });
  const [run, failed] = [tests, failures].map((list) => list.map(({ path }) => path));
  updateList(LAST_FAILURES, run, failed);
  if (flags.update) updateList(KNOWN_FAILURES, run, failed);

  const known = readList(KNOWN_FAILURES);
  const fresh = failures.filter(({ path }) => !known.has(path)).length;
  const fixed = tests.filter(({ path }) => known.has(path)).length - (failures.length - fresh);
  const count = (kind) => failures.filter((failure) => failure.kind === kind).length;
  const passed = tests.length - failures.length;
  const ofAll = flags.sample || flags.failed ? "" : `, and ${share(passed, files.length)} with those out of scope`;
  console.log(`Passed ${share(passed, tests.length)} files that were run${ofAll}`);
  console.log(`${count("fail")} failed, ${count("crash")} crashed, ${count("hang")} hung`);
  console.log(`${fresh} new failures; ${fixed} known failures now pass`);
  return fresh > 0 ? 1 : 0;
}

async function serve(batch) {
  try {
    parentPort.postMessage({ failures: await runBatch(batch) });
  } catch (error) {
    parentPort.postMessage({ problem: error.diagnostic ? formatDiagnostic(error.diagnostic) : error.stack });
  }
}

if (isMainThread) process.exitCode = await main();
else parentPort.on("message", serve);
