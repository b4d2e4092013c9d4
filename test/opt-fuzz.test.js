// A slice of the fuzzer, and proof that it can tell a wrong executable from a right one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { compare, expectedOutput, MODES } from "../scripts/fuzz/compare.js";
import { FAULTS } from "../scripts/fuzz/faults.js";
import { generate } from "../scripts/fuzz/generate.js";
import { compareParsers } from "../scripts/fuzz/parsers.js";
import { block } from "../scripts/fuzz/program.js";
import { reduce } from "../scripts/fuzz/reduce.js";

const programs = [2, 3, 25, 29].map(generate).filter(expectedOutput);

test("seeded programs behave as under Node", async () => {
  assert.ok(programs.length >= 3);
  assert.deepEqual((await compare(programs, MODES.fast)).filter(Boolean), []);
});

test("a miscompilation is caught: bounds checks are dropped on purpose", async () => {
  assert.match((await compare(programs, { ...MODES.fast, fault: FAULTS.bounds })).join(), /differs|ended with/);
});

test("seeded numbers, JSON, dates and regular expressions are parsed as under Node", async () => {
  assert.deepEqual(await compareParsers(1, 300), []);
});

test("a difference is found, and reduced to the statement that makes it", async () => {
  // Node's copy leaves out what is in guillemets, so the two compute different things.
  const planted = "see(1« + 1»);";
  const program = [block("function run()", ["see(0);", planted])];
  const [difference] = await compare([program], MODES.generic);
  assert.match(difference, /line 2 differs/);
  assert.deepEqual(await reduce(program, MODES.generic), [block("function run()", [planted])]);
});
