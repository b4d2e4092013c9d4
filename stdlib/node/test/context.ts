// What the body of a test or a suite is given.
import { invalidType, requireFunction, requireString } from "../../host/errors.ts";
import { AbortController, type AbortSignal } from "../../web/abort.ts";
import * as checks from "../assert/checks.ts";
import * as exceptions from "../assert/throws.ts";
import { integerIn, plainError, requireObject } from "../internal/errors.ts";
import { setTimeout as sleep } from "../timers/promises.ts";
import { errorOf } from "./events.ts";
import { MockTracker } from "./mock.ts";
import { snapshotAssertions } from "./snapshots.ts";
import type { Test } from "./tree.ts";

const BUILT_IN =
  "deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail ifError match notDeepEqual " +
  "notDeepStrictEqual notEqual notStrictEqual partialDeepStrictEqual rejects strictEqual throws snapshot fileSnapshot ok";

const provided: Indexable = { ...checks, ...exceptions, ...snapshotAssertions };
const byName = new Map(BUILT_IN.split(" ").map((name) => [name, provided[name] as Callable]));

export const assertions = {
  register(name: unknown, assertion: unknown): void {
    requireString(name, "name");
    requireFunction(assertion, "fn");
    byName.set(name, assertion);
  },
};

export class SuiteContext {
  readonly #test: Test;

  constructor(test: Test) {
    this.#test = test;
  }

  get signal(): AbortSignal {
    return this.#test.controller.signal;
  }

  get name(): string {
    return this.#test.name;
  }

  get fullName(): string {
    return this.#test.fullName;
  }

  get filePath(): string {
    return this.#test.declaration.place.file ?? $programPath();
  }

  get passed(): boolean {
    return this.#test.failure === undefined;
  }

  get attempt(): int {
    return 0;
  }

  diagnostic(message: unknown): void {
    this.#test.diagnostics.push(`${message}`);
  }
}

type Declare = (parent: Test, kind: "test", args: unknown[]) => Promise<void>;

export class TestContext extends SuiteContext {
  readonly #test: Test;
  readonly #declare: Declare;
  #assert: object | undefined;

  constructor(test: Test, declare: Declare) {
    super(test);
    this.#test = test;
    this.#declare = declare;
  }

  get error(): unknown {
    const { failure } = this.#test;
    return failure ? errorOf(failure) : null;
  }

  /** Each call counts towards the plan. */
  get assert(): object {
    const counting = (assertion: Callable): Callable => {
      return (...args) => {
        this.#test.count();
        return assertion.apply(this, args);
      };
    };
    return (this.#assert ??= Object.fromEntries(Array.from(byName, ([name, each]) => [name, counting(each)])));
  }

  get mock(): MockTracker {
    return (this.#test.mocks ??= new MockTracker());
  }

  plan(count: unknown, options: { wait?: unknown } = {}): void {
    if (this.#test.planned !== undefined) throw plainError("ERR_TEST_FAILURE", "cannot set plan more than once");
    requireObject(options, "options");
    const { wait = false } = options;
    if (typeof wait !== "boolean" && typeof wait !== "number")
      throw invalidType("options.wait", "one of type boolean or number", wait);
    this.#test.planWait = wait === true ? Infinity : integerIn(Number(wait), "options.wait", 0, 2 ** 31 - 1);
    this.#test.planned = integerIn(count, "count", 0, 2 ** 32 - 1);
  }

  runOnly(isOn: unknown): void {
    this.#test.runsOnlyMarked = Boolean(isOn);
  }

  skip(reason?: string): void {
    this.#test.skip = reason || true;
  }

  todo(reason?: string): void {
    this.#test.todo = reason || true;
  }

  test(...args: unknown[]): Promise<void> {
    this.#test.count();
    return this.#declare(this.#test, "test", args);
  }

  before(body: unknown, options: unknown): void {
    this.#test.addHook("before", body, options);
  }

  after(body: unknown, options: unknown): void {
    this.#test.addHook("after", body, options);
  }

  beforeEach(body: unknown, options: unknown): void {
    this.#test.addHook("beforeEach", body, options);
  }

  afterEach(body: unknown, options: unknown): void {
    this.#test.addHook("afterEach", body, options);
  }

  /** Calls `condition` until it does not throw. */
  waitFor(condition: unknown, options: { interval?: unknown; timeout?: unknown } = {}): Promise<unknown> {
    requireFunction(condition, "condition");
    requireObject(options, "options");
    const interval = integerIn(options.interval ?? 50, "options.interval", 0);
    const timeout = integerIn(options.timeout ?? 1000, "options.timeout", 0);
    const expiry = new AbortController();
    let cause: unknown;
    const poll = async (): Promise<unknown> => {
      for (;;) {
        try {
          return await condition();
        } catch (error) {
          cause = error;
        }
        await sleep(interval, undefined, { signal: expiry.signal });
      }
    };
    const expire = async (): Promise<never> => {
      await sleep(timeout, undefined, { signal: expiry.signal });
      throw new Error("waitFor() timed out", { cause });
    };
    return Promise.race([poll(), expire()]).finally(() => expiry.abort());
  }
}
