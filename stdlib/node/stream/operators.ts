// The methods of a readable stream that mirror an array's: `map`, `filter`, `reduce` and the rest.
import { outOfRange, requireFunction } from "../../host/errors.ts";
import { AbortController, AbortSignal } from "../../web/abort.ts";
import { addAbortListener } from "../events/wait.ts";
import {
  AbortError,
  integerIn,
  requireAbortSignal,
  requireObject,
  throwIfAborted,
  typeError,
} from "../internal/errors.ts";
import { compose } from "./compose.ts";
import type { Duplex } from "./duplex.ts";
import { addAbortSignal, whenFinished } from "./finished.ts";
import { Readable } from "./readable.ts";
import type { Chunk } from "./types.ts";

type Options = { signal?: AbortSignal; concurrency?: number; highWaterMark?: number } | null;
type Visitor = (chunk: Chunk, options: { signal: AbortSignal }) => unknown;

/** A result that is left out. */
const SKIPPED = Symbol("skipped");

function signalOf(options: Options | undefined): AbortSignal | undefined {
  if (options === undefined || options === null) return undefined;
  requireObject(options, "options");
  const signal = options.signal ?? undefined;
  requireAbortSignal(signal, "options.signal");
  return signal;
}

function toCount(given: unknown): number {
  const count = Number(given) || 0;
  if (count < 0) throw outOfRange("number", ">= 0", count);
  return count;
}

/** Lets one async loop wait for another. */
class Gate {
  #open: (() => void) | undefined = undefined;

