// What the optimizer makes of constructors, accessors and helpers as people and other compilers write them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { CASES, checkCase } from "./case-files.js";
import { assertContract, fastVersions, statsOf } from "./opt-support.js";
import { build, execute, project } from "./support.js";

const scriptOf = (source) => join(project({ "main.cjs": source }), "main.cjs");
const guardCase = (name) => fastVersions(join(CASES, "guards", name));

test("objects that are made in common ways take the shapes that were predicted", () => {
  const entry = join(CASES, "optimizer/objects-as-predicted.cjs");
  const stats = statsOf(checkCase(entry, build(entry, ["--stats"])));
  assert.ok(stats.fast_entries > 10);
  assert.deepEqual(stats.exits, []);
});

test("the accessors of a literal are inlined", async () => {
  const ops = (await guardCase("accessors-change.js"))("drive").inLoops();
  assert.ok(ops.includes("LoadGetter") && ops.includes("LoadSetter"));
  assert.ok(!ops.includes("GetProperty") && !ops.includes("SetProperty"));
});

test("a subclass as tsc writes it for ES5 is constructed as a class is", async () => {
  const fast = await fastVersions(
    scriptOf(`
      function Point(x) { this.x = x; }
      var Weighted = (function (_super) {
        function Weighted() {
          var _this = _super !== null && _super.apply(this, arguments) || this;
          _this.weight = 0.5;
          return _this;
        }
        return Weighted;
      })(Point);
      function total(count) {
        var sum = 0;
        for (var i = 0; i < count; i++) { var point = new Weighted(i); sum += point.x * point.weight; }
        return sum;
      }
      console.log(total(100));`),
  );
  assertContract(fast("total"));
});

test("an instance that loses a key later is still born whole", async () => {
  const { ops } = (await guardCase("compiled-subclasses-change.cjs"))("forget");
  assert.ok(ops.includes("AllocateObject") && !ops.includes("Construct"));
});

test("unknown operands are taken for the numbers that their uses want", async () => {
  const fast = await guardCase("unknown-operands-are-no-integers.js");
  assert.ok(fast("checksum").ops.includes("CheckInt") && !fast("checksum").ops.includes("Add"));
  assert.ok(fast("position").ops.includes("AddDouble") && !fast("position").ops.includes("Add"));
});

test("a helper gives each caller what that caller gave it", async () => {
  const fast = await fastVersions(
    scriptOf(`
      const last = (list) => list[list.length - 1];
      function double(n) { return n + n; }
      for (let i = 0; i < 9; i++) console.log(last(["a"]), double(last([i])));`),
  );
  assert.deepEqual(fast("double").signature, { parameters: ["int"], result: "int" });
});

test("an iterator that is asked for through tsc's helper is not taken for the helper's own", () => {
  const program = build(
    scriptOf(`
      function values(list) {
        var key = typeof Symbol === "function" && Symbol.iterator, method = key && list[key], at = 0;
        return method ? method.call(list) : { next: function () { return { done: at >= list.length, value: list[at++] }; } };
      }
      function total(list) {
        var sum = 0;
        for (var all = values(list), step = all.next(); !step.done; step = all.next()) sum += step.value;
        return sum;
      }
      for (var i = 0; i < 9; i++) process.exitCode = total([1, i]) - i - 1;`),
    ["--stats"],
  );
  const result = execute(program, []);
  assert.equal(result.status, 0);
  assert.deepEqual(statsOf(result).exits, []);
});
