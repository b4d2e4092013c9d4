// Each optimization fires where it should, and not where it must not. The programs are in test/cases/opt.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { CASES, checkCase } from "./case-files.js";
import { assertContract, fastVersions, statsOf } from "./opt-support.js";
import { build, buildSource, execute } from "./support.js";

const PROGRAM = join(CASES, "opt/optimizations.ts");
const fast = await fastVersions(PROGRAM, { opt: "all" });
const without = (pass) => fastVersions(PROGRAM, { opt: "all", disabledPasses: [pass] });
const { exits } = statsOf(checkCase(PROGRAM, build(PROGRAM, ["--opt=all", "--stats"])));

const count = (ops, op) => ops.filter((each) => each === op).length;
const exitsOf = (name) =>
  exits.filter(({ file, line }) => file.endsWith("optimizations.ts") && fast(name).hasLine(line));

function assertExit(name, pattern) {
  const reasons = exitsOf(name).map(({ reason }) => reason);
  assert.match(reasons.join("\n"), pattern);
}

test("a small function is inlined, even with a try", async () => {
  assertContract(fast("callsSmallFunction"));
  assertContract(fast("callsFunctionWithTry"));
  assert.deepEqual((await without("inline"))("callsSmallFunction").inLoops("call"), ["CallFast"]);
});

test("a method is inlined, until it is patched", () => {
  assertContract(fast("inlinedMethod"));
  assertExit("inlinedMethod", /"dot" was replaced/);
});

test("a closure is inlined and never made, unless it escapes", () => {
  assertContract(fast("inlinedClosure"));
  assert.ok(fast("escapingClosure").inLoops("allocation").includes("AllocateClosure"));
});

test("forEach, map, filter and reduce become loops, but not on an array with a method of its own", () => {
  assert.equal(fast("inlinedCallbacks").loopCount, 4);
  assert.deepEqual(fast("inlinedCallbacks").inLoops("call"), []);
  assertExit("inlinedCallbacks", /not exactly an Array/);
});

test("two reads share a shape guard, but not across an unknown call", () => {
  assert.equal(count(fast("twoReads").ops, "CheckShape"), 1);
  assert.equal(count(fast("readsAroundCall").ops, "CheckShape"), 2);
  assertExit("readsAroundCall", /shape is not/);
});

test("a guard and a load leave the loop, but not a load that the loop may overwrite", async () => {
  assert.deepEqual(fast("hoisted").inLoops("guard"), []);
  assert.equal(count(fast("hoisted").inLoops(), "LoadField"), 0);
  assert.equal(count(fast("aliased").inLoops(), "LoadField"), 1);
  assert.deepEqual((await without("hoist"))("hoisted").inLoops("guard"), ["CheckShape"]);
});

test("ranges remove bounds and overflow checks, but not those that can fail", async () => {
  assertContract(fast("inBounds"));
  assert.deepEqual(fast("inBounds").inLoops("guard"), []);
  assert.ok((await without("ranges"))("inBounds").inLoops("guard").includes("CheckBounds"));
  assertExit("onePastTheEnd", /out of bounds/);
  const { inLoops } = fast("outgrowsIntegers");
  assert.ok(inLoops("guard").includes("MultiplyInt") || inLoops().includes("MultiplyDouble"));
});

test("temporary objects and arrays are not allocated, but one that escapes is", async () => {
  assertContract(fast("temporaries"));
  assert.deepEqual(fast("escapes").inLoops("allocation"), ["AllocateObject"]);
  assert.ok((await without("scalar-replacement"))("temporaries").inLoops("allocation").length > 0);
});

test("a store of a number has no barrier, and a store of an object has one", async () => {
  assert.deepEqual(fast("storesNoPointer").inLoops("barrier"), []);
  assert.deepEqual(fast("storesPointer").inLoops("barrier"), ["StoreField"]);
  assert.deepEqual((await without("barriers"))("storesNoPointer").inLoops("barrier"), ["StoreField"]);
});

test("construction is one allocation, unless the constructor shows an unfinished object", () => {
  assertContract(fast("escapes"), { allocation: ["AllocateObject"] });
  assert.ok(!fast("escapes").ops.includes("StoreField"));
  assert.ok(fast("constructsEarly").inLoops("call").includes("Construct"));
});

test("a method of two classes is a branch on the shape, and a third shape exits", () => {
  assertContract(fast("dispatched"));
  assert.ok(fast("dispatched").inLoops().includes("HasShape"));
  assertExit("dispatched", /shape is not/);
});

test("a direct call passes and returns unboxed integers, and its caller exits on another result", () => {
  assertContract(fast("callsDirectly"), { call: ["CallFast"] });
  assert.deepEqual(fast("sumOf").signature, { parameters: ["value", "int"], result: "int" });
  assertExit("callsDirectly", /the callee exited/);
});

test("a habitual read past the end is a branch, until a prototype has an element there", () => {
  assert.deepEqual(fast("pastTheEnd").inLoops("call"), []);
  assert.deepEqual(exitsOf("pastTheEnd"), []);
  assertExit("pastTheEndInherited", /prototype of the array has elements/);
});

test("the element loop is entered, calls nothing, and survives each change in mid-loop", async () => {
  const entry = join(CASES, "opt/element-loop.ts");
  const sum = (await fastVersions(entry))("sum");
  assertContract(sum);
  const executable = build(entry, ["--stats"]);
  const [few, many] = ["1", "1001"].map((passes) => statsOf(execute(executable, [passes])));
  assert.equal(many.fast_entries - few.fast_entries, 1000);
  assert.equal(many.runtime_calls, few.runtime_calls);
  assert.equal(many.side_exits, 0);
  const left = statsOf(checkCase(entry, executable)).exits.filter(({ line }) => sum.hasLine(line));
  assert.ok(left.reduce((total, exit) => total + exit.count, 0) >= 12, "every surprise leaves the fast version");
});

test("a loop is entered again after an exit, unless re-entry is off", () => {
  const source = `
    function sum(items) {
      let total = 0;
      for (let i = 0; i < items.length; i++) total += items[i].weight;
      return total;
    }
    const items = [];
    for (let i = 0; i < 1000; i++) items.push({ weight: i });
    Reflect.deleteProperty(items[3], "weight");
    Reflect.setPrototypeOf(items[3], JSON.parse('{"weight": 1003}'));
    let total = 0;
    for (let round = 0; round < 100; round++) total += sum(items);
    console.log(total);`;
  const [on, off] = [[], ["--disable-pass=re-entry"]].map((flags) => {
    const result = execute(buildSource(source, ["--stats", ...flags]));
    assert.equal(result.stdout, `${100 * (499_500 + 1000)}\n`);
    return statsOf(result);
  });
  assert.ok(on.side_exits >= 100 && on.fast_share > 0.9, JSON.stringify(on));
  assert.ok(off.fast_share < 0.1, JSON.stringify(off));
});