  wait(): Promise<void> {
    return new Promise((resolve) => (this.#open = resolve));
  }

  open(): void {
    this.#open?.();
  }
}

/** Gives the results in order. At most `concurrency` visits are under way, and at most `capacity` are not yet taken. */
async function* visitConcurrently(
  source: Readable,
  visit: Visitor,
  signal: AbortSignal,
  concurrency: int,
  capacity: int,
): AsyncGenerator<Chunk> {
  const results: Promise<unknown>[] = [];
  const [room, arrival] = [new Gate(), new Gate()];
  let running = 0;
  let isStopped = false;
  let isSourceOver = false;
  const isFull = (): boolean => running >= concurrency || results.length >= capacity;
  const add = (result: Promise<unknown>): void => {
    running++;
    results.push(result);
    const onValue = (): void => {
      running--;
      if (!isFull()) room.open();
    };
    result.then(onValue, () => (isStopped = true));
    arrival.open();
  };
  const produce = async (): Promise<void> => {
    try {
      for await (const chunk of source) {
        if (isStopped) break;
        throwIfAborted(signal);
        add(Promise.try(visit, chunk, { signal }));
        if (isFull() && !isStopped) await room.wait();
      }
    } catch (error) {
      add(Promise.reject(error));
    }
    isSourceOver = true;
    arrival.open();
  };
  void produce();
  try {
    while (results.length > 0 || !isSourceOver) {
      if (results.length === 0) {
        await arrival.wait();
        continue;
      }
      const value = await results[0];
      throwIfAborted(signal);
      if (value !== SKIPPED) yield value;
      void results.shift();
      if (!isFull()) room.open();
    }
  } finally {
    isStopped = true;
    room.open();
  }
}

function mapped(source: Readable, visit: Visitor, options: Options | undefined): AsyncGenerator<Chunk> {
  requireFunction(visit, "fn");
  const signal = signalOf(options);
  const concurrency = integerIn(Math.floor(options?.concurrency ?? 1), "options.concurrency", 1);
  const spare = integerIn(Math.floor(options?.highWaterMark ?? concurrency - 1), "options.highWaterMark", 0);
  return visitConcurrently(source, visit, AbortSignal.any(signal ? [signal] : []), concurrency, concurrency + spare);
}

/** The chunks for which the test gives `wanted`. */
function selected(
  source: Readable,
  test: Visitor,
  wanted: boolean,
  options: Options | undefined,
): AsyncGenerator<Chunk> {
  requireFunction(test, "fn");
  return mapped(source, async (chunk, given) => (!!(await test(chunk, given)) === wanted ? chunk : SKIPPED), options);
}

/** In an array, which is empty if there is none. */
async function firstOf(chunks: AsyncIterable<Chunk>): Promise<Chunk[]> {
  for await (const chunk of chunks) return [chunk];
  return [];
}

async function* flattened(groups: AsyncIterable<Chunk>): AsyncGenerator<Chunk> {
  for await (const group of groups) yield* group;
}

async function* sliced(
  source: Readable,
  from: number,
  to: number,
  signal: AbortSignal | undefined,
): AsyncGenerator<Chunk> {
  let index = 0;
  throwIfAborted(signal);
  for await (const chunk of source) {
    throwIfAborted(signal);
    if (index >= from && index < to) yield chunk;
    if (++index >= to) return;
  }
}

export const operators = {
  map(this: Readable, fn: Visitor, options?: Options): Readable {
    return Readable.from(mapped(this, fn, options));
  },

  filter(this: Readable, fn: Visitor, options?: Options): Readable {
    return Readable.from(selected(this, fn, true, options));
  },

  flatMap(this: Readable, fn: Visitor, options?: Options): Readable {
    return Readable.from(flattened(mapped(this, fn, options)));
  },

  drop(this: Readable, count: number, options: Options | undefined = undefined): Readable {
    return Readable.from(sliced(this, toCount(count), Infinity, signalOf(options)));
  },

  take(this: Readable, count: number, options: Options | undefined = undefined): Readable {
    return Readable.from(sliced(this, 0, toCount(count), signalOf(options)));
  },

  compose(this: Readable, next: unknown, options?: Options): Duplex {
    const signal = signalOf(options);
    const composed = compose(this, next);
    return signal ? addAbortSignal(signal, composed) : composed;
  },

  async some(this: Readable, fn: Visitor, options: Options | undefined = undefined): Promise<boolean> {
    return (await firstOf(selected(this, fn, true, options))).length > 0;
  },

  async every(this: Readable, fn: Visitor, options: Options | undefined = undefined): Promise<boolean> {
    return (await firstOf(selected(this, fn, false, options))).length === 0;
  },

  async find(this: Readable, fn: Visitor, options?: Options): Promise<Chunk> {
    return (await firstOf(selected(this, fn, true, options)))[0];
  },

  async forEach(this: Readable, fn: Visitor, options?: Options): Promise<void> {
    requireFunction(fn, "fn");
    const visit: Visitor = async (chunk, given) => {
      await fn(chunk, given);
      return SKIPPED;
    };
    await firstOf(mapped(this, visit, options));
  },

  async toArray(this: Readable, options?: Options): Promise<Chunk[]> {
    const signal = signalOf(options);
    const chunks = [];
    for await (const chunk of this) {
      throwIfAborted(signal);
      chunks.push(chunk);
    }
    return chunks;
  },

  async reduce(this: Readable, reducer: Callable, ...rest: [initial?: unknown, options?: Options]): Promise<unknown> {
    requireFunction(reducer, "reducer");
    const signal = signalOf(rest[1]);
    if (signal?.aborted) await whenFinished(this.destroy(new AbortError(signal.reason)));
    const aborter = new AbortController();
    using _listener = signal && addAbortListener(signal, () => aborter.abort());
    let [total] = rest;
    let hasTotal = rest.length > 0;
    try {
      for await (const chunk of this) {
        throwIfAborted(signal);
        total = hasTotal ? await reducer(total, chunk, { signal: aborter.signal }) : chunk;
        hasTotal = true;
      }
    } finally {
      aborter.abort();
    }
    if (!hasTotal) throw typeError("ERR_MISSING_ARGS", "Reduce of an empty stream requires an initial value");
    return total;
  },
};
