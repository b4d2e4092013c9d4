// node:timers/promises.
import * as immediates from "../../host/loop/immediates.ts";
import * as timeouts from "../../host/loop/timeouts.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { kAlwaysRuns } from "../events/emitter.ts";
import {
  AbortError,
  illegalConstructor,
  requireAbortSignal,
  requireBoolean,
  requireNumber,
  requireObject,
  throwIfAborted,
} from "../internal/errors.ts";

interface TimerOptions {
  signal?: AbortSignal;
  ref?: boolean;
}

type Handle = timeouts.Timeout | immediates.Immediate;

function check(delay: unknown, options: TimerOptions): void {
  if (delay !== undefined) requireNumber(delay, "delay");
  requireObject(options, "options");
  requireAbortSignal(options.signal, "options.signal");
  if (options.ref !== undefined) requireBoolean(options.ref, "options.ref");
  throwIfAborted(options.signal);
}

function wait<T>(start: (fire: () => void) => Handle, delay: unknown, value: T, options: TimerOptions): Promise<T> {
  const promise = new Promise<T>((resolve, reject) => {
    check(delay, options);
    const { signal } = options;
    const abort = (): void => {
      (handle as unknown as Disposable)[Symbol.dispose]();
      reject(new AbortError(signal!.reason));
    };
    const handle = start(() => {
      signal?.removeEventListener("abort", abort);
      resolve(value);
    });
    if (options.ref === false) handle.unref();
    signal?.addEventListener("abort", abort, { once: true, [kAlwaysRuns]: true });
  });
  // Node's promise settles through a `finally` when it can be aborted, which shows in the order of jobs.
  return options?.signal ? promise.finally(() => {}) : promise;
}

export function setTimeout<T>(delay?: number, value?: T, options: TimerOptions = {}): Promise<T | undefined> {
  return wait((fire) => timeouts.setTimeout(fire, delay), delay, value, options);
}

export function setImmediate<T>(value?: T, options: TimerOptions = {}): Promise<T | undefined> {
  return wait(immediates.setImmediate, undefined, value, options);
}

export async function* setInterval<T>(
  delay?: number,
  value?: T,
  options: TimerOptions = {},
): AsyncGenerator<T | undefined> {
  check(delay, options);
  const { signal } = options;
  let dueCount = 0;
  let wake: (() => void) | undefined = undefined;
  const interval = timeouts.setInterval(() => {
    dueCount++;
    wake?.();
  }, delay);
  const abort = (): void => {
    interval.close();
    wake?.();
  };
  if (options.ref === false) interval.unref();
  signal?.addEventListener("abort", abort, { once: true, [kAlwaysRuns]: true });
  try {
    while (!signal?.aborted) {
      if (dueCount === 0) await new Promise<void>((resolve) => (wake = resolve));
      for (; dueCount > 0; dueCount--) yield value;
    }
    throw new AbortError(signal.reason);
  } finally {
    interval.close();
    signal?.removeEventListener("abort", abort);
  }
}

class Scheduler {
  constructor() {
    throw illegalConstructor();
  }

  yield(): Promise<unknown> {
    return setImmediate();
  }

  wait(delay: number, options?: TimerOptions): Promise<unknown> {
    return setTimeout(delay, undefined, options);
  }
}

export const scheduler: Scheduler = Object.create(Scheduler.prototype);

export default { setTimeout, setImmediate, setInterval, scheduler };
