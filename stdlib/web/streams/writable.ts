// WritableStream (Streams Standard, 5).
import { customInspect } from "../../host/inspect/inspect.ts";
import { AbortController, type AbortSignal } from "../abort.ts";
import { defineInterface, showAs } from "../interface.ts";
import { kNodeView, type NodeView, showToNodeStreams } from "./node-view.ts";
import { following, invalidState, quietDeferred, type Strategy } from "./shared.ts";

interface Sink<Chunk> {
  start?(controller: WritableStreamDefaultController): unknown;
  write?(chunk: Chunk, controller: WritableStreamDefaultController): unknown;
  close?(): unknown;
  abort?(reason: unknown): unknown;
}

/** What a stream, its controller and its writer share. The sink does one thing at a time. */
class Line<Chunk> {
  state: "writable" | "closed" | "errored" = "writable";
  isLocked = false;
  readonly ending = quietDeferred();
  /** Pending while the queue is full. */
  room = quietDeferred();
  readonly aborter = new AbortController();
  readonly #sink: Sink<Chunk>;
  readonly #strategy: Strategy<Chunk>;
  readonly #controller = new WritableStreamDefaultController(this);
  /** Settles when the sink has done all that was asked so far. It is never rejected. */
  #last: Promise<unknown>;
  #size = 0;
  #isFull = true;
  #isClosing = false;
  #error: unknown;

  constructor(sink: Sink<Chunk>, strategy: Strategy<Chunk>) {
    this.#sink = sink;
    this.#strategy = strategy;
    this.#grow(0);
    this.#last = Promise.resolve(sink.start?.(this.#controller)).catch((error) => this.fail(error));
  }

  get desiredSize(): number | null {
    if (this.state !== "writable") return this.state === "closed" ? 0 : null;
    return (this.#strategy.highWaterMark ?? 1) - this.#size;
  }

  #grow(size: number): void {
    this.#size += size;
    if (this.state === "errored") return;
    const isFull = !this.#isClosing && this.desiredSize! <= 0;
    if (!isFull) this.room.resolve();
    else if (!this.#isFull) this.room = quietDeferred();
    this.#isFull = isFull;
  }

  #enqueue(action: () => unknown): Promise<void> {
    const done = this.#last.then(async () => {
      if (this.state === "errored") throw this.#error;
      await action();
    });
    this.#last = done.catch((error) => this.fail(error));
    return done.then();
  }

  fail(error: unknown): void {
    if (this.state !== "writable") return;
    this.state = "errored";
    this.#error = error;
    if (!this.#isFull) this.room = quietDeferred();
    this.room.reject(error);
    this.ending.reject(error);
  }

  #refusal(): Promise<never> | undefined {
    if (this.state === "errored") return Promise.reject(this.#error);
    return this.#isClosing ? Promise.reject(invalidState("WritableStream is closed")) : undefined;
  }

  write(chunk: Chunk): Promise<void> {
    const refusal = this.#refusal();
    if (refusal) return refusal;
    const size = this.#strategy.size?.(chunk) ?? 1;
    this.#grow(size);
    return this.#enqueue(async () => {
      await this.#sink.write?.(chunk, this.#controller);
      this.#grow(-size);
    });
  }

  close(): Promise<void> {
    const refusal = this.#refusal();
    if (refusal) return refusal;
    this.#isClosing = true;
    this.#grow(0);
    return this.#enqueue(async () => {
      await this.#sink.close?.();
      if (this.state === "writable") this.state = "closed";
      this.ending.resolve();
    });
  }

  async abort(reason: unknown): Promise<void> {
    if (this.state !== "writable") return;
    this.aborter.abort(reason);
    this.fail(reason);
    await this.#last;
    await this.#sink.abort?.(reason);
  }
}

export class WritableStreamDefaultController {
  readonly #line: Pick<Line<unknown>, "aborter" | "fail">;

  constructor(line: Pick<Line<unknown>, "aborter" | "fail">) {
    this.#line = line;
  }

  get signal(): AbortSignal {
    return this.#line.aborter.signal;
  }

  error(error?: unknown): void {
    this.#line.fail(error);
  }
}

let lineOf: <Chunk>(stream: WritableStream<Chunk>) => Line<Chunk>;

function released(): Promise<never> {
  return Promise.reject(invalidState("Writer is not bound to a WritableStream"));
}

export class WritableStreamDefaultWriter<Chunk> {
  #line: Line<Chunk> | undefined;
  #closed: PromiseWithResolvers<void> | undefined;

  constructor(stream: WritableStream<Chunk>) {
    if (stream.locked) throw invalidState("WritableStream is locked");
    this.#line = lineOf(stream);
    this.#line.isLocked = true;
  }

  get closed(): Promise<void> {
    return (this.#closed ??= following(this.#line?.ending.promise ?? released())).promise;
  }

  get ready(): Promise<void> {
    return this.#line?.room.promise ?? this.closed;
  }

  get desiredSize(): number | null {
    if (!this.#line) throw invalidState("Writer is not bound to a WritableStream");
    return this.#line.desiredSize;
  }

  write(chunk: Chunk): Promise<void> {
    return this.#line?.write(chunk) ?? released();
  }

  close(): Promise<void> {
    return this.#line?.close() ?? released();
  }

  abort(reason?: unknown): Promise<void> {
    return this.#line?.abort(reason) ?? released();
  }

  releaseLock(): void {
    if (!this.#line) return;
    if (this.#line.state === "writable") this.#closed?.reject(invalidState("Writer has been released"));
    this.#line.isLocked = false;
    this.#line = this.#closed = undefined;
  }
}

export class WritableStream<Chunk = Uint8Array> {
  readonly #line: Line<Chunk>;

  static {
    lineOf = (stream) => stream.#line;
  }

  constructor(sink: Sink<Chunk> = {}, strategy: Strategy<Chunk> | null = null) {
    this.#line = new Line(sink, strategy ?? {});
  }

  get locked(): boolean {
    return this.#line.isLocked;
  }

  abort(reason?: unknown): Promise<void> {
    return this.locked ? Promise.reject(invalidState("WritableStream is locked")) : this.#line.abort(reason);
  }

  close(): Promise<void> {
    return this.locked ? Promise.reject(invalidState("WritableStream is locked")) : this.#line.close();
  }

  getWriter(): WritableStreamDefaultWriter<Chunk> {
    return new WritableStreamDefaultWriter(this);
  }

  [kNodeView](): NodeView {
    const line = this.#line;
    return { state: line.state, isDisturbed: false, ending: line.ending, fail: (error) => line.fail(error) };
  }

  [customInspect](depth: number | null, options: object): string {
    return showAs(this, { locked: this.locked, state: this.#line.state }, depth, options);
  }
}

for (const type of [WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter])
  defineInterface(type);
showToNodeStreams(WritableStream, "writable");
