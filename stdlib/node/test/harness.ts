// The root of the tests: it blames stray errors on the test that caused them, and ends with the program.
import { inspect } from "../../host/inspect/inspect.ts";
import { processObject } from "../../host/process/process.ts";
import { SuiteContext, TestContext } from "./context.ts";
import { readDeclaration, type TestOptions } from "./options.ts";
import { Report } from "./report.ts";
import { owners, Test } from "./tree.ts";

interface Host {
  exitCode: unknown;
  on(event: string, listener: (value: unknown) => void): void;
}

const host = processObject as Host;
const report = new Report();
let root: Test | undefined;

function onEnd(test: Test): void {
  if (test.hasFailed && !test.isLeftOut) host.exitCode = 1;
  if (test.parent !== root) return;
  report.printFinished(root!);
  if (root!.isIdle) root!.runAfterHooks();
}

function blame(error: unknown): void {
  const owner = owners.getStore() as Test | undefined;
  if (owner && !owner.isOver) return owner.fail({ error });
  const culprit = owner
    ? `The test "${owner.name}" generated asynchronous activity after it ended`
    : "Outside any test";
  root!.diagnostics.push(`Error: ${culprit}: ${inspect(error)}`);
  host.exitCode = 1;
}

function startRoot(): Test {
  const started = new Test("suite", readDeclaration(["<root>"], {}), undefined, onEnd);
  started.context = new TestContext(started, declare);
  started.open();
  host.on("uncaughtException", blame);
  host.on("unhandledRejection", blame);
  host.on("beforeExit", () => {
    if (started.isIdle) started.runAfterHooks();
    else started.cancelChildren("Promise resolution is still pending but the event loop has already resolved");
  });
  host.on("exit", () => {
    if (started.failure || !started.children.every((child) => child.isOver)) host.exitCode ||= 1;
    report.printSummary(started);
  });
  return started;
}

/** The suite or test to which a new test or hook belongs. */
export function enclosing(): Test {
  return (owners.getStore() as Test | undefined) ?? (root ??= startRoot());
}

export function declare(parent: Test, kind: Test["kind"], args: unknown[], overrides: TestOptions = {}): Promise<void> {
  const holder = parent.isOver ? root! : parent;
  const test = new Test(kind, readDeclaration(args, overrides), holder, onEnd);
  test.context = kind === "suite" ? new SuiteContext(test) : new TestContext(test, declare);
  if (parent.isOver) test.fail({ error: "test could not be started because its parent finished" });
  // The first test waits for the code that declares the others.
  if (holder === root && holder.children.length === 0) holder.prepare(async () => {});
  holder.add(test);
  // A suite's body is over before its tests start, so it must not wait for them.
  return holder.kind === "suite" && holder !== root ? Promise.resolve() : test.ended.promise;
}
