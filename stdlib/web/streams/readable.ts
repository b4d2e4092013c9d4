// ReadableStream (Streams Standard, 4), with default readers only.
import { notImplemented } from "../../host/errors.ts";
import { customInspect } from "../../host/inspect/inspect.ts";
import { defineInterface, showAs } from "../interface.ts";
import { kNodeView, type NodeView, showToNodeStreams } from "./node-view.ts";
import { pipe, type PipeOptions } from "./pipe.ts";
import { following, invalidState, quietDeferred, type Strategy } from "./shared.ts";
import type { WritableStream } from "./writable.ts";

interface Source<Chunk> {
  type?: string;
  start?(controller: ReadableStreamDefaultController<Chunk>): unknown;
  pull?(controller: ReadableStreamDefaultController<Chunk>): unknown;
  cancel?(reason: unknown): unknown;
}

type Result<Chunk> = IteratorResult<Chunk, undefined>;

/** What a stream, its controller and its reader share. */
class Queue<Chunk> {
  state: "readable" | "closed" | "errored" = "readable";
  isLocked = false;
  isDisturbed = false;
  isClosing = false;
  readonly ending = quietDeferred();
  readonly reads: PromiseWithResolvers<Result<Chunk>>[] = [];
  readonly #source: Source<Chunk>;
  readonly #strategy: Strategy<Chunk>;
  readonly #countsBytes: boolean;
  readonly #controller = new ReadableStreamDefaultController(this);
  #items: [chunk: Chunk, size: number][] = [];
  #size = 0;
  /** The source is starting, or a pull has not settled. */
  #isBusy = true;
  #wantsPull = true;

  constructor(source: Source<Chunk>, strategy: Strategy<Chunk>) {
    this.#source = source;
    this.#strategy = strategy;
    this.#countsBytes = source.type === "bytes";
    this.#await(source.start?.(this.#controller));
  }

  get desiredSize(): number | null {
    if (this.state !== "readable") return this.state === "closed" ? 0 : null;
    return (this.#strategy.highWaterMark ?? (this.#countsBytes ? 0 : 1)) - this.#size;
  }

  #await(work: unknown): void {
    const proceed = (): void => {
      this.#isBusy = false;
      if (this.#wantsPull) this.#pull();
    };
    Promise.resolve(work).then(proceed, (error) => this.fail(error));
  }

  #pull(): void {
    this.#wantsPull = this.#isBusy;
    if (this.#isBusy || this.isClosing || this.state !== "readable") return;
    if (this.reads.length === 0 && this.desiredSize! <= 0) return;
    this.#isBusy = true;
    this.#await(Promise.try(() => this.#source.pull?.(this.#controller)));
  }

  #finish(): void {
    this.state = "closed";
    this.#items = [];
    this.ending.resolve();
    for (const read of this.reads.splice(0)) read.resolve({ value: undefined, done: true });
  }

  enqueue(value: Chunk): void {
    if (this.reads.length > 0) {
      this.reads.shift()!.resolve({ value, done: false });
    } else {
      const size = this.#countsBytes ? (value as ArrayBufferView).byteLength : (this.#strategy.size?.(value) ?? 1);
      this.#items.push([value, size]);
      this.#size += size;
    }
    this.#pull();
  }

  close(): void {
    this.isClosing = true;
    if (this.#items.length === 0) this.#finish();
  }

  fail(error: unknown): void {
    if (this.state !== "readable") return;
    this.state = "errored";
    this.#items = [];
    this.ending.reject(error);
    for (const read of this.reads.splice(0)) read.reject(error);
  }

  read(): Promise<Result<Chunk>> {
    this.isDisturbed = true;
    if (this.state !== "readable") return this.ending.promise.then(() => ({ value: undefined, done: true }));
    const read = Promise.withResolvers<Result<Chunk>>();
    const item = this.#items.shift();
    if (item) {
      this.#size -= item[1];
      read.resolve({ value: item[0], done: false });
    } else this.reads.push(read);
    if (this.isClosing) this.close();
    else this.#pull();
    return read.promise;
  }

  async cancel(reason: unknown): Promise<void> {
    this.isDisturbed = true;
    if (this.state !== "readable") return this.ending.promise;
    this.#finish();
    await this.#source.cancel?.(reason);
  }
}

export class ReadableStreamDefaultController<Chunk> {
  readonly #queue: Queue<Chunk>;

  constructor(queue: Queue<Chunk>) {
    this.#queue = queue;
  }

  #open(): Queue<Chunk> {
    if (this.#queue.isClosing || this.#queue.state !== "readable") throw invalidState("Controller is already closed");
    return this.#queue;
  }

  get desiredSize(): number | null {
    return this.#queue.desiredSize;
  }

  enqueue(chunk: Chunk): void {
    this.#open().enqueue(chunk);
  }

  close(): void {
    this.#open().close();
  }

  error(error?: unknown): void {
    this.#queue.fail(error);
  }
}

let queueOf: <Chunk>(stream: ReadableStream<Chunk>) => Queue<Chunk>;

export class ReadableStreamDefaultReader<Chunk> {
  #queue: Queue<Chunk> | undefined;
  #closed: PromiseWithResolvers<void> | undefined;

  constructor(stream: ReadableStream<Chunk>) {
    if (stream.locked) throw invalidState("ReadableStream is locked");
    this.#queue = queueOf(stream);
    this.#queue.isLocked = true;
  }

