// What the optimizer makes of the idioms of packages, and what a build does when the optimizer fails.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Build } from "../dist/index.js";
import { CASES } from "./case-files.js";
import { assertContract, BENCHMARKS, fastVersions } from "./opt-support.js";
import { execute, ingot, project, scratchFolder } from "./support.js";

const entryOf = (source) => join(project({ "main.ts": source }), "main.ts");

async function rewritesIn(entry, name) {
  const { graphs } = (await Build.start({ entry, verify: true })).optimized;
  const own = graphs.filter(({ func }) => func.info.displayName === name);
  assert.ok(own.length > 0, `${name} has no fast version`);
  return own.flatMap((graph) => [...graph.rewrites.keys()]);
}

test("the members of an enum as tsc writes it are constants", async () => {
  assert.ok((await rewritesIn(join(BENCHMARKS, "cliffs/compiled_enum.js"), "step")).includes("enum-member-folded"));
});

test("a `var` that is written once is a constant", async () => {
  assert.ok((await rewritesIn(join(CASES, "guards/vars-read-before-assignment.cjs"), "weigh")).includes("var-folded"));
});

test("a read tries first the kind of object that is born with the key", async () => {
  const entry = join(CASES, "optimizer/key-stored-on-other-kinds.js");
  assert.ok((await rewritesIn(entry, "totalOf")).includes("likeliest-shape-first"));
});

test("a small function with a `try` is inlined, unless something in it may throw", async () => {
  assert.ok((await rewritesIn(join(CASES, "optimizer/inlined-try.js"), "total")).includes("try-inlined"));
  const entry = entryOf(`
    function parse(text: string) { try { return JSON.parse(text); } catch { return 0; } }
    function total(texts: string[]) { let sum = 0; for (const text of texts) sum += parse(text); return sum; }
    for (let i = 0; i < 9; i++) console.log(total(["1", "{"]));`);
  assert.ok(!(await rewritesIn(entry, "total")).includes("try-inlined"));
});

test("instances that gain a key, or that share code with others that have more, keep their fields", async () => {
  const fields = (prefix) => Array.from({ length: 9 }, (_, index) => `s.${prefix}${index} = 0;`).join(" ");
  const fast = await fastVersions(
    entryOf(`
      function Packer() { this.at = 0; ${fields("a").replaceAll("s.", "this.")} }
      function Unpacker(isRaw) { this.at = 0; this.size = 1; if (isRaw) this.isRaw = true; }
      const streams = [{ state: new Packer() }, { state: new Unpacker(false) }];
      function reset(s) { ${fields("a")} }
      function unpack(s) { for (let i = 0; i < 9; i++) s.at += s.size; s.isDone = true; }
      for (let i = 0; i < 9; i++) { reset(streams[0].state); unpack(streams[1].state); }`),
  );
  assertContract(fast("unpack"), { box: ["StoreField"] });
  assert.ok(fast("reset").ops.includes("StoreField") && !fast("reset").ops.includes("SetProperty"));
});

test("the `next` of a hand-written iterator is inlined, and makes no result object", async () => {
  const fast = await fastVersions(
    entryOf(`
      class Countdown {
        left: number;
        constructor(from: number) { this.left = from; }
        [Symbol.iterator]() { return this; }
        next() { return this.left > 0 ? { done: false, value: this.left-- } : { done: true, value: 0 }; }
      }
      function total(from: number) { let sum = 0; for (const n of new Countdown(from)) sum += n; return sum; }
      for (let i = 0; i < 9; i++) console.log(total(i));`),
  );
  const { ops } = fast("total");
  assert.ok(!ops.includes("IterationStep") && !ops.includes("IterationValue"), ops.join());
  assert.equal(ops.filter((op) => op === "AllocateObject").length, 1);
});

test("a method that nothing calls leaves the others their predictions", async () => {
  const fast = await fastVersions(
    entryOf(`
      class Hash {
        state = 1;
        words = new Int32Array(16);
        mix() { for (let i = 0; i < 16; i++) this.state = (this.state + this.words[i]) | 0; }
        copyInto(other) { other.state = this.state / other.scale; other.words = other.spare; }
      }
      const hash = new Hash();
      for (let i = 0; i < 9; i++) hash.mix();`),
  );
  assertContract(fast("mix"));
  assert.ok(!fast("mix").ops.includes("LoadCached"));
});

test("a class with many methods keeps the receiver of each", async () => {
  const methods = Array.from({ length: 20 }, (_, i) => `step${i}() { for (let i = 0; i < 9; i++) this.count += i; }`);
  const calls = methods.map((_, i) => `counter.step${i}();`);
  const source = `class Counter { count = 0; ${methods.join("\n")} } const counter = new Counter(); ${calls.join("")}`;
  assertContract((await fastVersions(entryOf(source)))("step19"));
});

test("conversions of known types call nothing", async () => {
  const { ops } = (await fastVersions(join(CASES, "guards/conversions-meet-other-types.ts")))("mix");
  assert.ok(ops.includes("BitsOf") && !ops.includes("BitXor"));
  const fast = await fastVersions(
    entryOf(`function count(n: number) { let sum = 0; for (let i = 0; i < n; i++) sum += Number(Boolean(i & 1)); return sum; }
      globalThis.result = count(9);`),
  );
  assertContract(fast("count"));
});

