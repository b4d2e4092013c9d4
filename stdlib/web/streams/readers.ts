// What reads a web stream: the two kinds of reader, and the iterator (Streams Standard, 4.2.5, 4.4 and 4.5).
import { AsyncIteratorPrototype } from "../../es/generator/async-iterator.ts";
import { outOfRange } from "../../host/errors.ts";
import { invalidValue, requireNumber, requireObject } from "../../node/internal/errors.ts";
import { defineInterface } from "../interface.ts";
import { ByteSource, requireView } from "./bytes.ts";
import { type ReadableStream, sourceOf } from "./readable.ts";
import { invalidState } from "./shared.ts";
import type { Lock, ReadRequest, Source } from "./source.ts";

type Result<Chunk> = IteratorResult<Chunk, Chunk | undefined>;

/** `begin` may throw. */
export function promisedRead<Chunk>(begin: (request: ReadRequest<Chunk>) => void): Promise<Result<Chunk>> {
  return new Promise((resolve, reject) =>
    begin({
      onChunk: (value) => resolve({ done: false, value }),
      onClose: (value) => resolve({ done: true, value }),
      onError: reject,
    }),
  );
}

function held<Held extends Source<never>>(source: Held, lock: Lock): Held {
  if (source.lock !== lock) throw invalidState("The reader is not attached to a stream");
  return source;
}

export class ReadableStreamDefaultReader<Chunk> {
  readonly #source: Source<Chunk>;
  readonly #lock: Lock;

  constructor(stream: ReadableStream<Chunk>) {
    this.#source = sourceOf(stream, "stream");
    this.#lock = this.#source.acquire(false);
  }

  read(): Promise<Result<Chunk>> {
    return promisedRead((request) => held(this.#source, this.#lock).read(request));
  }

  releaseLock(): void {
    if (this.#source.lock === this.#lock) this.#source.release();
  }

  get closed(): Promise<void> {
    return this.#lock.closed.promise;
  }

  cancel(reason: unknown = undefined): Promise<void> {
    return Promise.try(() => held(this.#source, this.#lock).cancel(reason));
  }
}

function leastOf(view: ArrayBufferView, options: { min?: number }): int {
  requireObject(options, "options");
  const { min = 1 } = options;
  requireNumber(min, "options.min");
  if (!Number.isInteger(min) || min <= 0) throw invalidValue("options.min", min, "must be a positive integer");
  if (min > ((view as Uint8Array).length ?? view.byteLength)) throw outOfRange("options.min", "<= view.length", min);
  return min;
}

export class ReadableStreamBYOBReader {
  readonly #source: ByteSource;
  readonly #lock: Lock;

  constructor(stream: ReadableStream<unknown>) {
    const source = sourceOf(stream, "stream");
    if (!(source instanceof ByteSource)) throw invalidValue("stream", stream, "must be a byte stream");
    this.#source = source;
    this.#lock = source.acquire(true);
  }

  read(view: ArrayBufferView, options: { min?: number } = {}): Promise<Result<ArrayBufferView<ArrayBuffer>>> {
    return promisedRead((request) => {
      requireView(view, "view");
      if (view.buffer.byteLength === 0 || view.byteLength === 0)
        throw invalidState("View or Viewed ArrayBuffer is zero-length or detached");
      const least = leastOf(view, options);
      held(this.#source, this.#lock).readInto(view, least, request);
    });
  }

  releaseLock(): void {
    if (this.#source.lock === this.#lock) this.#source.release();
  }

  get closed(): Promise<void> {
    return this.#lock.closed.promise;
  }

  cancel(reason: unknown = undefined): Promise<void> {
    return Promise.try(() => held(this.#source, this.#lock).cancel(reason));
  }
}

export class ChunkIterator<Chunk> implements AsyncIterableIterator<Chunk> {
  /** Undefined once it is over. */
  #source: Source<Chunk> | undefined;
  readonly #preventsCancel: boolean;
  /** Calls line up behind the last, while that is unsettled. */
  #last: Promise<unknown> | undefined = undefined;
  #unsettled: int = 0;

  declare [Symbol.asyncIterator]: () => this;

  constructor(source: Source<Chunk>, preventsCancel: boolean) {
    source.acquire(false);
    this.#source = source;
    this.#preventsCancel = preventsCancel;
  }

  #end(): void {
    this.#source?.release();
    this.#source = undefined;
  }

  #inTurn(step: () => Promise<IteratorResult<Chunk>>): Promise<IteratorResult<Chunk>> {
    return (this.#last = this.#unsettled++ === 0 ? step() : this.#last!.then(step, step));
  }

  next(): Promise<IteratorResult<Chunk>> {
    const step = (): Promise<IteratorResult<Chunk>> =>
      new Promise((resolve, reject) => {
        const settle = <Outcome>(report: (outcome: Outcome) => void, outcome: Outcome, isLast: boolean): void => {
          if (isLast) this.#end();
          this.#unsettled--;
          report(outcome);
        };
        const request: ReadRequest<Chunk> = {
          onChunk: (value) => settle(resolve, { done: false, value }, false),
          onClose: () => settle(resolve, { done: true, value: undefined }, true),
          onError: (error) => settle(reject, error, true),
        };
        if (this.#source) this.#source.read(request);
        else request.onClose();
      });
    return this.#inTurn(step);
  }

  return(value?: unknown): Promise<IteratorResult<Chunk>> {
    return this.#inTurn(async () => {
      const canceled = this.#preventsCancel ? undefined : this.#source?.cancel(value);
      this.#end();
      try {
        await canceled;
      } finally {
        this.#unsettled--;
      }
      return { done: true, value };
    });
  }
}

Object.setPrototypeOf(ChunkIterator.prototype, AsyncIteratorPrototype);
for (const type of [ReadableStreamDefaultReader, ReadableStreamBYOBReader]) defineInterface(type);
