// Generic code is right through both back ends, and holds only what the program can reach.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { CASES, checkCase } from "./case-files.js";
import { build, execute, ingot, project } from "./support.js";

const EDGES = join(CASES, "language/generic-code.cjs");

test("generic code is right, also while the collector moves everything", () => {
  const executable = build(EDGES, ["--opt=0"]);
  checkCase(EDGES, executable);
  checkCase(EDGES, executable, { INGOT_GC: "zeal=500,verify" });
});

test("generic C is right too", () => void checkCase(EDGES, build(EDGES, ["--opt=0", "--backend=cc"])));

const PACKAGE = {
  "node_modules/kit/package.json": '{ "type": "module", "main": "index.js" }',
  "node_modules/kit/index.js": `
    export function used() { return helper() + new Kept().name(); }
    const helper = () => "mark-helper ";
    class Kept { name() { return "mark-kept"; } }
    export function unused() { return new Dropped().name() + droppedArrow(); }
    const droppedArrow = () => "mark-arrow";
    class Dropped extends Kept { name() { return "mark-class"; } }
    class Eager { static made = Eager.make(); static make() { console.log("mark-eager"); } }
    export let changed = () => "mark-before";
    export default function () { changed = () => "mark-after"; }`,
};

/** What the program prints, and the marks that its IR holds. */
function outcomeOf(main) {
  const cwd = project({ ...PACKAGE, "main.mjs": main });
  const { stdout, stderr } = ingot(["build", "main.mjs", "--opt=0", "--emit=ir", "-o", "main"], { cwd });
  assert.equal(stderr, "");
  const marks = new Set(Array.from(stdout.matchAll(/mark-(\w+)/g), ([, name]) => name));
  return [execute(join(cwd, "main")).stdout, [...marks].toSorted().join(" ")];
}

test("a package's functions and classes that nothing reads are left out", () => {
  assert.deepEqual(outcomeOf('import { used, unused } from "kit"; console.log(used());'), [
    "mark-eager\nmark-helper mark-kept\n",
    "eager helper kept",
  ]);
});

test("a namespace that is used as a value keeps every export", () => {
  const main =
    'const kit = await import("kit"); kit.default(); console.log(kit[["un", "used"].join("")](), kit.changed());';
  assert.deepEqual(outcomeOf(main), [
    "mark-eager\nmark-classmark-arrow mark-after\n",
    "after arrow before class eager helper kept",
  ]);
});

test("what createRequire gives can have any name", () => {
  const cwd = project({
    "main.mjs":
      'import { createRequire } from "node:module"; const load = createRequire(import.meta.url); load("./a.cjs");',
    "a.cjs": 'console.log("loaded");',
  });
  assert.equal(ingot(["run", "--opt=0", "main.mjs"], { cwd }).stdout, "loaded\n");
});

test("a local that is spelt like a global with optional parts is only a local", () => {
  const cwd = project({ "main.js": "const performance = { timerify: 1 }; console.log(performance.timerify);" });
  assert.equal(ingot(["run", "--opt=0", "main.js"], { cwd }).stdout, "1\n");
});

test("a read of a function's `arguments`, whose getter is no plain closure, can be predicted", () => {
  const cwd = project({
    "main.mjs": "function f() {} try { f.arguments; } catch (error) { console.log(error.name); }",
  });
  assert.equal(ingot(["run", "main.mjs"], { cwd }).stdout, "TypeError\n");
});
