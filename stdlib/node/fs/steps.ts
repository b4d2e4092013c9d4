// An operation on files is written once, as a generator that yields calls and is sent their results.
// The drivers here run it at once, or on the worker threads for a callback or a promise.
import { fileError, invalidType } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { setTimeout } from "../../host/loop/timeouts.ts";
import { Buffer } from "../buffer/buffer.ts";
import { callLater, type FileRequest, type FileResult } from "../system/calls.ts";
import { type Path, textOf } from "./arguments.ts";

/** A number is a pause, in milliseconds. A promise is awaited, which only the asynchronous drivers can do. */
type Step = FileRequest | number | Promise<unknown>;
export type Steps<Result = void> = Generator<Step, Result, int>;
export type Operation<Args extends unknown[], Result> = (...args: Args) => Steps<Result>;
export type Callback<Result = void> = (error: Error | null, result?: Result) => void;

/** Gives the result of a call, unless that failed. */
export function check(result: int, syscall: string, path?: Path, dest?: Path): int {
  if (result < 0) throw fileError(-result, syscall, path && textOf(path), dest && textOf(dest));
  return result;
}

/** For the calls that give bytes, where all the others give a number. */
export function* callForBytes(request: FileRequest): Steps<Buffer | int> {
  const result = (yield request) as FileResult;
  return typeof result === "number" ? result : Buffer.from(result);
}

export function checkBytes(result: Buffer | int, syscall: string, path: Path): Buffer {
  if (typeof result === "number") check(result, syscall, path);
  return result as Buffer;
}

export function runNow<Result>(steps: Steps<Result>): Result {
  let step = steps.next(0);
  while (!step.done) {
    if (typeof step.value === "number") $sleep(step.value);
    step = steps.next(typeof step.value === "number" ? 0 : ($fileCall(step.value as FileRequest) as int));
  }
  return step.value;
}

function isArgumentError(error: unknown): boolean {
  return (
    (error instanceof TypeError || error instanceof RangeError) &&
    "code" in error &&
    error.code !== "ERR_FS_FILE_TOO_LARGE"
  );
}

/** A bad argument is thrown at once. Anything else reaches the callback, and never before this returns. */
export function runLater<Result>(steps: Steps<Result>, callback: Callback<Result>): void {
  const follow = ({ done, value }: IteratorResult<Step, Result>): void => {
    if (done) return value === undefined ? callback(null) : callback(null, value);
    if (Array.isArray(value)) callLater(value as unknown as FileRequest, resume);
    else if (typeof value === "number") setTimeout(resume, value, 0);
    // In a tick, so that what the callback throws is not taken for a rejection.
    else
      (value as Promise<unknown>).then(
        (result) => nextTick(resume, result),
        (error) => nextTick(resume, error, true),
      );
  };
  const resume = (outcome: unknown, hasFailed = false): void => {
    let step;
    try {
      step = hasFailed ? steps.throw(outcome) : steps.next(outcome as int);
    } catch (error) {
      return callback(error as Error);
    }
    follow(step);
  };
  let first;
  try {
    first = steps.next(0);
  } catch (error) {
    if (isArgumentError(error)) throw error;
    return nextTick(callback, error);
  }
  if (first.done) nextTick(follow, first);
  else follow(first);
}

export function runPromised<Result>(steps: Steps<Result>): Promise<Result> {
  return new Promise((resolve, reject) =>
    runLater(steps, (error, result) => (error === null ? resolve(result!) : reject(error))),
  );
}

// The three forms of a function of node:fs. Each export calls one from a function of its own, so that an operation
// is compiled only into a program that reads that export. The operations check their own arguments.
type AnyOperation<Result> = (...args: never[]) => Steps<Result>;

export function synchronous<Result>(operation: AnyOperation<Result>, args: unknown[]): Result {
  return runNow(operation(...(args as never[])));
}

export function promised<Result>(operation: AnyOperation<Result>, args: unknown[]): Promise<Result> {
  return runPromised(operation(...(args as never[])));
}

export function withCallback(operation: AnyOperation<unknown>, args: unknown[]): void {
  const callback = takeCallback(args);
  runLater(operation(...(args as never[])), callback);
}

/** For the functions in which Node finds fault with any other argument before it misses the callback. */
export function withCallbackLast(operation: AnyOperation<unknown>, args: unknown[]): void {
  if (!args.some((arg) => typeof arg === "function")) operation(...(args as never[])).next(0);
  withCallback(operation, args);
}

/** Removes the callback from the end of the arguments. */
export function takeCallback(args: unknown[]): Callable {
  const last = args.findLastIndex((arg) => typeof arg === "function");
  if (last < 0) throw invalidType("cb", "of type function", args.length > 1 ? args.at(-1) : undefined);
  return args.splice(last)[0] as Callable;
}
