// Work with a slow call in it is written once, as a generator that yields such calls and is sent their results.
// The drivers here make them at once, or on the worker threads. Nothing else in this folder knows the event loop.
import { awaitWork } from "../../host/loop/io.ts";
import { setImmediate } from "../../host/loop/immediates.ts";
import type { Argument, Foreign } from "./library.ts";
import { fromString } from "../buffer/buffer.ts";
import { copyOutside, type Resource } from "./memory.ts";

/** Bytes that the call writes. */
export class Output {
  constructor(readonly bytes: Uint8Array) {}
}

/** For a library that keeps its errors by thread: how to take each from a worker, and where to put them. */
export interface ErrorQueue {
  readonly take: Foreign;
  keep(errors: int[]): void;
}

export interface SlowCall {
  readonly target: Foreign;
  readonly args: readonly (Argument | Output)[];
  readonly errors?: ErrorQueue;
}

export type Steps<Result> = Generator<SlowCall, Result, int>;

/** Steps with no call, which are all done on the main thread. */
// oxlint-disable-next-line require-yield -- it stands where other work has calls
export function* withoutCalls<Result>(work: () => Result): Steps<Result> {
  return work();
}

function callNow({ target, args }: SlowCall): int {
  return target(...args.map((each) => (each instanceof Output ? each.bytes : each)));
}

export function runNow<Result>(steps: Steps<Result>): Result {
  let step = steps.next(0);
  while (!step.done) step = steps.next(callNow(step.value));
  return step.value;
}

/** The heap moves, and a program may change its buffers meanwhile, so the worker gets copies. */
function callLater({ target, args, errors }: SlowCall, callback: (result: int) => void): void {
  const { address, returns } = target.symbol;
  const copies = args.map((each): Resource | undefined => {
    if (typeof each === "string") return copyOutside(fromString(`${each}\0`));
    return each instanceof Output
      ? copyOutside(each.bytes)
      : each instanceof Uint8Array
        ? copyOutside(each)
        : undefined;
  });
  const passed = args.map((each, index) => copies[index] ?? each);
  awaitWork($startForeignCall(address, returns, passed, errors?.take.symbol.address ?? 0), (outcome) => {
    const [result, ...drained] = outcome as int[];
    args.forEach((each, index) => {
      if (each instanceof Output) $copyFromForeign(each.bytes, copies[index]!.address);
      copies[index]?.release();
    });
    errors?.keep(drained);
    callback(result);
  });
}

/** The steps start at once, and the callback comes in a later turn. */
export function runLater<Result>(steps: Steps<Result>, callback: (error: Error | null, result: Result) => void): void {
  const advance = (result: int, finish: typeof callback): void => {
    let step;
    try {
      step = steps.next(result);
      if (!step.done) return callLater(step.value, (next) => advance(next, callback));
    } catch (error) {
      return finish(error as Error, undefined as Result);
    }
    finish(null, step.value);
  };
  advance(0, (error, result) => setImmediate(callback, error, result));
}

export function runPromised<Result>(steps: Steps<Result>): Promise<Result> {
  return new Promise((resolve, reject) =>
    runLater(steps, (error, result) => (error ? reject(error) : resolve(result))),
  );
}
