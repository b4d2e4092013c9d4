// Keeps timers in order. Those with one delay expire in the order they started, so they share a list, and
// only the lists are in a heap. As under Node, all that are due in one list run before those of the next.
import { createMap, mapGet } from "../../es/collection/map.ts";
import { max } from "../text.ts";

export interface Timer {
  readonly fire: (timer: Timer) => void;
  owner: unknown;
  start: number;
  isReferenced: boolean;
  /** Undefined unless it is waiting. */
  list: TimerList | undefined;
  previous: Timer | undefined;
  next: Timer | undefined;
}

interface TimerList {
  readonly delay: int;
  /** No later than that of its first timer. */
  expiry: number;
  /** Breaks ties between expiries. */
  serial: int;
  position: int;
  first: Timer | undefined;
  last: Timer | undefined;
}

const listsByDelay = createMap();
const heap: TimerList[] = [];
let nextSerial: int = 0;
let referencedCount: int = 0;

/** Whole milliseconds since the process started. */
export function loopTime(): number {
  return $floor($elapsedNanoseconds() / 1e6);
}

function precedes(left: TimerList, right: TimerList): boolean {
  return left.expiry === right.expiry ? left.serial < right.serial : left.expiry < right.expiry;
}

function place(list: TimerList, position: int): void {
  heap[position] = list;
  list.position = position;
}

/** Moves the list from the position to where it belongs. */
function sift(list: TimerList, position: int): void {
  for (let parent; position > 0 && precedes(list, heap[(parent = (position - 1) >> 1)]); position = parent)
    place(heap[parent], position);
  for (let child; (child = 2 * position + 1) < heap.length; position = child) {
    if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
    if (!precedes(heap[child], list)) break;
    place(heap[child], position);
  }
  place(list, position);
}

function newList(delay: int, expiry: number): TimerList {
  const list: TimerList = { delay, expiry, serial: nextSerial++, position: 0, first: undefined, last: undefined };
  $mapPut(listsByDelay, delay, list);
  $append(heap, list);
  sift(list, heap.length - 1);
  return list;
}

function removeList(list: TimerList): void {
  $tableDelete(listsByDelay, list.delay);
  const last = heap[heap.length - 1];
  heap.length--;
  if (last !== list) sift(last, list.position);
}

export function newTimer(fire: (timer: Timer) => void, owner: unknown): Timer {
  return { fire, owner, start: 0, isReferenced: true, list: undefined, previous: undefined, next: undefined };
}

export function stopTimer(timer: Timer): void {
  const { list, previous, next } = timer;
  if (list === undefined) return;
  if (previous === undefined) list.first = next;
  else previous.next = next;
  if (next === undefined) list.last = previous;
  else next.previous = previous;
  timer.list = timer.previous = timer.next = undefined;
  if (timer.isReferenced) referencedCount--;
  if (list.first === undefined) removeList(list);
}

export function startTimer(timer: Timer, delay: int, start: number): void {
  stopTimer(timer);
  const list = (mapGet(listsByDelay, delay) as TimerList | undefined) ?? newList(delay, start + delay);
  timer.start = start;
  timer.list = list;
  timer.previous = list.last;
  if (list.last === undefined) list.first = timer;
  else list.last.next = timer;
  list.last = timer;
  if (timer.isReferenced) referencedCount++;
}

export function setTimerReferenced(timer: Timer, isReferenced: boolean): void {
  if (timer.list !== undefined && timer.isReferenced !== isReferenced) referencedCount += isReferenced ? 1 : -1;
  timer.isReferenced = isReferenced;
}

export function referencedTimerCount(): int {
  return referencedCount;
}

/** -1 if there is no timer. */
export function millisecondsToNextTimer(): int {
  return heap.length === 0 ? -1 : max(0, heap[0].expiry - loopTime());
}

function runList(list: TimerList, now: number): void {
  for (let timer; (timer = list.first) !== undefined;) {
    if (timer.start + list.delay > now) {
      list.expiry = timer.start + list.delay;
      list.serial = nextSerial++;
      return sift(list, list.position);
    }
    stopTimer(timer);
    timer.fire(timer);
  }
}

// The clock is read once, so that timers which take longer than their delay cannot starve the other phases.
export function runTimers(): void {
  if (heap.length === 0) return;
  const now = loopTime();
  while (heap.length > 0 && heap[0].expiry <= now) runList(heap[0], now);
}
