// Builds many tests into one executable, and runs each in a process of its own.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Build } from "../../dist/index.js";
import { runEach } from "../run-each.js";
import { programWithAgents, startsAgents } from "./agents.js";

const HOST = fileURLToPath(new URL("host.js", import.meta.url));
const EARLY_ERRORS = ["syntax-error", "missing-export"];
const CPU_SECONDS = 20;
const MAX_REASON_LENGTH = 200;
/** From `timeout`, and from SIGXCPU. */
const HANG_STATUSES = [124, 152];

/** Apart from the host, so that only the executables that need it carry the compiler. */
const EVAL_SCRIPT = {
  path: fileURLToPath(new URL("eval-script.js", import.meta.url)),
  text: '$262.evalScript = (text) => process.getBuiltinModule("node:vm").runInThisContext(text);',
};

const harnessSources = new Map();

function harnessSource(root, name) {
  const path = join(root, "harness", name);
  if (!harnessSources.has(path)) harnessSources.set(path, { path, text: readFileSync(path, "utf8") });
  return harnessSources.get(path);
}

/** The ways in which a test must be run. */
function variantsOf(root, test) {
  const has = (flag) => test.flags.includes(flag);
  const names = has("raw") ? [] : ["assert.js", "sta.js", ...(has("async") ? ["doneprintHandle.js"] : [])];
  const harness = [...new Set([...names, ...test.includes])].map((name) => harnessSource(root, name));
  if (test.code.includes("evalScript")) harness.push(EVAL_SCRIPT);
  const path = join(root, test.path);
  if (has("module")) return [{ test, mode: "module", scripts: harness, module: path }];
  const sloppy = { test, mode: "sloppy", scripts: [...harness, { path: `${path}.sloppy.js`, text: test.code }] };
  const strictSource = { path: `${path}.strict.js`, text: `"use strict";${test.code}` };
  const strict = { test, mode: "strict", scripts: [...harness, strictSource] };
  return has("onlyStrict") ? [strict] : has("noStrict") || has("raw") ? [sloppy] : [sloppy, strict];
}

function awaitsAtomics({ flags, code }) {
  return flags.includes("async") && code.includes("waitAsync");
}

function judgeRejection({ negative }, error) {
  if (negative && negative.phase !== "runtime" && EARLY_ERRORS.includes(error.diagnostic?.id)) return undefined;
  const detail = error.diagnostic ? (error.diagnostic.notes?.join(" ") ?? "") : error.stack.split("\n")[1];
  return { kind: "fail", reason: `does not compile: ${error.message} ${detail}` };
}

function judgeRun({ negative, flags }, output, status) {
  const fail = (reason) => ({ kind: "fail", reason });
  if (HANG_STATUSES.includes(status)) return { kind: "hang", reason: "ran out of time" };
  if (status > 1) return { kind: "crash", reason: `status ${status} ${output.replace("Test262:Finished", "")}` };
  if (negative && negative.phase !== "runtime") return fail(`compiles, but has an early ${negative.type}`);
  const thrown = /Test262:(?:Uncaught|AsyncTestFailure):(.*)/.exec(output)?.[1];
  if (negative) return thrown?.startsWith(negative.type) ? undefined : fail(`no ${negative.type}: ${thrown ?? ""}`);
  if (thrown !== undefined || status !== 0) return fail(thrown ?? output);
  const end = flags.includes("async") ? "Test262:AsyncTestComplete" : "Test262:Finished";
  return output.includes(end) ? undefined : fail("never finishes");
}

/** Gives a failure or undefined for each variant. */
async function runVariants(variants, options, executable) {
  const results = [];
  const pending = new Set(variants.keys());
  const onRejected = (index, error) => {
    pending.delete(index);
    results[index] = judgeRejection(variants[index].test, error);
  };
  try {
    const suite = { chooser: "chooseTest262Run", runs: variants, onRejected };
    const program = startsAgents(variants[0].test) ? { entry: `${executable}.cjs` } : { entry: HOST, suite };
    if (!program.suite) writeFileSync(program.entry, programWithAgents(variants));
    const build = await Build.start({ ...options, ...program });
    if (pending.size === 0) return results;
    await build.writeExecutable(executable);
  } catch (error) {
    // A later stage failed, and cannot say for which test.
    if (variants.length === 1) return [judgeRejection({}, error)];
    const half = variants.length >> 1;
    const first = await runVariants(variants.slice(0, half), options, executable);
    return [...first, ...(await runVariants(variants.slice(half), options, executable))];
  }
  const indices = [...pending];
  const args = indices.map((index) => (awaitsAtomics(variants[index].test) ? `${index} waits` : index));
  runEach(executable, args, `timeout ${CPU_SECONDS * 10}`, CPU_SECONDS).forEach(({ output, status }, order) => {
    results[indices[order]] = judgeRun(variants[indices[order]].test, output, status);
  });
  return results;
}

/** Returns the failures, one for each file at most. */
export async function runBatch({ root, tests, options }) {
  const groups = [false, true].map((hasAgents) =>
    tests.filter((test) => startsAgents(test) === hasAgents).flatMap((test) => variantsOf(root, test)),
  );
  const variants = groups.flat();
  const folder = mkdtempSync(join(tmpdir(), "ingot-test262-"));
  const failures = new Map();
  try {
    // Fails early, and once, if the library itself does not build.
    await Build.start({ entry: HOST, suite: { chooser: "", runs: [] } });
    const results = [];
    for (const group of groups)
      if (group.length > 0) results.push(...(await runVariants(group, options, join(folder, "tests"))));
    variants.forEach(({ test: { path }, mode }, index) => {
      if (!results[index] || (failures.has(path) && results[index].kind === "fail")) return;
      const reason = results[index].reason.replace(/\s+/g, " ").trim().slice(0, MAX_REASON_LENGTH);
      failures.set(path, { path, mode, kind: results[index].kind, reason });
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  return [...failures.values()];
}
