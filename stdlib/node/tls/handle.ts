// A TLS socket's `_handle`. To the socket it is what a descriptor's channel is, but the bytes pass through OpenSSL.
//
// A program's code never runs inside a call to OpenSSL unless that needs its answer: the rest waits in `#tasks`. Those
// run before any more is read or written, so nothing passes to or from a peer until its certificate has been judged.
import { nextTick } from "../../host/loop/ticks.ts";
import { clearErrors, opensslError } from "../openssl/errors.ts";
import { lib } from "../openssl/libcrypto.ts";
import type { Foreign } from "../foreign/library.ts";
import type { Duplex } from "../stream.ts";
import { Errno } from "../system/calls.ts";
import type { Reader } from "../system/channel.ts";
import { type Hooks, scope } from "./callbacks.ts";
import type { Connection } from "./connection.ts";
import { ssl } from "./libssl.ts";
import { Transport } from "./transport.ts";

/** What SSL_get_error says. */
enum Outcome {
  Failed = 1,
  FailedInSystem = 5,
  Closed = 6,
}

/** The most that is encrypted at once, and so the most that a connection's buffer grows to. */
const SLICE_BYTES = 64 * 1024;
const RECORD_BYTES = 16 * 1024;
const RECORDS_BYTES = SLICE_BYTES + RECORD_BYTES;
const NOTHING = new Uint8Array(0);

/** Sending consumes or copies these before anything else can run. */
const records = new Uint8Array(RECORDS_BYTES);
/** A reader borrows this, and may cause another connection to read meanwhile. */
let spareText: Uint8Array | undefined;

export interface Owner extends Hooks {
  onError(error: Error): void;
}

export class TlsHandle {
  onRead: Reader = () => {};
  bytesRead: int = 0;
  bytesWritten: int = 0;
  /** Whether a handshake has been finished and judged. */
  isEstablished = false;
  readonly connection: Connection;
  readonly transport: Transport;
  readonly #owner: Owner;
  readonly #tasks: (() => void)[] = [];
  #isStarted: boolean;
  #isReading = false;
  #isClosed = false;
  /** OpenSSL must not be run again after a failure. */
  #hasFailed = false;
  #hasInput = false;
  /** OpenSSL has run since its output was last emptied. */
  #mayHaveOutput = false;
  #hasEnded = false;
  #isPumping = false;
  #isDue = false;
  /** The count of answers that the program owes. */
  #awaited: int = 0;
  #callDepth: int = 0;
  #unwritten: Uint8Array = NOTHING;
  #onWritten: ((errno: int) => void) | undefined = undefined;
  /** How much of the coming write `tryWrite` has encrypted already. */
  #encryptedAhead: int = 0;
  #onFinished: (() => void) | undefined = undefined;

  constructor(connection: Connection, stream: Duplex, owner: Owner) {
    this.connection = connection;
    this.#owner = owner;
    this.#isStarted = connection.isServer;
    this.transport = new Transport(
      stream,
      (bytes, count) => this.#receive(bytes, count),
      () => this.pump(),
    );
  }

  get fd(): int {
    return this.transport.socket?._handle?.fd ?? -1;
  }

  /** The task runs as soon as OpenSSL has returned. */
  defer(task: () => void): void {
    this.#tasks.push(task);
  }

  /** The same, but the connection stands still until the task has called `resume`. */
  await(task: (resume: () => void) => void): void {
    this.#awaited++;
    this.defer(() =>
      task(() => {
        this.#awaited--;
        this.pump();
      }),
    );
  }

  start(): void {
    this.#isStarted = this.#hasInput = true;
    this.pump();
  }

