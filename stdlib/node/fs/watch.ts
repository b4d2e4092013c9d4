// `watch`: hears from the system of changes to a file, a folder or a whole tree.
import { describeErrno, invalidType, systemError } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { emitWarning } from "../../host/process/warnings.ts";
import { Buffer } from "../buffer/buffer.ts";
import { EventEmitter } from "../events.ts";
import {
  AbortError,
  integerIn,
  invalidValue,
  plainError,
  requireAbortSignal,
  requireBoolean,
  requireObject,
  throwIfAborted,
  whenAborted,
} from "../internal/errors.ts";
import { basename, resolve } from "../path/functions.ts";
import { matchesGlob } from "../path/glob.ts";
import { Call, Errno } from "../system/calls.ts";
import { Notice, subscribe, type Subscription } from "../system/notifier.ts";
import { childPath, encodeName, type Options, type Path, textOf, toOptions, toPath } from "./arguments.ts";
import { tryListEntries } from "./directories.ts";
import { tryStat } from "./metadata.ts";
import { FileType } from "./stats.ts";
import { runNow } from "./steps.ts";

const DEFAULT_MAX_QUEUE = 2048;

interface WatchOptions extends Options {
  persistent?: boolean;
  ignore?: unknown;
  maxQueue?: int;
  overflow?: string;
}

/** A folder that is watched, or the one file. Its names have a character for each byte. */
interface Place {
  /** From the root, and with a slash at the end unless it is empty. */
  readonly prefix: string;
  readonly path: Path;
  readonly subscription: Subscription;
  readonly children: Map<string, Place>;
}

function toMatcher(pattern: unknown, name: string): (path: string) => unknown {
  if (typeof pattern === "function") return (path) => pattern(path);
  if (pattern instanceof RegExp) return (path) => path.search(pattern) >= 0;
  if (typeof pattern !== "string")
    throw invalidType(name, "one of type string or function or an instance of RegExp", pattern);
  if (pattern === "") throw invalidValue(name, pattern, "must be a non-empty string");
  return (path) => matchesGlob(pattern.includes("/") ? path : basename(path), pattern);
}

function toMatchers(ignore: unknown): ((path: string) => unknown)[] {
  if (Array.isArray(ignore)) return ignore.map((pattern, index) => toMatcher(pattern, `options.ignore[${index}]`));
  return ignore === undefined || ignore === null ? [] : [toMatcher(ignore, "options.ignore")];
}

function watchError(errno: int, given: Path): Error {
  const [code, path] = [$errorCode(errno), textOf(given)];
  const reason = code === "ENOSPC" ? "System limit for number of file watchers reached" : describeErrno(errno);
  return systemError(`${code}: ${reason}, watch '${path}'`, errno, "watch", { path, filename: path });
}

function isGone(errno: int): boolean {
  return errno === Errno.NoEntry || errno === Errno.NotDirectory;
}

class FSWatcher extends EventEmitter {
  readonly #options: WatchOptions;
  readonly #matchers: ((path: string) => unknown)[];
  /** Undefined once it is closed. */
  #root: Place | undefined;

  constructor(given: Path, options: WatchOptions) {
    super();
    this.#options = options;
    this.#matchers = toMatchers(options.ignore);
    // Folders are added later, when the working directory may be another.
    const root = this.#enter(options.recursive && typeof given === "string" && given ? resolve(given) : given, "");
    if (typeof root === "number") {
      if (options.throwIfNoEntry === false && root === -Errno.NoEntry) return;
      throw watchError(-root, given);
    }
    this.#root = root;
    root.subscription.setReferenced(options.persistent !== false);
    try {
      if (options.recursive) this.#enterChildren(root, []);
    } catch (error) {
      this.#leave(root);
      throw error;
    }
  }

  #enter(path: Path, prefix: string): Place | int {
    const subscription = subscribe(path, (notice, name) => this.#hear(place, notice, name));
    if (typeof subscription === "number") return subscription;
    const place: Place = { prefix, path, subscription, children: new Map() };
    return place;
  }

