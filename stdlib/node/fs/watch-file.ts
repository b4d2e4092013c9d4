// `watchFile`: watches a file by looking at it now and then.
import { requireFunction } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { setTimeout, type Timeout } from "../../host/loop/timeouts.ts";
import { EventEmitter } from "../events.ts";
import { integerIn } from "../internal/errors.ts";
import { resolve } from "../path/functions.ts";
import { Call } from "../system/calls.ts";
import { toTextPath } from "./arguments.ts";
import { tryStat } from "./metadata.ts";
import { type Stats, Status, toStats } from "./stats.ts";
import { runLater } from "./steps.ts";

const DEFAULT_INTERVAL = 5007;
const COMPARED = ["mtimeMs", "ctimeMs", "birthtimeMs", "size", "mode", "uid", "gid", "ino", "dev"] as const;

interface Options {
  persistent?: boolean;
  interval?: number;
  bigint?: boolean;
}

/** A negated errno stands for a file that could not be looked at. */
function differ(left: Stats | int, right: Stats | int): boolean {
  if (typeof left === "number" || typeof right === "number") return left !== right;
  return COMPARED.some((field) => left[field] !== right[field]);
}

class StatWatcher extends EventEmitter {
  #timeout: Timeout | undefined;
  #isStopped = false;
  /** How many of the listeners want the program kept alive. */
  #referenceCount: int;
  #listenerCount = 1;

  constructor(path: string, { interval = DEFAULT_INTERVAL, persistent = true, bigint }: Options) {
    super();
    integerIn(interval, "interval", 0, 2 ** 32 - 1);
    this.#referenceCount = persistent ? 1 : 0;
    const absent = (): Stats => toStats(new Float64Array(Status.Count), bigint);
    let last: Stats | int | undefined;
    let lastPresent: Stats | undefined;
    const look = (): void =>
      runLater(tryStat(path, Call.Stat, bigint), (_, found) => {
        if (this.#isStopped) return;
        this.#timeout = setTimeout(look, Math.min(Math.max(interval, 1), 2 ** 31 - 1));
        if (this.#referenceCount === 0) this.#timeout.unref();
        const present = typeof found === "object" ? found : undefined;
        const [hasChanged, previous] = [last === undefined ? !present : differ(last, found!), lastPresent];
        [last, lastPresent] = [found, present ?? lastPresent];
        if (hasChanged) this.emit("change", present ?? absent(), previous ?? absent());
      });
    look();
  }

  /** A listener has been added, or has gone. */
  static count(watcher: StatWatcher, change: int): void {
    watcher.#listenerCount += change;
    if (change > 0) watcher.ref();
    else if (watcher.#referenceCount > watcher.#listenerCount) watcher.unref();
  }

  stop(): void {
    if (this.#isStopped) return;
    this.#isStopped = true;
    this.#timeout?.close();
    nextTick(() => this.emit("stop"));
  }

  ref(): this {
    if (this.#referenceCount < this.#listenerCount) this.#referenceCount++;
    this.#timeout?.ref();
    return this;
  }

  unref(): this {
    if (this.#referenceCount > 0 && --this.#referenceCount === 0) this.#timeout?.unref();
    return this;
  }
}

const watchers = new Map<string, StatWatcher>();

export function watchFile(given: unknown, options: unknown, listener?: unknown): StatWatcher {
  const path = resolve(toTextPath(given));
  if (typeof options !== "object" || options === null) [options, listener] = [{}, options ?? listener];
  requireFunction(listener, "listener");
  const known = watchers.get(path);
  if (known) StatWatcher.count(known, 1);
  else watchers.set(path, new StatWatcher(path, options as Options));
  return watchers.get(path)!.on("change", listener);
}

export function unwatchFile(given: unknown, listener?: unknown): void {
  const path = resolve(toTextPath(given));
  const watcher = watchers.get(path);
  if (!watcher) return;
  const before = watcher.listenerCount("change");
  if (typeof listener === "function") watcher.off("change", listener as Callable);
  else watcher.removeAllListeners("change");
  const left = watcher.listenerCount("change");
  if (left > 0) return void (left < before && StatWatcher.count(watcher, -1));
  watcher.stop();
  watchers.delete(path);
}
