// What readable and writable web streams share.
import { typeError } from "../../node/internal/errors.ts";
import { defineInterface } from "../interface.ts";

export interface Strategy<Chunk> {
  highWaterMark?: number;
  size?(chunk: Chunk): number;
}

export function invalidState(problem: string): Error {
  return typeError("ERR_INVALID_STATE", `Invalid state: ${problem}`);
}

/** One that nobody need be waiting for when it is rejected. */
export function quietDeferred(): PromiseWithResolvers<void> {
  const deferred = Promise.withResolvers<void>();
  deferred.promise.catch(() => {});
  return deferred;
}

/** Settles as the promise does, unless it is rejected first. */
export function following(promise: Promise<void>): PromiseWithResolvers<void> {
  const deferred = quietDeferred();
  promise.then(deferred.resolve, deferred.reject);
  return deferred;
}

class QueuingStrategy {
  readonly #highWaterMark: number;

  constructor({ highWaterMark }: { highWaterMark: number }) {
    this.#highWaterMark = +highWaterMark;
  }

  get highWaterMark(): number {
    return this.#highWaterMark;
  }
}

export class CountQueuingStrategy extends QueuingStrategy {
  size(): number {
    return 1;
  }
}

export class ByteLengthQueuingStrategy extends QueuingStrategy {
  size(chunk: ArrayBufferView): number {
    return chunk.byteLength;
  }
}

for (const type of [CountQueuingStrategy, ByteLengthQueuingStrategy]) defineInterface(type);
