// The optimizations that keep values out of memory fire where they should, and not where they must not.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Build } from "../dist/index.js";
import { CASES, checkCase } from "./case-files.js";
import { assertContract, fastVersions } from "./opt-support.js";
import { build, execute, project } from "./support.js";

const PROGRAM = join(CASES, "opt/values.ts");
const fast = await fastVersions(PROGRAM, { opt: "all" });
const without = (pass) => fastVersions(PROGRAM, { opt: "all", disabledPasses: [pass] });
const count = (ops, op) => ops.filter((each) => each === op).length;

test("the program behaves as under Node, wherever its fast versions exit", () => {
  for (const flags of [[], ["--fail-guards=11"]]) checkCase(PROGRAM, build(PROGRAM, ["--opt=all", ...flags]));
});

test("an object that each iteration replaces is made once, after the loop, unless its identity shows", () => {
  assertContract(fast("carried"));
  assert.deepEqual(fast("carriedAndRemembered").inLoops("allocation"), ["AllocateObject"]);
});

test("a captured variable stays in a register, unless its closure is kept", () => {
  assertContract(fast("captured"));
  assert.ok(!fast("captured").ops.includes("AllocateEnv"));
  assert.ok(fast("capturedAndKept").inLoops().includes("StoreEnv"));
});

test("an object is made only where it escapes, unless it may do so twice", () => {
  assert.ok(fast("rarelyKept").sharesBlock("AllocateObject", "Push"));
  assert.ok(!fast("keptTwice").sharesBlock("AllocateObject", "Push"));
});

test("a pattern's elements and a popped number are not boxed", async () => {
  assertContract(fast("destructured"));
  assertContract(fast("drained"));
  assert.deepEqual((await without("optionals"))("drained").inLoops("box"), ["Phi"]);
});

test("an optional field is a branch on the shape", () => {
  assert.ok(fast("optionalField").inLoops().includes("HasShape"));
  assert.ok(!fast("optionalField").ops.includes("LoadCached"));
});

test("characters are compared as code units", async () => {
  assert.ok(!fast("digits").ops.includes("CompareStrings"));
  assert.ok((await without("characters"))("digits").ops.includes("CompareStrings"));
});

test("a minimum is checked for overflow in place of its operands", () => {
  assert.deepEqual(fast("cheapest").inLoops("guard"), ["MinInt"]);
});

test("a filled array is made in one step, and a counted loop's pushes get their room ahead", () => {
  assert.ok(fast("filled").ops.includes("NewFilledArray"));
  assert.ok(fast("pushed").ops.includes("ExpectElements"));
  assert.ok(!fast("pushedAndPopped").ops.includes("ExpectElements"));
});

test("an array that grows by assignment needs no call, and is boxed only if it may get gaps", () => {
  assertContract(fast("assigned"));
  assert.ok(fast("assignedWithGaps").inLoops().includes("ExtendWithHoles"));
  assert.deepEqual(fast("assignedWithGaps").inLoops("guard").includes("CheckKind"), false);
});

test("a module's variable stays in a register, unless a call may change it", () => {
  assert.ok(
    !fast("ticked")
      .inLoops()
      .some((op) => op === "LoadGlobal" || op === "CheckInt"),
  );
  assert.ok(fast("tickedAroundCall").inLoops().includes("LoadGlobal"));
});

test("a setter is inlined", () => assertContract(fast("raised")));

test("a loop over several kinds of container branches on the kind", () => {
  assert.ok(fast("doubled").ops.includes("HasKind"));
  assert.deepEqual(fast("doubled").inLoops("call"), []);
});

test("a generator has a fast version that spans its suspensions", () => {
  assert.deepEqual(fast("squares").inLoops("call"), ["Suspend"]);
  assert.ok(fast("sums").inLoops().includes("Suspend"));
});

test("a recursive call tests for the base case itself, unless that test may run code", async () => {
  const tests = (versions, name) => count(versions(name).ops, "Branch");
  const plain = await without("base-cases");
  assert.ok(tests(fast, "leaves") > tests(plain, "leaves"));
  assert.equal(tests(fast, "leavesOfAnything"), tests(plain, "leavesOfAnything"));
});

