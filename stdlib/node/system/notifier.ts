// Hearing of changes to files. All watchers share one notifier, since a system gives each user only a few.
import { asyncContext } from "../../es/promise/jobs.ts";
import { Readiness, setInterest, setReferenced, watch, type Watcher } from "../../host/loop/io.ts";
import { runTask } from "../../host/loop/ticks.ts";

/** As runtime/system/platform.h has them. */
export enum Notice {
  Changed = 1,
  /** Something appeared, moved or went. */
  Renamed = 2,
  /** The file is gone, and so is the watch. */
  Ended = 4,
  /** The system has dropped notices. Every subscriber hears of it. */
  Overflow = 8,
}

/** `name` has a character for each byte, and is empty if the notice is about what is watched itself. */
export type Listener = (notice: Notice, name: string) => void;

const subscribers = new Map<int, Set<Subscription>>();
let notifier: Watcher | undefined = undefined;
let referencedCount = 0;

function deliverNotices(): void {
  const notices = $readNotices(notifier!.fd);
  for (let at = 0; at < notices.length; at += 3) {
    const [id, notice, name] = notices.slice(at, at + 3) as [int, Notice, string];
    const groups = notice === Notice.Overflow ? [...subscribers.values()] : [subscribers.get(id) ?? []];
    if (notice === Notice.Ended) subscribers.delete(id);
    for (const subscription of groups.flatMap((group) => [...group])) subscription.deliver(notice, name);
  }
}

export class Subscription {
  readonly #id: int;
  readonly #context = asyncContext;
  #listener: Listener | undefined;
  #isReferenced = false;

  constructor(id: int, listener: Listener) {
    this.#id = id;
    this.#listener = listener;
  }

  deliver(notice: Notice, name: string): void {
    if (this.#listener) runTask(this.#listener, undefined, [notice, name], this.#context);
  }

  /** Whether it keeps the program alive. It does not at first. */
  setReferenced(isReferenced: boolean): void {
    if (!this.#listener || this.#isReferenced === isReferenced) return;
    this.#isReferenced = isReferenced;
    referencedCount += isReferenced ? 1 : -1;
    setReferenced(notifier!, referencedCount > 0);
  }

  close(): void {
    this.setReferenced(false);
    this.#listener = undefined;
    const group = subscribers.get(this.#id);
    if (!group?.delete(this) || group.size > 0) return;
    subscribers.delete(this.#id);
    $removeWatch(notifier!.fd, this.#id);
  }
}

/** Gives a negated errno if the path cannot be watched. A path that is bytes ends in a zero. */
export function subscribe(path: string | Uint8Array, listener: Listener): Subscription | int {
  if (!notifier) {
    const fd = $openNotifier();
    if (fd < 0) return fd;
    notifier = watch(fd, deliverNotices);
    setReferenced(notifier, false);
    setInterest(notifier, Readiness.Readable);
  }
  const id = $addWatch(notifier.fd, path);
  if (id < 0) return id;
  const subscription = new Subscription(id, listener);
  subscribers.set(id, (subscribers.get(id) ?? new Set<Subscription>()).add(subscription));
  return subscription;
}
