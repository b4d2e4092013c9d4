// Separate compilation: the code of packages is kept between builds, and never once an edit has changed what it assumes.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { test } from "node:test";
import { Build, HOST, Rebuilds } from "../dist/index.js";
import { execute, ingot, project, ROOT } from "./support.js";

const PACKAGE = `
  export function total(items, weigh) {
    let sum = 0;
    for (let i = 0; i < items.length; i++) sum += weigh(items[i].size) + items[i].size * 2;
    return sum;
  }
  export function largest(items) {
    let most = 0;
    for (let i = 0; i < items.length; i++) most = Math.max(most, items[i].size);
    return most;
  }
  export const spare = () => "spare";`;

const MAIN = `import { largest, total } from "sizes";
const FACTOR = 3;
const items = [];
for (let i = 0; i < 100; i++) items.push({ size: i });
function weigh(size) {
  if (size > 1e6) throw new Error("too large");
  return size * FACTOR;
}
let result = 0;
for (let round = 0; round < 3; round++) result += total(items, weigh) + largest(items);
console.log("result", result);
items[99].size = 2e6;
try {
  total(items, weigh);
} catch (error) {
  console.log(error.stack.match(/main.js:\\d+:\\d+/g).slice(0, 1));
}
`;

/** Each edit, and whether the package's code survives it. */
const EDITS = {
  "a message": [true, (text) => text.replace('"result"', '"sum"')],
  "lines above a function that the package has inlined": [true, (text) => `// One.\n// Two.\n${text}`],
  "a new function": [true, (text) => `${text}function twice(n) { return 2 * n; }\nconsole.log(twice(result));`],
  "the body of that function": [false, (text) => text.replace("size * FACTOR", "size - FACTOR")],
  "a constant that it reads": [false, (text) => text.replace("FACTOR = 3", "FACTOR = 5")],
  "that constant into a variable": [false, (text) => text.replace("const FACTOR = 3;", "let FACTOR = 3; FACTOR++;")],
  "the layout of the objects": [false, (text) => text.replace("{ size: i }", "{ name: 'n', size: i }")],
  "the type of a field": [false, (text) => text.replace("{ size: i }", "{ size: i + 0.5 }")],
  "an import that was left out": [false, (text) => `import { spare } from "sizes";\n${text}console.log(spare());`],
  "a built-in that the package calls": [
    false,
    (text) => `${text.replace("let result", "Math.max = () => 7; let result")}`,
  ],
};

function setUp() {
  return project({
    "package.json": '{ "type": "module" }',
    "main.js": MAIN,
    "node_modules/sizes/package.json": '{ "type": "module", "main": "index.js" }',
    // No earlier run has built this text.
    "node_modules/sizes/index.js": `${PACKAGE}\n// ${randomUUID()}`,
  });
}

/** Checks the executable against Node, and against one that is built whole. Tells whether the cache was used. */
async function rebuild(folder) {
  const [entry, output, whole] = ["main.js", "main", "whole"].map((name) => join(folder, name));
  const build = await Build.start({ entry });
  await build.writeExecutable(output);
  assert.equal(execute(output).stdout, execute(process.execPath, [entry]).stdout);
  const verified = await Build.start({ entry, verify: true });
  assert.equal(verified.reusesCode, false);
  await verified.writeExecutable(whole);
  assert.ok(readFileSync(output).equals(readFileSync(whole)));
  return build.reusesCode;
}

test("the package has inlined the program's function", async () => {
  const { graphs } = (await Build.start({ entry: join(setUp(), "main.js") })).optimized;
  const total = graphs.find(({ func }) => func.info.displayName === "total");
  assert.ok([...total.inlined].some(({ info }) => info.displayName === "weigh"));
});

for (const [title, [survives, edit]] of Object.entries(EDITS)) {
  test(`a package is ${survives ? "reused" : "compiled again"} after an edit to ${title}`, async () => {
    const folder = setUp();
    assert.equal(await rebuild(folder), false);
    assert.notEqual(edit(MAIN), MAIN);
    writeFileSync(join(folder, "main.js"), edit(MAIN));
    assert.equal(await rebuild(folder), survives);
  });
}

test("a package is compiled again after an edit to itself", async () => {
  const folder = setUp();
  const path = join(folder, "node_modules/sizes/index.js");
  await rebuild(folder);
  assert.equal(await rebuild(folder), true);
  writeFileSync(path, readFileSync(path, "utf8").replace("size * 2", "size * 4"));
  assert.equal(await rebuild(folder), false);
});

/** Gives a function that writes some files, builds as `--watch` does, and tells whether only those were compiled. */
async function watching(folder) {
  const [entry, output] = ["main.js", "main"].map((name) => join(folder, name));
  const rebuilds = new Rebuilds({ entry });
  const rebuildWith = async (files) => {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    // A package that changed in the instant before a build counts as changed during it.
    await sleep(50);
    const build = await rebuilds.start();
    await build.writeExecutable(output);
    assert.equal(execute(output).stdout, execute(process.execPath, [entry]).stdout);
    return build.reusesCode && build.kept === undefined;
  };
  assert.equal(await rebuildWith({}), false);
  return rebuildWith;
}

test("under --watch, a package's code outlives every edit but one that needs more of it", async () => {
  const rebuildWith = await watching(setUp());
  for (const [title, [, edit]] of Object.entries(EDITS)) {
    if (title !== "an import that was left out") assert.ok(await rebuildWith({ "main.js": edit(MAIN) }), title);
  }
  await assert.rejects(rebuildWith({ "main.js": "let (;" }), /Unexpected/);
  assert.ok(await rebuildWith({ "part.js": "console.log(1);", "main.js": `import "./part.js";\n${MAIN}` }));
  const withSpare = EDITS["an import that was left out"][1](MAIN);
  assert.equal(await rebuildWith({ "main.js": withSpare }), false);
  assert.ok(await rebuildWith({ "main.js": `${withSpare}console.log(1);` }));
  for (const more of ['console.log(Object.keys(await import("sizes")));', 'console.log(new URL("a:b").href);'])
    assert.equal(await rebuildWith({ "main.js": withSpare + more }), false, more);
  assert.equal(await rebuildWith({ "node_modules/sizes/index.js": PACKAGE.replace("size * 2", "size * 4") }), false);
});

test("under --watch, a package that imports the program is compiled with it", async () => {
  const folder = setUp();
  writeFileSync(
    join(folder, "node_modules/sizes/index.js"),
    `import { shown } from "../../part.js"; shown(); ${PACKAGE}`,
  );
  writeFileSync(join(folder, "part.js"), "export function shown() { console.log(1); }");
  const rebuildWith = await watching(folder);
  await rebuildWith({ "part.js": "export const shown = () => console.log(2);" });
});

test("ingot compiled by ingot writes the same bytes as it does under Node", async () => {
  const digest = readFileSync(join(ROOT, "dist/index.digest"), "utf8");
  assert.ok(existsSync(join(ROOT, "dist", `ingot-${HOST}-${digest}`)), readdirSync(join(ROOT, "dist")).join());
  const folder = project({});
  const [entry, first, second] = [join(ROOT, "examples/word-count.ts"), join(folder, "first"), join(folder, "second")];
  // A verified build takes nothing from the other's work.
  assert.equal(ingot(["build", entry, "-o", first, "--verify-ir"]).status, 0);
  await (await Build.start({ entry, verify: true })).writeExecutable(second);
  assert.ok(readFileSync(first).equals(readFileSync(second)));
});
