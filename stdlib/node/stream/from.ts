// A readable stream of what an iterable gives.
import { invalidType } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { Buffer } from "../buffer/buffer.ts";
import { combineErrors, nullValue } from "./errors.ts";
import { isThenable } from "./probes.ts";
import type { Readable } from "./readable.ts";
import type { AnyStream, Chunk, DuplexOptions } from "./types.ts";

type AnyIterator = Iterator<Chunk> | AsyncIterator<Chunk>;

async function closeIterator(iterator: AnyIterator, error: unknown): Promise<void> {
  if (error !== undefined && error !== null && typeof iterator.throw === "function") {
    const { value, done } = await iterator.throw(error);
    await value;
    if (done) return;
  }
  if (typeof iterator.return === "function") await (await iterator.return()).value;
}

export function streamFrom<Result extends Readable>(
  type: new (options: DuplexOptions) => Result,
  items: AnyStream,
  options: DuplexOptions | undefined,
): Result {
  if (typeof items === "string" || items instanceof Buffer) {
    const whole: Result = new type({
      objectMode: true,
      ...options,
      read() {
        whole.push(items);
        whole.push(null);
      },
    });
    return whole;
  }
  const isAsync = !!items?.[Symbol.asyncIterator];
  if (!isAsync && !items?.[Symbol.iterator]) throw invalidType("iterable", "an instance of Iterable", items);
  const iterator: AnyIterator = items[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new type({ objectMode: true, highWaterMark: 1, ...options });
  let isPumping = false;

  // It waits only for what is a promise, so plain values are pushed within the call of `_read`.
  const pump = async (): Promise<void> => {
    try {
      for (let wantsMore = true; wantsMore;) {
        const step = isAsync ? await iterator.next() : (iterator.next() as IteratorResult<Chunk>);
        if (step.done) return void stream.push(null);
        const value = !isAsync && isThenable(step.value) ? await step.value : step.value;
        if (value === null) throw nullValue();
        wantsMore = stream.push(value);
      }
      isPumping = false;
    } catch (error) {
      stream.destroy(error);
    }
  };
  stream._read = () => {
    if (isPumping) return;
    isPumping = true;
    void pump();
  };

  const ownDestroy = stream._destroy;
  stream._destroy = (reason, done) =>
    ownDestroy.call(stream, reason, (ownError) => {
      const error = ownError || reason;
      closeIterator(iterator, error).then(
        () => nextTick(done, error),
        (thrown) => nextTick(done, combineErrors(error, thrown)),
      );
    });
  return stream;
}
