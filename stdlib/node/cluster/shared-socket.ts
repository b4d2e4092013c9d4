// A socket that the primary has bound on behalf of its workers.
import { closeWatcher, Readiness, setInterest, watch, type Watcher } from "../../host/loop/io.ts";
import { setTimeout } from "../../host/loop/timeouts.ts";
import { BareHandle } from "../child_process/handles.ts";
import { closeBound } from "../net/bound-socket.ts";
import { closeDescriptor, Errno } from "../system/calls.ts";
import type { Line } from "./state.ts";

const ACCEPT_RETRY_MILLISECONDS = 50;

export class SharedSocket {
  readonly fd: int;
  readonly #key: string;
  readonly #path: string | undefined;
  readonly #users = new Set<Line>();
  /** Those that have answered for their last connection, in the order of their turns. */
  readonly #idle = new Set<Line>();
  /** Connections that a worker has turned down. */
  readonly #returned: int[] = [];
  /** Undefined if the workers take connections for themselves. */
  readonly #watcher: Watcher | undefined;

  constructor(key: string, fd: int, path: string | undefined, dealsOut: boolean) {
    this.fd = fd;
    this.#key = key;
    this.#path = path;
    if (dealsOut) this.#watcher = watch(fd, () => this.#accept());
  }

  get dealsOut(): boolean {
    return this.#watcher !== undefined;
  }

  add(line: Line): void {
    this.#users.add(line);
    this.#offer(line);
  }

  /** Gives whether that was the last, which closes the socket. */
  remove(line: Line): boolean {
    this.#users.delete(line);
    this.#idle.delete(line);
    this.#dealReturned();
    if (this.#users.size > 0) return false;
    if (this.#watcher) closeWatcher(this.#watcher, () => {});
    closeBound(this.fd, this.#path);
    return true;
  }

  #offer(line: Line): void {
    if (this.#users.has(line)) this.#idle.add(line);
    this.#dealReturned();
  }

  /** While no worker is idle, connections wait in the system's backlog. */
  #dealReturned(): void {
    while (this.#returned.length > 0 && this.#idle.size > 0) this.#deal(this.#returned.shift()!);
    if (this.#users.size === 0) this.#returned.splice(0).forEach(closeDescriptor);
    if (this.#watcher) setInterest(this.#watcher, this.#idle.size > 0 ? Readiness.Readable : Readiness.None);
  }

  #accept(): void {
    const fd = $acceptConnection(this.fd);
    if (fd >= 0) {
      this.#deal(fd);
      this.#dealReturned();
    } else if (fd === -Errno.TooManyFiles || fd === -Errno.TooManyInSystem) {
      setInterest(this.#watcher!, Readiness.None);
      setTimeout(() => this.#dealReturned(), ACCEPT_RETRY_MILLISECONDS);
    }
  }

  #deal(fd: int): void {
    const [line] = this.#idle;
    this.#idle.delete(line);
    const onAnswer = ({ accepted }: Indexable): void => {
      if (accepted) closeDescriptor(fd);
      else this.#returned.push(fd);
      // One that has gone does not answer at all.
      if (accepted === undefined) this.#dealReturned();
      else this.#offer(line);
    };
    line.ask({ act: "newconn", key: this.#key }, onAnswer, new BareHandle(fd));
  }
}
