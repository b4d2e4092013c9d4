// TransformStream (Streams Standard, 6).
import { defineInterface } from "../interface.ts";
import { ReadableStream, type ReadableStreamDefaultController } from "./readable.ts";
import { invalidState, type Strategy } from "./shared.ts";
import { WritableStream, type WritableStreamDefaultController } from "./writable.ts";

interface Transformer<Input, Output> {
  start?(controller: TransformStreamDefaultController<Output>): unknown;
  transform?(chunk: Input, controller: TransformStreamDefaultController<Output>): unknown;
  flush?(controller: TransformStreamDefaultController<Output>): unknown;
  cancel?(reason: unknown): unknown;
}

/** Joins the two sides. */
class Link<Output> {
  output!: ReadableStreamDefaultController<Output>;
  input!: WritableStreamDefaultController;
  isOpen = true;
  /** Why the writable side has stopped. */
  failure: { error: unknown } | undefined;
  /** Set while the readable side has asked for nothing. */
  demand: PromiseWithResolvers<void> | undefined = Promise.withResolvers();
  /** The pull that has not been answered yet. */
  supply: PromiseWithResolvers<void> | undefined;

  pull(): Promise<void> {
    this.demand?.resolve();
    this.demand = undefined;
    return (this.supply = Promise.withResolvers()).promise;
  }

  enqueue(chunk: Output): void {
    if (!this.isOpen) throw invalidState("Unable to enqueue");
    this.output.enqueue(chunk);
    if (this.output.desiredSize! > 0) return;
    this.demand ??= Promise.withResolvers();
    this.supply?.resolve();
  }

  close(): void {
    if (this.isOpen) this.output.close();
    this.isOpen = false;
  }

  fail(error: unknown): void {
    this.output.error(error);
    this.stopInput(error);
  }

  stopInput(error: unknown): void {
    this.isOpen = false;
    this.failure ??= { error };
    this.input.error(error);
    this.demand?.resolve();
  }
}

export class TransformStreamDefaultController<Output> {
  readonly #link: Link<Output>;

  constructor(link: Link<Output>) {
    this.#link = link;
  }

  get desiredSize(): number | null {
    return this.#link.output.desiredSize;
  }

  enqueue(chunk: Output): void {
    this.#link.enqueue(chunk);
  }

  error(error?: unknown): void {
    this.#link.fail(error);
  }

  terminate(): void {
    this.#link.close();
    this.#link.stopInput(invalidState("TransformStream has been terminated"));
  }
}

export class TransformStream<Input, Output> {
  readonly #readable: ReadableStream<Output>;
  readonly #writable: WritableStream<Input>;

  constructor(
    transformer: Transformer<Input, Output> = {},
    writableStrategy: Strategy<Input> | null = null,
    readableStrategy: Strategy<Output> | null = null,
  ) {
    const link = new Link<Output>();
    const controller = new TransformStreamDefaultController(link);
    const started = Promise.withResolvers<unknown>();
    const guarded = (action: () => unknown): Promise<unknown> =>
      Promise.try(action).catch((error) => {
        link.fail(error);
        throw error;
      });
    const sink = {
      start: (input: WritableStreamDefaultController) => (link.input = input) && started.promise,
      async write(chunk: Input): Promise<void> {
        await link.demand?.promise;
        if (link.failure) throw link.failure.error;
        if (transformer.transform) await guarded(() => transformer.transform!(chunk, controller));
        else link.enqueue(chunk as unknown as Output);
      },
      close: () => guarded(() => transformer.flush?.(controller)).then(() => link.close()),
      abort: (reason: unknown) => guarded(() => transformer.cancel?.(reason)).then(() => link.fail(reason)),
    };
    const source = {
      start: (output: ReadableStreamDefaultController<Output>) => (link.output = output) && started.promise,
      pull: () => link.pull(),
      cancel: (reason: unknown) => guarded(() => transformer.cancel?.(reason)).then(() => link.stopInput(reason)),
    };
    const { highWaterMark = 0, size } = readableStrategy ?? {};
    this.#writable = new WritableStream(sink, writableStrategy);
    this.#readable = new ReadableStream(source, { highWaterMark, size });
    started.resolve(transformer.start?.(controller));
  }

  get readable(): ReadableStream<Output> {
    return this.#readable;
  }

  get writable(): WritableStream<Input> {
    return this.#writable;
  }
}

for (const type of [TransformStream, TransformStreamDefaultController]) defineInterface(type);