test("one branch on the shape serves two method calls, and what they rely on is checked ahead of the loop", async () => {
  assert.equal(count(fast("areas").inLoops(), "HasShape"), 1);
  assert.ok(
    !fast("areas")
      .inLoops("guard")
      .some((op) => op.startsWith("CheckProtected")),
  );
  assert.ok((await without("split-dispatch"))("areas").inLoops().includes("Identical"));
});

test("a loop whose exits come thick gives way to its wary version, which allows for their causes", async () => {
  const entry = join(CASES, "opt/wary-loops.ts");
  const { graphs } = (await Build.start({ entry })).optimized;
  const waryOps = (name) =>
    graphs
      .flatMap(({ func, fallback }) => (func.info.displayName === name && fallback?.allInsts()) || [])
      .map(({ op }) => op);
  assert.ok(waryOps("squares").includes("MultiplyDouble") && !waryOps("squares").includes("MultiplyInt"));
  assert.ok(waryOps("neighbours").includes("InBounds") && !waryOps("neighbours").includes("CheckBounds"));
  assert.ok(waryOps("rounded").includes("StoreNumber"));
  // When it takes over depends on the clock, but guards that are made to fail also make it run.
  for (const flags of [[], ["--fail-guards=5"], ["--fail-guards=1009"]]) checkCase(entry, build(entry, flags));
});

test("the cached reads of one object share its shape, unless a call may change it", () => {
  assert.deepEqual(
    ["LoadCached", "ShapeId", "EqualsInt"].map((op) => count(fast("billed").inLoops(), op)),
    [3, 1, 1],
  );
  assert.equal(count(fast("billedAroundCall").inLoops(), "ShapeId"), 2);
});

test("a loop that only prints, or runs over a literal, stays generic; the loops in it do not", async () => {
  const folder = project({
    "main.ts": `let sum = 0;
      for (const size of [10, 100]) sum += size;
      for (let i = 0; i < 3; i++) console.log(i);
      for (const size of [10, 100]) {
        for (let i = 0; i < size; i++) sum += i;
      }
      for (let i = 0; i < 100; i++) if (i === sum) console.log(i);
      const grown = [1];
      for (const item of grown) if (item < 100) grown.push(item + 1);`,
  });
  const { graphs } = (await Build.start({ entry: join(folder, "main.ts") })).optimized;
  const lineOf = ({ func, loop }) => func.source.text.slice(0, loop.header.terminator.position).split("\n").length;
  assert.deepEqual(graphs.map(lineOf).toSorted(), [5, 7, 9]);
});

test("a spread of a known shape is made whole, or not at all; an object that was seen is stored to", () => {
  assertContract(fast("advancedFrom"));
  assert.ok(fast("advanced").inLoops("call").includes("Intrinsic"));
  assert.ok(fast("storedAfterShown").ops.includes("StoreField"));
});

test("a choice of 1 or 0 needs no jump, and any other choice keeps its branch", async () => {
  const sourceWith = (choice) => `function count(a, b) {
      let sum = 0;
      for (let i = 0; i < a.length; i++) sum += a[i] < b[i] ? ${choice};
      return sum;
    }
    for (let i = 0; i < 2; i++) console.log(count(Float64Array.of(1, 5, NaN, 9), Float64Array.of(2, 4, 0, 3)));`;
  const entryWith = (choice) => join(project({ "main.js": sourceWith(choice) }), "main.js");
  const testsIn = async (entry) =>
    /^fast_\w+count\([^]*?\n\n/m.exec((await Build.start({ entry })).printLir())[0].match(/= Test/g);
  for (const [choice, sum, hasTest] of [
    ["0 : 1", 3, true],
    ["1 : 0", 1, true],
    ["1 : 3", 10, false],
  ]) {
    const entry = entryWith(choice);
    assert.equal(Boolean(await testsIn(entry)), hasTest, choice);
    assert.equal(execute(build(entry)).stdout, `${sum}\n${sum}\n`);
  }
});
