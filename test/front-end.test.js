// What the front end reports, and the inputs that are too odd or too large to be cases.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ingot, project } from "./support.js";

function run(files) {
  const folder = project(files);
  return ingot(["run", "--opt=0", "--verify-ir", Object.keys(files)[0]], { cwd: folder });
}

test("a file's format comes from its extension, its package, or else its syntax", () => {
  const report = "console.log(typeof require, this === undefined);";
  const { stdout } = run({
    "main.js": 'import "./plain.js"; import "./awaits.js"; import "./typed/a.js"; import "./typed/b.cjs";',
    "plain.js": report,
    "awaits.js": `await 0; ${report}`,
    "typed/package.json": '{ "type": "module" }',
    "typed/a.js": report,
    "typed/b.cjs": report,
  });
  assert.equal(stdout, "function false\nundefined true\nfunction false\nundefined true\n");
});

test("types can be imported and exported without saying so", () => {
  const { stdout, stderr } = run({
    "main.mts":
      'import * as all from "./index.mts"; import { Shape } from "./index.mts"; console.log(Object.keys(all));',
    "index.mts": 'import { Size } from "./shape.mts"; export { Size }; export { Shape, area } from "./shape.mts";',
    "shape.mts":
      "interface Shape {} type Size = 1; const area = 1; export { Shape, Size, area }; export default Shape;",
  });
  assert.equal(stdout, "[ 'area' ]\n", stderr);
});

test("faults that the build can see are errors", () => {
  const cases = [
    [{ "a.mjs": 'import { totl } from "./b.mjs";', "b.mjs": "export let total;" }, /a\.mjs:1:10.*\n[^]*mean "total"/],
    [{ "a.mts": 'import { T } from "./b.mts"; T();', "b.mts": "export type T = 1;" }, /has no export named "T"/],
    [{ "a.cjs": 'require("./b.json");', "b.json": '{ "a": 1,\n}' }, /b\.json:2:1: error/],
    [{ "a.cjs": "/(?<a>.)\\k<b>/;" }, /a\.cjs:1:1: error: Invalid regular expression/],
  ];
  for (const [files, message] of cases) {
    const { status, stderr } = run(files);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});

test("what will fail only if it runs is a warning", () => {
  const { stdout, stderr } = run({
    "main.cjs": `const attempt = (action) => { try { action(); } catch (error) { console.log(error.code ?? error.name); } };
      attempt(() => require("./absent"));
      attempt(() => require("./awaits.mjs"));`,
    "awaits.mjs": "await 0;",
  });
  assert.equal(stdout, "MODULE_NOT_FOUND\nERR_REQUIRE_ASYNC_MODULE\n");
  assert.match(stderr, /main\.cjs:2:\d+: warning: This require must find .* the build cannot find "\.\/absent"/);
});

test("common uses of `arguments` make no object", () => {
  const source = "exports.f = function (a) { return arguments.length > 1 ? arguments[1] : arguments[a]; };";
  const { stdout } = ingot(["build", "--opt=0", "--emit=ir", join(project({ "a.cjs": source }), "a.cjs")]);
  assert.match(stdout, /ArgumentCount/);
  assert.doesNotMatch(stdout, /create(Mapped)?Arguments/);
});

test("chains of 20,000 links do not overflow the compiler's stack", () => {
  const chain = (link, separator) => Array.from({ length: 20_000 }, (_, index) => link(index)).join(separator);
  const source = `let x = 1;
    exports.sum = () => ${chain(() => "x", " + ")};
    exports.any = () => { if (${chain(() => "x", " || ")}) return 1; };
    exports.pick = () => { ${chain((index) => (index < 3000 ? `if (x === ${index}) x++; else ` : ""), "")} x--; };`;
  const { status, stderr } = ingot(["build", "--opt=0", "--emit=ir", join(project({ "a.cjs": source }), "a.cjs")]);
  assert.equal(status, 0, stderr);
});