test("sums and element-wise loops are vectorized, unless they can leave early", async () => {
  const entry = entryOf(`
    function sum(bytes: Uint8Array) { let all = 0; for (const byte of bytes) all += byte; return all; }
    function sumToZero(bytes: Uint8Array) { let all = 0; for (const byte of bytes) { if (!byte) break; all += byte; } return all; }
    function scale(to: Float64Array, from: Float64Array) { for (let i = 0; i < to.length; i++) to[i] = from[i] * 2; }
    const [bytes, reals] = [new Uint8Array(99), new Float64Array(99)];
    globalThis.result = [sum(bytes), sumToZero(bytes), scale(reals, reals)];`);
  const isVectorized = async (name) => (await rewritesIn(entry, name)).includes("loop-vectorized");
  assert.deepEqual(
    [await isVectorized("sum"), await isVectorized("scale"), await isVectorized("sumToZero")],
    [true, true, false],
  );
});

test("a fault in the optimizer leaves one function generic, with a warning; but fails a verified build", async () => {
  const entry = entryOf(`
    function cursed(n: number) { let sum = 0; for (let i = 0; i < n; i++) sum += i; return sum; }
    function caller(n: number) { let sum = 0; for (let i = 0; i < n; i++) sum += cursed(i); return sum; }
    console.log(caller(10));`);
  const afterPass = (_, { func }) => assert.notEqual(func.info.displayName, "cursed", "planted");
  const warnings = [];
  const build = await Build.start({ entry, afterPass, onWarning: ({ id }) => warnings.push(id) });
  assert.deepEqual(warnings, ["optimizer-failed"]);
  const fast = new Set(build.optimized.graphs.map(({ func }) => func.info.displayName));
  assert.deepEqual([fast.has("caller"), fast.has("cursed")], [true, false]);
  const output = join(scratchFolder(), "program");
  await build.writeExecutable(output);
  assert.equal(execute(output).stdout, "120\n");
  await assert.rejects(Build.start({ entry, afterPass, verify: true }), /planted/);
});

test("--report-packages covers packages, and --timings names the stages", () => {
  const cwd = project({
    "node_modules/kit/index.js":
      "exports.sum = (n) => { let all = 0; for (let i = 0; i < n; i++) all += i; return all; };",
    "main.cjs": 'console.log(require("kit").sum(9));',
  });
  assert.doesNotMatch(ingot(["build", "main.cjs", "--opt-report"], { cwd }).stdout, /kit.index/);
  assert.match(ingot(["build", "main.cjs", "--opt-report", "--report-packages"], { cwd }).stdout, /kit.index/);
  assert.match(ingot(["build", "main.cjs", "--timings"], { cwd }).stderr, /^optimize +\d+ ms\ngenerate +\d+ ms$/m);
});

const scriptOf = (source) => join(project({ "main.cjs": source }), "main.cjs");

test("a function that is kept in an undeclared global is inlined", async () => {
  const fast = await fastVersions(
    scriptOf(`
      twice = function (n) { return 2 * n; };
      function total(count) { let sum = 0; for (let i = 0; i < count; i++) sum += twice(i); return sum; }
      for (let i = 0; i < 9; i++) console.log(total(i));`),
  );
  assert.ok(!fast("total").ops.includes("Call"));
});

test("what a method reads from an object under construction is still predicted", async () => {
  const fast = await fastVersions(
    scriptOf(`
      function Tally() { this.counts = [1, 2, 3]; this.total(); this.isReady = true; }
      Tally.prototype.total = function total() {
        let sum = 0;
        for (let i = 0; i < this.counts.length; i++) sum += this.counts[i];
        return sum;
      };
      for (let i = 0; i < 9; i++) console.log(new Tally().total());`),
  );
  assert.ok(fast("total").inLoops().includes("LoadElement"));
});

test("only the program's own proxies make every read of an unknown object a possible call", async () => {
  const opsAfter = async (start) => {
    const source = `${start}
      function total(items) { let sum = 0; for (const item of items) sum += item.price | 0; return sum; }
      for (let i = 0; i < 9; i++) console.log(total([JSON.parse(process.argv[2])]));`;
    return (await fastVersions(scriptOf(source)))("total").ops;
  };
  assert.ok((await opsAfter('require("node:stream"); require("node:util");')).includes("LoadCached"));
  assert.ok(!(await opsAfter("new Proxy({}, {});")).includes("LoadCached"));
});

test("a key in a module's variable gets caches, unless it is a number", async () => {
  const entry = entryOf(`
    const state = Symbol(); let at = 0; at++;
    export const read = (object: any) => [object[state], object[at]];
    console.log(read(JSON.parse(process.argv[2])));`);
  const build = await Build.start({ entry });
  assert.match(build.printIr(), /GetElement .*__state/);
  assert.doesNotMatch(build.printIr(), /GetElement .*__at/);
  assert.match(build.printLir(), /rt_(?:get|load)_steady_key/);
});

test("the hot functions of a large program inline less each", async () => {
  const inlinedIn = async (count) => {
    const callers = Array.from(
      { length: count },
      (_, index) => `function f${index}(n) { return ${"step(".repeat(index ? 1 : 40)}n${")".repeat(index ? 1 : 40)}; }`,
    );
    const source = `function step(n) { return (n * 3 + (n >> 2) + (n >> 3) + (n >> 4) + (n >> 5) + (n >> 6)) | 0; }
      ${callers.join("\n")}
      for (let i = 0; i < 9; i++) { ${callers.map((_, index) => `f${index}(i);`).join(" ")} }`;
    const { ops } = (await fastVersions(scriptOf(source)))("f0");
    return 40 - ops.filter((op) => op === "CallFast").length;
  };
  assert.equal(await inlinedIn(1), 40);
  assert.ok((await inlinedIn(1000)) < 10);
});
