// `mock.timers`: puts functions that go by a mock clock in the place of the timer functions and of Date.
import { invalidType } from "../../host/errors.ts";
import type { AbortSignal } from "../../web/abort.ts";
import {
  AbortError,
  invalidValue,
  plainError,
  requireAbortSignal,
  requireArray,
  requireNumber,
  throwIfAborted,
  whenAborted,
} from "../internal/errors.ts";
import timers from "../timers.ts";
import promises from "../timers/promises.ts";
import { AT_ONCE, Clock } from "./clock.ts";

const MAX_DELAY = 2 ** 31 - 1;

interface WaitOptions {
  signal?: AbortSignal;
}

type Replacement = [holder: object, key: string, value: unknown];

const invalidState = (problem: string): Error => plainError("ERR_INVALID_STATE", `Invalid state: ${problem}`);
const toDelay = (delay: unknown): number => (Number(delay) > MAX_DELAY ? 1 : Math.max(Number(delay) || 0, 0));

function wait(clock: Clock, delay: number, value: unknown, { signal }: WaitOptions = {}): Promise<unknown> {
  return new Promise((resolve, reject) => {
    requireAbortSignal(signal, "options.signal");
    throwIfAborted(signal);
    const fire = (): void => {
      stopListening?.();
      resolve(value);
    };
    const timer = clock.add(fire, delay, false);
    const abort = (): void => {
      timer.close();
      reject(new AbortError(signal!.reason));
    };
    const stopListening = signal && whenAborted(signal, abort);
  });
}

async function* repeat(clock: Clock, delay: number, value: unknown, { signal }: WaitOptions = {}): AsyncGenerator {
  requireAbortSignal(signal, "options.signal");
  let dueCount = 0;
  let wake: (() => void) | undefined;
  const fire = (): void => {
    dueCount++;
    wake?.();
  };
  const timer = clock.add(fire, delay, true);
  const stopListening = signal && whenAborted(signal, () => wake?.());
  try {
    for (;;) {
      throwIfAborted(signal);
      if (dueCount === 0) await new Promise<void>((resolve) => (wake = resolve));
      for (; dueCount > 0; dueCount--) yield value;
    }
  } finally {
    timer.close();
    stopListening?.();
  }
}

/** The global functions, those of node:timers, and the one of node:timers/promises. */
function timerFamily(clock: Clock, kind: string, start: Callable, promised: Callable): Replacement[] {
  const clear = (timer: unknown): void => clock.clear(timer);
  const pairs = [globalThis, timers].flatMap((holder): Replacement[] => [
    [holder, `set${kind}`, start],
    [holder, `clear${kind}`, clear],
  ]);
  return [...pairs, [promises, `set${kind}`, promised]];
}

function mockDate(clock: Clock): DateConstructor {
  if ("isMock" in Date) throw invalidState("Date is already being mocked!");
  const own: Indexable = { now: () => clock.now, isMock: true, toString: Date.toString.bind(Date) };
  return new Proxy(Date, {
    apply: (Real) => new Real(clock.now).toString(),
    construct: (Real, args, target) => Reflect.construct(Real, args.length === 0 ? [clock.now] : args, target),
    has: (Real, key) => key in Real || key === "isMock",
    get: (Real, key) => (Object.hasOwn(own, key) ? own[key] : Reflect.get(Real, key)),
  });
}

function delayed(clock: Clock, repeats: boolean): Callable {
  return (callback, delay, ...args) => clock.add(() => $apply(callback, undefined, args), toDelay(delay), repeats);
}

const APIS: Record<string, (clock: Clock) => Replacement[]> = {
  setTimeout: (clock) =>
    timerFamily(clock, "Timeout", delayed(clock, false), (delay, value, options) =>
      wait(clock, toDelay(delay), value, options as WaitOptions),
    ),
  setInterval: (clock) =>
    timerFamily(clock, "Interval", delayed(clock, true), (delay, value, options) =>
      repeat(clock, toDelay(delay), value, options as WaitOptions),
    ),
  setImmediate: (clock) =>
    timerFamily(
      clock,
      "Immediate",
      (callback, ...args) => clock.add(() => $apply(callback, undefined, args), AT_ONCE, false),
      (value, options) => wait(clock, AT_ONCE, value, options as WaitOptions),
    ),
  Date: (clock) => [[globalThis, "Date", mockDate(clock)]],
  "scheduler.wait": (clock) => [
    [
      promises.scheduler,
      "wait",
      (delay: unknown, options?: WaitOptions) => wait(clock, toDelay(delay), undefined, options),
    ],
  ],
};

function requireTime(time: unknown, name: string): asserts time is number {
  requireNumber(time, name);
  if (!(time >= 0)) throw invalidValue(name, time, "must be a positive integer");
}

/** Gives the function that undoes it. */
function replace([holder, key, value]: Replacement): () => void {
  const descriptor = Object.getOwnPropertyDescriptor(holder, key);
  Reflect.set(holder, key, value);
  return () => void (descriptor ? Object.defineProperty(holder, key, descriptor) : Reflect.deleteProperty(holder, key));
}

export class MockTimers {
  #clock: Clock | undefined = undefined;
  #undoings: (() => void)[] = [];

  get #enabledClock(): Clock {
    if (this.#clock) return this.#clock;
    throw invalidState("You should enable MockTimers first by calling the .enable function");
  }

  enable({ apis = Object.keys(APIS), now = 0 }: { apis?: unknown; now?: unknown } = {}): void {
    if (this.#clock) throw invalidState("MockTimers is already enabled!");
    const start = now instanceof Date ? now.getTime() : now;
    requireTime(start, "now");
    requireArray(apis, "options.apis");
    const clock = new Clock(start);
    const replacements = [...new Set(apis)].flatMap((api, index) => {
      if (typeof api !== "string") throw invalidType(`options.apis[${index}]`, "of type string", api);
      if (!Object.hasOwn(APIS, api)) throw invalidValue("options.apis", api, `option ${api} is not supported`);
      return APIS[api](clock);
    });
    this.#undoings = replacements.map(replace);
    this.#clock = clock;
  }

  tick(milliseconds: unknown = 1): void {
    const clock = this.#enabledClock;
    requireTime(milliseconds, "time");
    clock.advance(milliseconds);
  }

  runAll(): void {
    this.tick(this.#enabledClock.longestWait);
  }

  /** No timer fires until the next tick. */
  setTime(time: unknown = 0): void {
    requireTime(time, "time");
    this.#enabledClock.now = time;
  }

  reset(): void {
    for (const undo of this.#undoings.splice(0)) undo();
    this.#clock = undefined;
  }

  [Symbol.dispose](): void {
    this.reset();
  }
}
