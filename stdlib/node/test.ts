// node:test. A program's tests run in its own process, and are reported as by Node's `spec` reporter.
import { findLinked } from "./internal/entries.ts";
import { unimplemented } from "./internal/stand-ins.ts";
import { assertions } from "./test/context.ts";
import { declare, enclosing } from "./test/harness.ts";
import { MockTracker } from "./test/mock.ts";
import type { HookKind, TestOptions } from "./test/options.ts";
import { snapshot } from "./test/snapshots.ts";

const KEYWORDS = ["expectFailure", "skip", "todo", "only"] as const;

/** With `test.skip` and its kin, which set the option of their name. */
function declarer(kind: "test" | "suite"): Callable & Record<(typeof KEYWORDS)[number], Callable> {
  const form = (overrides: TestOptions): Callable => {
    return (...args) => declare(enclosing(), kind, args, overrides);
  };
  const forms = KEYWORDS.map((keyword) => [keyword, form({ [keyword]: true })]);
  return Object.assign(form({}), Object.fromEntries(forms));
}

function hookAdder(kind: HookKind): Callable {
  return (body, options) => enclosing().addHook(kind, body, options);
}

export const test = declarer("test");
export const suite = declarer("suite");
export { test as it, suite as describe };
export const { expectFailure, skip, todo, only } = test;
export const before = hookAdder("before");
export const after = hookAdder("after");
export const beforeEach = hookAdder("beforeEach");
export const afterEach = hookAdder("afterEach");
export const run = findLinked<Indexable>("test-run")?.run ?? unimplemented("Reaching test.run by a computed name");
export { snapshot };
export const mock = new MockTracker();
export const assert = { register: assertions.register };

export function getTestContext(): object | undefined {
  const test = enclosing();
  return test.parent && test.context;
}

export default Object.assign(test, {
  after,
  afterEach,
  assert,
  before,
  beforeEach,
  describe: suite,
  getTestContext,
  it: test,
  mock,
  run,
  snapshot,
  suite,
  test,
});
