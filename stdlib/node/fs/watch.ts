// Watches files: through inotify, or by looking at them now and then.
import { requireFunction } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { setTimeout, type Timeout } from "../../host/loop/timeouts.ts";
import { Buffer } from "../buffer/buffer.ts";
import { EventEmitter } from "../events.ts";
import { on } from "../events/wait.ts";
import { whenAborted } from "../internal/errors.ts";
import { basename, join, resolve } from "../path/functions.ts";
import { Call, closeDescriptor, DescriptorFlag } from "../system/calls.ts";
import { Channel } from "../system/channel.ts";
import { encodeName, type Options, toOptions, toTextPath } from "./arguments.ts";
import { listEntries } from "./directories.ts";
import { tryStat } from "./metadata.ts";
import { FileType, Stats } from "./stats.ts";
import { check, runLater, runNow } from "./steps.ts";

enum Notice {
  Changed = 0x6,
  Appeared = 0x180,
  Renamed = 0xfc0,
  OfDirectory = 0x40000000,
}

const NOTICE_BYTES = 16;
const DEFAULT_INTERVAL = 5007;

interface WatchOptions extends Options {
  persistent?: boolean;
  interval?: number;
}

class FSWatcher extends EventEmitter {
  readonly #root: string;
  readonly #options: WatchOptions;
  readonly #channel: Channel;
  /** Paths from the root, by the kernel's number for each watch. */
  readonly #watched = new Map<int, string>();

  constructor(root: string, options: WatchOptions) {
    super();
    this.#root = root;
    this.#options = options;
    const fd = check(
      $systemCall([Call.NewNotifier, DescriptorFlag.NonBlocking | DescriptorFlag.CloseOnExec]),
      "watch",
      root,
    );
    this.#channel = new Channel(fd, (bytes, count) => this.#report(Buffer.from(bytes.subarray(0, Math.max(0, count)))));
    const result = this.#add("");
    if (result < 0) closeDescriptor(fd);
    check(result, "watch", root);
    this.#channel.setReferenced(options.persistent !== false);
    this.#channel.setReading(true);
  }

  #add(inner: string): int {
    const path = join(this.#root, inner);
    const id = $systemCall([Call.Notify, this.#channel.fd, path, Notice.Changed | Notice.Renamed]);
    if (id < 0) return id;
    this.#watched.set(id, inner);
    if (!this.#options.recursive) return id;
    try {
      for (const { name, type } of runNow(listEntries(path)))
        if (type === FileType.Directory) this.#add(join(inner, `${name}`));
    } catch {
      // It is a file, or has gone again.
    }
    return id;
  }

  #report(notices: Buffer): void {
    for (let at = 0, length; at < notices.length && this.#channel.fd >= 0; at += NOTICE_BYTES + length) {
      const [folder, mask] = [this.#watched.get(notices.readInt32LE(at)), notices.readInt32LE(at + 4)];
      length = notices.readInt32LE(at + 12);
      if (folder === undefined || !(mask & (Notice.Changed | Notice.Renamed)) || (length === 0 && folder !== ""))
        continue;
      const start = at + NOTICE_BYTES;
      const name =
        length === 0 ? basename(this.#root) : join(folder, notices.toString("utf8", start, notices.indexOf(0, start)));
      if (this.#options.recursive && mask & Notice.OfDirectory && mask & Notice.Appeared) this.#add(name);
      this.emit(
        "change",
        mask & Notice.Renamed ? "rename" : "change",
        encodeName(Buffer.from(name), this.#options.encoding),
      );
    }
  }

  close(): void {
    if (this.#channel.fd >= 0) this.#channel.close(() => this.emit("close"));
  }

  ref(): this {
    this.#channel.setReferenced(true);
    return this;
  }

  unref(): this {
    this.#channel.setReferenced(false);
    return this;
  }
}

export function watch(path: unknown, given?: WatchOptions | string | Callable, listener?: Callable): FSWatcher {
  if (typeof given === "function") [given, listener] = [undefined, given];
  const options = toOptions(given);
  const watcher = new FSWatcher(toTextPath(path, "filename"), options);
  if (listener) watcher.on("change", listener);
  if (options.signal)
    watcher.once(
      "close",
      whenAborted(options.signal, () => watcher.close()),
    );
  return watcher;
}

export async function* iterateChanges(path: unknown, options?: WatchOptions | string): AsyncGenerator<object> {
  const { signal, ...others } = toOptions(options);
  const watcher = watch(path, others);
  try {
    for await (const [eventType, filename] of on(watcher, "change", { signal }))
      yield { __proto__: null, eventType, filename };
  } finally {
    watcher.close();
  }
}

function differ(left: Stats, right: Stats): boolean {
  return (["mtimeMs", "ctimeMs", "size", "mode", "ino", "dev"] as const).some((field) => left[field] !== right[field]);
}

class StatWatcher extends EventEmitter {
  #timeout: Timeout | undefined;
  #isReferenced: boolean;
  #isStopped = false;

  constructor(path: string, { interval = DEFAULT_INTERVAL, persistent = true, bigint }: WatchOptions) {
    super();
    this.#isReferenced = persistent;
    const look = (previous?: Stats): void =>
      runLater(tryStat(path, 0, bigint), (_, found) => {
        if (this.#isStopped) return;
        const current = typeof found === "object" ? found : new Stats();
        this.#timeout = setTimeout(look, interval, current);
        if (!this.#isReferenced) this.#timeout.unref();
        if (previous ? differ(previous, current) : current !== found) this.emit("change", current, previous ?? current);
      });
    look();
  }

  stop(): void {
    this.#isStopped = true;
    this.#timeout?.close();
    nextTick(() => this.emit("stop"));
  }

  ref(): this {
    this.#isReferenced = true;
    this.#timeout?.ref();
    return this;
  }

  unref(): this {
    this.#isReferenced = false;
    this.#timeout?.unref();
    return this;
  }
}

const statWatchers = new Map<string, StatWatcher>();

export function watchFile(given: unknown, options: WatchOptions | Callable, listener?: unknown): StatWatcher {
  if (typeof options === "function") [options, listener] = [{}, options];
  requireFunction(listener, "listener");
  const path = resolve(toTextPath(given));
  if (!statWatchers.has(path)) statWatchers.set(path, new StatWatcher(path, options ?? {}));
  return statWatchers.get(path)!.on("change", listener);
}

export function unwatchFile(given: unknown, listener?: Callable): void {
  const path = resolve(toTextPath(given));
  const watcher = statWatchers.get(path);
  if (!watcher || (listener && watcher.off("change", listener).listenerCount("change") > 0)) return;
  watcher.stop();
  statWatchers.delete(path);
}
