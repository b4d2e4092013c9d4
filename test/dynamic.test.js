// The compiler in an executable: when it is carried, where it may load from, and what it costs.
// cases.test.js runs test/cases/dynamic plainly.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { casesIn, checkCase } from "./case-files.js";
import { build, buildSource, execute, ingot, project, scratchFolder } from "./support.js";

const EVALUATOR = "console.log((0, eval)(process.argv[2]));";
const evaluator = buildSource(EVALUATOR, [], "main.cjs");
const evaluate = (text) => execute(evaluator, [text]);

/** What the build says of the compiler. */
function reasonFor(files) {
  const cwd = project(files);
  const { status, stderr } = ingot(["build", "--opt=0", Object.keys(files)[0], "-o", "out"], { cwd });
  assert.equal(status, 0, stderr);
  return /carries the compiler, since (.*) at run time/.exec(stderr)?.[1];
}

function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

test("the build names the line that brings the compiler in", () => {
  assert.equal(reasonFor({ "a.cjs": "\nconst Make = Function;" }), "a.cjs:2:14 may evaluate text");
  assert.equal(reasonFor({ "a.mjs": "import(process.argv[2]);" }), "a.mjs:1:8 may load a module");
});

test("a program that cannot reach the compiler does not carry it", () => {
  const files = {
    "a.mjs": `import { createRequire } from "node:module"; import { used } from "some"; import "./b.cjs";
      const load = createRequire(import.meta.url);
      console.log(used, load("node:path").sep, used instanceof Function, Function.call.bind(Array.of));`,
    "b.cjs": `new globalThis.Function("return 1"); Function.prototype.toString; eval("1 + 1");
      require(require("path").join(__dirname, "c.json")); typeof require; try { require("optional"); } catch {}`,
    "c.json": "1",
    "node_modules/some/index.js": "export const used = 1; export function unused(text) { return eval(text); }",
  };
  assert.equal(reasonFor(files), undefined);
});

test("the compiler adds at most 4 MB, and --no-eval leaves it out", () => {
  const without = buildSource(EVALUATOR, ["--no-eval"], "main.cjs");
  const added = statSync(evaluator).size - statSync(without).size;
  assert.ok(added > 1e6 && added <= 4 << 20, `${added} bytes`);
  assert.match(execute(without, ["1"]).stderr, /EvalError: .* built with --no-eval/);
});

test("a use that the build missed names --eval, which mends it", () => {
  const source = 'console.log(String["constr" + "uctor".slice(0)]("return 7")());';
  assert.match(execute(buildSource(source, [], "main.cjs")).stderr, /EvalError: .* --eval/);
  assert.equal(execute(buildSource(source, ["--eval"], "main.cjs")).stdout, "7\n");
});

test("--include compiles plug-ins in, which then need no compiler", () => {
  const folder = project({
    "main.mjs":
      'for (const name of process.argv.slice(2)) console.log((await import(["./plugins", name].join("/"))).kind);',
    "plugins/a.mjs": 'export const kind = "module";',
    "plugins/b.cjs": 'exports.kind = "script";',
  });
  const executable = build(join(folder, "main.mjs"), ["--no-eval", "--include", join(folder, "plugins/*")]);
  assert.equal(execute(executable, ["a.mjs", "b.cjs"]).stdout, "module\nscript\n");
  assert.match(ingot(["build", "main.mjs", "--include", "none/*"], { cwd: folder }).stderr, /matches no module/);
});

