// What goes to other machines: executables, the examples, and ingot's own package.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { build, buildSource, execute, outputReader, project, ROOT } from "./support.js";

const ONE_LINE = 'console.log("hello");';
const example = (name) => build(join(ROOT, "examples", name));
const needed = (executable) => execute("readelf", ["-d", executable]).stdout.match(/(?<=NEEDED.*\[)lib\w+/g) ?? [];

test("a one-line program is at most 1.5 MB, and needs only libc and libm", () => {
  const executable = buildSource(ONE_LINE);
  assert.ok(statSync(executable).size <= 1_500_000, `${statSync(executable).size} bytes`);
  assert.deepEqual(needed(executable).toSorted(), ["libc", "libm"]);
});

test("--static needs no library, and --cpu=native changes no result", () => {
  const source = "let sum = 0; for (let i = 1; i < 1e6; i++) sum += i * 0.1 + 1 / i; console.log(sum);";
  const executable = buildSource(source, ["--static", "--cpu=native"]);
  assert.deepEqual(needed(executable), []);
  assert.equal(execute(executable).stdout, execute(process.execPath, ["-e", source]).stdout);
});

test("--keep-symbols keeps names, and -g adds source lines", () => {
  const source = "function half(n: number) {\n  return n / 2;\n}\nconsole.log([4].map(half));";
  assert.match(execute("nm", [buildSource(source, ["--keep-symbols"])]).stdout, /half/);
  assert.match(execute("readelf", ["--debug-dump=decodedline", buildSource(source, ["-g"])]).stdout, /^main.ts +2 /m);
});

test("the numeric example", () => {
  assert.equal(execute(example("primes.ts"), ["1000000"]).stdout, "There are 78498 primes below 1000000.\n");
});

test("the command-line example", () => {
  const executable = example("word-count.ts");
  const cwd = project({ "a.txt": "The cat saw the dog.\nTHE dog ran." });
  assert.equal(execute(executable, ["--top", "2", "a.txt"], { cwd }).stdout, "      3 the\n      2 dog\n");
  assert.equal(execute(executable, [], { input: "é É" }).stdout, "      2 é\n");
  const missing = execute(executable, ["b.txt"], { cwd });
  assert.deepEqual([missing.status, missing.stderr.includes("ENOENT")], [1, true]);
});

test("the server example", async (t) => {
  const server = spawn(example("server.ts"), ["0"]);
  t.after(() => server.kill());
  const [url] = await outputReader(server.stdout)(/http:\S+(?=\n)/);
  assert.equal((await fetch(`${url}/greeting`)).status, 404);
  assert.equal((await fetch(`${url}/greeting`, { method: "PUT", body: "hello" })).status, 204);
  assert.equal(await (await fetch(`${url}/greeting`)).text(), "hello");
});

test("the packed package builds a program from a read-only folder, and has types", () => {
  const cwd = project({ "main.mts": 'import { join } from "node:path"; console.log(join("a", "b"));' });
  const packed = execute("npm", ["pack", "--silent", "--dry-run", "--json"], { cwd: ROOT });
  assert.equal(packed.status, 0, packed.stderr);
  const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const files = JSON.parse(packed.stdout)[0].files.map(({ path }) => path);
  assert.ok(files.includes(join(manifest.exports.types)));

  const installed = join(cwd, "node_modules/ingot");
  mkdirSync(installed, { recursive: true });
  execute("cp", ["--parents", ...files, installed], { cwd: ROOT });
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(join(cwd, "node_modules", name)), { recursive: true });
    symlinkSync(join(ROOT, "node_modules", name), join(cwd, "node_modules", name));
  }
  execute("chmod", ["-R", "a-w", installed]);
  const result = execute(process.execPath, [join(installed, manifest.bin.ingot), "run", "main.mts"], { cwd });
  execute("chmod", ["-R", "u+w", installed]);
  assert.equal(result.stdout, "a/b\n", result.stderr);
});

test("the manual's table of Node's modules is current", () => {
  const { status, stderr } = execute(process.execPath, ["scripts/node-modules.js", "--check"], { cwd: ROOT });
  assert.equal(status, 0, stderr);
});
