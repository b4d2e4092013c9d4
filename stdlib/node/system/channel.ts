// A descriptor that does not block, driven by the event loop: a socket, a pipe or a terminal.
import { closeWatcher, Readiness, setInterest, setReferenced, watch, type Watcher } from "../../host/loop/io.ts";
import { closeDescriptor, Errno } from "./calls.ts";

const READ_BYTES = 64 * 1024;

/** Every channel reads into this, so a reader must copy what it keeps. */
const incoming = new Uint8Array(READ_BYTES);

/** `count` is 0 at the end, and a negated errno after a failure. Reading has stopped in both cases. */
export type Reader = (bytes: Uint8Array, count: int) => void;

export class Channel {
  /** -1 once it is closed. */
  fd: int;
  onRead: Reader;
  bytesRead: int = 0;
  bytesWritten: int = 0;
  readonly #watcher: Watcher;
  #isReading = false;
  #isReferenced = true;
  #unwritten: Uint8Array | undefined = undefined;
  #onWritable: ((errno: int) => void) | undefined = undefined;

  constructor(fd: int, onRead: Reader) {
    this.fd = fd;
    this.onRead = onRead;
    this.#watcher = watch(fd, (ready) => {
      if (ready & Readiness.Writable) this.#flush();
      if (ready & Readiness.Readable && this.#isReading) this.#read();
    });
  }

  /** A write or a connection that is under way keeps the program alive, whether or not the channel does. */
  #updateInterest(): void {
    if (this.fd < 0) return;
    const isWriting = this.#onWritable !== undefined;
    setReferenced(this.#watcher, this.#isReferenced || isWriting);
    setInterest(this.#watcher, (this.#isReading ? Readiness.Readable : 0) | (isWriting ? Readiness.Writable : 0));
  }

  setReading(isReading: boolean): void {
    if (isReading === this.#isReading) return;
    this.#isReading = isReading && this.fd >= 0;
    this.#updateInterest();
  }

  setReferenced(isReferenced: boolean): void {
    this.#isReferenced = isReferenced;
    this.#updateInterest();
  }

  #read(): void {
    const count = $readSome(this.fd, incoming);
    if (count === -Errno.Again) return;
    if (count > 0) this.bytesRead += count;
    else this.setReading(false);
    this.onRead(incoming, count);
  }

  /** Writes what the kernel takes at once of the first `count` bytes. Gives how many, or a negated errno. */
  tryWrite(bytes: Uint8Array, count: int): int {
    const written = $writeSome(this.fd, bytes, count);
    if (written > 0) this.bytesWritten += written;
    return written === -Errno.Again ? 0 : written;
  }

  /** One write at a time. The callback gets 0 or an errno, perhaps before this returns. */
  write(bytes: Uint8Array, callback: (errno: int) => void): void {
    this.#unwritten = bytes;
    this.#onWritable = callback;
    this.#flush();
  }

  /** Takes the place of a write. */
  whenWritable(callback: (errno: int) => void): void {
    this.#onWritable = callback;
    this.#updateInterest();
  }

  #flush(): void {
    const bytes = this.#unwritten;
    const written = bytes?.length ? this.tryWrite(bytes, bytes.length) : 0;
    if (!bytes || written < 0 || written === bytes.length) return this.#finishWrite(written < 0 ? -written : 0);
    this.#unwritten = bytes.subarray(written);
    this.#updateInterest();
  }

  #finishWrite(errno: int): void {
    const callback = this.#onWritable;
    this.#unwritten = this.#onWritable = undefined;
    this.#updateInterest();
    callback?.(errno);
  }

  /** A write that is under way is canceled. The standard descriptors stay open. */
  close(onClosed: () => void): void {
    if (this.fd > 2) closeDescriptor(this.fd);
    this.fd = -1;
    this.#isReading = false;
    closeWatcher(this.#watcher, () => {
      this.#finishWrite(Errno.Canceled);
      onClosed();
    });
  }
}
