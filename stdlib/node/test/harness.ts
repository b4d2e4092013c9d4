// The root of the tests: it blames stray errors on the test that caused them, and ends with the program.
import { inspect } from "../../host/inspect/inspect.ts";
import { now } from "../../host/performance.ts";
import { processObject } from "../../host/process/process.ts";
import { SuiteContext, TestContext } from "./context.ts";
import { diagnostic, errorOf, identityOf, outcomeOf, reportTest, type Sink, Tally, type TestEvent } from "./events.ts";
import { readDeclaration, type TestOptions } from "./options.ts";
import { SpecText } from "./reporters/spec-text.ts";
import { owners, type Run, Test } from "./tree.ts";
import { encodeEvent, type Selection, SELECTION_VARIABLE } from "./wire.ts";

interface Host {
  exitCode: unknown;
  stdout: { write(text: string): unknown };
  on(event: string, listener: (value: unknown) => void): void;
}

const host = processObject as Host;

export class Harness implements Run {
  readonly root = new Test("suite", readDeclaration(["<root>"], {}), undefined, this);
  readonly tally = new Tally();
  /** How many of the root's children have been reported, or left out. */
  private reported = 0;
  /** Called whenever the root has nothing more to run. */
  onIdle: () => unknown = () => this.root.runAfterHooks();

  constructor(
    readonly selection: Selection,
    private readonly sink: Sink,
  ) {
    this.root.context = new TestContext(this.root, declare);
    this.root.open();
  }

  readonly emit = (event: TestEvent): void => {
    this.tally.add(event);
    this.sink(event);
  };

  onStart(test: Test): void {
    this.emit({ type: "test:dequeue", data: { ...identityOf(test), type: test.kind } });
  }

  onEnd(test: Test): void {
    const { root } = this;
    if (!test.isLeftOut) {
      const data = outcomeOf(test, test.parent!.children.indexOf(test) + 1);
      this.emit({ type: "test:complete", data: { ...data, details: { ...data.details!, passed: !test.failure } } });
    }
    if (test.parent !== root) return;
    for (let next; (next = root.children[this.reported])?.isOver; this.reported++)
      if (!next.isLeftOut) reportTest(next, this.tally.counts.topLevel + 1, this.emit);
    if (root.isIdle) this.onIdle();
  }

  /** Gives false if the error is no test's. */
  blame(error: unknown, type: string): boolean {
    const owner = owners.getStore() as Test | undefined;
    if (owner && !owner.isOver) {
      owner.fail({ error, type });
      return true;
    }
    const culprit = owner
      ? `The test "${owner.name}" generated asynchronous activity after it ended`
      : "Outside any test";
    this.root.diagnostics.push(`Error: ${culprit}: ${inspect(error)}`);
    return false;
  }

  /** Catches what the tests throw from callbacks, and ends those that nothing else can. */
  watchProcess(): void {
    for (const type of ["uncaughtException", "unhandledRejection"])
      host.on(type, (error) => this.blame(error, type) || (host.exitCode = 1));
    host.on("beforeExit", () => {
      if (this.root.isIdle) this.onIdle();
      else this.root.cancelChildren("Promise resolution is still pending but the event loop has already resolved");
    });
  }
}

/** For a program that declares tests at its top. Under `run`, it leaves the reporting to its parent. */
function startOwnHarness(): Harness {
  const given = $getVariable(SELECTION_VARIABLE);
  $setVariable(SELECTION_VARIABLE, undefined);
  const text = new SpecText();
  const print = (output: string): void => void (output && host.stdout.write(output));
  const selection: Selection = given ? JSON.parse(given) : { honoursOnly: true, names: [], skips: [] };
  const harness = new Harness(selection, (event) => {
    if (event.type === "test:fail" && !event.data.skip && !event.data.todo) host.exitCode = 1;
    print(given ? encodeEvent(event) : text.format(event));
  });
  const { root, tally, emit } = harness;
  root.runsOnlyMarked = given !== undefined && selection.honoursOnly;
  harness.watchProcess();
  host.on("exit", () => {
    if (root.failure || !root.children.every((child) => child.isOver)) host.exitCode ||= 1;
    for (const message of root.diagnostics) emit(diagnostic(message));
    if (given) return emit(tally.summary(now(), $programPath()));
    tally.closing(now()).forEach(emit);
    if (root.failure)
      text.noteFailure({ name: root.name, details: { duration_ms: 0, type: "suite", error: errorOf(root.failure) } });
    print(text.finish());
  });
  return harness;
}

let ownHarness: Harness | undefined;

/** The suite or test to which a new test or hook belongs. */
export function enclosing(): Test {
  return (owners.getStore() as Test | undefined) ?? (ownHarness ??= startOwnHarness()).root;
}

export function declare(parent: Test, kind: Test["kind"], args: unknown[], overrides: TestOptions = {}): Promise<void> {
  const { root, emit } = parent.owner as Harness;
  const holder = parent.isOver ? root : parent;
  const test = new Test(kind, readDeclaration(args, overrides), holder, parent.owner);
  test.context = kind === "suite" ? new SuiteContext(test) : new TestContext(test, declare);
  if (parent.isOver)
    test.fail({ error: "test could not be started because its parent finished", type: "parentAlreadyFinished" });
  // The first test waits for the code that declares the others.
  if (holder === root && holder.children.length === 0 && !holder.isHeld) holder.prepare(async () => {});
  emit({ type: "test:enqueue", data: { ...identityOf(test), type: kind } });
  holder.add(test);
  // A suite's body is over before its tests start, so it must not wait for them.
  return holder.kind === "suite" && holder !== root ? Promise.resolve() : test.ended.promise;
}
