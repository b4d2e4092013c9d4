// Single passes, IR in and IR out. Each rewrite has a twin that must be left alone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { FastGraph, ORDER, parseGraph, PASSES, printGraph, verifyGraph } from "../dist/index.js";

const linesOf = (text) => text.trim().split(/\s*\n\s*/);

function parsed(text) {
  const graph = new FastGraph({ name: "f" }, undefined);
  graph.signature = { parameters: [], result: "value" };
  parseGraph(graph, text);
  verifyGraph("f", graph);
  return graph;
}

const printed = (graph) => linesOf(printGraph("f", graph)).slice(1);

function after(pass, text) {
  const graph = parsed(text);
  PASSES.find(({ run }) => run.name === pass).run(graph, { disabledPasses: new Set() });
  verifyGraph("f", graph);
  return printed(graph);
}

const assertBecomes = (pass, before, expected) => assert.deepEqual(after(pass, before), linesOf(expected));
const assertStays = (pass, text) => assertBecomes(pass, text, text);

test("the passes are in an order that keeps every constraint", () => {
  const runs = PASSES.map(({ run }) => run);
  for (const [first, second, reason] of ORDER)
    assert.ok(runs.includes(first) && runs.lastIndexOf(first) < runs.indexOf(second), reason);
});

const twoReads = (between) => `
  b0:
    v0: value = Param 0
    v1: state = State v0, f
    v2: value = CheckShape v0, {x: int}, exit v1
    v3: int = LoadField v2, "x", 0, {x: int}
    ${between}
    v5: state = State v0, v3, f
    v6: value = CheckShape v0, {x: int}, exit v5
    v7: int = LoadField v6, "x", 0, {x: int}
    v8: int = XorInt v3, v7
    Return v8`;

test("text parses to the graph that prints as it", () => {
  const text = twoReads('v4: value = Call v0, undefined, "a, b", -0');
  assert.deepEqual(printed(parsed(text)), linesOf(text));
  assert.throws(() => parsed("b0:\nReturn v7"), /v7 is not defined/);
});

test("two reads of one field share a guard and a load, unless a call is between them", () => {
  assertBecomes(
    "numberValues",
    twoReads("v4: int = AndInt v3, 1"),
    `b0:
      v0: value = Param 0
      v1: state = State v0, f
      v2: value = CheckShape v0, {x: int}, exit v1
      v3: int = LoadField v2, "x", 0, {x: int}
      v4: int = AndInt v3, 1
      v5: state = State v0, v3, f
      v6: int = XorInt v3, v3
      Return v6`,
  );
  assertStays("numberValues", twoReads("v4: value = Call v0, undefined"));
});

const sumOf = (operand) => `
  b0:
    v0: int = Param 0
    v1: state = State v0, f
    v2: int = ${operand}
    v3: int = AddInt v2, 1, exit v1
    Return v3`;

test("a sum loses its overflow check only where its range is known", () => {
  assert.equal(after("applyRanges", sumOf("AndInt v0, 255"))[4], "v3: int = AddInt v2, 1");
  assert.equal(after("applyRanges", sumOf("MaxInt v0, 0"))[4], "v3: int = AddInt v2, 1, exit v1");
});

const shifts = (left, right) => `
  b0:
    v0: int = Param 0
    v1: int = ShiftLeftInt v0, ${left}
    v2: int = ShiftRightUnsignedInt v0, ${right}
    v3: int = OrInt v1, v2
    Return v3`;

test("two shifts are a rotation only if they add up to 32", () => {
  assert.ok(after("wrapSums", shifts(5, 27)).some((line) => line.endsWith("= RotateLeftInt v0, 5")));
  assertStays("wrapSums", shifts(5, 26));
});

const loopReading = (effect) => `
  b0:
    v0: value = Param 0
    v1: state = State v0, f
    v2: value = CheckShape v0, {x: int, y: int}, exit v1
    Jump b1, exit v1
  b1:
    v3: int = Phi 0, v5
    v4: int = LoadField v2, "x", 0, {x: int, y: int}
    v5: int = XorInt v3, v4
    StoreField v2, v5, ${effect}, {x: int, y: int}
    v6: bool = LessInt v5, 9
    Branch v6, b2, b3
  b2:
    Jump b1
  b3:
    Return v5`;

test("a load leaves a loop that writes another field, and stays in one that writes its own", () => {
  const hoisted = after("hoistInvariants", loopReading('"y", 1'));
  assert.ok(hoisted.findIndex((line) => line.includes("LoadField")) < hoisted.indexOf("b1:"));
  assertStays("hoistInvariants", loopReading('"x", 0'));
});

const storeAfter = (between) => `
  b0:
    v0: value = Param 0
    v1: value = AllocateObject undefined, {next: value}
    ${between}
    StoreField v1, v0, "next", 0, {next: value}
    Return v1`;

function keepsBarrier(text) {
  const graph = parsed(text);
  PASSES.find(({ name }) => name === "barriers").run(graph);
  return !graph.allInsts().find(({ op }) => op === "StoreField").aux.needsNoBarrier;
}

test("a store into a new object has no barrier, unless a collection may come first", () => {
  assert.equal(keepsBarrier(storeAfter("")), false);
  assert.equal(keepsBarrier(storeAfter("v2: value = AllocateObject v0, {other: value}")), true);
});

test("dead code goes, but a guard that nothing uses stays", () => {
  assertBecomes(
    "removeDeadCode",
    `b0:
      v0: value = Param 0
      v1: state = State v0, f
      v2: int = CheckInt v0, exit v1
      v3: int = AddInt v2, 1, exit v1
      Return v0`,
    `b0:
      v0: value = Param 0
      v1: state = State v0, f
      v2: int = CheckInt v0, exit v1
      Return v0`,
  );
});

for (const [fault, line, message] of [
  ["a missing argument", "v2: int = AddInt v0", /wrong number of arguments/],
  ["a missing aux", "v2: value = CheckShape v0, exit v1", /no shape in the aux/],
  ["a state as a value", "v2: int = AndInt v1, 1", /is state where int is wanted/],
  ["a use ahead of its definition", "v2: int = AndInt v2, 1", /does not dominate/],
  ["an exit that would repeat a call", "v3: value = Call v0, v0\nv2: int = CheckInt v3, exit v1", /before an effect/],
]) {
  test(`the verifier refuses ${fault}`, () => {
    assert.throws(() => parsed(`b0:\nv0: value = Param 0\nv1: state = State v0, f\n${line}\nReturn v2`), message);
  });
}