  #receive(bytes: Uint8Array, count: int): void {
    if (this.#isClosed) return;
    if (count < 0) return this.onRead(bytes, count);
    if (count > 0 && !this.#hasFailed && !this.#hasEnded) lib.BIO_write(this.connection.incoming, bytes, count);
    this.#hasInput = true;
    this.pump();
  }

  /** Gives a count of bytes, or a negated Outcome, or 0 if OpenSSL waits for something. */
  #run(operation: Foreign, bytes?: Uint8Array, count?: int): int {
    const { address } = this.connection;
    const outer = scope.enter(this.#owner);
    this.#callDepth++;
    const result = operation(address, bytes, count);
    this.#callDepth--;
    this.#mayHaveOutput = true;
    scope.enter(outer);
    const outcome = result > 0 ? 0 : ssl.SSL_get_error(address, result);
    if (outcome === Outcome.Failed || outcome === Outcome.FailedInSystem) this.#fail(opensslError("TLS failed"));
    if (this.#isClosed && this.#callDepth === 0) this.connection.release();
    return result > 0 ? result : outcome === Outcome.Closed ? -outcome : 0;
  }

  #fail(error: Error): void {
    this.#hasFailed = true;
    this.defer(() => {
      this.#flush();
      this.#owner.onError(error);
    });
  }

  #flush(): void {
    while (this.#mayHaveOutput && !this.#isClosed && this.#awaited === 0) {
      const count = lib.BIO_read(this.connection.outgoing, records, RECORDS_BYTES);
      this.#mayHaveOutput = count === RECORDS_BYTES;
      if (count > 0) this.transport.send(records, count);
    }
  }

  /** Whether the connection may go on. A peer that the tasks refuse never gets the end of the handshake. */
  #settle(): boolean {
    while (this.#tasks.length > 0 && !this.#isClosed) this.#tasks.shift()!();
    this.#flush();
    return !this.#isClosed && this.#awaited === 0;
  }

  #shakeHands(): void {
    this.#hasInput = false;
    if (this.#run(ssl.SSL_do_handshake) > 0 || this.#awaited > 0) this.#hasInput = true;
  }

  /** Gives the reader a record, joined to those after it for as long as they are full. */
  #readRecords(): void {
    const text = spareText ?? new Uint8Array(SLICE_BYTES + 2 * RECORD_BYTES);
    let total: int = 0;
    let count: int;
    spareText = undefined;
    do {
      count = this.#run(ssl.SSL_read, total === 0 ? text : text.subarray(total), RECORD_BYTES);
      total += Math.max(count, 0);
      // OpenSSL takes one record at a time out of the buffer, and that has been given whole.
      this.#hasInput = count > 0 && !this.#isClosed && lib.BIO_ctrl_pending(this.connection.incoming) > 0;
    } while (
      count === RECORD_BYTES &&
      this.#hasInput &&
      this.#tasks.length === 0 &&
      total + RECORD_BYTES <= text.length
    );
    this.#hasInput ||= this.#awaited > 0;
    this.bytesRead += total;
    if (count > 0 && this.#tasks.length > 0) this.#settle();
    if (total > 0 && !this.#isClosed) this.onRead(text, total);
    spareText = text;
    if (count === -Outcome.Closed && !this.#isClosed) this.#end();
  }

  #end(): void {
    this.#hasEnded = true;
    this.onRead(NOTHING, 0);
  }

  get #wantsInput(): boolean {
    return this.#isReading || !this.isEstablished;
  }

  /** Whether it did anything. */
  #advanceReading(): boolean {
    if (this.#hasEnded || !this.#wantsInput) return false;
    if (this.#hasInput && this.#isStarted && !this.#hasFailed) {
      if (this.isEstablished) this.#readRecords();
      else this.#shakeHands();
    } else if (this.transport.hasEnded) this.#end();
    else return false;
    return true;
  }

