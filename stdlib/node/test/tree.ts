// The tree of suites and tests, and the order in which their bodies and hooks run.
import { requireFunction } from "../../host/errors.ts";
import { clearTimeout, setTimeout } from "../../host/loop/timeouts.ts";
import { now } from "../../host/performance.ts";
import { AbortController } from "../../web/abort.ts";
import { AsyncLocalStorage } from "../async_hooks/storage.ts";
import { AbortError, plainError, whenAborted } from "../internal/errors.ts";
import type { MockTracker } from "./mock.ts";
import { checkLimits, type Declaration, type HookKind, type Limits } from "./options.ts";
import { isLeftOut } from "./selection.ts";
import type { Selection } from "./wire.ts";

/** Holds the test on whose behalf a callback runs. */
export const owners = new AsyncLocalStorage();

interface Hook {
  readonly body: Callable;
  readonly limits: Limits;
}

export interface Failure {
  readonly error: unknown;
  /** Node's `failureType`, unless the test's own code threw. */
  readonly type?: string;
}

/** What all the tests of one run share. */
export interface Run {
  readonly selection: Selection;
  onStart(test: Test): void;
  onEnd(test: Test): void;
}

let lastId = -1;

/** A body with a second parameter is over when it calls that. */
async function callBody(body: Callable, context: object): Promise<void> {
  if (body.length < 2) return void (await body.call(context, context));
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  const result = body.call(context, context, (error: unknown) => (error ? reject(error) : resolve()));
  if (result instanceof Promise) throw plainError("ERR_TEST_FAILURE", "passed a callback but also returned a Promise");
  await promise;
}

export class Test {
  readonly id = ++lastId;
  readonly name: string;
  readonly children: Test[] = [];
  readonly diagnostics: string[] = [];
  readonly controller = new AbortController();
  context!: object;
  mocks: MockTracker | undefined;
  skip: boolean | string | undefined;
  todo: boolean | string | undefined;
  failure: Failure | undefined;
  /** How many assertions and subtests there should be, and have been. */
  planned: int | undefined;
  private counted = 0;
  /** How long they may take after the body, in milliseconds. */
  planWait = 0;
  private onPlanMet: (() => void) | undefined;
  runsOnlyMarked = false;
  isLeftOut = false;
  isOver = false;
  isHeld = false;
  milliseconds = 0;
  /** Settles when it is over. */
  readonly ended = Promise.withResolvers<void>();

  private readonly hooks: Record<HookKind, Hook[]> = { before: [], after: [], beforeEach: [], afterEach: [] };
  private readonly concurrency: number;
  private readonly stopped = Promise.withResolvers<void>();
  /** What the children wait for: a suite's body, then the `before` hooks. */
  private preparation: Promise<unknown> | undefined;
  private isOpen = false;
  private startedChildren = 0;
  private runningChildren = 0;

  constructor(
    readonly kind: "test" | "suite",
    readonly declaration: Declaration,
    readonly parent: Test | undefined,
    readonly owner: Run,
  ) {
    const { concurrency, skip, todo, plan } = declaration.options;
    this.name = declaration.name;
    this.skip = skip;
    this.todo = todo || (parent?.todo && true);
    this.planned = plan;
    this.concurrency = concurrency === true ? Infinity : Number(concurrency ?? parent?.concurrency ?? 1) || 1;
  }

  get fullName(): string {
    return this.parent?.parent ? `${this.parent.fullName} > ${this.name}` : this.name;
  }

  get nesting(): int {
    return this.parent ? this.parent.nesting + 1 : -1;
  }

  get hasFailed(): boolean {
    return this.failure !== undefined && !this.skip && !this.todo;
  }

  get isIdle(): boolean {
    return this.runningChildren === 0 && this.startedChildren === this.children.length;
  }

  /** Only the first failure is kept. The body is not waited for any longer. */
  fail(failure: Failure): void {
    this.failure ??= failure;
    this.stopped.resolve();
  }

  count(): void {
    if (++this.counted === this.planned) this.onPlanMet?.();
  }

  addHook(kind: HookKind, body: unknown, options: unknown): void {
    requireFunction(body, "fn");
    const hook = { body, limits: (options ?? {}) as Limits };
    checkLimits(hook.limits);
    if (kind === "before" && this.isOpen) this.prepare(() => this.runHook(hook));
    else this.hooks[kind].push(hook);
  }

  add(child: Test): void {
    this.children.push(child);
    const { body } = child.declaration;
    if (child.kind === "suite" && body && !child.skip)
      child.prepare(() => owners.run(child, async () => body.call(child.context, child.context)) as Promise<unknown>);
    this.startChildren();
  }

  /** From now on, children start as soon as there is room for them. */
  open(): void {
    this.isOpen = true;
    for (const hook of this.hooks.before) this.prepare(() => this.runHook(hook));
    this.startChildren();
  }

