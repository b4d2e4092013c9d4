// `opendir`. The entries are all read when the directory is opened.
import { plainError } from "../internal/errors.ts";
import { type GivenOptions, textOf, toOptions, toPath } from "./arguments.ts";
import { list } from "./directories.ts";
import type { Dirent } from "./stats.ts";
import type { Callback, Steps } from "./steps.ts";

function settle<Result>(promise: Promise<Result>, callback: Callback<Result> | undefined): Promise<Result> | undefined {
  if (!callback) return promise;
  promise.then((result) => callback(null, result), callback);
  return undefined;
}

export class Dir {
  readonly #path: string;
  /** Last first; undefined once it is closed. */
  #entries: Dirent[] | undefined;

  constructor(path: string, entries: Dirent[]) {
    this.#path = path;
    this.#entries = entries.reverse();
  }

  get path(): string {
    return this.#path;
  }

  #openEntries(): Dirent[] {
    if (!this.#entries) throw plainError("ERR_DIR_CLOSED", "Directory handle was closed");
    return this.#entries;
  }

  readSync(): Dirent | null {
    return this.#openEntries().pop() ?? null;
  }

  closeSync(): void {
    this.#openEntries();
    this.#entries = undefined;
  }

  read(callback?: Callback<Dirent | null>): Promise<Dirent | null> | undefined {
    return settle(
      Promise.try(() => this.readSync()),
      callback,
    );
  }

  close(callback?: Callback): Promise<void> | undefined {
    return settle(
      Promise.try(() => this.closeSync()),
      callback,
    );
  }

  [Symbol.asyncIterator](): AsyncGenerator<Dirent> {
    return this.entries();
  }

  async *entries(): AsyncGenerator<Dirent> {
    try {
      for (let entry; (entry = this.readSync());) yield entry;
    } finally {
      this.#entries = undefined;
    }
  }

  [Symbol.dispose](): void {
    this.#entries = undefined;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#entries = undefined;
  }
}

export function* opendir(given: unknown, options?: GivenOptions): Steps<Dir> {
  const path = toPath(given);
  return new Dir(
    textOf(path),
    (yield* list(path, { ...toOptions(options), withFileTypes: true }, "opendir")) as Dirent[],
  );
}
