// `ingot profile` and `build --profile`.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Build } from "../dist/index.js";
import { assertContract, fastVersions, statsOf } from "./opt-support.js";
import { build, buildSource, CLI, execute, ingot, outputReader, project, ROOT, scratchFolder } from "./support.js";

const FIXTURES = join(ROOT, "test/programs/profiled");
const SOURCE = readFileSync(join(FIXTURES, "main.cjs"), "utf8");

const programOf = (source, name = "main.cjs") => join(project({ [name]: source }), name);

function fileWith(contents) {
  const path = join(scratchFolder(), "app.profile");
  writeFileSync(path, contents);
  return path;
}

function record(entry, args = []) {
  const path = join(scratchFolder(), "app.profile");
  const result = ingot(["profile", entry, "-o", path, "--", ...args]);
  return { ...result, path, text: readFileSync(path, "utf8") };
}

async function warningsOf(entry, profile) {
  const warnings = [];
  await Build.start({ entry, profile, onWarning: (warning) => warnings.push(warning) });
  return warnings.map(({ id, message, notes = [] }) => [id, message, ...notes].join(" ")).join("\n");
}

/** The callback is inlined, the sum is of integers, and the branch that logs is gone. */
async function assertUsed(entry, profile) {
  assert.equal(await warningsOf(entry, profile), "");
  const fast = await fastVersions(entry, { profile });
  assertContract(fast("measureAll"));
  assert.equal(fast("measureAll").signature.result, "int");
  assert.ok(fast("neverRecorded").loopCount > 0);
}

const entry = programOf(SOURCE);
const recorded = record(entry);

test("a profile shows what the flow cannot", async () => {
  assert.equal(recorded.stdout, "3997\n");
  assert.ok((await fastVersions(entry))("measureAll").inLoops("call").includes("Call"));
  await assertUsed(entry, recorded.path);
});

test("a profile in the first format is still read whole", async () => {
  await assertUsed(entry, join(FIXTURES, "version-1.profile"));
});

test("a run that is unlike the recorded one is still right", () => {
  const executable = build(entry, ["--profile", recorded.path, "--stats"]);
  assert.equal(statsOf(execute(executable)).side_exits, 0);
  for (const input of [
    { x: -9, name: "sum" },
    { x: "text", name: "sum" },
    { x: 0.5, name: "product" },
  ]) {
    const args = [JSON.stringify(input)];
    assert.equal(execute(executable, args).stdout, execute(process.execPath, [entry, ...args]).stdout);
  }
});

test("a constructor that is not inlined does not expect its object's final shape", () => {
  const program = programOf(`
    class Base { constructor(x) { this.x = x; } }
    class Derived extends Base { constructor(x) { super(x); this.y = x; } }
    let sum = 0;
    for (let i = 0; i < 2000; i++) sum += Reflect.construct(Base, [i]).x + Reflect.construct(Derived, [i]).y + new Derived(i).x + new Base(i).x;
    console.log(sum);`);
  const result = execute(build(program, ["--profile", record(program).path, "--stats"]));
  assert.equal(result.stdout, "7996000\n");
  assert.deepEqual(
    statsOf(result).exits.filter(({ line }) => line < 4),
    [],
  );
});

test("a method that a constructor calls finds the final shape, and a short list does not fail its pattern", () => {
  const program = programOf(`
    class Sum {
      total = 0;
      constructor(items) { this.addAll(items); }
      addAll(items) { for (let i = 0; i < items.length; i++) this.total += items[i]; }
    }
    function last(items) { const [first, second] = items; return second === null ? first : 1; }
    let sum = 0;
    for (let i = 0; i < 2000; i++) sum += Reflect.construct(Sum, [[i, 1]]).total + last(i % 2 ? [i] : [i, 2]);
    console.log(sum);`);
  const result = execute(build(program, ["--profile", record(program).path, "--stats"]));
  assert.equal(result.stdout, "2003000\n");
  assert.deepEqual(statsOf(result).exits, []);
});

test("what a function stores counts, though only the recorded run shows that it is called", () => {
  const program = join(ROOT, "bench/programs/untyped/event_emitter.js");
  const { path, stdout } = record(program, ["0.01"]);
  const result = execute(build(program, ["--profile", path, "--stats"]), ["0.01"]);
  assert.equal(result.stdout, stdout);
  assert.deepEqual(statsOf(result).exits, []);
});

test("the same run in another folder writes the same file", () => {
  assert.equal(record(programOf(SOURCE)).text, recorded.text);
  assert.match(recorded.text, /^file "\.\/main\.cjs"$/m);
});

test("it survives unrelated edits, a renamed file and other line ends", async () => {
  const edited = `// A comment.\nfunction added() {}\n${SOURCE.replaceAll("  ", "\t").replace("total += size;", "total += size; // More.")}`;
  await assertUsed(programOf(edited, "renamed.cjs"), fileWith(recorded.text.replaceAll("\n", "\r\n")));
});

test("a stale, foreign or damaged profile gives a warning", async () => {
  const stale = programOf(SOURCE.replace("size < 0", "size < -1"));
  assert.match(await warningsOf(stale, recorded.path), /^stale-profile .* measureAll in \.\/main\.cjs has changed/);
  assert.match(await warningsOf(programOf("console.log(1)", "other.js"), recorded.path), /^foreign-profile/);
  const unreadable = [
    [fileWith(recorded.text.slice(0, -40)), /is damaged/],
    [fileWith(recorded.text.replace("=i", "=s")), /is damaged/],
    [fileWith(Buffer.from([0, 255, 128])), /was not written by ingot profile/],
    [fileWith(recorded.text.replace("profile 1", "profile 999")), /needs a later ingot/],
    [join(scratchFolder(), "missing"), /does not exist/],
    [scratchFolder(), /cannot be read/],
  ];
  for (const [path, reason] of unreadable) assert.match(await warningsOf(entry, path), reason);
  const result = ingot(["run", "--profile", recorded.path, stale]);
  assert.deepEqual([result.status, result.stdout], [0, "3997\n"]);
  assert.match(result.stderr, /warning: The profile .* is out of date/);
});

const ENDINGS = programOf(`
  function reached() { console.log("ready", "INGOT_RECORD" in process.env); }
  reached();
  if (process.argv[2] === "exit") process.exit(3);
  if (process.argv[2] === "throw") throw new Error("thrown");
  setInterval(() => {}, 1000);`);

test("it is written after process.exit and after an exception", () => {
  for (const [how, expected] of [
    ["exit", 3],
    ["throw", 1],
  ]) {
    const { status, stdout, text } = record(ENDINGS, [how]);
    assert.deepEqual([status, stdout], [expected, "ready false\n"]);
    assert.match(text, /^function "reached"/m);
  }
});

test("it is written when a signal stops the program", async () => {
  for (const signal of ["SIGINT", "SIGTERM"]) {
    const path = join(scratchFolder(), "app.profile");
    const child = spawn(process.execPath, [CLI, "profile", ENDINGS, "-o", path]);
    await outputReader(child.stdout)(/ready/);
    child.kill(signal);
    assert.deepEqual(await once(child, "exit"), [null, signal]);
    assert.match(readFileSync(path, "utf8"), /^function "reached"/m);
  }
});

test("it does not overwrite a source file, or take the program's arguments for its own", () => {
  assert.match(ingot(["profile", entry, "-o", entry]).stderr, /it is a source file/);
  assert.match(ingot(["profile", entry, "input"]).stderr, /Did you mean "-- input"/);
});

test("other executables have no recorder", () => {
  assert.ok(!readFileSync(buildSource("console.log(1)")).includes("INGOT_RECORD"));
});
