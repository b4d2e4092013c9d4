import assert from "node:assert";
import strict, { equal } from "node:assert/strict";

const many = Array.from({ length: 30 }, (_, index) => index);
const boom = (): never => {
  throw Object.assign(new Error("boom"), { code: 1 });
};
const checks: (() => unknown)[] = [
  () => assert.deepEqual([1, new Set(["2"]), { a: null }], ["1", new Set([2]), { a: undefined }]),
  () => assert.partialDeepStrictEqual({ list: [1, 2, 3], more: 1 }, { list: [1, 3] }),
  () => assert.throws(boom, { message: /oo/, code: 1 }),
  () => strict.rejects(async () => boom(), Error),
  () => assert.ok(many.includes(-1) && ")"),
  () => strict(many.length === 0),
  () => assert(0, "mine"),
  () => equal(1, "1"),
  () => strict.equal(0, -0),
  () => strict.equal("abcdefghij", "abcdefghik"),
  () => strict.equal({ a: 1 }, { a: 1 }),
  () => strict.equal({ a: 1 }, { a: 2 }),
  () => strict.equal(1, 2, "mine"),
  () => strict.equal(1, 2, new RangeError("thrown as it is")),
  () => strict.deepEqual([1, 2], [1, 2, 3]),
  () => strict.deepEqual({ b: { c: 1 }, a: new Map() }, { b: 2, a: new Map([[1, 2]]) }),
  () => strict.deepEqual(many, many.with(12, 0).with(20, 0)),
  () => strict.notEqual(1, 1),
  () => strict.notDeepEqual({ a: 1 }, { a: 1 }),
  () => assert.deepEqual({ a: 1 }, { a: 2 }),
  () => assert.notDeepEqual([1], ["1"]),
  () => assert.notEqual("a", "a"),
  () => assert.partialDeepStrictEqual({ a: 1, b: 2 }, { a: 2 }),
  () => assert.fail(),
  () => assert.ifError(new Error("unwanted")),
  () => assert.match("a", /b/),
  () => assert.throws(() => {}, TypeError, "mine"),
  () => assert.throws(boom, TypeError),
  () => assert.throws(boom, /x/),
  () => assert.throws(boom, { message: "y", name: /Err/ }),
  () => assert.throws(boom, () => false),
  () => assert.doesNotThrow(boom),
  () => assert.doesNotThrow(boom, TypeError),
  () => assert.rejects(Promise.resolve()),
  () => assert.doesNotReject(async () => boom()),
];
for (const check of checks) {
  try {
    console.log("passes", await check());
  } catch (error: any) {
    console.log(error.stack.split(/[:\n]/)[0], error.operator, error.generatedMessage, error.message);
  }
}
