// node:assert.
import * as checks from "./assert/checks.ts";
import { assertClass } from "./assert/class.ts";
import { AssertionError } from "./assert/error.ts";
import * as exceptions from "./assert/throws.ts";

export { AssertionError };
export const { ok, fail, equal, notEqual, deepEqual, notDeepEqual, deepStrictEqual, notDeepStrictEqual } = checks;
export const { strictEqual, notStrictEqual, partialDeepStrictEqual, match, doesNotMatch, ifError } = checks;
export const { throws, rejects, doesNotThrow, doesNotReject } = exceptions;

const members = {
  AssertionError,
  ok,
  fail,
  equal,
  notEqual,
  deepEqual,
  notDeepEqual,
  deepStrictEqual,
  notDeepStrictEqual,
  strictEqual,
  notStrictEqual,
  partialDeepStrictEqual,
  match,
  doesNotMatch,
  throws,
  rejects,
  doesNotThrow,
  doesNotReject,
  ifError,
};

const strictForms = {
  equal: strictEqual,
  notEqual: notStrictEqual,
  deepEqual: deepStrictEqual,
  notDeepEqual: notDeepStrictEqual,
};

export const Assert = assertClass(members, strictForms);
export const strict = Object.assign((...args: unknown[]): void => ok(...args), members, strictForms, { Assert });
Object.assign(strict, { strict });

export default Object.assign(ok, members, { strict, Assert });
