// Evaluating ES modules, in cycles and with top-level `await` (ECMA-262, 16.2.1.6.1.3).
import { rejectPromise } from "../promise/promise.ts";
import { type ModuleRecord, Status } from "./record.ts";

let lastAsyncOrder = 0;

export function isAsync({ kind }: ModuleRecord): boolean {
  return kind === "waits" || kind === "awaits";
}

function fail(record: ModuleRecord, error: unknown): void {
  record.status = Status.Failed;
  record.error = error;
}

/** For a module that nothing holds up. It may be called again while it runs, by `require` or a lazy global. */
export function evaluateNow(record: ModuleRecord): void {
  if (record.status === Status.Failed) throw record.error;
  if (record.status !== Status.New) return;
  record.status = Status.Evaluating;
  try {
    const { dependencies } = record;
    for (let i = 0; i < dependencies.length; i++) evaluateNow(dependencies[i]());
    record.run();
    record.status = Status.Evaluated;
  } catch (error) {
    fail(record, error);
    throw error;
  }
}

function finish(record: ModuleRecord): void {
  record.status = Status.Evaluated;
  record.asyncOrder = 0;
  if (record.promise !== undefined) $resolvePromise(record.promise, undefined);
}

function onRejected(record: ModuleRecord, error: unknown): void {
  if (record.status === Status.Failed) return;
  fail(record, error);
  if (record.promise !== undefined) rejectPromise(record.promise, error);
  for (let i = 0; i < record.waiters.length; i++) onRejected(record.waiters[i], error);
}

/** Adds to `ready`, in order, the modules that `record` was the last to hold up. */
function gatherReady({ waiters }: ModuleRecord, ready: ModuleRecord[]): void {
  for (let i = 0; i < waiters.length; i++) {
    const waiter = waiters[i];
    if (waiter.cycleRoot.status === Status.Failed || --waiter.pendingCount > 0) continue;
    let place = ready.length;
    $append(ready, waiter);
    for (; place > 0 && ready[place - 1].asyncOrder > waiter.asyncOrder; place--) ready[place] = ready[place - 1];
    ready[place] = waiter;
    if (waiter.kind !== "awaits") gatherReady(waiter, ready);
  }
}

function resume(record: ModuleRecord): void {
  if (record.kind === "awaits") return startAwaiting(record);
  try {
    record.run();
    finish(record);
  } catch (error) {
    onRejected(record, error);
  }
}

function onFulfilled(record: ModuleRecord): void {
  if (record.status === Status.Failed) return;
  finish(record);
  const ready: ModuleRecord[] = [];
  gatherReady(record, ready);
  for (let i = 0; i < ready.length; i++) if (ready[i].status !== Status.Failed) resume(ready[i]);
}

function startAwaiting(record: ModuleRecord): void {
  $performThen(
    record.run() as object,
    () => onFulfilled(record),
    (error: unknown) => onRejected(record, error),
    undefined,
  );
}

/** Tarjan's walk. `stack` holds the modules whose cycle has not been closed. */
function visit(record: ModuleRecord, stack: ModuleRecord[]): void {
  if (record.status !== Status.New || !isAsync(record)) return evaluateNow(record);
  record.status = Status.Evaluating;
  record.index = record.ancestorIndex = stack.length;
  $append(stack, record);
  for (let i = 0; i < record.dependencies.length; i++) {
    let dependency = record.dependencies[i]();
    visit(dependency, stack);
    if (dependency.status !== Status.Evaluating) dependency = dependency.cycleRoot;
    else if (dependency.ancestorIndex < record.ancestorIndex) record.ancestorIndex = dependency.ancestorIndex;
    if (dependency.status === Status.Failed) throw dependency.error;
    if (dependency.asyncOrder === 0) continue;
    record.pendingCount++;
    $append(dependency.waiters, record);
  }
  if (record.pendingCount > 0 || record.kind === "awaits") record.asyncOrder = ++lastAsyncOrder;
  if (record.asyncOrder === 0) record.run();
  else if (record.pendingCount === 0) startAwaiting(record);
  if (record.ancestorIndex < record.index) return;
  for (let i = record.index; i < stack.length; i++) {
    stack[i].status = stack[i].asyncOrder === 0 ? Status.Evaluated : Status.Waiting;
    stack[i].cycleRoot = record;
  }
  $resizeArray(stack, record.index);
}

/** Gives a promise that settles when the module has finished. */
export function evaluate(requested: ModuleRecord): object {
  const record = requested.cycleRoot;
  if (record.promise !== undefined) return record.promise;
  const promise = (record.promise = $newPromise());
  const stack: ModuleRecord[] = [];
  try {
    visit(record, stack);
    if (record.asyncOrder === 0) $resolvePromise(promise, undefined);
  } catch (error) {
    for (let i = 0; i < stack.length; i++) fail(stack[i], error);
    rejectPromise(promise, error);
  }
  return promise;
}
