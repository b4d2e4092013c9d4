// The command line: its options, and what it says when it cannot do as asked.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, BuildError } from "../dist/index.js";
import { CLI, execute, ingot, outputReader, project, scratchFolder } from "./support.js";

const HELLO = { "main.ts": 'console.log("hello");' };

/** The command fails with one message, and leaves the folder as it was. */
function assertRefused(files, args, message, env = {}) {
  const cwd = project(files);
  const before = readdirSync(cwd);
  const { status, stdout, stderr } = ingot(args, { cwd, env });
  assert.match(stderr, message);
  assert.deepEqual([status, stdout, stderr.match(/error:/g).length], [1, "", 1], stderr);
  assert.doesNotMatch(stderr, /^\s+at |node:internal/m);
  assert.deepEqual(readdirSync(cwd), before);
  for (const [name, text] of Object.entries(files)) assert.deepEqual(readFileSync(join(cwd, name)), Buffer.from(text));
}

function buildIn(cwd, ...args) {
  const { status, stderr } = ingot(["build", ...args], { cwd });
  assert.deepEqual([status, stderr], [0, ""]);
}

const MAIN = ["build", "main.ts"];
const REFUSALS = {
  "a missing file": [HELLO, ["build", "mian.ts"], /Cannot read mian.ts: no such file\n {2}Did you mean "main.ts"/],
  "a syntax error": [
    { "main.ts": "let a = 1;\nlet = ;" },
    MAIN,
    /^main.ts:2:7: error: .*\n {2}2 \| let = ;\n {4}\| {7}\^/,
  ],
  "an unresolved import": [
    { "main.ts": 'import "./utli.ts";', "util.ts": "" },
    MAIN,
    /main.ts:1:8.*"\.\/utli.ts"[^]*util.ts/,
  ],
  "a C compiler for another target": [
    HELLO,
    [...MAIN, "--target=linux-x64-musl"],
    /builds for .*, not for linux-x64-musl/,
    { CC: "gcc" },
  ],
  "a system that it has no target for": [HELLO, [...MAIN, "--target=darwin-arm64"], /executables for macOS yet/],
  "a missing C compiler": [HELLO, MAIN, /Cannot find the C compiler "no-such-cc"/, { CC: "no-such-cc" }],
  "a missing cross compiler": [
    HELLO,
    [...MAIN, "--target=linux-arm64"],
    /Cannot find the C compiler/,
    // None is needed once the cache has the target's runtime.
    { PATH: "", INGOT_CACHE: scratchFolder() },
  ],
  "an output in no folder": [HELLO, [...MAIN, "-o", "a/b"], /Cannot write a\/b: its folder does not exist/],
  "an output that is a folder": [HELLO, [...MAIN, "-o", "."], /it is a folder/],
  "an output that the system refuses": [HELLO, [...MAIN, "-o", "n".repeat(300)], /name too long/],
  "an output that is the entry": [{ tool: "1" }, ["build", "tool"], /Cannot write tool: it is a source file/],
  "an output that holds types": [{ ...HELLO, "types.ts": "type A = 1" }, [...MAIN, "-o", "types.ts"], /a source file/],
  "an output that is embedded": [{ ...HELLO, data: "1" }, [...MAIN, "--embed=data", "-o", "data"], /a source file/],
  "an unwritable cache": [
    HELLO,
    MAIN,
    /Cannot write to the cache in .*not a directory/,
    { INGOT_CACHE: "main.ts/cache" },
  ],
  "deep brackets": [
    { "main.ts": "[".repeat(100_000) },
    MAIN,
    /main.ts:1:501: error: Brackets are nested more than 500/,
  ],

  "UTF-16": [{ "main.ts": Buffer.from("\uFEFFlet a", "utf16le") }, MAIN, /saved as UTF-16/],
  "a mistyped command": [{}, ["biuld"], /Unknown command "biuld"\n {2}Did you mean "build"/],
  "a mistyped option": [HELLO, [...MAIN, "--statci"], /Unknown option --statci\n {2}Did you mean "--static"/],
  "another command's option": [HELLO, ["run", "-o", "x", "main.ts"], /"ingot run" does not take -o/],
  "a definition that is not JSON": [HELLO, [...MAIN, "--define", "MODE=fast"], /--define 'MODE="fast"'/],
  "nothing to embed": [HELLO, [...MAIN, "--embed", "data"], /Cannot embed data: no such file/],
  "no entry": [{ "package.json": "{}" }, ["build"], /package.json has no "source", "bin" or "main"/],
};
for (const [name, refusal] of Object.entries(REFUSALS)) test(`refuses ${name}`, () => assertRefused(...refusal));

test("refuses a huge file without reading it", () => {
  const cwd = project(HELLO);
  truncateSync(join(cwd, "main.ts"), 65 << 20);
  assert.match(ingot(MAIN, { cwd }).stderr, /main.ts: it is over 64 MB/);
});