  /** Runs `step` after the earlier ones, at once if there are none, and holds the children back until it is over. */
  prepare(step: () => Promise<unknown>): void {
    const outcome = this.preparation ? this.preparation.then(() => this.failure ?? step()) : step();
    const preparation = outcome.catch((error) => this.fail({ error }));
    this.preparation = preparation;
    preparation.then(() => {
      if (this.preparation === preparation) this.preparation = undefined;
      this.startChildren();
    });
  }

  /** Hooks and the bodies of suites still run meanwhile. */
  holdChildren(until: Promise<void>): void {
    this.isHeld = true;
    until.then(() => {
      this.isHeld = false;
      this.startChildren();
    });
  }

  async runAfterHooks(): Promise<void> {
    for (const hook of this.hooks.after.splice(0)) await this.runHook(hook);
  }

  /** Ends the children that are not over, started or not. */
  cancelChildren(reason: string): void {
    for (const child of this.children) if (!child.isOver) child.fail({ error: reason, type: "cancelledByParent" });
    this.isOpen = true;
    this.preparation = undefined;
    this.startChildren();
  }

  private startChildren(): void {
    while (this.isOpen && !this.isHeld && !this.preparation && this.runningChildren < this.concurrency) {
      const child = this.children[this.startedChildren];
      if (child === undefined) return;
      if (this.failure) child.fail({ error: "test did not finish before its parent", type: "cancelledByParent" });
      this.startedChildren++;
      this.runningChildren++;
      (owners.run(child, () => child.run()) as Promise<void>).then(() => {
        this.runningChildren--;
        this.owner.onEnd(child);
        child.ended.resolve();
        this.startChildren();
      });
    }
  }

  /** The hooks of the outermost suite come first. */
  private inheritedHooks(kind: HookKind): Hook[][] {
    return this.parent ? [...this.parent.inheritedHooks(kind), this.parent.hooks[kind]] : [];
  }

  /** Waits for `work`, unless a limit or a failure comes first. */
  private async within({ timeout, signal }: Limits, work: () => Promise<void>, stopped?: Promise<void>): Promise<void> {
    const limited = Promise.withResolvers<void>();
    const cancel = (error: unknown, type: string): void => {
      this.fail({ error, type });
      limited.resolve();
    };
    const hasTimeout = typeof timeout === "number" && timeout !== Infinity;
    const timer =
      hasTimeout && setTimeout(() => cancel(`test timed out after ${timeout}ms`, "testTimeoutFailure"), timeout);
    const stopListening = signal && whenAborted(signal, () => cancel(signal.reason, "testAborted"));
    try {
      if (!signal?.aborted) await Promise.race([work(), limited.promise, stopped ?? limited.promise]);
    } catch (error) {
      this.fail({ error });
    }
    if (timer) clearTimeout(timer);
    stopListening?.();
  }

  private runHook({ body, limits }: Hook): Promise<void> {
    return this.within(limits, () => callBody(body, this.context));
  }

  private async waitForChildren(): Promise<void> {
    await this.preparation;
    for (const child of this.children) await child.ended.promise;
  }

  private waitForPlan(): Promise<void> {
    const met = new Promise<void>((resolve) => (this.onPlanMet = resolve));
    return this.within({ timeout: this.planWait }, () => met, this.stopped.promise);
  }

  private async runBody(): Promise<void> {
    const { body } = this.declaration;
    this.open();
    if (this.kind === "test" && body) await callBody(body, this.context);
    if (this.planWait > 0 && this.counted < this.planned!) await this.waitForPlan();
    await this.waitForChildren();
    if (this.planned !== undefined && this.planned !== this.counted)
      throw plainError("ERR_TEST_FAILURE", `plan expected ${this.planned} assertions but received ${this.counted}`);
  }

  private async runWithHooks(): Promise<void> {
    const hooksOf = (kind: HookKind): Hook[][] => (this.kind === "test" ? this.inheritedHooks(kind) : []);
    for (const hook of hooksOf("beforeEach").flat()) if (!this.failure) await this.runHook(hook);
    if (!this.failure) await this.within(this.declaration.options, () => this.runBody(), this.stopped.promise);
    await this.endChildren();
    for (const hook of hooksOf("afterEach").reverse().flat()) await this.runHook(hook);
    await this.runAfterHooks();
  }

  private async endChildren(): Promise<void> {
    this.cancelChildren("test did not finish before its parent and was cancelled");
    await this.waitForChildren();
    const failed = this.children.filter((child) => child.hasFailed).length;
    if (failed > 0) this.fail({ error: `${failed} subtest${failed > 1 ? "s" : ""} failed`, type: "subtestsFailed" });
  }

  async run(): Promise<void> {
    const start = now();
    this.isLeftOut = isLeftOut(this, this.owner.selection);
    if (!this.isLeftOut) this.owner.onStart(this);
    if (this.failure) await this.endChildren();
    else if (!this.skip && !this.isLeftOut) await this.runWithHooks();
    if (this.declaration.options.expectFailure && !this.skip)
      this.failure = this.failure
        ? undefined
        : { error: "test was expected to fail but passed", type: "expectedFailure" };
    this.mocks?.reset();
    this.controller.abort(new AbortError());
    this.milliseconds = now() - start;
    this.isOver = true;
  }
}
