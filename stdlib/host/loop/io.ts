// The loop's I/O phase, and what Node's modules use of it: descriptors, work on other threads, and signals.
//
//   const watcher = watch(fd, (ready) => …);      // `fd` must not block
//   setInterest(watcher, Readiness.Readable);     // called on every turn while it is ready; None pauses
//   setReferenced(watcher, false);                // it no longer keeps the program alive
//   closeWatcher(watcher, onClosed);              // the caller closes `fd`
//
//   awaitWork($someIntrinsic(…), (result) => …);  // the intrinsic calls `loop_submit`: runtime/system/loop.h
//
// Each callback runs in the async context that set it up, and is followed by the ticks and microtasks.
import { createMap, mapGet } from "../../es/collection/map.ts";
import { asyncContext } from "../../es/promise/jobs.ts";
import { runTask } from "./ticks.ts";

export enum Readiness {
  None = 0,
  Readable = 1,
  Writable = 2,
}

interface Pending {
  readonly callback: unknown;
  readonly context: unknown;
}

export interface Watcher extends Pending {
  readonly fd: int;
  interest: Readiness;
  isReferenced: boolean;
  /** In `active`; -1 while it has no interest. */
  position: int;
}

const active: Watcher[] = [];
const workByTicket = createMap();
const signalHandlers = createMap();
let closing: Pending[] | undefined = undefined;
/** Active watchers that are referenced. */
let referencedCount: int = 0;
let workCount: int = 0;

export function watch(fd: int, callback: (ready: Readiness) => void): Watcher {
  return { callback, context: asyncContext, fd, interest: Readiness.None, isReferenced: true, position: -1 };
}

export function setInterest(watcher: Watcher, interest: Readiness): void {
  const wasActive = watcher.interest !== Readiness.None;
  watcher.interest = interest;
  if (wasActive === (interest !== Readiness.None)) return;
  if (watcher.isReferenced) referencedCount += wasActive ? -1 : 1;
  if (wasActive) {
    const last = active[active.length - 1];
    active[(last.position = watcher.position)] = last;
    active.length--;
    watcher.position = -1;
  } else {
    watcher.position = active.length;
    $append(active, watcher);
  }
}

export function setReferenced(watcher: Watcher, isReferenced: boolean): void {
  if (watcher.position >= 0 && watcher.isReferenced !== isReferenced) referencedCount += isReferenced ? 1 : -1;
  watcher.isReferenced = isReferenced;
}

export function closeWatcher(watcher: Watcher, onClosed: () => void): void {
  setInterest(watcher, Readiness.None);
  $append((closing ??= []), { callback: onClosed, context: asyncContext });
}

export function awaitWork(ticket: int, callback: (result: unknown) => void): void {
  $mapPut(workByTicket, ticket, { callback, context: asyncContext });
  workCount++;
}

/** Undefined restores the signal's default. A handler does not keep the program alive. Gives 0 or an errno. */
export function handleSignal(signal: int, handler: (() => void) | undefined): int {
  $mapPut(signalHandlers, signal, handler);
  return $catchSignal(signal, handler !== undefined);
}

export function hasReferencedIo(): boolean {
  return referencedCount + workCount > 0;
}

export function hasClosing(): boolean {
  return closing !== undefined;
}

// Work that a callback submits waits for the next turn, however soon it finishes.
function deliverWork(): void {
  const deliveries: (() => void)[] = [];
  for (let ticket; workCount > 0 && (ticket = $takeFinishedWork()) !== 0; workCount--) {
    const { callback, context } = mapGet(workByTicket, ticket) as Pending;
    const args = [$finishWork()];
    $tableDelete(workByTicket, ticket);
    $append(deliveries, () => runTask(callback, undefined, args, context));
  }
  for (let i = 0; i < deliveries.length; i++) deliveries[i]();
}

/** How long the loop has waited with nothing to do. */
export let idleNanoseconds = 0;

function waitIdly(timeout: int): void {
  const start = $elapsedNanoseconds();
  $poll(timeout);
  idleNanoseconds += $elapsedNanoseconds() - start;
}

export function pollIo(timeout: int): void {
  // Callbacks change `active`.
  const polled: Watcher[] = [];
  for (let i = 0; i < active.length; i++) {
    $append(polled, active[i]);
    $pollAdd(active[i].fd, active[i].interest);
  }
  if (timeout === 0) $poll(0);
  else waitIdly(timeout);
  for (let i = 0; i < polled.length; i++) {
    const ready = $pollResult(i) & polled[i].interest;
    if (ready !== Readiness.None) runTask(polled[i].callback, undefined, [ready], polled[i].context);
  }
  // This empties the pipe that finished work also writes to, so it comes before looking for that.
  for (let signal; (signal = $takeSignal()) !== 0;) {
    const handler = mapGet(signalHandlers, signal);
    if (handler !== undefined) runTask(handler, undefined, [], undefined);
  }
  if (workCount > 0) deliverWork();
}

export function runCloseCallbacks(): void {
  const closed = closing;
  if (closed === undefined) return;
  closing = undefined;
  for (let i = 0; i < closed.length; i++) runTask(closed[i].callback, undefined, [], closed[i].context);
}
