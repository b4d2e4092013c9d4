// `for await` over a readable stream. It behaves as an async generator, but a chunk that is ready costs one promise.
import { AsyncIteratorPrototype } from "../../es/generator/async-iterator.ts";
import { combineErrors } from "./errors.ts";
import { finished } from "./finished.ts";
import { destroy } from "./lifecycle.ts";
import { isThenable } from "./probes.ts";
import type { Readable } from "./readable.ts";
import type { Chunk } from "./types.ts";

type Step = IteratorResult<Chunk>;

export class ChunkIterator implements AsyncIterableIterator<Chunk> {
  readonly stream: Readable;
  readonly #destroysOnReturn: boolean;
  /** Undefined until the first call of `next`. */
  #stopListening: (() => void) | undefined = undefined;
  #isOver = false;
  #hasStreamEnded = false;
  #error: unknown = undefined;
  #wake: (() => void) | undefined = undefined;
  /** The last call that has yet to settle. Further calls line up behind it. */
  #last: Promise<Step> | undefined = undefined;

  declare [Symbol.asyncIterator]: () => this;

  constructor(stream: Readable, destroysOnReturn: boolean) {
    this.stream = stream;
    this.#destroysOnReturn = destroysOnReturn;
  }

  #start(): void {
    const onChange = (): void => this.#wake?.();
    this.stream.on("readable", onChange);
    const stopWatching = finished(this.stream, { writable: false }, (error) => {
      this.#hasStreamEnded = true;
      this.#error = error && combineErrors(this.#error, error);
      onChange();
    });
    this.#stopListening = () => {
      this.stream.off("readable", onChange);
      stopWatching();
    };
  }

  #close(): void {
    const wasOpen = !this.#isOver && this.#stopListening !== undefined;
    this.#isOver = true;
    if (!wasOpen) return;
    const isLeftEarly = !this.#hasStreamEnded && !this.#error;
    const mayDestroy = isLeftEarly || this.stream._readableState.autoDestroy;
    if (mayDestroy && (this.#error || this.#destroysOnReturn)) destroy(this.stream, null);
    else this.#stopListening!();
  }

  #fail(error: unknown): never {
    if (this.#isOver) throw error;
    this.#error = combineErrors(this.#error, error);
    this.#close();
    throw this.#error;
  }

  /** Gives a promise only if it has to wait. */
  #step(): Step | Promise<Step> {
    if (this.#isOver) return { done: true, value: undefined };
    if (!this.#stopListening) this.#start();
    const value = this.stream.destroyed ? null : this.stream.read();
    if (isThenable(value)) {
      return Promise.resolve(value).then(
        (settled) => ({ done: false, value: settled }),
        (error) => this.#fail(error),
      );
    }
    if (value !== null) return { done: false, value };
    if (!this.#hasStreamEnded) return new Promise<void>((wake) => (this.#wake = wake)).then(() => this.#step());
    if (this.#error) this.#fail(this.#error);
    this.#close();
    return { done: true, value: undefined };
  }

  #inTurn(action: () => Step | Promise<Step>): Promise<Step> {
    let result;
    try {
      result = this.#last ? this.#last.then(action, action) : action();
    } catch (error) {
      return Promise.reject(error);
    }
    if (!(result instanceof Promise)) return Promise.resolve(result);
    const release = (): void => {
      if (this.#last === result) this.#last = undefined;
    };
    this.#last = result;
    return result.finally(release);
  }

  next(): Promise<Step> {
    return this.#inTurn(() => this.#step());
  }

  return(value?: unknown): Promise<Step> {
    return this.#inTurn(() => {
      this.#close();
      return { done: true, value };
    });
  }

  throw(error?: unknown): Promise<Step> {
    return this.#inTurn(() => this.#fail(error));
  }
}

Object.setPrototypeOf(ChunkIterator.prototype, AsyncIteratorPrototype);