  #finishWrite(errno: int): void {
    const callback = this.#onWritten;
    this.#onWritten = undefined;
    this.#unwritten = NOTHING;
    callback?.(errno);
  }

  #advanceWriting(): boolean {
    if (!this.transport.isFlushed) return false;
    const bytes = this.#unwritten;
    if (this.#onWritten && this.#hasFailed) this.#finishWrite(Errno.Protocol);
    else if (!this.isEstablished) return false;
    else if (bytes.length > 0) {
      const count = this.#run(ssl.SSL_write, bytes, Math.min(bytes.length, SLICE_BYTES));
      if (count < 0) this.#finishWrite(Errno.Protocol);
      if (count <= 0) return this.#tasks.length > 0;
      this.bytesWritten += count;
      this.#unwritten = bytes.subarray(count);
    } else if (this.#onWritten) this.#finishWrite(0);
    else if (this.#onFinished) this.#sayFarewell();
    else return false;
    return true;
  }

  /** Does all that can be done now. A call from within only asks for another round. */
  pump(): void {
    this.#isDue = true;
    if (this.#isPumping) return;
    this.#isPumping = true;
    try {
      while (this.#isDue && this.#settle()) {
        this.#isDue = false;
        if (this.#advanceWriting() || this.#advanceReading()) this.#isDue = true;
      }
    } finally {
      this.#isPumping = false;
    }
    const isBlocked = this.#awaited > 0 || (this.#hasInput && !this.#isStarted);
    if (!this.#isClosed) this.transport.setReading(this.#wantsInput && !isBlocked);
  }

  setReading(isReading: boolean): void {
    if (this.#isReading === isReading) return;
    this.#isReading = isReading;
    if (isReading && !this.#isPumping) nextTick(() => this.pump());
  }

  /** All of it or none. After none, the same bytes must be written next, as with SSL_write. */
  tryWrite(bytes: Uint8Array, count: int): int {
    const isIdle =
      !this.#onWritten && this.#tasks.length + this.#awaited + this.#callDepth + this.#encryptedAhead === 0;
    if (!isIdle || !this.isEstablished || this.#hasFailed || count > SLICE_BYTES || !this.transport.isFlushed) return 0;
    const written = Math.max(this.#run(ssl.SSL_write, bytes, count), 0);
    this.#flush();
    if (!this.transport.isFlushed) this.#encryptedAhead = written;
    else this.bytesWritten += written;
    return written - this.#encryptedAhead;
  }

  /** One write at a time. The callback gets 0 or an errno, once the transport has taken all of it. */
  write(bytes: Uint8Array, callback: (errno: int) => void): void {
    const done = Math.min(this.#encryptedAhead, bytes.length);
    this.#unwritten = bytes.subarray(done);
    this.bytesWritten += done;
    this.#encryptedAhead -= done;
    this.#onWritten = callback;
    this.#writeSoon();
  }

  /** From a reader too it writes at once, as a descriptor does, so that destroying the socket next loses nothing. */
  #writeSoon(): void {
    const isFree = (): boolean => this.#callDepth + this.#tasks.length + this.#awaited === 0 && !this.#isClosed;
    while (this.#isPumping && isFree() && this.#unwritten.length > 0 && this.#advanceWriting()) this.#flush();
    if (this.#isStarted) this.pump();
    else this.start();
  }

  #sayFarewell(): void {
    const callback = this.#onFinished!;
    this.#onFinished = undefined;
    if (!this.#hasFailed) ssl.SSL_shutdown(this.connection);
    this.#mayHaveOutput = true;
    clearErrors();
    this.#flush();
    if (this.transport.stream.writable) this.transport.stream.end(() => callback());
    else callback();
  }

  /** Tells the peer that nothing more will be sent, once the handshake is over. */
  finish(callback: () => void): void {
    this.#onFinished = callback;
    if (this.#isStarted && !this.#hasEnded && !this.#hasFailed) this.pump();
    else this.#sayFarewell();
  }

  /** Gives whether OpenSSL agrees to start. */
  renegotiate(): boolean {
    if (ssl.SSL_renegotiate(this.connection) !== 1) return false;
    this.defer(() => this.#run(ssl.SSL_do_handshake));
    nextTick(() => this.pump());
    return true;
  }

  setReferenced(isReferenced: boolean): void {
    this.transport.socket?.[isReferenced ? "ref" : "unref"]();
  }

  setNoDelay(isEnabled: boolean): void {
    this.transport.socket?.setNoDelay(isEnabled);
  }

  setKeepAlive(isEnabled: boolean, delay: int, interval?: int, count?: int): void {
    this.transport.socket?.setKeepAlive(isEnabled, 1000 * delay, interval && 1000 * interval, count);
  }

  close(onClosed: () => void = () => {}): void {
    this.#isClosed = true;
    if (this.#callDepth === 0) this.connection.release();
    this.transport.close(() => {
      this.#finishWrite(Errno.Canceled);
      onClosed();
    });
  }
}
