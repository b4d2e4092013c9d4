// How a file stream reaches its file: through the functions of node:fs, those of its `fs` option, or a FileHandle.
import { notImplemented } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { close, fsync, open, read, write, writev } from "./callbacks.ts";
import { type Holdable, kHold, kRelease } from "./holding.ts";
import { published } from "./published.ts";

type Done<Result = void> = (error: Error | null, result?: Result) => void;
type Position = int | undefined;

export interface FileFunctions {
  open(path: unknown, flags: unknown, mode: unknown, done: Done<int>): void;
  close(fd: int, done: Done): void;
  fsync(fd: int, done: Done): void;
  read(fd: int, bytes: Uint8Array, offset: int, length: int, position: Position, done: Done<int>): void;
  write?(fd: int, bytes: Uint8Array, offset: int, length: int, position: Position, done: Done<int>): void;
  writev?(fd: int, parts: Uint8Array[], position: Position, done: Done<int>): void;
}

export interface Handle extends Holdable {
  readonly fd: int;
  on(type: string, listener: () => void): unknown;
  close(): Promise<void>;
  sync(): Promise<void>;
  read(...args: unknown[]): Promise<{ bytesRead: int }>;
  write(...args: unknown[]): Promise<{ bytesWritten: int }>;
  writev(...args: unknown[]): Promise<{ bytesWritten: int }>;
}

const OWN_FUNCTIONS = { open, close, fsync, read, write, writev };

/** Packages replace the functions of the module, and expect its streams to call theirs. */
export function moduleFunctions(): FileFunctions {
  return (published.module ?? OWN_FUNCTIONS) as FileFunctions;
}

function report<Result, Answer>(
  promise: Promise<Result>,
  done: Done<Answer>,
  answer?: (result: Result) => Answer,
): void {
  promise.then(
    (result) => nextTick(done, null, answer?.(result)),
    (error) => nextTick(done, error),
  );
}

/** The handle's file stays open until `close` is called here, so that closing the handle loses none of the writes. */
export function handleFunctions(handle: Handle): FileFunctions {
  handle[kHold]();
  return {
    open() {
      throw notImplemented("The open() method");
    },
    close(_, done) {
      handle[kRelease]();
      report(handle.close(), done);
    },
    fsync: (_, done) => report(handle.sync(), done),
    read: (_, bytes, offset, length, position, done) =>
      report(handle.read(bytes, offset, length, position), done, (result) => result.bytesRead),
    write: (_, bytes, offset, length, position, done) =>
      report(handle.write(bytes, offset, length, position), done, (result) => result.bytesWritten),
    writev: (_, parts, position, done) => report(handle.writev(parts, position), done, (result) => result.bytesWritten),
  };
}
