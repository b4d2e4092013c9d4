// The flow follows the habits of JavaScript that has no annotations. The programs are in test/cases/untyped.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Build } from "../dist/index.js";
import { CASES, casesIn, checkCase } from "./case-files.js";
import { assertContract, fastVersions } from "./opt-support.js";
import { build, project } from "./support.js";

const fast = await fastVersions(join(CASES, "untyped/idioms.js"), { opt: "all" });
const unions = await fastVersions(join(CASES, "untyped/classes-and-unions/shapes.js"), { opt: "all" });

/** For each name, a function that gives back its argument, and a loop that passes it the value. */
function passedInLoops(sources) {
  return Object.entries(sources).map(
    ([name, value]) => `function ${name}(n) { return n; } for (let i = 0; i < 9; i++) ${name}(${value});`,
  );
}

async function fastVersionsOf(source) {
  return fastVersions(join(project({ "main.js": source }), "main.js"));
}

for (const entry of casesIn("untyped")) {
  test(`${entry.slice(CASES.length)} is right with a fast version of everything`, () => {
    checkCase(entry, build(entry, ["--opt=all"]));
  });
}

test("an object that grows is born whole", () => {
  assert.ok(fast("grow").inLoops("allocation").includes("AllocateObject"));
  assert.ok(!fast("grow").ops.includes("Construct"));
});

test("a store in one arm of a test of a union leaves the other members their shapes", () => {
  assertContract(unions("countVisits"));
});

test("instanceof tells classes apart, and super.method() and an inherited setter are inlined", () => {
  assertContract(unions("simulate"));
});

test("findIndex is inlined, and a loop's counter that its callback reads is not allocated", () => {
  assertContract(unions("sumCaptured"));
});

test("a call that spreads one array does not copy it", async () => {
  const versions = await fastVersionsOf(`
    function callAll(lists) { for (const list of lists) Math.max(...list); }
    callAll([[1, 2], [3]]);`);
  assert.deepEqual(versions("callAll").inLoops("allocation"), []);
  assert.ok(!versions("callAll").ops.includes("Push"));
});

test("a field is loaded where only numbers come with the objects that have it", () => {
  assert.ok(unions("byWidth").ops.includes("LoadField"));
});

test("a constructor that applies another to its arguments still gives a fixed shape", async () => {
  const versions = await fastVersionsOf(`
    function Base(x) { this.x = x; }
    function Derived() { Base.apply(this, arguments); this.y = 1; }
    function sum(points) { let total = 0; for (const { x, y } of points) total += x + y; return total; }
    sum([new Derived(2)]);`);
  assert.ok(!versions("sum").ops.includes("LoadCached"));
});

test("a helper that links two constructors does not mix up the others", () => {
  assert.equal(fast("sumSquares").inLoops("call").length, 0);
});

test("== between objects, in, apply, Array.isArray and new Array are not left generic", () => {
  assert.ok(!fast("countZeros").ops.includes("LooseEqual"));
  assert.equal(fast("missingFrom").ops.filter((op) => op === "HasQuietly").length, 2);
  assert.ok(!fast("forward").ops.includes("Call"));
  assert.ok(fast("countLeaves").ops.includes("CheckNoProxy"));
  assert.ok(!fast("makeTables").ops.includes("Construct"));
});

test("what a CommonJS module exports is inlined where it is required", async () => {
  assertContract((await fastVersions(join(CASES, "untyped/modules/main.js")))("sumDots"));
});

test("integers stay integers through defaults, tuples, collections, generators and setters", async () => {
  const sources = {
    withDefault: "((n = 1) => n)(i % 2 ? i : undefined)",
    fromTuple: "(([, n]) => n)(['name', i])",
    fromMapKeys: "[...new Map([[i, 'name']]).keys()][0]",
    fromEntries: "Object.entries({ count: i })[0][1]",
    fromSet: "Array.from(new Set([i]))[0]",
    fromGenerator: "[...(function* () { yield i; })()][0]",
    fromSetter: "(box.value = i, box.held)",
    fromIterable: "[...new (class { *[Symbol.iterator]() { yield i; } })()][0]",
    fromIterator: "[...{ [Symbol.iterator]: () => ({ next: () => (i ? { value: i } : { done: true }) }) }][0]",
    fromSpreadCall: "((...items) => items[0])(...[i])",
    fromCopy: "({ ...{ copied: i } }).copied",
  };
  const lines = passedInLoops(sources);
  const box = "const box = new (class { held = 0; set value(n) { this.held = n; } })();";
  const versions = await fastVersionsOf([box, ...lines].join("\n"));
  const found = Object.keys(sources).map((name) => [name, versions(name).signature.result]);
  assert.deepEqual(
    found,
    Object.keys(sources).map((name) => [name, "int"]),
  );
});

test("integers stay integers through promises", async () => {
  const sources = {
    fromAwait: "await later(i)",
    fromPlainValue: "await i",
    fromReturnedPromise: "await (async () => later(i))()",
    fromThen: "await Promise.resolve('text').then((text) => text.length)",
    pastCatch: "await later(i).catch(() => 0).finally(() => 'ignored')",
    fromAll: "(await Promise.all([Promise.resolve('name'), later(i)]))[1]",
    fromRace: "await Promise.race([later(i), 1])",
  };
  const lines = passedInLoops(sources);
  const unfollowed = `function fromThenable(n) { return n; }
    for (let i = 0; i < 9; i++) fromThenable(i % 2 ? i : await { then: (resolve) => resolve("text") });`;
  const versions = await fastVersionsOf(["async function later(n) { return n; }", ...lines, unfollowed].join("\n"));
  for (const name of Object.keys(sources)) assert.equal(versions(name).signature.result, "int", name);
  assert.equal(versions("fromThenable").signature.result, "value");
});

test("too many kinds of object leave the arrays beside them known", async () => {
  const kinds = Array.from({ length: 30 }, (_, index) => `{ key${index}: 1 }`);
  const versions = await fastVersionsOf(`
    function sum(list) { let total = 0; for (let i = 0; i < list.length; i++) total += list[i]; return total; }
    for (const item of [${kinds}, [1, 2, 3]]) if (Array.isArray(item)) console.log(sum(item));`);
  assertContract(versions("sum"));
});

test("a method that too many objects have is not followed by its name", async () => {
  const objects = Array.from({ length: 30 }, (_, index) => `({ run: () => ${index} });`);
  const versions = await fastVersionsOf(`${objects.join("\n")}
    function runAll(items) { for (const item of items) item.run(); }
    runAll(JSON.parse("[]"));`);
  assert.ok(versions("runAll").inLoops("call").includes("Call"));
});

test("more hot code of the program's own takes nothing from its packages", async () => {
  const loop = (name) =>
    `function ${name}(n) { let x = 0; while (n--) x = ${"(x * 3 + n) % 7 + ".repeat(40)}1; return x; }`;
  const folder = project({ "node_modules/numbers/index.js": `${loop("crunch")} module.exports = crunch;` });
  const optimizedInPackage = async (ownCount) => {
    const own = Array.from({ length: ownCount }, (_, index) => `${loop(`own${index}`)} own${index}(9);`);
    writeFileSync(join(folder, "main.js"), `require("numbers")(9);\n${own.join("\n")}`);
    const { graphs } = (await Build.start({ entry: join(folder, "main.js") })).optimized;
    return graphs.filter(({ func }) => func.source?.path.includes("node_modules")).map(({ title }) => title);
  };
  const alone = await optimizedInPackage(0);
  assert.ok(alone.length > 0);
  assert.deepEqual(await optimizedInPackage(40), alone);
});