  #leave(place: Place): void {
    place.subscription.close();
    for (const child of place.children.values()) this.#leave(child);
  }

  /** Adds what is in the folder, and in those below it, to `found`. */
  #enterChildren(parent: Place, found: string[]): void {
    const entries = runNow(tryListEntries(parent.path));
    for (const { bytes, type } of typeof entries === "number" ? [] : entries) {
      found.push(parent.prefix + bytes);
      if (type === FileType.Directory) this.#enterChild(parent, bytes, found);
    }
  }

  #enterChild(parent: Place, name: string, found: string[]): void {
    if (this.#ignores(parent.prefix + name)) return;
    const path = childPath(parent.path, Buffer.from(name, "latin1"));
    const child = this.#enter(path, `${parent.prefix}${name}/`);
    if (typeof child === "number") {
      if (isGone(-child) || child === -Errno.Access) return;
      throw watchError(-child, path);
    }
    parent.children.set(name, child);
    this.#enterChildren(child, found);
  }

  /** Gives what is inside, if the name is now that of a folder. All that was made before it was watched. */
  #refresh(parent: Place, name: string): string[] {
    const old = parent.children.get(name);
    parent.children.delete(name);
    const found: string[] = [];
    const stats = runNow(tryStat(childPath(parent.path, Buffer.from(name, "latin1")), Call.LinkStat));
    try {
      if (typeof stats !== "number" && stats.isDirectory()) this.#enterChild(parent, name, found);
    } finally {
      // Only now, so that a folder that is still there is watched without a break.
      if (old) this.#leave(old);
    }
    return found;
  }

  /** After notices have been lost, anything may have changed. */
  #refreshAll(root: Place): string[] {
    const old = [...root.children.values()];
    const found: string[] = [];
    root.children.clear();
    try {
      this.#enterChildren(root, found);
    } finally {
      for (const place of old) this.#leave(place);
    }
    return found;
  }

  #hear(place: Place, notice: Notice, name: string): void {
    // What happens to a folder below the root is heard from its parent.
    if (notice === Notice.Ended || (name === "" && place !== this.#root)) return;
    const names = [name === "" ? Buffer.from(basename(textOf(place.path))).toString("latin1") : place.prefix + name];
    let inside: string[] = [];
    try {
      if (this.#options.recursive && notice === Notice.Overflow) inside = this.#refreshAll(place);
      else if (this.#options.recursive && notice === Notice.Renamed && name !== "") inside = this.#refresh(place, name);
    } catch (error) {
      this.emit("error", error);
    }
    if (notice === Notice.Overflow) this.emit("change", "rename", null);
    for (const each of notice === Notice.Overflow ? inside : names.concat(inside)) {
      if (!this.#root || this.#ignores(each)) continue;
      const filename = encodeName(Buffer.from(each, "latin1"), this.#options.encoding);
      this.emit("change", notice === Notice.Changed ? "change" : "rename", filename);
    }
  }

  #ignores(bytes: string): boolean {
    return this.#matchers.some((matches) => matches(Buffer.from(bytes, "latin1").toString()));
  }

  close(): void {
    if (!this.#root) return;
    this.#leave(this.#root);
    this.#root = undefined;
    nextTick(() => this.emit("close"));
  }

  ref(): this {
    this.#root?.subscription.setReferenced(true);
    return this;
  }

  unref(): this {
    this.#root?.subscription.setReferenced(false);
    return this;
  }
}

export function watch(path: unknown, given?: WatchOptions | string | Callable, listener?: Callable): FSWatcher {
  if (typeof given === "function") [given, listener] = [undefined, given];
  const options = { ...toOptions(given) };
  if (options.recursive !== null) requireBoolean(options.recursive ?? false, "options.recursive");
  const watcher = new FSWatcher(toPath(path, "filename"), options);
  if (listener) watcher.on("change", listener);
  if (options.signal)
    watcher.once(
      "close",
      whenAborted(options.signal, () => watcher.close()),
    );
  return watcher;
}

function checkQueueOptions(options: WatchOptions): void {
  requireObject(options, "options");
  const { persistent = true, recursive = false, maxQueue = DEFAULT_MAX_QUEUE, overflow = "ignore", encoding } = options;
  requireBoolean(persistent, "options.persistent");
  requireBoolean(recursive, "options.recursive");
  integerIn(maxQueue, "options.maxQueue", Number.MIN_SAFE_INTEGER);
  if (overflow !== "ignore" && overflow !== "error")
    throw invalidValue("options.overflow", overflow, "must be one of: 'ignore', 'error'");
  requireAbortSignal(options.signal, "options.signal");
  if (encoding && encoding !== "buffer" && !Buffer.isEncoding(encoding))
    throw invalidValue("encoding", encoding, "is invalid encoding");
}

export async function* iterateChanges(given: unknown, options: WatchOptions = {}): AsyncGenerator<object> {
  const path = toPath(given);
  checkQueueOptions(options);
  const { signal, maxQueue = DEFAULT_MAX_QUEUE, overflow } = options;
  throwIfAborted(signal);
  let queue: object[] = [];
  let failure: unknown;
  let wake: (() => void) | undefined;
  const fail = (error: unknown): void => {
    failure ??= error;
    wake?.();
  };
  const watcher = new FSWatcher(path, options)
    .on("error", fail)
    .on("change", (eventType: string, filename: unknown) => {
      if (queue.length < maxQueue) queue.push({ __proto__: null, eventType, filename });
      else if (overflow === "error")
        fail(plainError("ERR_FS_WATCH_QUEUE_OVERFLOW", `fs.watch() queued more than ${maxQueue} events`));
      else emitWarning("fs.watch maxQueue exceeded");
      wake?.();
    });
  const stopListening = signal && whenAborted(signal, () => fail(new AbortError(signal.reason)));
  try {
    for (;;) {
      if (queue.length === 0 && !failure) await new Promise<void>((resume) => (wake = resume));
      const changes = queue;
      queue = [];
      for (const change of changes) if (!signal?.aborted) yield change;
      if (failure) throw failure;
    }
  } finally {
    stopListening?.();
    watcher.close();
  }
}
