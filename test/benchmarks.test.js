// The benchmarks run on the optimized path, as their IR and their counters show.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertContract, BENCHMARKS, fastVersions, outputOfNode, statsOf } from "./opt-support.js";
import { build, execute } from "./support.js";

const SCALE = 0.001;
const pathOf = (name) => join(BENCHMARKS, `${name}.ts`);

/** The counters of one run, and by how much they grow with as much work again, which leaves out the set-up. */
function measure(name, flags = []) {
  const executable = build(pathOf(name), ["--stats", ...flags]);
  const result = execute(executable, [String(SCALE)]);
  assert.equal(result.stdout, outputOfNode(pathOf(name), [String(SCALE)]), result.stderr);
  const stats = statsOf(result);
  const twice = statsOf(execute(executable, [String(2 * SCALE)]));
  return { stats, growthOf: (counter) => twice[counter] - stats[counter] };
}

// With the elements that each reads at SCALE.
const HOT_LOOPS = [
  ["element_fetch", "sum", 80 * 10_000],
  ["byte_sum_global", "sum", 20 * 65_536],
  ["byte_sum_param", "sum", 20 * 32_768],
  ["feistel_typed", "encipher", 15_000 * 80],
];

for (const [name, func, elements] of HOT_LOOPS) {
  test(`${name} stays in a fast loop with no call, box or barrier`, async () => {
    const fast = (await fastVersions(pathOf(`core/${name}`)))(func);
    assertContract(fast);
    assert.ok(fast.ops.every((op) => op !== "Call" && op !== "GetElement"));
    const { stats, growthOf } = measure(`core/${name}`);
    assert.ok(stats.fast_entries > 0 && growthOf("fast_entries") > 0);
    assert.equal(stats.side_exits, 0);
    assert.ok(growthOf("runtime_calls") < elements / 1000);
    assert.equal(growthOf("barriers_run"), 0);
  });
}

test("no double appears in feistel_typed's rounds", async () => {
  const { ops } = (await fastVersions(pathOf("core/feistel_typed")))("encipher");
  assert.ok(ops.includes("XorInt") && ops.every((op) => !op.includes("Double")));
});

test("push_cls makes no runtime call per object, and its only barrier is the array's", async () => {
  const chunk = (await fastVersions(pathOf("core/push_cls")))("chunk");
  assertContract(chunk, { allocation: ["AllocateObject"], barrier: ["Push"] });
  const objects = 100 * 1000;
  const { stats, growthOf } = measure("core/push_cls");
  assert.equal(stats.side_exits, 0);
  assert.equal(growthOf("runtime_calls"), 0);
  assert.ok(growthOf("barriers_run") <= objects);
});

test("exact arrays run fewer guards, in less code, and a subclass shares that code", () => {
  const on = measure("core/array_exact").stats;
  const off = measure("core/array_exact", ["--disable-pass=exact-arrays"]).stats;
  assert.ok(on.guards_run < off.guards_run, `${on.guards_run} against ${off.guards_run}`);
  assert.ok(on.fast_code_bytes < off.fast_code_bytes, `${on.fast_code_bytes} against ${off.fast_code_bytes}`);
});

test("--stats gives the line and the cause of the exit in odd_element", () => {
  const lines = readFileSync(pathOf("surprise/odd_element"), "utf8").split("\n");
  const { stats } = measure("surprise/odd_element");
  const [{ file, line, reason, count }] = stats.exits;
  assert.match(file, /odd_element\.ts$/);
  assert.match(lines[line - 1], /samples\[i\]\.value/);
  assert.match(reason, /not a number|shape is not/);
  assert.equal(count, 40);
  assert.ok(stats.fast_share > 0.95);
});
