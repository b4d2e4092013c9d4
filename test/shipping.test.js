// What goes to other machines: executables and the manual.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadLibrary } from "../dist/index.js";
import { build, buildSource, execute, ingot, project, ROOT, scratchFolder } from "./support.js";

const ONE_LINE = 'console.log("hello");';
const example = (name) => build(join(ROOT, "examples", name));
const needed = (executable) => execute("readelf", ["-d", executable]).stdout.match(/(?<=NEEDED.*\[)lib\w+/g) ?? [];

test("a one-line program is at most 1.25 MB, and needs only the parts of glibc 2.28", () => {
  const executable = buildSource(ONE_LINE);
  assert.ok(statSync(executable).size <= 1_250_000, `${statSync(executable).size} bytes`);
  assert.deepEqual(needed(executable).toSorted(), ["libc", "libdl", "libm", "libpthread"]);
  const versions = execute("readelf", ["-V", executable]).stdout.match(/(?<=Name: GLIBC_2\.)\d+/g);
  assert.ok(Math.max(...versions) <= 28, versions.join());
});

test("the linker leaves out what of the library nothing names", () => {
  const symbols = execute("nm", [buildSource(ONE_LINE, ["--keep-symbols"])]).stdout;
  assert.match(symbols, /f_es_array_copy__concatOne/);
  assert.doesNotMatch(symbols, /closure_es_array_copy__concatOne/);
  assert.doesNotMatch(symbols, /f_es_typescript_legacy_decorators__/);
});

test("once the runtime is compiled, a build runs no other program", () => {
  const cwd = project({ "main.js": "console.log(process.env.WORD, Math.pow(2, 0.5), eval(process.argv[2]));" });
  assert.equal(ingot(["build", "main.js", "-o", "first"], { cwd, env: { CC: "" } }).status, 0);
  const env = { CC: "", PATH: scratchFolder() };
  assert.equal(ingot(["build", "main.js"], { cwd, env }).status, 0);
  assert.equal(execute("./main", ["6 * 7"], { cwd, env: { WORD: "here" } }).stdout, "here 1.4142135623730951 42\n");
  assert.ok(!readFileSync(join(cwd, "main"), "latin1").includes(ROOT));
  assert.match(ingot(["build", "main.js", "--static"], { cwd, env }).stderr, /Cannot find the C compiler/);
});

test("the usual tools read an executable, and can strip it", () => {
  const executable = buildSource(ONE_LINE, ["-g"]);
  assert.equal(execute("readelf", ["--all", "--wide", "--debug-dump", executable]).stderr, "");
  assert.equal(execute("strip", [executable]).stderr, "");
  assert.equal(execute(executable).stdout, "hello\n");
});

test("long source text is packed, and comes back whole", () => {
  let seed = 1;
  const noise = (first, count) =>
    Array.from({ length: 70_000 }, () => String.fromCharCode(first + ((seed = (seed * 48271) % 2147483647) % count)));
  // They pack well and badly, into one block and many, and have both widths of text.
  const fillers = [
    "same ".repeat(500),
    "a line of words\n".repeat(20_000),
    noise(0x4e00, 0x5000).join(""),
    "ünï".repeat(999),
  ];
  const files = Object.fromEntries(
    fillers.map((filler, index) => [`${index}.mjs`, `export default () => \`${filler}\`.length;\n`]),
  );
  files["main.mjs"] = `${fillers.map((_, index) => `import f${index} from "./${index}.mjs";`).join("\n")}
    /* ${"comment ".repeat(500)} */
    console.log(new Error().stack.match(/main.mjs:\\d+:\\d+/)[0]);
    for (const f of [f0, f1, f2, f3]) console.log(String(f), String(f) === f.toString());`;
  const entry = join(project(files), "main.mjs");
  const executable = build(entry, ["--opt=0"]);
  assert.equal(execute(executable).stdout, execute(process.execPath, [entry]).stdout);
  assert.ok(!readFileSync(executable, "latin1").includes("comment comment"));
});

test("--no-source leaves out the text, and keeps the places in stack traces", () => {
  const source = `import { existsSync, rmSync } from "node:fs";
    function secret(value) {
      // a trade secret
      return new Error().stack.split("\\n")[1].replace(/\\(.*\\//, "(") + value;
    }
    console.log(secret(1), String(secret));
    try { secret.missing(); } catch (error) { console.log(error.message); }
    rmSync(import.meta.filename);
    console.log(existsSync(import.meta.filename));`;
  const executable = buildSource(source, ["--no-source"], "main.mjs");
  assert.ok(!readFileSync(executable, "latin1").includes("trade secret"));
  assert.deepEqual(execute(executable).stdout.split("\n"), [
    "    at secret (main.mjs:4:14)1 function secret() { [native code] }",
    "undefined is not a function",
    "false",
    "",
  ]);
});

test("an executable is hardened, and starts in 100 MB of address space", () => {
  const maps = 'console.log(require("fs").readFileSync("/proc/self/maps", "utf8").match(/^20[0-9a-f]{10}/m)[0]);';
  const executable = buildSource(maps, [], "main.cjs");
  const described = execute("readelf", ["-dlW", "--dyn-syms", executable]).stdout;
  for (const mark of [/GNU_RELRO/, /BIND_NOW|Flags:.* NOW/, /__stack_chk_fail/]) assert.match(described, mark);
  const heapStart = () => execute("sh", ["-c", 'ulimit -v 100000 && exec "$0"', executable]).stdout;
  assert.ok(new Set([heapStart(), heapStart(), heapStart()]).size > 1);
});

test("--static needs no library, and --cpu=native changes no result", () => {
  const source = "let sum = 0; for (let i = 1; i < 1e6; i++) sum += i * 0.1 + 1 / i; console.log(sum);";
  const executable = buildSource(source, ["--static", "--cpu=native"]);
  assert.deepEqual(needed(executable), []);
  assert.equal(execute(executable).stdout, execute(process.execPath, ["-e", source]).stdout);
});

test("a static executable can look for a user or a group that does not exist", () => {
  const source = `
    for (const change of [process.setuid, process.setgid])
      try { change("no such name"); } catch (error) { console.log(error.code); }`;
  assert.equal(execute(buildSource(source, ["--static", "--opt=0"])).stdout, "ERR_UNKNOWN_CREDENTIAL\n".repeat(2));
});

test("--keep-symbols keeps names, and -g adds source lines", () => {
  const source = "function half(n: number) {\n  return n / 2;\n}\nconsole.log([4].map(half));";
  assert.match(execute("nm", [buildSource(source, ["--keep-symbols"])]).stdout, /half/);
  assert.match(execute("readelf", ["--debug-dump=decodedline", buildSource(source, ["-g"])]).stdout, /main.ts +2 /);
});

// A build does not ask for warnings, since a newer C compiler on a user's machine may have new ones.
test("the runtime compiles without warnings", async () => {
  const cwd = join(ROOT, "runtime");
  const generated = project(Object.fromEntries((await loadLibrary()).headers));
  const files = readdirSync(cwd, { recursive: true }).filter((name) => name.endsWith(".c"));
  const flags = ["-std=gnu11", "-D_GNU_SOURCE", "-Wall", "-Wextra", "-fsyntax-only", "-I.", `-I${generated}`];
  const { status, stderr } = execute("sh", ["-c", '${CC:-cc} "$@"', "sh", ...flags, ...files], { cwd });
  assert.deepEqual([status, stderr], [0, ""]);
});

test("the numeric example", () => {
  assert.equal(execute(example("primes.ts"), ["1000000"]).stdout, "There are 78498 primes below 1000000.\n");
});

test("the manual's table of Node's modules is current", () => {
  const { status, stderr } = execute(process.execPath, ["scripts/node-modules.js", "--check"], { cwd: ROOT });
  assert.equal(status, 0, stderr);
});

test("a tight loop lies on one cache line", { skip: process.arch !== "x64" }, () => {
  const functions = Array.from(
    { length: 12 },
    (_, index) =>
      `function mix${index}(n) { let h = n ${"* n + 3 | 0".repeat(index % 4)}; for (let i = 0; i < n; i++) h = (h << ${index + 1}) ^ i; return h; }
      for (let i = 0; i < 9; i++) console.log(mix${index}(i));`,
  );
  const { stdout } = execute("objdump", [
    "-d",
    "-j",
    "ingot_code",
    buildSource(functions.join("\n"), ["--keep-symbols"]),
  ]);
  const jumps = stdout.matchAll(/^ *(\w+):\t\w\w \w\w +\tjl +(\w+) <fast_\w+mix\d+\+/gm);
  const loops = [...jumps]
    .map(([, at, to]) => [parseInt(to, 16), parseInt(at, 16) + 1])
    .filter(([to, end]) => to < end);
  assert.ok(loops.length >= 12);
  for (const [first, last] of loops) assert.equal(first >> 6, last >> 6);
});
