// setTimeout and setInterval.
import { createMap, mapGet } from "../../es/collection/map.ts";
import { inheritContext, tracer } from "../../es/promise/tracer.ts";
import { symbolDispose, symbolToPrimitive } from "../../es/symbol/well-known.ts";
import { requireFunction } from "../errors.ts";
import { emitWarning } from "../process/warnings.ts";
import { runCallback, runCheckpoint } from "./ticks.ts";
import { loopTime, newTimer, setTimerReferenced, startTimer, stopTimer, type Timer } from "./timers.ts";

const MAX_DELAY = 2 ** 31 - 1;

/** The live timeouts that were converted to a primitive, by that number as a string. */
const timeoutsById = createMap();
let lastId: int = 0;
/** The one whose callback is running, which is in no list meanwhile. */
export let firingTimeout: Timeout | undefined = undefined;
let warnedOfNegative = false;
let warnedOfNaN = false;

function warnOfDelay(problem: string, type: string): void {
  emitWarning(`${problem}\nTimeout duration was set to 1.`, type);
}

function toDelay(value: unknown): number {
  const delay = value === undefined ? 1 : (value as number) * 1;
  if (delay >= 1 && delay <= MAX_DELAY) return delay;
  if (delay > MAX_DELAY) {
    warnOfDelay(`${delay} does not fit into a 32-bit signed integer.`, "TimeoutOverflowWarning");
  } else if (delay < 0 && !warnedOfNegative) {
    warnedOfNegative = true;
    warnOfDelay(`${delay} is a negative number.`, "TimeoutNegativeWarning");
  } else if (delay !== delay && !warnedOfNaN) {
    warnedOfNaN = true;
    warnOfDelay(`${delay} is not a number.`, "TimeoutNaNWarning");
  }
  return 1;
}

export class Timeout {
  _idleTimeout: number;
  _onTimeout: unknown;
  _timerArgs: unknown[];
  _repeat: number | null;
  _destroyed = true;
  #timer = newTimer(Timeout.#fire, this);
  #context: unknown;
  #id: int = 0;

  constructor(callback: unknown, delay: unknown, args: unknown[], repeats: boolean) {
    requireFunction(callback, "callback");
    this._idleTimeout = toDelay(delay);
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = repeats ? this._idleTimeout : null;
    this.#start(loopTime());
  }

  #start(time: number): void {
    if (this._idleTimeout < 0) return;
    const startsAfresh = this._destroyed;
    this._destroyed = false;
    if (startsAfresh) this.#context = inheritContext("Timeout", this);
    startTimer(this.#timer, this._idleTimeout | 0 || 1, time);
  }

  #destroy(): void {
    this._destroyed = true;
    tracer?.end(this.#context);
    if (this.#id !== 0) $tableDelete(timeoutsById, `${this.#id}`);
  }

  static #fire(timer: Timer): void {
    const timeout = timer.owner as Timeout;
    const start = timeout._repeat === null ? 0 : loopTime();
    firingTimeout = timeout;
    if (timeout._onTimeout) runCallback(timeout._onTimeout, timeout, timeout._timerArgs, timeout.#context);
    firingTimeout = undefined;
    if (timeout._repeat && timeout._onTimeout) timeout.#start(start);
    else if (timer.list === undefined) timeout.#destroy();
    runCheckpoint();
  }

  refresh(): this {
    this.#start(loopTime());
    return this;
  }

  unref(): this {
    setTimerReferenced(this.#timer, false);
    return this;
  }

  ref(): this {
    setTimerReferenced(this.#timer, true);
    return this;
  }

  hasRef(): boolean {
    return this.#timer.isReferenced;
  }

  close(): this {
    Timeout.clear(this);
    return this;
  }

  [symbolDispose](): void {
    Timeout.clear(this);
  }

  [symbolToPrimitive](): int {
    if (this.#id === 0) this.#id = ++lastId;
    if (!this._destroyed) $mapPut(timeoutsById, `${this.#id}`, this);
    return this.#id;
  }

  static clear(timeout: unknown): void {
    if (typeof timeout !== "object" || timeout === null || !(#timer in timeout)) return;
    stopTimer(timeout.#timer);
    timeout.#destroy();
    timeout._onTimeout = null;
    timeout._idleTimeout = -1;
  }
}

export function setTimeout(callback: unknown, delay: unknown, ...args: unknown[]): Timeout {
  return new Timeout(callback, delay, args, false);
}

export function setInterval(callback: unknown, delay: unknown, ...args: unknown[]): Timeout {
  return new Timeout(callback, delay, args, true);
}

export function clearTimeout(timeout: unknown): void {
  const isId = typeof timeout === "number" || typeof timeout === "string";
  Timeout.clear(isId ? mapGet(timeoutsById, `${timeout}`) : timeout);
}

export function clearInterval(timeout: unknown): void {
  clearTimeout(timeout);
}
