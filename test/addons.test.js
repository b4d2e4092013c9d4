// Native add-ons: Node-API, how they get into an executable, and which are refused.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { build, execute, ingot, project, ROOT } from "./support.js";

const SOURCES = join(ROOT, "test/programs/addon");
const HEADERS = join(ROOT, "node_modules/node-api-headers/include");
const read = (name) => readFileSync(join(SOURCES, name), "utf8");

function compileLibrary(source, output, ...flags) {
  mkdirSync(dirname(output), { recursive: true });
  const { status, stderr } = execute("cc", ["-shared", "-fPIC", "-O1", "-I", HEADERS, source, "-o", output, ...flags]);
  assert.equal(status, 0, stderr);
}

test("an add-on that is found by a computed name runs with its library, where there is no node_modules", () => {
  const folder = project({
    "main.cjs": read("main.cjs"),
    "node_modules/native/index.js": "module.exports = require(`./built/${process.platform}/addon.node`);",
  });
  const native = join(folder, "node_modules/native");
  const helper = join(native, "lib/libhelper.so");
  compileLibrary(join(SOURCES, "helper.c"), helper, "-Wl,-soname,libhelper.so");
  compileLibrary(
    join(SOURCES, "addon.c"),
    join(native, "built/linux/addon.node"),
    helper,
    "-Wl,-rpath,$ORIGIN/../../lib",
  );
  const executable = build(join(folder, "main.cjs"));
  rmSync(join(folder, "node_modules"), { recursive: true });
  for (const env of [{}, { INGOT_GC: "zeal=200,protect" }]) {
    const { status, stdout, stderr } = execute(executable, [], { env });
    assert.equal(stdout, read("main.out"), stderr);
    assert.equal(status, 0);
  }
});

test("the build refuses an add-on that needs libuv, unless it is optional, and any add-on with --static", () => {
  const cwd = project({
    "uses-libuv.c": "void *uv_default_loop(void); void *loop(void) { return uv_default_loop(); }",
    "required.cjs": 'require("./uses-libuv.node");',
    "optional.cjs": 'require("accelerated");',
    "node_modules/accelerated/binding.gyp": "",
    "node_modules/accelerated/index.js":
      'try { require("./uses-libuv.node"); } catch (error) { console.log(error.message); }',
    "plain.cjs": 'require("./plain");',
  });
  for (const folder of [".", "node_modules/accelerated"])
    compileLibrary(join(cwd, "uses-libuv.c"), join(cwd, folder, "uses-libuv.node"));
  compileLibrary(join(SOURCES, "helper.c"), join(cwd, "plain.node"));
  const required = ingot(["build", "required.cjs"], { cwd });
  assert.equal(required.status, 1);
  assert.match(required.stderr, /error: .*uses-libuv\.node: it needs libuv's own interface \(uv_default_loop\)/);
  assert.match(ingot(["run", "optional.cjs"], { cwd }).stdout, /uses-libuv\.node: it needs libuv's/);
  const asStatic = ingot(["build", "plain.cjs", "--static"], { cwd });
  assert.equal(asStatic.status, 1);
  assert.match(asStatic.stderr, /error: .*plain\.node: a static executable cannot load libraries/);
});
