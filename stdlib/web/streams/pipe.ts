// Piping a readable web stream into a writable one (Streams Standard, 4.9.1). A chunk that has been read is written
// before the pipe stops, as long as the destination takes any.
import { queueMicrotask } from "../../host/loop/ticks.ts";
import { addAbortListener } from "../../node/events/wait.ts";
import { requireAbortSignal, requireObject } from "../../node/internal/errors.ts";
import type { AbortSignal } from "../abort.ts";
import { ignore, invalidState } from "./shared.ts";
import type { Sink } from "./sink.ts";
import type { ReadRequest, Source } from "./source.ts";

export interface PipeOptions {
  preventClose?: boolean;
  preventAbort?: boolean;
  preventCancel?: boolean;
  signal?: AbortSignal;
}

type Action = (() => Promise<unknown>) | undefined;

class Pipe<Chunk> implements ReadRequest<Chunk> {
  readonly outcome = Promise.withResolvers<void>();
  readonly #source: Source<Chunk>;
  readonly #sink: Sink<Chunk>;
  readonly #options: PipeOptions;
  #abortListener: Disposable | undefined = undefined;
  #isStopping = false;
  /** Settles when the last chunk that was read has been written, or has failed. */
  #lastWrite: Promise<void> = Promise.resolve();

  constructor(source: Source<Chunk>, sink: Sink<Chunk>, options: PipeOptions) {
    this.#source = source;
    this.#sink = sink;
    this.#options = options;
  }

  start(): void {
    const [source, sink, { signal }] = [this.#source, this.#sink, this.#options];
    const [reading, writing] = [source.acquire(false), sink.acquire()];
    source.isDisturbed = true;
    if (signal?.aborted) return this.#onAbort(signal.reason);
    this.#abortListener = signal && addAbortListener(signal, () => this.#onAbort(signal.reason));
    if (source.state === "errored") return this.#onSourceError(source.error);
    if (sink.state === "errored") return this.#onSinkError(sink.error);
    if (source.state === "closed") return this.#onSourceClosed();
    if (sink.isClosing) return this.#onSinkError(invalidState("Destination WritableStream is closed"));
    reading.closed.promise.then(
      () => this.#onSourceClosed(),
      (error) => this.#onSourceError(error),
    );
    writing.closed.promise.catch((error) => this.#onSinkError(error));
    this.#readWhenReady();
  }

  #readWhenReady(): void {
    if (!this.#isStopping)
      this.#sink.lock!.ready.promise.then(() => this.#isStopping || this.#source.read(this), ignore);
  }

  /** The sink must not run within the source's call of `enqueue`. */
  onChunk(chunk: Chunk): void {
    this.#lastWrite = new Promise((resolve) =>
      queueMicrotask(() => {
        this.#sink.write(chunk).then(resolve, () => resolve());
        this.#readWhenReady();
      }),
    );
  }

  // The lock's promise tells of these.
  onClose(): void {}
  onError(): void {}

  #onSourceClosed(): void {
    const sink = this.#sink;
    const close = (): Promise<void> => {
      if (sink.state === "errored") return Promise.reject(sink.error);
      return sink.isClosing ? Promise.resolve() : sink.close();
    };
    void this.#stop(this.#options.preventClose ? undefined : close, undefined);
  }

  #onSourceError(error: unknown): void {
    void this.#stop(this.#options.preventAbort ? undefined : () => this.#sink.abort(error), { error });
  }

  #onSinkError(error: unknown): void {
    void this.#stop(this.#options.preventCancel ? undefined : () => this.#source.cancel(error), { error });
  }

  #onAbort(error: unknown): void {
    const [source, sink, { preventAbort, preventCancel }] = [this.#source, this.#sink, this.#options];
    const stopBoth = (): Promise<unknown> =>
      Promise.all([
        !preventAbort && sink.state === "writable" && sink.abort(error),
        !preventCancel && source.state === "readable" && source.cancel(error),
      ]);
    void this.#stop(stopBoth, { error });
  }

  async #stop(action: Action, failure: { error: unknown } | undefined): Promise<void> {
    if (this.#isStopping) return;
    this.#isStopping = true;
    for (let awaited; awaited !== this.#lastWrite;) await (awaited = this.#lastWrite);
    try {
      if (action) await action();
    } catch (error) {
      failure = { error };
    }
    this.#sink.release();
    this.#source.release();
    this.#abortListener?.[Symbol.dispose]();
    if (failure) this.outcome.reject(failure.error);
    else this.outcome.resolve();
  }
}

/** It throws if the pipe cannot start. */
export function pipe<Chunk>(source: Source<Chunk>, sink: Sink<Chunk>, given: PipeOptions | null): Promise<void> {
  if (given !== null) requireObject(given, "options");
  const { preventAbort, preventCancel, preventClose, signal } = given ?? {};
  requireAbortSignal(signal, "options.signal");
  if (source.lock) throw invalidState("The ReadableStream is locked");
  if (sink.lock) throw invalidState("The WritableStream is locked");
  const started = new Pipe(source, sink, { preventAbort, preventCancel, preventClose, signal });
  started.start();
  return started.outcome.promise;
}
