// The collector, seen through its settings and its trace. cases.test.js runs test/cases/gc plainly.
import assert from "node:assert/strict";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { casesIn, checkCase } from "./case-files.js";
import { build, execute, ROOT, scratchFolder } from "./support.js";

const MB = 1 << 20;
const OUT_OF_MEMORY = { status: 134, signal: null, stdout: "started\n", stderr: "fatal error: out of memory\n" };
const WORKLOADS = join(ROOT, "test/programs/gc/workloads.ts");
const workloads = build(WORKLOADS);

const cyclesIn = (text) => text.match(/^\{.*/gm).map((line) => JSON.parse(line));
const ofKind = (cycles, kind) => cycles.filter((cycle) => cycle.kind === kind);
const total = (cycles, field) => cycles.reduce((sum, cycle) => sum + cycle[field], 0);
const peakHeap = (cycles) => Math.max(...cycles.map((cycle) => cycle.heap_bytes));
const outcome = ({ status, signal, stdout, stderr }) => ({ status, signal, stdout, stderr });

function run(workload, size, env = {}) {
  const result = execute(workloads, [workload, String(size)], { env: { INGOT_GC: "trace", ...env }, timeout: 120_000 });
  assert.equal(result.status, 0, result.stderr.slice(-500));
  return { output: result.stdout.trim(), stderr: result.stderr, cycles: cyclesIn(result.stderr) };
}

for (const entry of [...casesIn("gc"), ...casesIn("collection")]) {
  test(`${basename(entry)} under stress`, () => {
    const zeal = entry.includes("/gc/") ? 5000 : 3;
    const { stderr } = checkCase(entry, build(entry), { INGOT_GC: `zeal=${zeal},protect,verify,trace` });
    assert.ok(total(ofKind(cyclesIn(stderr), "minor"), "moved_objects") > 0, "young cells moved");
    assert.ok(total(ofKind(cyclesIn(stderr), "major"), "moved_objects") > 0, "old cells moved");
  });
}

test("zeal counts every allocation, inline or not", () => {
  const minors = ofKind(run("retainThenChurn", 100_000, { INGOT_GC: "zeal=1000,trace" }).cycles, "minor");
  assert.ok(minors.length >= 300, `${minors.length} collections for 300,000 links`);
});

test("blocks are promoted in place while everything survives, and soon after no longer", () => {
  const { output, stderr } = run("retainThenChurn", 4_000_000);
  const [retaining, churning] = stderr.split("churn\n").map(cyclesIn);
  assert.equal(output, "4000000");
  assert.ok(total(retaining, "promoted_in_place_bytes") > 9 * total(retaining, "copied_bytes"));
  assert.ok(retaining.some((cycle) => cycle.method === "promote"));
  assert.ok(ofKind(retaining, "major").length <= 2, "full collections back off");
  const later = ofKind(churning, "minor").slice(6);
  assert.ok(later.length > 5);
  assert.equal(total(later, "promoted_in_place_bytes"), 0);
});

test("stores into blocks that were promoted unread are remembered", () => {
  const { output, cycles } = run("spliceIntoPromoted", 1_600_000, { INGOT_GC: "verify,protect,trace" });
  assert.equal(output, "1700000");
  assert.ok(cycles.some((cycle) => cycle.method === "promote"));
});

test("the heap does not grow with the number of phases", () => {
  assert.ok(peakHeap(run("phases", 40).cycles) <= 1.25 * peakHeap(run("phases", 10).cycles));
});

test("a fragmented heap is compacted, and its memory goes back to the system", () => {
  const { output, cycles } = run("fragment", 6_000_000);
  const [length, megabytesBefore, megabytesAfter] = output.split(" ").map(Number);
  assert.equal(length, 600_000);
  assert.ok(total(ofKind(cycles, "major"), "moved_objects") > 0.9 * length);
  assert.ok(megabytesAfter < 0.7 * megabytesBefore, output);
});

test("a large heap is marked in slices, and loses nothing that moves meanwhile", () => {
  const { output, cycles } = run("shuffle", 3_000_000, { INGOT_MAX_HEAP: "700m" });
  assert.equal(output, "true");
  assert.ok(ofKind(cycles, "slice").length > 0);
  const stressed = run("shuffle", 20_000, { INGOT_GC: "zeal=100,protect,verify,trace" });
  assert.equal(stressed.output, "true");
  assert.ok(ofKind(stressed.cycles, "slice").length > 20);
});

test("large cells that die young are freed by minor collections", () => {
  const { cycles } = run("largeGarbage", 1000);
  assert.ok(total(ofKind(cycles, "minor"), "freed_bytes") > 4 * total(cycles, "large_bytes"));
  assert.ok(peakHeap(cycles) < 24 * MB);
});

test("keys that collide under a known hash take linear time", () => {
  // A quadratic table would make some 10^10 long comparisons, and so run into the time limit.
  const { stdout } = execute(build(join(ROOT, "test/programs/hostile-keys.js")), ["18"], { timeout: 60_000 });
  assert.equal(stdout, `${2 ** 18} ${2 ** 18} true\n`);
});

test("shifting an array with a class or a property of its own takes constant time", () => {
  // Moving every element each time would run into the time limit.
  assert.equal(run("namedQueue", 1_000_000).output, "499999500000");
});

test("the entries of a WeakMap whose keys die young are freed by minor collections", () => {
  const { cycles } = run("weakGarbage", 1_000_000);
  const minors = ofKind(cycles, "minor");
  assert.ok(minors.length > 1 && total(minors, "moved_objects") < 10_000);
  assert.equal(total(minors, "promoted_in_place_bytes"), 0);
});

test("a chain of ephemerons is marked in one pass", () => {
  // Marking to a fixed point would read some 10^11 pairs, and so run into the time limit.
  const { output, cycles } = run("ephemeronChain", 300_000);
  assert.equal(output, "300000");
  assert.ok(ofKind(cycles, "major").length > 1);
});

test("weak references last through a job, and are cleared and cleaned up after it", () => {
  const { aliveInSameJob, alive, stillOwned, cleaned, roles } = JSON.parse(run("weakReferences", 1000).output);
  assert.deepEqual(
    { aliveInSameJob, stillOwned, roles },
    { aliveInSameJob: 3000, stillOwned: 1000, roles: ["dropped"] },
  );
  // A stale word on the stack may keep a few more alive.
  assert.ok(alive >= 1000 && alive < 1010, `${alive} alive`);
  assert.ok(cleaned > 990 && cleaned <= 1000, `${cleaned} cleaned`);
});

test("a program that passes INGOT_MAX_HEAP stops with a message and its output", () => {
  for (const arrayLength of ["0", "100000"]) {
    const result = execute(workloads, ["endless", arrayLength], { env: { INGOT_MAX_HEAP: "64m" } });
    assert.deepEqual(outcome(result), OUT_OF_MEMORY);
  }
});

test("a program whose live data fits INGOT_MAX_HEAP stays within it", () => {
  assert.ok(peakHeap(run("phases", 10, { INGOT_MAX_HEAP: "80m" }).cycles) <= 80 * MB);
});

test("a limit on address space is met only when the memory is needed, and after a collection", () => {
  const limited = (kilobytes, ...args) =>
    execute("sh", ["-c", `ulimit -v ${kilobytes} && exec "$@"`, "sh", workloads, ...args]);
  assert.equal(limited(100_000, "fillMap", "100").stdout, "99\n");
  // Left to its usual pace, the heap would outgrow this limit with garbage.
  assert.ok(Math.max(...run("turnOver", 40).cycles.map((cycle) => cycle.heap_bytes + cycle.freed_bytes)) > 80 * MB);
  assert.equal(limited(100_000, "turnOver", "40").stdout, "40\n");
  assert.deepEqual(outcome(limited(100_000, "endless", "0")), OUT_OF_MEMORY);
  assert.deepEqual(outcome(limited(100_000, "prototypes", "1e7")), { ...OUT_OF_MEMORY, stdout: "" });
});

test("shapes are limited only by memory", () => {
  assert.equal(run("prototypes", 1_500_000).output, "1499999");
});

test("the default limit follows the least of the control groups' limits", (t) => {
  // The groups are files in a private mount, so no real limit changes.
  const setUp = `mount -t tmpfs none /sys/fs/cgroup && echo ${256 * MB} >/sys/fs/cgroup/memory.max && exec "$@"`;
  const confined = (...command) => execute("unshare", ["-rm", "sh", "-c", setUp, "sh", ...command]);
  if (confined("grep", "^0::", "/proc/self/cgroup").status !== 0) return t.skip("no private mounts, or no cgroup v2");
  assert.equal(confined(workloads, "limit").stdout, `${224 * MB}\n`);
  assert.deepEqual(outcome(confined(workloads, "endless", "0")), OUT_OF_MEMORY);
});

test("a setting that cannot be read is an error", () => {
  const settings = [
    { INGOT_GC: "zeal" },
    { INGOT_GC: "trace,fast" },
    { INGOT_MAX_HEAP: "much" },
    { INGOT_MAX_HEAP: "1x" },
  ];
  for (const env of settings) {
    const result = execute(workloads, ["phases", "0"], { env });
    assert.equal(result.status, 134);
    assert.ok(result.stderr.startsWith(`fatal error: ${Object.keys(env)[0]} must`), result.stderr);
  }
});

test("verify catches a barrier that was removed from a copy of the runtime", () => {
  const copy = scratchFolder();
  for (const name of ["dist", "layout", "runtime", "stdlib", "package.json", "tsconfig.json"])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
  const table = join(copy, "runtime/collection/ordered_table.c");
  const store = /rt_set_item\((.*), position \+ 1, value\)/;
  assert.match(readFileSync(table, "utf8"), store);
  writeFileSync(table, readFileSync(table, "utf8").replace(store, "as_storage($1)->items[position + 1] = value"));
  const broken = join(copy, "broken");
  const built = execute(process.execPath, [join(copy, "dist/cli.js"), "build", WORKLOADS, "-o", broken, "--opt=0"]);
  assert.equal(built.status, 0, built.stderr);

  const env = { INGOT_GC: "zeal=1000,verify,trace" };
  assert.equal(run("fillMap", 10_000, env).output, "9999");
  const result = execute(broken, ["fillMap", "10000"], { env });
  assert.equal(result.status, 134);
  assert.match(result.stderr, /a write barrier was missed/);
});