test("code is loaded from beside the executable, and never from where it was built", () => {
  const folder = project({
    "package.json": "{}",
    "src/main.cjs": `const [name, place] = process.argv.slice(2);
      for (const specifier of [name, "./" + name, require("path").join(__dirname, name), "../" + name].concat(place ?? [])) {
        try { console.log(require(specifier)); } catch (error) { console.log(error.code); }
      }`,
  });
  const executable = build(join(folder, "src/main.cjs"));
  const planted = 'module.exports = "planted";';
  writeFiles(folder, { "src/extra.js": planted, "extra.js": planted, "node_modules/extra.js": planted });
  const run = (args, cwd = scratchFolder()) => execute(executable, args, { cwd }).stdout.trim().split("\n");
  assert.deepEqual(run(["extra"]), Array(4).fill("MODULE_NOT_FOUND"));
  // Working in that folder vouches for its absolute paths only, and so does naming one.
  assert.deepEqual(run(["extra"], folder), ["MODULE_NOT_FOUND", "MODULE_NOT_FOUND", "planted", "MODULE_NOT_FOUND"]);
  assert.equal(run(["extra", join(folder, "extra.js")]).at(-1), "planted");

  const beside = 'module.exports = "beside";';
  writeFiles(dirname(executable), { "extra.js": beside, "node_modules/extra.js": beside });
  assert.deepEqual(run(["extra"]), Array(4).fill("beside"));
  assert.equal(ingot(["run", "src/main.cjs", "extra"], { cwd: folder }).stdout, "planted\n".repeat(4));
});

test("loaded code shares a package that is compiled in, unless it has another version", () => {
  const manifest = (version) => JSON.stringify({ name: "host", version });
  const folder = project({
    "main.cjs": 'for (const path of process.argv.slice(2)) console.log(require(path) === require("host"));',
    "node_modules/host/package.json": manifest("1.0.0"),
    "node_modules/host/index.js": "exports.state = {};",
  });
  const plugins = [undefined, "1.0.0", "2.0.0"].map((version) => {
    const theirs = project({ "plugin.js": 'module.exports = require("host");' });
    if (version) {
      cpSync(join(folder, "node_modules"), join(theirs, "node_modules"), { recursive: true });
      writeFiles(theirs, { "node_modules/host/package.json": manifest(version) });
    }
    return join(theirs, "plugin.js");
  });
  assert.equal(execute(build(join(folder, "main.cjs")), plugins).stdout, "true\ntrue\nfalse\n");
});

test("evaluated text can load each of Node's modules, and read each global", () => {
  const { stdout, stderr } = evaluate(`const load = process.getBuiltinModule;
    const values = [...load("module").builtinModules.map(load), ...Reflect.ownKeys(globalThis).map((name) => globalThis[name])];
    [values.length > 150, load("zlib").gunzipSync(load("zlib").gzipSync("text")) + new URL("http://b\\u00fccher.example").host]`);
  assert.equal(stdout, "[ true, 'textxn--bcher-kva.example' ]\n", stderr);
});

test("code that nothing uses is freed, and no page is writable and executable", () => {
  const { stdout, stderr } = evaluate(`const padding = "-".repeat(100_000);
    for (let i = 0; i < 600; i++) Function("class A { m() { return { k" + i + ": 1 }; } } return new A().m(); //" + padding)();
    process.getBuiltinModule("fs").readFileSync("/proc/self/maps", "utf8")`);
  const mappings = Array.from(stdout.matchAll(/^(\w+)-(\w+) (\S+)/gm), ([, start, end, rights]) => {
    return { start: parseInt(start, 16), end: parseInt(end, 16), rights };
  });
  const loaded = mappings.filter(({ start, end }) => start > 0x6000_0000 && end < 2 ** 31);
  assert.ok(
    loaded.some(({ rights }) => rights === "r-xp"),
    stderr,
  );
  assert.ok(loaded.reduce((sum, { start, end }) => sum + end - start, 0) < 24e6);
  assert.ok(!mappings.some(({ rights }) => /wx/.test(rights)));
});

test("text that is too large or too deep throws", () => {
  const { stdout } = evaluate(`[" ".repeat(65 << 20), "(".repeat(1e5), "x".concat("?.y".repeat(1e5))].map((text) => {
    try { eval(text); } catch (error) { return error.name; }
  }).join()`);
  assert.equal(stdout, "RangeError,RangeError,RangeError\n");
});

for (const entry of casesIn("dynamic").filter((path) => /direct-eval|outlives|loads-a-project/.test(path))) {
  test(`${basename(entry)} under stress`, () => void checkCase(entry, build(entry), { INGOT_GC: "zeal=5000,protect" }));
}
