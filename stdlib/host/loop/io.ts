// The loop's I/O phase, and what Node's modules use of it: descriptors, work on other threads, and signals.
//
//   const watcher = watch(fd, (ready) => …);      // `fd` must not block
//   setInterest(watcher, Readiness.Readable);     // called on every turn while it is ready; None pauses
//   setReferenced(watcher, false);                // it no longer keeps the program alive
//   closeWatcher(watcher, onClosed);              // the caller closes `fd`, with `$closeDescriptor`
//
//   awaitWork($someIntrinsic(…), (result) => …);  // the intrinsic calls `loop_submit`: runtime/system/loop.h
//
// Each callback runs in the async context that set it up, and is followed by the ticks and microtasks.
import { createMap, mapGet } from "../../es/collection/map.ts";
import { inheritContext, tracer } from "../../es/promise/tracer.ts";
import { appendAll } from "../text.ts";
import { runTask } from "./ticks.ts";

export enum Readiness {
  None = 0,
  Readable = 1,
  Writable = 2,
}

/** What `$descriptorKind` gives. A device that is no terminal counts as a file, and a socket with a path as a pipe. */
export enum DescriptorKind {
  Unknown,
  File,
  Terminal,
  Pipe,
  Tcp,
  Udp,
}

interface Pending {
  readonly callback: unknown;
  readonly context: unknown;
}

export interface Watcher extends Pending {
  readonly fd: int;
  interest: Readiness;
  isReferenced: boolean;
  /** Another that has an interest in the same descriptor. */
  next: Watcher | undefined;
}

/** By descriptor, the first of the watchers that have an interest. */
export const watchers: (Watcher | undefined)[] = [];
const workByTicket = createMap();
/** Lists by signal. A list is replaced and never changed, since a handler may add or remove one. */
const signalHandlers = createMap();
let closing: Pending[] | undefined = undefined;
/** Referenced watchers that have an interest, and whatever holds the loop. */
let referencedCount: int = 0;
export let workCount: int = 0;

export function watch(fd: int, callback: (ready: Readiness) => void): Watcher {
  return { callback, context: inheritContext(fd), fd, interest: Readiness.None, isReferenced: true, next: undefined };
}

function link(watcher: Watcher): void {
  while (watchers.length <= watcher.fd) $append(watchers, undefined);
  watcher.next = watchers[watcher.fd];
  watchers[watcher.fd] = watcher;
}

/** The watcher keeps its `next`, so that a walk over the list can go on from it. */
function unlink(watcher: Watcher): void {
  let before = watchers[watcher.fd]!;
  if (before === watcher) return void (watchers[watcher.fd] = watcher.next);
  while (before.next !== watcher) before = before.next!;
  before.next = watcher.next;
}

export function setInterest(watcher: Watcher, interest: Readiness): void {
  const old = watcher.interest;
  if (interest === old) return;
  watcher.interest = interest;
  if (old === Readiness.None) link(watcher);
  if (interest === Readiness.None) unlink(watcher);
  if (watcher.isReferenced && (old === Readiness.None || interest === Readiness.None)) holdLoop(old === Readiness.None);
  let combined = Readiness.None;
  for (let each = watchers[watcher.fd]; each !== undefined; each = each.next) combined |= each.interest;
  $setInterest(watcher.fd, combined);
}

export function setReferenced(watcher: Watcher, isReferenced: boolean): void {
  if (watcher.interest !== Readiness.None && watcher.isReferenced !== isReferenced) holdLoop(isReferenced);
  watcher.isReferenced = isReferenced;
}

/** The program stays alive until each hold has been let go. */
export function holdLoop(holds: boolean): void {
  referencedCount += holds ? 1 : -1;
}

export function closeWatcher(watcher: Watcher, onClosed: () => void): void {
  setInterest(watcher, Readiness.None);
  $append((closing ??= []), { callback: onClosed, context: inheritContext("SHUTDOWNWRAP") });
  tracer?.end(watcher.context);
}

export function awaitWork(ticket: int, callback: (result: unknown) => void): void {
  $mapPut(workByTicket, ticket, { callback, context: inheritContext("FSREQCALLBACK") });
  workCount++;
}

function handlersOf(signal: int): unknown[] {
  return (mapGet(signalHandlers, signal) as unknown[] | undefined) ?? [];
}

/** A handler does not keep the program alive. Gives 0 or an errno. */
export function addSignalHandler(signal: int, handler: () => void): int {
  const errno = $catchSignal(signal, true);
  if (errno === 0) $mapPut(signalHandlers, signal, appendAll(appendAll([], handlersOf(signal)), [handler]));
  return errno;
}

/** The signal has its usual effect again once it has no handler. */
export function removeSignalHandler(signal: int, handler: () => void): void {
  const handlers = handlersOf(signal);
  const others: unknown[] = [];
  for (let i = 0; i < handlers.length; i++) if (handlers[i] !== handler) $append(others, handlers[i]);
  $mapPut(signalHandlers, signal, others);
  if (others.length === 0) $catchSignal(signal, false);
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

function waitIdly(timeout: int): int {
  const start = $elapsedNanoseconds();
  const readyCount = $poll(timeout);
  idleNanoseconds += $elapsedNanoseconds() - start;
  return readyCount;
}

function deliverReadiness(fd: int): void {
  for (let watcher = watchers[fd]; watcher !== undefined; watcher = watcher.next) {
    const ready = $readinessOf(fd) & watcher.interest;
    if (ready !== Readiness.None) runTask(watcher.callback, undefined, [ready], watcher.context);
  }
}

function deliverSignals(): void {
  for (let signal; (signal = $takeSignal()) !== 0;) {
    const handlers = handlersOf(signal);
    for (let i = 0; i < handlers.length; i++) runTask(handlers[i], undefined, [], undefined);
  }
}

// Signals come after descriptors, so what a child has written is read before its end is reported.
export function pollIo(timeout: int): void {
  const readyCount = timeout === 0 ? $poll(0) : waitIdly(timeout);
  for (let i = 0; i < readyCount; i++) deliverReadiness($readyDescriptor(i));
  deliverSignals();
  if (workCount > 0) deliverWork();
}

export function runCloseCallbacks(): void {
  const closed = closing;
  if (closed === undefined) return;
  closing = undefined;
  for (let i = 0; i < closed.length; i++) runTask(closed[i].callback, undefined, [], closed[i].context);
}
