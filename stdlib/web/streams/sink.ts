// The state of a writable web stream, which its controller and its writer share (Streams Standard, 5.5).
// The sink does one thing at a time, and a failure waits for what is under way.
import { AbortController } from "../abort.ts";
import { attempt, ChunkQueue, invalidState, type Limits, Queue, Signal } from "./shared.ts";

type Deferred = PromiseWithResolvers<void>;

/** A writer's hold on a stream. */
export interface WriterLock {
  closed: Signal;
  /** Pending while the queue is full. */
  ready: Signal;
}

export interface SinkHooks {
  start?: Callable;
  write?: Callable;
  close?: Callable;
  abort?: Callable;
}

/** Most writers are released and never asked why, so they share one reason. */
const RELEASED = invalidState("Writer has been released");

export class Sink<Chunk> {
  state: "writable" | "erroring" | "errored" | "closed" = "writable";
  error: unknown = undefined;
  lock: WriterLock | undefined = undefined;
  readonly ending = new Signal();
  readonly #limits: Limits<Chunk>;
  readonly #chunks = new ChunkQueue<Chunk>();
  /** One for each chunk that has not been given to the sink. */
  readonly #writes = new Queue<Deferred>();
  #closing: Deferred | undefined = undefined;
  #aborting: { outcome: Deferred; reason: unknown; wasErroring: boolean } | undefined = undefined;
  #aborter: AbortController | undefined = undefined;
  #hooks: SinkHooks = {};
  #controller: unknown = undefined;
  /** The sink is starting, writing or closing. */
  #isBusy = true;
  #isFull: boolean;

  constructor(limits: Limits<Chunk>) {
    this.#limits = limits;
    this.#isFull = limits.highWaterMark <= 0;
  }

  start(hooks: SinkHooks, controller: unknown): this {
    this.#hooks = hooks;
    this.#controller = controller;
    Promise.resolve(hooks.start?.(controller)).then(
      () => this.#proceed(),
      (error) => this.#onRejected(error),
    );
    return this;
  }

  get aborter(): AbortController {
    return (this.#aborter ??= new AbortController());
  }

  get isClosing(): boolean {
    return this.#closing !== undefined;
  }

  get #isOver(): boolean {
    return this.state === "closed" || this.state === "errored";
  }

  get desiredSize(): number | null {
    if (this.state !== "writable") return this.state === "closed" ? 0 : null;
    return this.#limits.highWaterMark - this.#chunks.total;
  }

  acquire(): WriterLock {
    if (this.lock) throw invalidState("WritableStream is locked");
    const closed = new Signal();
    const ready = new Signal();
    if (this.state === "erroring" || this.state === "errored") ready.reject(this.error);
    else if (!this.#isFull || this.isClosing) ready.resolve();
    if (this.state === "closed") closed.resolve();
    else if (this.state === "errored") closed.reject(this.error);
    return (this.lock = { closed, ready });
  }

  release(): void {
    const lock = this.lock!;
    lock.ready = lock.ready.asRejected(RELEASED);
    lock.closed = lock.closed.asRejected(RELEASED);
    this.lock = undefined;
  }

  #updateRoom(): void {
    if (this.state !== "writable" || this.isClosing) return;
    const isFull = this.desiredSize! <= 0;
    if (this.lock && isFull && !this.#isFull) this.lock.ready = new Signal();
    else if (!isFull) this.lock?.ready.resolve();
    this.#isFull = isFull;
  }

  write(chunk: Chunk): Promise<void> {
    const lock = this.lock;
    const { size } = this.#limits;
    let amount = 1;
    try {
      if (size && !this.#isOver) amount = size(chunk);
    } catch (error) {
      this.fail(error);
    }
    if (this.lock !== lock) return Promise.reject(invalidState("Mismatched WritableStreams"));
    if (this.state !== "errored" && this.isClosing) return Promise.reject(invalidState("WritableStream is closed"));
    if (this.state !== "writable") return Promise.reject(this.error);
    const write = Promise.withResolvers<void>();
    this.#writes.push(write);
    try {
      this.#chunks.push(chunk, amount);
    } catch (error) {
      this.fail(error);
    }
    this.#updateRoom();
    this.#advance();
    return write.promise;
  }

  close(): Promise<void> {
    if (this.#isOver) return Promise.reject(invalidState("WritableStream is closed"));
    if (this.isClosing) return Promise.reject(invalidState("Failure closing WritableStream"));
    const closing = (this.#closing = Promise.withResolvers());
    if (this.state === "writable") this.lock?.ready.resolve();
    this.#advance();
    return closing.promise;
  }

  abort(reason: unknown): Promise<void> {
    if (!this.#isOver) this.aborter.abort(reason);
    if (this.#isOver) return Promise.resolve();
    const wasErroring = this.state === "erroring";
    const { outcome } = (this.#aborting ??= { outcome: Promise.withResolvers(), reason, wasErroring });
    this.fail(reason);
    return outcome.promise;
  }

  fail(error: unknown): void {
    if (this.state !== "writable") return;
    this.state = "erroring";
    this.error = error;
    if (this.lock) this.lock.ready = this.lock.ready.asRejected(error);
    this.#advance();
  }

  #proceed(): void {
    this.#isBusy = false;
    this.#advance();
  }

  #onRejected(error: unknown): void {
    this.#isBusy = false;
    if (this.state === "writable") this.fail(error);
    else this.#advance();
  }

  #advance(): void {
    if (this.#isBusy || this.#isOver) return;
    if (this.state === "erroring") this.#finishErroring();
    else if (this.#chunks.length > 0) this.#writeFirst();
    else if (this.#closing) this.#closeSink(this.#closing);
  }

  #writeFirst(): void {
    const write = this.#writes.shift()!;
    const onWritten = (): void => {
      write.resolve();
      this.#chunks.shift();
      this.#updateRoom();
      this.#proceed();
    };
    this.#isBusy = true;
    attempt(this.#hooks.write, this.#chunks.first, this.#controller).then(onWritten, (error) => {
      write.reject(error);
      this.#onRejected(error);
    });
  }

  #closeSink(closing: Deferred): void {
    const { close } = this.#hooks;
    const onClosed = (): void => {
      closing.resolve();
      this.#aborting?.outcome.resolve();
      this.state = "closed";
      this.error = undefined;
      this.lock?.closed.resolve();
      this.ending.resolve();
    };
    this.#isBusy = true;
    this.#hooks = {};
    attempt(close).then(onClosed, (error) => {
      closing.reject(error);
      this.#aborting?.outcome.reject(error);
      this.#aborting = undefined;
      this.#onRejected(error);
    });
  }

  #finishErroring(): void {
    const { error } = this;
    const aborting = this.#aborting;
    const { abort } = this.#hooks;
    const announce = (): void => {
      this.#closing?.reject(error);
      this.lock?.closed.reject(error);
      this.ending.reject(error);
    };
    this.state = "errored";
    this.#hooks = {};
    this.#chunks.clear();
    for (const write of this.#writes.takeAll()) write.reject(error);
    if (aborting?.wasErroring) aborting.outcome.reject(error);
    if (!aborting || aborting.wasErroring) return announce();
    const settle = (conclude: () => void): void => {
      conclude();
      announce();
    };
    attempt(abort, aborting.reason).then(
      () => settle(aborting.outcome.resolve),
      (failure) => settle(() => aborting.outcome.reject(failure)),
    );
  }
}
