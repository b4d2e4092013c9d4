// The state of a readable web stream, which its controller and its reader share (Streams Standard, 4.9).
import { illegalConstructor } from "../../node/internal/errors.ts";
import { defineInterface } from "../interface.ts";
import { attempt, ChunkQueue, ignore, invalidState, type Limits, PERMIT, Queue, Signal } from "./shared.ts";

export interface ReadRequest<Chunk> {
  onChunk(chunk: Chunk): void;
  /** A read into the reader's own view gets that back. */
  onClose(view?: Chunk): void;
  onError(error: unknown): void;
}

/** A reader's hold on a stream. */
export interface Lock {
  closed: Signal;
  readonly bringsViews: boolean;
}

/** `start` and `pull` get the controller, or the source itself if it has none. */
export interface Hooks {
  start?: Callable;
  pull?: Callable;
  cancel?: Callable;
}

export abstract class Source<Chunk> {
  state: "readable" | "closed" | "errored" = "readable";
  error: unknown = undefined;
  lock: Lock | undefined = undefined;
  isDisturbed = false;
  /** It closes once its queue is empty. */
  isClosing = false;
  readonly ending = new Signal();
  readonly requests = new Queue<ReadRequest<Chunk>>();
  readonly #highWaterMark: number;
  #hooks: Hooks = {};
  #controller: unknown = undefined;
  /** The source is starting, or a pull has not settled. */
  #isBusy = true;
  #wantsPull = true;

  constructor(highWaterMark: number) {
    this.#highWaterMark = highWaterMark;
  }

  abstract get queuedSize(): number;
  /** Answers the request from the queue, or has it wait. */
  protected abstract serve(request: ReadRequest<Chunk>): void;
  protected abstract clearQueue(): void;
  abstract enqueue(chunk: Chunk): void;
  abstract close(): void;

  start(hooks: Hooks, controller: unknown = this): this {
    this.#hooks = hooks;
    this.#controller = controller;
    this.#await(Promise.resolve(hooks.start?.(controller)));
    return this;
  }

  get isOpen(): boolean {
    return this.state === "readable" && !this.isClosing;
  }

  get desiredSize(): number | null {
    if (this.state !== "readable") return this.state === "closed" ? 0 : null;
    return this.#highWaterMark - this.queuedSize;
  }

  get wantsMore(): boolean {
    return this.isOpen && (this.requests.length > 0 || this.desiredSize! > 0);
  }

  #await(work: Promise<unknown>): void {
    const proceed = (): void => {
      this.#isBusy = false;
      if (this.#wantsPull) this.pullIfNeeded();
    };
    work.then(proceed, (error) => this.fail(error));
  }

  protected pullIfNeeded(): void {
    if (!this.wantsMore) return;
    this.#wantsPull = this.#isBusy;
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#await(attempt(this.#hooks.pull, this.#controller));
  }

  acquire(bringsViews: boolean): Lock {
    if (this.lock) throw invalidState("ReadableStream is locked");
    const closed = new Signal();
    if (this.state === "closed") closed.resolve();
    else if (this.state === "errored") closed.reject(this.error);
    return (this.lock = { closed, bringsViews });
  }

  release(): void {
    const lock = this.lock!;
    this.lock = undefined;
    lock.closed = lock.closed.asRejected(RELEASED);
    if (this.requests.length === 0) return;
    const error = invalidState("Releasing reader");
    for (const request of this.requests.takeAll()) request.onError(error);
  }

  read(request: ReadRequest<Chunk>): void {
    this.isDisturbed = true;
    if (this.state === "closed") request.onClose();
    else if (this.state === "errored") request.onError(this.error);
    else this.serve(request);
  }

  /** Reads into views stay open, for the source to give their views back. */
  protected finish(): void {
    this.state = "closed";
    this.#hooks = {};
    this.ending.resolve();
    this.lock?.closed.resolve();
    if (!this.lock?.bringsViews) for (const request of this.requests.takeAll()) request.onClose();
  }

  fail(error: unknown): void {
    if (this.state !== "readable") return;
    this.clearQueue();
    this.state = "errored";
    this.error = error;
    this.#hooks = {};
    this.ending.reject(error);
    this.lock?.closed.reject(error);
    for (const request of this.requests.takeAll()) request.onError(error);
  }

  cancel(reason: unknown): Promise<void> {
    this.isDisturbed = true;
    if (this.state !== "readable") return this.state === "closed" ? Promise.resolve() : Promise.reject(this.error);
    const { cancel } = this.#hooks;
    this.finish();
    for (const request of this.requests.takeAll()) request.onClose();
    this.clearQueue();
    return attempt(cancel, reason).then(ignore);
  }
}

/** Most readers are released and never asked why, so they share one reason. */
const RELEASED = invalidState("Reader released");

export class ValueSource<Chunk> extends Source<Chunk> {
  readonly #queue = new ChunkQueue<Chunk>();
  readonly #size: Limits<Chunk>["size"];

  constructor({ highWaterMark, size }: Limits<Chunk>) {
    super(highWaterMark);
    this.#size = size;
  }

  get queuedSize(): number {
    return this.#queue.total;
  }

  protected clearQueue(): void {
    this.#queue.clear();
  }

  protected serve(request: ReadRequest<Chunk>): void {
    if (this.#queue.length === 0) {
      this.requests.push(request);
      return this.pullIfNeeded();
    }
    const chunk = this.#queue.shift();
    if (this.isClosing && this.#queue.length === 0) this.finish();
    else this.pullIfNeeded();
    request.onChunk(chunk);
  }

  enqueue(chunk: Chunk): void {
    if (!this.isOpen) return;
    const request = this.requests.shift();
    const size = this.#size;
    try {
      if (!request) this.#queue.push(chunk, size ? size(chunk) : 1);
    } catch (error) {
      this.fail(error);
      throw error;
    }
    request?.onChunk(chunk);
    this.pullIfNeeded();
  }

  close(): void {
    if (!this.isOpen) return;
    this.isClosing = true;
    if (this.#queue.length === 0) this.finish();
  }
}

export class ReadableStreamDefaultController<Chunk> {
  readonly #source: Source<Chunk>;

  constructor(permit: unknown = undefined, source?: Source<Chunk>) {
    if (permit !== PERMIT) throw illegalConstructor();
    this.#source = source!;
  }

  #open(): Source<Chunk> {
    if (!this.#source.isOpen) throw invalidState("Controller is already closed");
    return this.#source;
  }

  get desiredSize(): number | null {
    return this.#source.desiredSize;
  }

  close(): void {
    this.#open().close();
  }

  enqueue(chunk: Chunk = undefined as Chunk): void {
    this.#open().enqueue(chunk);
  }

  error(error: unknown = undefined): void {
    this.#source.fail(error);
  }
}

defineInterface(ReadableStreamDefaultController);