test("brackets in strings, comments, templates and patterns are not nesting", () => {
  const open = "(".repeat(600);
  const hidden = `["${open}", '${open}', \`${open}\${"${open}"}\`, /[${open}]/.source] // ${open}\n/* ${open} */`;
  const nested = `${"[".repeat(490)}7${"]".repeat(490)}`;
  const cwd = project({ "main.ts": `console.log(${hidden}.join("").length, String(${nested}))` });
  assert.equal(ingot(["run", "main.ts"], { cwd }).stdout, "3002 7\n");
});

test("--json gives a message as data", () => {
  const cwd = project({ "main.ts": '\nimport "./gone.ts";' });
  const { severity, id, file, line, column } = JSON.parse(ingot([...MAIN, "--json"], { cwd }).stderr);
  assert.deepEqual([severity, id, file, line, column], ["error", "unresolved-import", join(cwd, "main.ts"), 2, 8]);
});

test("--version, --help and doctor", () => {
  assert.match(ingot(["--version"]).stdout, /^\d+\.\d+\.\d+\n$/);
  assert.match(ingot(["build", "--help"]).stdout, /Examples:/);
  assert.equal(ingot(["doctor"]).status, 0);
  const broken = ingot(["doctor"], { env: { CC: "false" } });
  assert.equal(broken.status, 1);
  assert.match(broken.stdout, /^failed +C compiler/m);
});

test("package.json names the entry and the executable", () => {
  const cwd = project({
    "package.json": '{ "bin": { "greet": "src/a.js" } }',
    "src/a.ts": "console.log(process.argv[2])",
  });
  buildIn(cwd);
  assert.equal(execute(join(cwd, "greet"), ["hi"]).stdout, "hi\n");
  assert.equal(ingot(["run", "--", "--json"], { cwd }).stdout, "--json\n");
});

test("run passes on arguments, the status and signals", async () => {
  const cwd = project({
    "exit.ts": "console.log(process.argv.slice(2).join()); process.exit(7);",
    "wait.ts": 'process.on("SIGTERM", () => process.exit(9)); setInterval(() => {}, 1000); console.log("ready");',
  });
  const { status, stdout } = ingot(["run", "exit.ts", "--help", "-o"], { cwd });
  assert.deepEqual([status, stdout], [7, "--help,-o\n"]);
  const child = spawn(process.execPath, [CLI, "run", "wait.ts"], { cwd });
  await outputReader(child.stdout)(/ready/);
  child.kill();
  assert.deepEqual(await once(child, "exit"), [9, null]);
});

test("--define sets globals that locals shadow, in every kind of module", () => {
  const cwd = project({
    "main.ts": 'import "./old.cjs"; console.log(LEVEL, ((LEVEL) => LEVEL)(0), process.env.MODE);',
    "old.cjs": "console.log(LEVEL + 1);",
  });
  const { stdout } = ingot(["run", "--define", "LEVEL=3", "--define", 'process.env.MODE="a=b"', "main.ts"], { cwd });
  assert.equal(stdout, "4\n3 0 a=b\n");
});

test("sources as people save them, under names that mean something to C and the shell", () => {
  const folder = '-é "$(x)" *\u002F';
  const cwd = project({
    [`${folder}main.ts`]: '\uFEFF#!/usr/bin/env node\r\nimport { text } from "../link.ts";\r\nconsole.log(text);',
    "real.ts": "export const text = `a\r\n*/??/`;",
    "ingot.h": "#error this is the user's own header",
    "tsconfig.json": '{ /* a comment */ "compilerOptions": {}, }',
  });
  symlinkSync("real.ts", join(cwd, "link.ts"));
  buildIn(cwd, "-g", "--output=-x y", "--", `${folder}main.ts`);
  assert.equal(execute(join(cwd, "-x y")).stdout, "a\n*/??/\n");
});

test("a read beside a module is reported unless it is embedded", () => {
  const cwd = project({
    "main.mjs": `import { readdirSync, readFileSync } from "node:fs";
      const data = new URL("./data/", import.meta.url);
      console.log(readdirSync(data).join(), readFileSync(import.meta.dirname + "/data/a.bin").toString("hex"));`,
    "data/a.bin": Buffer.from([0, 0x31, 0xff, 0x22, 0x5c]),
    "data/empty": "",
  });
  const advice = (...flags) => ingot(["check", "main.mjs", ...flags], { cwd }).stderr.match(/--embed .*/g);
  assert.deepEqual(advice(), ["--embed data", "--embed data/a.bin"]);
  assert.equal(advice("--embed", "data"), null);
});

