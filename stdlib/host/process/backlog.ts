// Sends on what standard output or standard error had no room for, and keeps the program alive until it has gone.
import { Readiness, setInterest, watch, type Watcher } from "../loop/io.ts";
import { reportFailure, standardStream } from "./stdio.ts";

interface Waiter {
  /** In the whole of the output. */
  readonly position: number;
  readonly callback: (errno: int) => void;
  next: Waiter | undefined;
}

interface Backlog {
  readonly watcher: Watcher;
  /** Whether the console wrote all of it. */
  isOnlyLogs: boolean;
  first: Waiter | undefined;
  last: Waiter | undefined;
}

const backlogs: (Backlog | undefined)[] = [undefined, undefined, undefined];

function send(fd: int): void {
  const backlog = backlogs[fd]!;
  const errno = $sendBacklog(fd);
  const left = $outputBacklog(fd);
  const sent = $outputTotal(fd) - left;
  if (left === 0) setInterest(backlog.watcher, Readiness.None);
  for (let waiter; (waiter = backlog.first) !== undefined && (left === 0 || waiter.position <= sent);) {
    backlog.first = waiter.next;
    waiter.callback(errno);
  }
  if (errno !== 0) reportFailure(standardStream(fd), errno, backlog.isOnlyLogs);
}

/** Must follow each write. Gives the size of the backlog. */
export function watchBacklog(fd: int, ofConsole: boolean): int {
  const size = $outputBacklog(fd);
  if (size === 0) return 0;
  const backlog = (backlogs[fd] ??= {
    watcher: watch(fd, () => send(fd)),
    isOnlyLogs: true,
    first: undefined,
    last: undefined,
  });
  backlog.isOnlyLogs &&= ofConsole;
  setInterest(backlog.watcher, Readiness.Writable);
  return size;
}

/** Calls back, in order and perhaps at once, when all that has been written so far has gone. It must only queue a tick. */
export function whenSent(fd: int, callback: (errno: int) => void): void {
  const backlog = backlogs[fd];
  if (backlog === undefined || backlog.watcher.interest === Readiness.None) return callback(0);
  const waiter: Waiter = { position: $outputTotal(fd), callback, next: undefined };
  if (backlog.first === undefined) backlog.first = waiter;
  else backlog.last!.next = waiter;
  backlog.last = waiter;
}
