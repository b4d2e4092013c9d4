// The socket between a parent and its child. It carries messages, and a descriptor with any of them.
import { closeWatcher, Readiness, setInterest, setReferenced, watch, type Watcher } from "../../host/loop/io.ts";
import { allocate, type Buffer } from "../buffer/buffer.ts";
import { closeDescriptor, Errno } from "../system/calls.ts";
import type { Framing } from "./framing.ts";

const READ_BYTES = 64 * 1024;

const passedDescriptor = new Int32Array(1);

interface Outgoing {
  bytes: Uint8Array;
  /** Goes with the first byte, and is closed then. -1 if there is none. */
  passed: int;
  readonly callback: (errno: int) => void;
  next: Outgoing | undefined;
}

export class Wire {
  /** -1 once it is closed. */
  fd: int;
  queuedBytes: int = 0;
  /** Those that have come and that no message has claimed yet. */
  readonly descriptors: int[] = [];
  readonly #framing: Framing;
  readonly #onMessage: (message: unknown) => void;
  readonly #onClosed: () => void;
  readonly #watcher: Watcher;
  #isReferenced = true;
  #isEnding = false;
  #first: Outgoing | undefined;
  #last: Outgoing | undefined;
  /** Starts with what has come of the next message. */
  #incoming = allocate(0);
  #incomingCount: int = 0;

  /** `fd` must not block. */
  constructor(fd: int, framing: Framing, onMessage: (message: unknown) => void, onClosed: () => void) {
    this.fd = fd;
    this.#framing = framing;
    this.#onMessage = onMessage;
    this.#onClosed = onClosed;
    this.#watcher = watch(fd, (ready) => {
      if (ready & Readiness.Writable) this.#flush();
      if (ready & Readiness.Readable && this.fd >= 0) this.#read();
    });
    this.#updateInterest();
  }

  /** What has yet to be sent keeps the program alive, whether or not the channel does. */
  #updateInterest(): void {
    if (this.fd < 0) return;
    setReferenced(this.#watcher, this.#isReferenced || !!this.#first);
    setInterest(this.#watcher, Readiness.Readable | (this.#first ? Readiness.Writable : 0));
  }

  setReferenced(isReferenced: boolean): void {
    this.#isReferenced = isReferenced;
    this.#updateInterest();
  }

  encode(message: unknown): Uint8Array {
    return this.#framing.encode(message);
  }

  /** It takes over `passed`. The callback gets 0 or an errno, perhaps before this returns. */
  send(bytes: Uint8Array, passed: int, callback: (errno: int) => void): void {
    const outgoing: Outgoing = { bytes, passed, callback, next: undefined };
    if (this.#first) this.#last!.next = outgoing;
    else this.#first = outgoing;
    this.#last = outgoing;
    this.queuedBytes += bytes.length;
    if (this.#first === outgoing) this.#flush();
  }

  #flush(): void {
    for (let outgoing; (outgoing = this.#first);) {
      const count = this.fd < 0 ? -Errno.BrokenPipe : $sendWithDescriptor(this.fd, outgoing.bytes, outgoing.passed);
      if (count === -Errno.Again) break;
      if (outgoing.passed >= 0) closeDescriptor(outgoing.passed);
      outgoing.passed = -1;
      const done = count < 0 ? outgoing.bytes.length : count;
      this.queuedBytes -= done;
      outgoing.bytes = outgoing.bytes.subarray(done);
      if (outgoing.bytes.length > 0) continue;
      this.#first = outgoing.next;
      outgoing.callback(Math.max(0, -count));
    }
    if (this.#isEnding && !this.#first) this.#close();
    this.#updateInterest();
  }

  #read(): void {
    const seen = this.#incomingCount;
    if (this.#incoming.length - seen < READ_BYTES / 2) this.#keep(this.#incoming.subarray(0, seen) as Buffer);
    const count = $receiveWithDescriptor(this.fd, this.#incoming.subarray(seen), passedDescriptor);
    if (count === -Errno.Again) return;
    if (count <= 0) return this.#close();
    if (passedDescriptor[0] >= 0) this.descriptors.push(passedDescriptor[0]);
    let rest = this.#incoming.subarray(0, (this.#incomingCount += count)) as Buffer;
    for (let size = this.#framing.measure(rest, seen); size > 0; size = this.#framing.measure(rest, 0)) {
      this.#onMessage(this.#framing.decode(rest.subarray(0, size) as Buffer));
      rest = rest.subarray(size) as Buffer;
    }
    if (rest.length < this.#incomingCount) this.#keep(rest);
  }

  /** Moves the start of a message to the front of a buffer that has room for more. */
  #keep(start: Buffer): void {
    const size = start.length < READ_BYTES / 2 ? READ_BYTES : 4 * start.length;
    if (this.#incoming.length !== size) this.#incoming = allocate(size);
    this.#incoming.set(start);
    this.#incomingCount = start.length;
  }

  /** Closes it once all has been sent. */
  end(): void {
    this.#isEnding = true;
    this.#flush();
  }

  #close(): void {
    if (this.fd < 0) return;
    closeWatcher(this.#watcher, () => {});
    for (const fd of [this.fd, ...this.descriptors.splice(0)]) closeDescriptor(fd);
    this.fd = -1;
    this.#flush();
    this.#onClosed();
  }
}
