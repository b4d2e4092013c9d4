// What readable and writable web streams share.
import { requireFunction } from "../../host/errors.ts";
import { customInspect, inspect } from "../../host/inspect/inspect.ts";
import { rangeError, requireObject, typeError } from "../../node/internal/errors.ts";
import { defineInterface, showAs } from "../interface.ts";

export interface Strategy<Chunk> {
  highWaterMark?: number;
  size?(chunk: Chunk): number;
}

/** Only the library holds this, so only it can make a controller. */
export const PERMIT = Symbol("permit");

export function ignore(): void {}

export function invalidState(problem: string): Error {
  return typeError("ERR_INVALID_STATE", `Invalid state: ${problem}`);
}

export function invalidAmount(name: string, value: unknown, reason = "is invalid"): Error {
  const subject = `${name.includes(".") ? "property" : "argument"} '${name}'`;
  return rangeError("ERR_INVALID_ARG_VALUE", `The ${subject} ${reason}. Received ${inspect(value)}`);
}

/** A promise that nobody need be waiting for when it is rejected. It is made only if it is asked for. */
export class Signal {
  #deferred: PromiseWithResolvers<void> | undefined = undefined;
  #state: "pending" | "fulfilled" | "rejected" = "pending";
  #reason: unknown = undefined;

  get isPending(): boolean {
    return this.#state === "pending";
  }

  get promise(): Promise<void> {
    if (this.#deferred) return this.#deferred.promise;
    const deferred = (this.#deferred = Promise.withResolvers<void>());
    deferred.promise.catch(ignore);
    if (this.#state === "fulfilled") deferred.resolve();
    else if (this.#state === "rejected") deferred.reject(this.#reason);
    return deferred.promise;
  }

  resolve(): this {
    if (this.isPending) this.#state = "fulfilled";
    this.#deferred?.resolve();
    return this;
  }

  reject(reason: unknown): this {
    if (!this.isPending) return this;
    this.#state = "rejected";
    this.#reason = reason;
    this.#deferred?.reject(reason);
    return this;
  }

  /** This one rejected, or a new one if it has settled. */
  asRejected(reason: unknown): Signal {
    return (this.isPending ? this : new Signal()).reject(reason);
  }
}

/** First in, first out, at a constant cost for each item. */
export class Queue<Item> {
  #items: (Item | undefined)[] = [];
  #start: int = 0;

  get length(): int {
    return this.#items.length - this.#start;
  }

  get first(): Item | undefined {
    return this.#items[this.#start];
  }

  push(item: Item): void {
    this.#items.push(item);
  }

  shift(): Item | undefined {
    if (this.length === 0) return undefined;
    const item = this.#items[this.#start];
    this.#items[this.#start++] = undefined;
    if (this.#start >= this.length) this.#items = this.takeAll();
    return item;
  }

  takeAll(): Item[] {
    const items = this.#items.slice(this.#start) as Item[];
    this.#items = [];
    this.#start = 0;
    return items;
  }
}

/** Chunks, with the sizes that a strategy gives them. */
export class ChunkQueue<Chunk> {
  total = 0;
  readonly #entries = new Queue<{ chunk: Chunk; size: number }>();

  get length(): int {
    return this.#entries.length;
  }

  get first(): Chunk {
    return this.#entries.first!.chunk;
  }

  push(chunk: Chunk, given: unknown): void {
    const size = +(given as number);
    if (!(size >= 0 && size < Infinity)) throw invalidAmount("size", given);
    this.#entries.push({ chunk, size });
    this.total += size;
  }

  shift(): Chunk {
    const { chunk, size } = this.#entries.shift()!;
    this.total = Math.max(0, this.total - size);
    return chunk;
  }

  clear(): void {
    this.#entries.takeAll();
    this.total = 0;
  }
}

export interface Limits<Chunk> {
  readonly highWaterMark: number;
  readonly size: ((chunk: Chunk) => number) | undefined;
}

export function readStrategy<Chunk>(strategy: Strategy<Chunk> | null, fallback: number): Limits<Chunk> {
  if (strategy !== null) requireObject(strategy, "strategy");
  const { size, highWaterMark = fallback } = strategy ?? {};
  if (size !== undefined) requireFunction(size, "strategy.size");
  if (!(+highWaterMark >= 0)) throw invalidAmount("strategy.highWaterMark", highWaterMark);
  return { highWaterMark: +highWaterMark, size };
}

/** A method of the program's source, sink or transformer, which is read once. */
export function methodOf(owner: object | null, ownerName: string, name: string): Callable | undefined {
  const method = (owner as Indexable | null)?.[name];
  if (method === undefined) return undefined;
  requireFunction(method, `${ownerName}.${name}`);
  return (...args) => $apply(method, owner, args);
}

/** What it throws becomes a rejection. */
export function attempt(method: Callable | undefined, ...args: unknown[]): Promise<unknown> {
  try {
    return Promise.resolve(method?.(...args));
  } catch (error) {
    return Promise.reject(error);
  }
}

function readMark(init: { highWaterMark: number }): number {
  requireObject(init, "init");
  if (init.highWaterMark === undefined) throw typeError("ERR_MISSING_OPTION", "init.highWaterMark is required");
  return +init.highWaterMark;
}

const counting = { size: (): number => 1 };
const measuring = { size: (chunk: ArrayBufferView): number => chunk.byteLength };

export class CountQueuingStrategy {
  readonly #highWaterMark: number;

  constructor(init: { highWaterMark: number }) {
    this.#highWaterMark = readMark(init);
  }

  get highWaterMark(): number {
    return this.#highWaterMark;
  }

  get size(): () => number {
    return counting.size;
  }

  [customInspect](depth: number | null, options: object): string {
    return showAs(this, { highWaterMark: this.#highWaterMark }, depth, options);
  }
}

export class ByteLengthQueuingStrategy {
  readonly #highWaterMark: number;

  constructor(init: { highWaterMark: number }) {
    this.#highWaterMark = readMark(init);
  }

  get highWaterMark(): number {
    return this.#highWaterMark;
  }

  get size(): (chunk: ArrayBufferView) => number {
    return measuring.size;
  }

  [customInspect](depth: number | null, options: object): string {
    return showAs(this, { highWaterMark: this.#highWaterMark }, depth, options);
  }
}

for (const type of [CountQueuingStrategy, ByteLengthQueuingStrategy]) defineInterface(type);
