// What a run of tests tells its reporters, in the form of Node's `TestsStream`.
import { plainError } from "../internal/errors.ts";
import type { Failure, Test } from "./tree.ts";

export interface Place {
  readonly file?: string;
  readonly line?: int;
  readonly column?: int;
}

export interface TestError extends Error {
  readonly failureType: string;
}

/** Each type of event has some of these. */
export interface EventData extends Place {
  name?: string;
  nesting?: int;
  testNumber?: int;
  count?: int;
  message?: string;
  classname?: string;
  skip?: boolean | string;
  todo?: boolean | string;
  expectFailure?: boolean | string;
  details?: { duration_ms: number; type: string; error?: TestError; passed?: boolean };
  [other: string]: unknown;
}

export interface TestEvent {
  readonly type: string;
  readonly data: EventData;
}

export type Sink = (event: TestEvent) => void;

const CANCELLATIONS = ["cancelledByParent", "testAborted", "testTimeoutFailure"];

export function errorOf({ error, type = "testCodeFailure" }: Failure): TestError {
  const message = error instanceof Error ? error.message : String(error);
  return Object.assign(plainError("ERR_TEST_FAILURE", message), { failureType: type, cause: error });
}

export function identityOf({ name, nesting, id, parent, declaration }: Test): EventData {
  return { nesting, name, testId: id, parentId: parent!.id, ...declaration.place };
}

export function outcomeOf(test: Test, testNumber: int): EventData {
  const { milliseconds, kind, failure, skip, todo, parent, declaration } = test;
  const { expectFailure } = declaration.options;
  const classname = parent!.parent && { classname: parent!.fullName.replaceAll(" > ", ".") };
  const details = { duration_ms: milliseconds, type: kind, ...(failure && { error: errorOf(failure) }), ...classname };
  const directive = skip ? { skip } : todo ? { todo } : expectFailure ? { expectFailure } : undefined;
  return { ...identityOf(test), testNumber, details, ...classname, ...directive };
}

/** Tells of a test that is over, and of those inside it, in the order of their declaration. */
export function reportTest(test: Test, testNumber: int, sink: Sink): void {
  const { nesting, declaration } = test;
  const children = test.children.filter((child) => !child.isLeftOut);
  sink({ type: "test:start", data: identityOf(test) });
  children.forEach((child, index) => reportTest(child, index + 1, sink));
  if (children.length > 0)
    sink({ type: "test:plan", data: { nesting: nesting + 1, count: children.length, ...declaration.place } });
  sink({ type: test.failure ? "test:fail" : "test:pass", data: outcomeOf(test, testNumber) });
  for (const message of test.diagnostics) sink(diagnostic(message, nesting, declaration.place));
}

export function diagnostic(message: string, nesting = 0, place?: Place): TestEvent {
  return { type: "test:diagnostic", data: { nesting, message, level: "info", ...place } };
}

export class Tally {
  readonly counts = { tests: 0, failed: 0, passed: 0, cancelled: 0, skipped: 0, todo: 0, topLevel: 0, suites: 0 };
  private hasFailed = false;

  add({ type, data }: TestEvent): void {
    if (type !== "test:pass" && type !== "test:fail") return;
    const { counts } = this;
    const { error, type: kind } = data.details!;
    if (data.nesting === 0) counts.topLevel++;
    this.hasFailed ||= type === "test:fail" && !data.skip && !data.todo;
    if (kind === "suite") return void counts.suites++;
    counts.tests++;
    if (data.skip) counts.skipped++;
    else if (data.todo) counts.todo++;
    else if (type === "test:pass") counts.passed++;
    else if (CANCELLATIONS.includes(error!.failureType)) counts.cancelled++;
    else counts.failed++;
  }

  summary(milliseconds: number, file?: string): TestEvent {
    return {
      type: "test:summary",
      data: { success: !this.hasFailed, counts: this.counts, duration_ms: milliseconds, file },
    };
  }

  /** The events that end a run. */
  closing(milliseconds: number): TestEvent[] {
    const { tests, suites, passed: pass, failed: fail, cancelled, skipped, todo, topLevel } = this.counts;
    const duration_ms = Number(milliseconds.toFixed(6));
    const figures = Object.entries({ tests, suites, pass, fail, cancelled, skipped, todo, duration_ms });
    return [
      { type: "test:plan", data: { nesting: 0, count: topLevel } },
      ...figures.map(([name, figure]) => diagnostic(`${name} ${figure}`)),
      this.summary(milliseconds),
    ];
  }
}
