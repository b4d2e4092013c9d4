// This thread's end of a port, as the event loop sees it. runtime/threads/ports.c keeps the messages.
import { asyncContext } from "../../es/promise/jobs.ts";
import { closeWatcher, holdLoop, watch } from "../../host/loop/io.ts";
import { runTask } from "../../host/loop/ticks.ts";
import { emitWarning } from "../../host/process/warnings.ts";
import { cloneError, detachBuffers } from "../cloneable.ts";
import { listenForBell } from "../shared-memory/bell.ts";
import { SharedArrayBuffer } from "../shared-memory/buffer.ts";
import { seal, unseal } from "./envelope.ts";

/** A port delivers those that it had when its turn came, or this many, and then lets the loop go on. */
const MIN_BATCH = 1000;

export interface Letter {
  readonly value: unknown;
  readonly ports: object[];
}

export interface Recipient {
  onMessage(letter: Letter): void;
  onUnreadable?(error: unknown): void;
  onClose?(): void;
}

/** How the program's ports and their mailboxes lead to one another. port.ts provides these. */
export const ports = {} as { mailboxOf(value: unknown): Mailbox | undefined; create(mailbox: Mailbox): object };

const byAddress = new Map<int, Mailbox>();
let lastCopyId = 0;
let lastSerial = 0;

/** As under Node, the oldest goes first. */
function serveReady(): void {
  const ready = Array.from({ length: $countReadyPorts() }, () => byAddress.get($takeReadyPort()) ?? []).flat();
  for (const mailbox of ready.toSorted((a, b) => a.serial - b.serial)) mailbox.serve();
}

export class Mailbox {
  recipient: Recipient | undefined;
  /** False from the moment that it is closed or sent away. */
  isOpen = true;
  /** 0 once the port is no longer this object's. */
  address: int;
  readonly serial = ++lastSerial;
  readonly #context = asyncContext;
  /** Objects that a message from this same thread refers to. */
  readonly #copies = new Map<int, object>();
  #isStarted = false;
  #isReferenced = false;

  constructor(address: int) {
    listenForBell(serveReady);
    this.address = address;
    byAddress.set(address, this);
  }

  static pair(): [Mailbox, Mailbox] {
    const first = $openPorts();
    return [new Mailbox(first), new Mailbox($peerPort(first))];
  }

  /** It gets what any other of that name posts, in any thread. */
  static broadcaster(name: string, listens = true): Mailbox {
    const bytes = new Uint8Array(2 * name.length);
    $encodeUtf16(bytes, 0, bytes.length, name);
    return new Mailbox($openBroadcaster(bytes, listens));
  }

  /** For a name under which one mailbox listens at most, since a port can go to only one. */
  static postOnce(name: string, value: unknown, transfer: readonly object[]): void {
    const sender = Mailbox.broadcaster(name, false);
    try {
      sender.post(value, transfer);
    } finally {
      sender.close();
    }
  }

  get isReferenced(): boolean {
    return this.#isReferenced;
  }

  setReferenced(isWanted: boolean): void {
    const isReferenced = isWanted && this.address !== 0;
    if (this.#isReferenced !== isReferenced) holdLoop(isReferenced);
    this.#isReferenced = isReferenced;
  }

  /** Messages wait while it is not started. */
  setStarted(isStarted: boolean): void {
    this.#isStarted = isStarted;
    if (isStarted && this.isOpen && $countMessages(this.address) !== 0) $markPortReady(this.address);
  }

  /** `transfer` has passed `checkTransferList`. */
  post(value: unknown, transfer: readonly object[] = []): void {
    const moved = transfer.filter(ports.mailboxOf);
    const mailboxes = moved.map((port) => ports.mailboxOf(port)!);
    if (mailboxes.includes(this)) throw cloneError("Transfer list contains source port");
    const attachments: (int | object)[] = mailboxes.map(({ address }) => address);
    const peer = this.isOpen ? byAddress.get($peerPort(this.address)) : undefined;
    const leaveCopy = peer && ((copy: object): int => peer.#keepCopy(copy));
    const bytes = seal(value, { ports: moved, attachments, leaveCopy });
    // A getter in the value may have closed one.
    if (mailboxes.some(({ isOpen }) => !isOpen)) throw cloneError("MessagePort in transfer list is already detached");
    const isLost = peer !== undefined && mailboxes.includes(peer);
    if (isLost) emitWarning("The target port was posted to itself, and the communication channel was lost");
    detachBuffers(transfer);
    for (const mailbox of mailboxes) mailbox.giveUp();
    $postMessage(this.isOpen && !isLost ? this.address : 0, bytes, attachments);
  }

  #keepCopy(copy: object): int {
    // No other thread's numbers are the same, in case the port goes there.
    const id = $threadId(0) * 2 ** 32 + ++lastCopyId;
    this.#copies.set(id, copy);
    return id;
  }

  /** Undefined if no message waits. */
  take(): Letter | undefined {
    if (this.address === 0 || $countMessages(this.address) <= 0) return undefined;
    const attachments: (int | object)[] = [];
    const bytes = $takeMessage(this.address, attachments, SharedArrayBuffer.prototype);
    const objects = attachments.map((item) => (typeof item === "number" ? ports.create(new Mailbox(item)) : item));
    const value = unseal(bytes, objects, (id) => {
      const copy = this.#copies.get(id);
      this.#copies.delete(id);
      return copy;
    });
    return { value, ports: objects.filter((_, index) => typeof attachments[index] === "number") };
  }

  #deliverNext(): void {
    let letter;
    try {
      letter = this.take()!;
    } catch (error) {
      return this.recipient!.onUnreadable?.(error);
    }
    this.recipient!.onMessage(letter);
  }

  /** Delivers a batch, or all that waits. Each message is a callback of its own. */
  serve(takesAll = false): void {
    if (!this.isOpen) return;
    let waiting = $countMessages(this.address);
    for (let left = takesAll ? Infinity : Math.max(waiting, MIN_BATCH); waiting > 0; left--) {
      if (!this.#isStarted) return;
      if (left === 0) return $markPortReady(this.address);
      runTask(this.#deliverNext, this, [], this.#context);
      waiting = this.address === 0 ? 0 : $countMessages(this.address);
    }
    if (waiting < 0) this.close();
  }

  #forget(): int {
    const { address } = this;
    byAddress.delete(address);
    this.address = 0;
    return address;
  }

  #finishLater(): void {
    this.isOpen = false;
    closeWatcher(
      watch(-1, () => {}),
      () => {
        if (this.address !== 0) $closePort(this.#forget());
        this.setReferenced(false);
        this.recipient?.onClose?.();
      },
    );
  }

  /** As under Node, the port itself closes at the end of the loop's turn, so a batch that is under way goes on. */
  close(): void {
    if (this.isOpen) this.#finishLater();
  }

  /** Gives the port's address, for another mailbox to take over. */
  giveUp(): int {
    this.#finishLater();
    return this.#forget();
  }
}