  get closed(): Promise<void> {
    this.#closed ??= following(this.#queue?.ending.promise ?? Promise.reject(invalidState("Reader released")));
    return this.#closed.promise;
  }

  read(): Promise<Result<Chunk>> {
    return this.#queue?.read() ?? Promise.reject(invalidState("The reader is not attached to a stream"));
  }

  cancel(reason?: unknown): Promise<void> {
    return this.#queue?.cancel(reason) ?? Promise.reject(invalidState("The reader is not attached to a stream"));
  }

  releaseLock(): void {
    if (!this.#queue) return;
    for (const read of this.#queue.reads.splice(0)) read.reject(invalidState("Releasing reader"));
    if (this.#queue.state === "readable") this.#closed?.reject(invalidState("Reader released"));
    this.#queue.isLocked = false;
    this.#queue = this.#closed = undefined;
  }
}

/** Its first item is no chunk: a generator that has not been started would skip the `finally` on `return`. */
async function* readAll<Chunk>(
  reader: ReadableStreamDefaultReader<Chunk>,
  preventCancel: boolean,
): AsyncGenerator<Chunk> {
  try {
    yield undefined as Chunk;
    for (let result; !(result = await reader.read()).done;) yield result.value;
  } finally {
    const canceled = preventCancel ? undefined : reader.cancel();
    reader.releaseLock();
    await canceled;
  }
}

export class ReadableStream<Chunk = Uint8Array> {
  readonly #queue: Queue<Chunk>;

  static {
    queueOf = (stream) => stream.#queue;
  }

  constructor(source: Source<Chunk> = {}, strategy: Strategy<Chunk> | null = null) {
    this.#queue = new Queue(source, strategy ?? {});
  }

  static from<Chunk>(items: AsyncIterable<Chunk> | Iterable<Chunk>): ReadableStream<Chunk> {
    const iterator =
      (items as AsyncIterable<Chunk>)[Symbol.asyncIterator]?.() ?? (items as Iterable<Chunk>)[Symbol.iterator]();
    const pull = async (controller: ReadableStreamDefaultController<Chunk>): Promise<void> => {
      const { done, value } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(await value);
    };
    return new ReadableStream({ pull, cancel: (reason) => iterator.return?.(reason) }, { highWaterMark: 0 });
  }

  get locked(): boolean {
    return this.#queue.isLocked;
  }

  cancel(reason?: unknown): Promise<void> {
    return this.locked ? Promise.reject(invalidState("ReadableStream is locked")) : this.#queue.cancel(reason);
  }

  getReader(options?: { mode?: string }): ReadableStreamDefaultReader<Chunk> {
    if (options?.mode) throw notImplemented("ReadableStreamBYOBReader");
    return new ReadableStreamDefaultReader(this);
  }

  tee(): ReadableStream<Chunk>[] {
    const reader = this.getReader();
    const reasons: unknown[] = [];
    const pull = async (): Promise<void> => {
      const result = await reader.read();
      for (const queue of branches.map(queueOf)) {
        if (queue.state !== "readable") continue;
        if (result.done) queue.close();
        else queue.enqueue(result.value);
      }
    };
    const cancel = (reason: unknown): unknown => reasons.push(reason) === 2 && reader.cancel(reasons);
    const branches = [0, 1].map(() => new ReadableStream<Chunk>({ pull, cancel }));
    reader.closed.catch((error) => branches.forEach((branch) => branch.#queue.fail(error)));
    return branches;
  }

  async pipeTo(destination: WritableStream<Chunk>, options: PipeOptions = {}): Promise<void> {
    if (destination.locked) throw invalidState("The WritableStream is locked");
    return pipe(this.getReader(), destination.getWriter(), options);
  }

  pipeThrough<Output>(pair: { readable: Output; writable: WritableStream<Chunk> }, options: PipeOptions = {}): Output {
    if (pair.writable.locked) throw invalidState("The WritableStream is locked");
    // The readable side reports a failure.
    pipe(this.getReader(), pair.writable.getWriter(), options).catch(() => {});
    return pair.readable;
  }

  [customInspect](depth: number | null, options: object): string {
    return showAs(this, { locked: this.locked, state: this.#queue.state, supportsBYOB: false }, depth, options);
  }

  [kNodeView](): NodeView {
    const queue = this.#queue;
    return {
      state: queue.state,
      isDisturbed: queue.isDisturbed,
      ending: queue.ending,
      fail: (error) => queue.fail(error),
    };
  }

  values(options?: { preventCancel?: boolean }): AsyncGenerator<Chunk> {
    const chunks = readAll(this.getReader(), !!options?.preventCancel);
    void chunks.next();
    return chunks;
  }

  [Symbol.asyncIterator](options?: { preventCancel?: boolean }): AsyncGenerator<Chunk> {
    return this.values(options);
  }
}

/** A new stream with what this one has to give. This one counts as used from now on. */
export function takeOver(stream: ReadableStream): ReadableStream {
  queueOf(stream).isDisturbed = true;
  return ReadableStream.from(stream);
}

export function isDisturbed(stream: ReadableStream): boolean {
  return queueOf(stream).isDisturbed;
}

for (const type of [ReadableStream, ReadableStreamDefaultController, ReadableStreamDefaultReader])
  defineInterface(type);
showToNodeStreams(ReadableStream, "readable");
