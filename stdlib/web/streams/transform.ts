// TransformStream (Streams Standard, 6).
import { customInspect } from "../../host/inspect/inspect.ts";
import { illegalConstructor, requireObject } from "../../node/internal/errors.ts";
import { defineInterface, showAs } from "../interface.ts";
import { ReadableStream } from "./readable.ts";
import {
  attempt,
  invalidAmount,
  invalidState,
  methodOf,
  PERMIT,
  readStrategy,
  Signal,
  type Strategy,
} from "./shared.ts";
import { Sink } from "./sink.ts";
import { ValueSource } from "./source.ts";
import { WritableStream } from "./writable.ts";

interface Transformer<Input, Output> {
  readableType?: undefined;
  writableType?: undefined;
  start?(controller: TransformStreamDefaultController<Output>): unknown;
  transform?(chunk: Input, controller: TransformStreamDefaultController<Output>): unknown;
  flush?(controller: TransformStreamDefaultController<Output>): unknown;
  cancel?(reason: unknown): unknown;
}

/** Joins the two sides. */
class Link<Input, Output> {
  readonly input: Sink<Input>;
  readonly output: ValueSource<Output>;
  /** The readable side has asked for nothing. */
  isBlocked = true;
  /** Settles when `isBlocked` changes. */
  #change = new Signal();
  /** That of closing, aborting or canceling, whichever came first. */
  #ending: Promise<void> | undefined = undefined;

  constructor(input: Sink<Input>, output: ValueSource<Output>) {
    this.input = input;
    this.output = output;
  }

  #setBlocked(isBlocked: boolean): void {
    this.#change.resolve();
    this.#change = new Signal();
    this.isBlocked = isBlocked;
  }

  pull(): Promise<void> {
    this.#setBlocked(false);
    return this.#change.promise;
  }

  enqueue(chunk: Output): void {
    if (!this.output.isOpen) throw invalidState("Unable to enqueue");
    try {
      this.output.enqueue(chunk);
    } catch (error) {
      this.stopInput(error);
      throw this.output.error;
    }
    if (!this.isBlocked && !this.output.wantsMore) this.#setBlocked(true);
  }

  stopInput(error: unknown): void {
    this.input.fail(error);
    if (this.isBlocked) this.#setBlocked(false);
  }

  fail(error: unknown): void {
    this.output.fail(error);
    this.stopInput(error);
  }

  write(transform: () => unknown): Promise<unknown> {
    const run = (): Promise<unknown> =>
      attempt(transform).catch((error) => {
        this.fail(error);
        throw error;
      });
    if (!this.isBlocked) return run();
    return this.#change.promise.then(() => {
      if (this.input.state === "erroring") throw this.input.error;
      // A transformer that has been canceled is given nothing more.
      return this.#ending ? undefined : run();
    });
  }

  /** Runs the transformer's last step, and then passes the outcome on to the `other` side. */
  end(
    step: () => unknown,
    other: { state: string; error: unknown },
    onDone: () => void,
    onFailure: (error: unknown) => void,
  ): Promise<void> {
    if (this.#ending) return this.#ending;
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    this.#ending = promise;
    attempt(step).then(
      () => (other.state === "errored" ? reject(other.error) : resolve(onDone())),
      (error) => {
        onFailure(error);
        reject(error);
      },
    );
    return promise;
  }
}

type OutputLink<Output> = Pick<Link<unknown, Output>, "output" | "enqueue" | "fail" | "stopInput">;

export class TransformStreamDefaultController<Output> {
  readonly #link: OutputLink<Output>;

  constructor(permit: unknown = undefined, link?: OutputLink<Output>) {
    if (permit !== PERMIT) throw illegalConstructor();
    this.#link = link!;
  }

  get desiredSize(): number | null {
    return this.#link.output.desiredSize;
  }

  enqueue(chunk: Output = undefined as Output): void {
    this.#link.enqueue(chunk);
  }

  error(error: unknown = undefined): void {
    this.#link.fail(error);
  }

  terminate(): void {
    this.#link.output.close();
    this.#link.stopInput(invalidState("TransformStream has been terminated"));
  }
}

export class TransformStream<Input, Output> {
  readonly #link: Link<Input, Output>;
  readonly #readable: ReadableStream<Output>;
  readonly #writable: WritableStream<Input>;

  constructor(
    transformer: Transformer<Input, Output> = {},
    writableStrategy: Strategy<Input> | null = null,
    readableStrategy: Strategy<Output> | null = null,
  ) {
    requireObject(transformer, "transformer");
    for (const name of ["readableType", "writableType"] as const)
      if (transformer[name] !== undefined) throw invalidAmount(`transformer.${name}`, transformer[name]);
    const [input, output] = [
      new Sink(readStrategy(writableStrategy, 1)),
      new ValueSource(readStrategy(readableStrategy, 0)),
    ];
    const [cancel, flush, start, transform] = ["cancel", "flush", "start", "transform"].map((name) =>
      methodOf(transformer, "transformer", name),
    );
    const link = (this.#link = new Link(input, output));
    const controller = new TransformStreamDefaultController(PERMIT, link);
    const started = Promise.withResolvers<unknown>();
    const failOutput = (error: unknown): void => output.fail(error);
    const stopInput = (error: unknown): void => link.stopInput(error);
    input.start(
      {
        start: () => started.promise,
        write: (chunk) => link.write(() => (transform ? transform(chunk, controller) : link.enqueue(chunk as Output))),
        close: () =>
          link.end(
            () => flush?.(controller),
            output,
            () => output.close(),
            failOutput,
          ),
        abort: (reason) =>
          link.end(
            () => cancel?.(reason),
            output,
            () => failOutput(reason),
            failOutput,
          ),
      },
      undefined,
    );
    output.start({
      start: () => started.promise,
      pull: () => link.pull(),
      cancel: (reason) =>
        link.end(
          () => cancel?.(reason),
          input,
          () => stopInput(reason),
          stopInput,
        ),
    });
    this.#writable = new WritableStream(input);
    this.#readable = new ReadableStream(output);
    started.resolve(start?.(controller));
  }

  get readable(): ReadableStream<Output> {
    return this.#readable;
  }

  get writable(): WritableStream<Input> {
    return this.#writable;
  }

  [customInspect](depth: number | null, options: object): string {
    const { readable, writable } = this;
    return showAs(this, { readable, writable, backpressure: this.#link.isBlocked }, depth, options);
  }
}

for (const type of [TransformStream, TransformStreamDefaultController]) defineInterface(type);