test("--licenses lists the packages that went in, and no others", () => {
  const manifest = (name) => JSON.stringify({ name, version: "1.2.3", license: "ISC" });
  const cwd = project({
    "main.ts": 'import "used";',
    "node_modules/used/package.json": manifest("used"),
    "node_modules/used/index.js": "",
    "node_modules/used/LICENSE.md": "Some terms.",
    "node_modules/unused/package.json": manifest("unused"),
  });
  buildIn(cwd, "main.ts", "--licenses", "NOTICES");
  const notices = readFileSync(join(cwd, "NOTICES"), "utf8");
  assert.deepEqual(notices.match(/^== \w+/gm), ["== ingot", "== used"]);
  assert.match(notices, /== used 1.2.3 \(ISC\) ==\n\nSome terms\./);
});

test("--watch runs again after an edit, and outlives an error", async () => {
  const cwd = project({ "main.ts": 'import "./part.ts"; setInterval(() => {}, 1000);', "part.ts": "console.log(1);" });
  const child = spawn(process.execPath, [CLI, "run", "--watch", "main.ts"], { cwd, timeout: 300_000 });
  const [stdout, stderr] = [outputReader(child.stdout), outputReader(child.stderr)];
  await stdout(/1\n/);
  writeFileSync(join(cwd, "part.ts"), 'import "./new/part.ts";');
  await stderr(/Cannot find[^]*Waiting/);
  writeFileSync(join(cwd, "staged.ts"), "console.log(2);");
  mkdirSync(join(cwd, "new"));
  execute("mv", ["staged.ts", "new/part.ts"], { cwd });
  await stdout(/2\n/);
  child.kill();
  assert.deepEqual(await once(child, "exit"), [null, "SIGTERM"]);
  // The pipe closes only once the program has ended too.
  await assert.rejects(stdout(/3/), /The output ended/);
});

test("check reports every import that cannot load, with the chain that leads to it", () => {
  const cwd = project({
    "main.ts": 'import "./a.ts"; import "absent";',
    "a.ts": 'import "node:absent"; import "native";',
    "node_modules/native/index.js": 'require("./addon.node");',
    "node_modules/native/addon.node": "",
  });
  const { status, stderr } = ingot(["check", "main.ts"], { cwd });
  assert.equal(status, 1);
  assert.match(stderr, /main.ts:1:25: error: Cannot find "absent"/);
  assert.match(stderr, /a.ts:1:8: error: .*"node:absent"[^]*?Reached by main.ts > a.ts\n/);
  assert.match(stderr, /native add-on.*\n {2}Reached by main.ts > a.ts > node_modules\/native\/index.js > /);
});

test("check reports code that would fail, and needs no C compiler", () => {
  const cwd = project({
    ...HELLO,
    "risky.mjs": 'import "./old.cjs"; await import(process.argv[2]);',
    "old.cjs": 'const ffi = require("node:ffi"); require("path").join("a"); ffi.getInt8(0n); eval(process.argv[2]);',
  });
  const env = { CC: "no-such-cc" };
  const findings = ingot(["check", "--json", "risky.mjs"], { cwd, env }).stderr.trim().split("\n");
  const ids = findings.map((line) => JSON.parse(line).id);
  assert.deepEqual(ids.toSorted(), ["missing-function"]);
  assert.equal(ingot(["check", "main.ts"], { cwd, env }).status, 0);
});

test("build() writes an executable, or rejects with a diagnostic", async () => {
  const folder = project({ "main.ts": "console.log(LEVEL); () => import('absent');" });
  const [entry, output] = [join(folder, "main.ts"), join(folder, "out")];
  const { warnings, sources } = await build({ entry, output, define: { LEVEL: "2" } });
  assert.deepEqual([warnings.map(({ id }) => id), sources], [["failing-request"], [entry]]);
  assert.equal(execute(output).stdout, "2\n");
  await assert.rejects(
    build({ entry, output: entry }),
    (error) => error instanceof BuildError && error.diagnostic.id === "bad-output",
  );
});

test("a chain that fills the compiler's stack is built with a larger one, or else refused", () => {
  const chain = `const sum = { n: 0, add(k) { this.n += k; return this; } }; console.log(sum${".add(2)".repeat(8000)}.n);`;
  const cwd = project({ "main.ts": chain });
  assert.equal(ingot(["run", "main.ts"], { cwd }).stdout, "16000\n");
  const limited = execute("sh", ["-c", 'ulimit -s 8192; exec "$@"', "sh", process.execPath, CLI, "run", "main.ts"], {
    cwd,
  });
  assert.match(limited.stderr, /nested too deeply/);
});

test("a coroutine keeps its many long-lived variables in its frame", () => {
  const each = (line) => Array.from({ length: 300 }, (_, index) => line(index)).join("\n");
  const body = `${each((i) => `const v${i} = await ${i};`)} let sum = 0; ${each((i) => `sum += v${i};`)}`;
  const cwd = project({ "main.ts": `async function main() { ${body} console.log(sum); } main();` });
  assert.match(ingot(["build", "main.ts", "--emit=ir"], { cwd }).stdout, /LoadVariable/);
  for (const flags of [[], ["--opt=all", "--fail-guards=7"]])
    assert.equal(ingot(["run", ...flags, "main.ts"], { cwd }).stdout, "44850\n");
});
