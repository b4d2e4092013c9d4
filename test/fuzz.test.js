// A slice of the fuzzer, and proof that it can tell a wrong executable from a right one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { compare, expectedOutput, MODES, withOptions } from "../scripts/fuzz/compare.js";
import { FAULTS } from "../scripts/fuzz/faults.js";
import { generate } from "../scripts/fuzz/generate.js";
import { compareParsers } from "../scripts/fuzz/parsers.js";
import { block } from "../scripts/fuzz/program.js";
import { guiltyPasses, reduce } from "../scripts/fuzz/reduce.js";
import { statsOf } from "./opt-support.js";
import { buildSource, execute } from "./support.js";

const programsOf = (seeds) => seeds.map(generate).filter(expectedOutput);

test("seeded programs behave as under Node in every mode", async () => {
  const programs = programsOf(Array.from({ length: 30 }, (_, index) => index + 1));
  assert.ok(programs.length > 25);
  for (const mode of [MODES.generic, MODES.exits, MODES.package, MODES.cc])
    assert.deepEqual((await compare(programs, mode)).filter(Boolean), []);
  assert.deepEqual((await compare(programs.slice(0, 5), MODES["cc-optimized"])).filter(Boolean), []);
});

test("seeded numbers, JSON, dates and regular expressions are parsed as under Node", async () => {
  assert.deepEqual(await compareParsers(1, 300), []);
});

for (const [fault, seeds, symptom] of [
  ["bounds", [38, 64, 66], /differs|ended with/],
  ["overflow", [49], /differs/],
  ["shapes", [11, 53], /differs/],
  ["barriers", [13, 24, 36], /write barrier was missed/],
]) {
  test(`a planted miscompilation is caught: ${fault}`, async () => {
    assert.match((await compare(programsOf(seeds), withOptions(MODES.exits, FAULTS[fault]))).join(), symptom);
  });
}

test("a failing program is reduced to what it needs, and the guilty pass is named", async () => {
  const mode = withOptions(MODES.exits, FAULTS.overflow);
  const [head, product] = ["function cube§(n)", "return n * n * n;"];
  const call = "see(cube§(2147483647));";
  const reduced = await reduce(["see(0);", block(head, ["see(n);", product]), call], mode);
  assert.deepEqual(reduced, [block(head, [product]), call]);
  assert.deepEqual(await guiltyPasses(reduced, mode, ["hoist", "ranges"]), ["ranges"]);
});

test("INGOT_FAIL_GUARDS replaces the period that a program was built with", () => {
  const source = "let product = 1; for (let i = 1; i < 100; i++) product = (product * i) % 101; console.log(product);";
  const program = buildSource(source, ["--opt=all", "--fail-guards=7", "--stats"]);
  const exitsWith = (period) => statsOf(execute(program, [], { env: { INGOT_FAIL_GUARDS: period } })).side_exits;
  assert.equal(exitsWith("0"), 0);
  assert.ok(exitsWith("3") > exitsWith("") && exitsWith("") > 0);
});
