// `opendir`. The entries are all read when the directory is opened.
import { requireFunction } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { integerIn, missingArguments, plainError, typeError } from "../internal/errors.ts";
import { type GivenOptions, type Options, textOf, toOptions, toPath } from "./arguments.ts";
import { list } from "./directories.ts";
import type { Dirent } from "./stats.ts";
import type { Steps } from "./steps.ts";

export class Dir {
  readonly #path: string;
  /** Last first; undefined once it is closed. */
  #entries: Dirent[] | undefined;
  /** Asynchronous reads that have not answered yet. */
  #pendingCount = 0;

  constructor(entries: Dirent[] | undefined, path: string) {
    if (!entries) throw missingArguments('"handle" argument');
    this.#path = path;
    this.#entries = entries.reverse();
  }

  get path(): string {
    if (!(#path in this)) throw typeError("ERR_INVALID_THIS", 'Value of "this" must be of type Dir');
    return this.#path;
  }

  #openEntries(): Dirent[] {
    if (!this.#entries) throw plainError("ERR_DIR_CLOSED", "Directory handle was closed");
    return this.#entries;
  }

  #idleEntries(): Dirent[] {
    const entries = this.#openEntries();
    if (this.#pendingCount === 0) return entries;
    const message = "Cannot do synchronous work on directory handle with concurrent asynchronous operations";
    throw plainError("ERR_DIR_CONCURRENT_OPERATION", message);
  }

  readSync(): Dirent | null {
    return this.#idleEntries().pop() ?? null;
  }

  closeSync(): void {
    this.#idleEntries();
    this.#entries = undefined;
  }

  read(callback?: unknown): Promise<Dirent | null> | undefined {
    if (arguments.length === 0)
      return new Promise((resolve) => this.read((_: null, entry: Dirent | null) => resolve(entry)));
    const entries = this.#openEntries();
    if (callback === undefined) return this.read();
    requireFunction(callback, "callback");
    const entry = entries.pop() ?? null;
    this.#pendingCount++;
    nextTick(() => {
      this.#pendingCount--;
      callback(null, entry);
    });
    return undefined;
  }

  close(callback?: unknown): Promise<void> | undefined {
    if (callback === undefined)
      return new Promise((resolve, reject) => this.close((error: Error | null) => (error ? reject(error) : resolve())));
    requireFunction(callback, "callback");
    nextTick(callback, this.#entries ? null : plainError("ERR_DIR_CLOSED", "Directory handle was closed"));
    this.#entries = undefined;
    return undefined;
  }

  [Symbol.asyncIterator](): AsyncGenerator<Dirent> {
    return this.entries();
  }

  async *entries(): AsyncGenerator<Dirent> {
    try {
      for (let entry; (entry = this.#openEntries().pop());) yield entry;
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

export function* opendir(given: unknown, givenOptions?: GivenOptions): Steps<Dir> {
  const path = toPath(given);
  const options: Options & { bufferSize?: unknown } = toOptions(givenOptions);
  if ("bufferSize" in options) integerIn(options.bufferSize, "options.bufferSize", 1, 2 ** 32 - 1);
  return new Dir((yield* list(path, { ...options, withFileTypes: true }, "opendir")) as Dirent[], textOf(path));
}
