// WritableStream, its controller and its writer (Streams Standard, 5.2 to 5.4).
import { invalidType } from "../../host/errors.ts";
import { customInspect } from "../../host/inspect/inspect.ts";
import { illegalConstructor, requireObject } from "../../node/internal/errors.ts";
import type { AbortSignal } from "../abort.ts";
import { defineInterface, showAs } from "../interface.ts";
import { kNodeView, type NodeView, showToNodeStreams } from "./node-view.ts";
import { invalidAmount, invalidState, methodOf, PERMIT, readStrategy, type Strategy } from "./shared.ts";
import { Sink, type WriterLock } from "./sink.ts";

interface UnderlyingSink<Chunk> {
  type?: undefined;
  start?(controller: WritableStreamDefaultController): unknown;
  write?(chunk: Chunk, controller: WritableStreamDefaultController): unknown;
  close?(): unknown;
  abort?(reason: unknown): unknown;
}

export class WritableStreamDefaultController {
  readonly #sink: Pick<Sink<unknown>, "aborter" | "fail">;

  constructor(permit: unknown = undefined, sink?: Pick<Sink<unknown>, "aborter" | "fail">) {
    if (permit !== PERMIT) throw illegalConstructor();
    this.#sink = sink!;
  }

  get signal(): AbortSignal {
    return this.#sink.aborter.signal;
  }

  error(error: unknown = undefined): void {
    this.#sink.fail(error);
  }
}

export let sinkOf: <Chunk>(stream: WritableStream<Chunk>, name: string) => Sink<Chunk>;

function unbound(): Error {
  return invalidState("Writer is not bound to a WritableStream");
}

export class WritableStreamDefaultWriter<Chunk> {
  readonly #sink: Sink<Chunk>;
  readonly #lock: WriterLock;

  constructor(stream: WritableStream<Chunk>) {
    this.#sink = sinkOf(stream, "stream");
    this.#lock = this.#sink.acquire();
  }

  get #isBound(): boolean {
    return this.#sink.lock === this.#lock;
  }

  get closed(): Promise<void> {
    return this.#lock.closed.promise;
  }

  get desiredSize(): number | null {
    if (!this.#isBound) throw unbound();
    return this.#sink.desiredSize;
  }

  get ready(): Promise<void> {
    return this.#lock.ready.promise;
  }

  abort(reason: unknown = undefined): Promise<void> {
    return this.#isBound ? this.#sink.abort(reason) : Promise.reject(unbound());
  }

  close(): Promise<void> {
    return this.#isBound ? this.#sink.close() : Promise.reject(unbound());
  }

  releaseLock(): void {
    if (this.#isBound) this.#sink.release();
  }

  write(chunk: Chunk = undefined as Chunk): Promise<void> {
    return this.#isBound ? this.#sink.write(chunk) : Promise.reject(unbound());
  }
}

export class WritableStream<Chunk = Uint8Array> {
  readonly #sink: Sink<Chunk>;

  static {
    sinkOf = (stream, name) => {
      if (#sink in Object(stream)) return stream.#sink;
      throw invalidType(name, "an instance of WritableStream", stream);
    };
  }

  /** The library may pass a state that it has made. */
  constructor(given: UnderlyingSink<Chunk> | Sink<Chunk> = {}, strategy: Strategy<Chunk> | null = null) {
    if (given instanceof Sink) {
      this.#sink = given;
      return;
    }
    requireObject(given, "sink");
    if (given.type !== undefined) throw invalidAmount("type", given.type);
    const sink = (this.#sink = new Sink(readStrategy(strategy, 1)));
    const [abort, close, start, write] = ["abort", "close", "start", "write"].map((name) =>
      methodOf(given, "sink", name),
    );
    sink.start({ start, write, close, abort }, new WritableStreamDefaultController(PERMIT, sink));
  }

  get locked(): boolean {
    return this.#sink.lock !== undefined;
  }

  abort(reason: unknown = undefined): Promise<void> {
    return this.#sink.lock ? Promise.reject(invalidState("WritableStream is locked")) : this.#sink.abort(reason);
  }

  close(): Promise<void> {
    return this.#sink.lock ? Promise.reject(invalidState("WritableStream is locked")) : this.#sink.close();
  }

  getWriter(): WritableStreamDefaultWriter<Chunk> {
    return new WritableStreamDefaultWriter(this);
  }

  [kNodeView](): NodeView {
    const sink = this.#sink;
    return { state: sink.state, isDisturbed: false, ending: sink.ending, fail: (error) => sink.fail(error) };
  }

  [customInspect](depth: number | null, options: object): string {
    return showAs(this, { locked: this.locked, state: this.#sink.state }, depth, options);
  }
}

for (const type of [WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter])
  defineInterface(type);
showToNodeStreams(WritableStream, "writable");
