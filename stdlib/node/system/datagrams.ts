// A UDP socket, driven by the event loop.
import { asyncContext, setAsyncContext } from "../../es/promise/jobs.ts";
import { closeWatcher, Readiness, setInterest, setReferenced, watch, type Watcher } from "../../host/loop/io.ts";
import { nextTick, runCheckpoint } from "../../host/loop/ticks.ts";
import { Buffer } from "../buffer/buffer.ts";
import { closeDescriptor, Errno } from "./calls.ts";
import type { Endpoint } from "./sockets.ts";

/** No more are read in one turn, so that a flood cannot starve the rest of the loop. */
const MAX_BATCH = 32;

const incoming = new Uint8Array(64 * 1024);

export interface Sender {
  address: string;
  family: string;
  port: int;
  size: int;
}

interface Outgoing {
  readonly bytes: Uint8Array;
  readonly target: Endpoint | undefined;
  readonly callback: (errno: int) => void;
  next: Outgoing | undefined;
}

export class DatagramChannel {
  /** -1 once it is closed. */
  fd: int;
  /** Of the datagrams that the system has had no room for. */
  queuedCount: int = 0;
  queuedBytes: int = 0;
  readonly #watcher: Watcher;
  readonly #onMessage: (message: Buffer, sender: Sender) => void;
  readonly #onFailure: (errno: int) => void;
  #isReferenced = true;
  #first: Outgoing | undefined;
  #last: Outgoing | undefined;

  /** It receives from now on. `fd` must not block. */
  constructor(fd: int, onMessage: (message: Buffer, sender: Sender) => void, onFailure: (errno: int) => void) {
    this.fd = fd;
    this.#onMessage = onMessage;
    this.#onFailure = onFailure;
    this.#watcher = watch(fd, (ready) => {
      if (ready & Readiness.Writable) this.#sendQueued();
      if (ready & Readiness.Readable) this.#receive();
    });
    this.#updateInterest();
  }

  /** What has yet to be sent keeps the program alive, whether or not the channel does. */
  #updateInterest(): void {
    setReferenced(this.#watcher, this.#isReferenced || !!this.#first);
    if (this.fd >= 0) setInterest(this.#watcher, Readiness.Readable | (this.#first ? Readiness.Writable : 0));
  }

  setReferenced(isReferenced: boolean): void {
    this.#isReferenced = isReferenced;
    this.#updateInterest();
  }

  #receive(): void {
    for (let count = 0; count < MAX_BATCH && this.fd >= 0; count++) {
      const sender: unknown[] = [];
      const size = $receiveDatagram(this.fd, incoming, sender);
      if (size < 0) return size === -Errno.Again ? undefined : this.#onFailure(-size);
      const [address, version, port] = sender as [string, int, int];
      this.#onMessage(Buffer.from(incoming.subarray(0, size)), { address, family: `IPv${version}`, port, size });
      // Each message is a callback of its own.
      const context = asyncContext;
      runCheckpoint();
      setAsyncContext(context);
    }
  }

  /** False if it has to wait. */
  #trySend({ bytes, target, callback }: Outgoing): boolean {
    const result = $sendDatagram(this.fd, bytes, target?.address, target?.port ?? 0);
    if (result === -Errno.Again) return false;
    nextTick(callback, Math.max(0, -result));
    return true;
  }

  #dequeue(): void {
    this.queuedCount--;
    this.queuedBytes -= this.#first!.bytes.length;
    this.#first = this.#first!.next;
  }

  #sendQueued(): void {
    while (this.#first && this.#trySend(this.#first)) this.#dequeue();
    this.#updateInterest();
  }

  /** A connected socket needs no target. The callback gets 0 or an errno, and never before this returns. */
  send(bytes: Uint8Array, target: Endpoint | undefined, callback: (errno: int) => void): void {
    const outgoing: Outgoing = { bytes, target, callback, next: undefined };
    if (!this.#first && this.#trySend(outgoing)) return;
    if (this.#first) this.#last!.next = outgoing;
    else this.#first = outgoing;
    this.#last = outgoing;
    this.queuedCount++;
    this.queuedBytes += bytes.length;
    this.#updateInterest();
  }

  /** What has not been sent is canceled. */
  close(): void {
    closeDescriptor(this.fd);
    this.fd = -1;
    closeWatcher(this.#watcher, () => {
      for (; this.#first; this.#dequeue()) nextTick(this.#first.callback, Errno.Canceled);
    });
  }
}
