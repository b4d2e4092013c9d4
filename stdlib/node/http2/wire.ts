// An nghttp2 session, over a socket. No code of the program's runs inside a call to the library: events wait in a queue.
import { setImmediate } from "../../host/loop/immediates.ts";
import { Buffer, fromString } from "../buffer/buffer.ts";
import type { Argument, Foreign } from "../foreign/library.ts";
import { bytesAt, first, Resource, second, WORD } from "../foreign/memory.ts";
import type { Duplex } from "../stream.ts";
import { libraryError } from "./errors.ts";
import type { Flow } from "./flow.ts";
import type { FieldList } from "./headers.ts";
import { Fault, lib } from "./library.ts";
import { libraryOptions, type Limits, limitsOf, type SessionOptions } from "./options.ts";
import { callbackTable, onDataWanted, scope, type SessionListener } from "./receiver.ts";

const SESSION_BYTES = 64 * 1024;
/** Frames are gathered into one write up to about this. */
const BATCH_BYTES = 256 * 1024;
const NEVER_INDEX = 1;
const NOTHING = new Uint8Array(0);

/** Lends `action` an array of records, each of which is a list of words. */
export function withRecords<Result>(texts: string[], words: int[][], action: (records: int) => Result): Result {
  const bytes = fromString(texts.join(""), "latin1");
  const table = words.flat();
  const block = $allocateForeign(table.length * WORD + bytes.length);
  let text = block + table.length * WORD;
  $copyToForeign(text, bytes);
  for (let i = 0, next = 0; i < table.length; i++) {
    $storeForeign(block + i * WORD, WORD, table[i] === POINTER ? text : table[i]);
    if (table[i] === POINTER) text += texts[next++].length;
  }
  try {
    return action(block);
  } finally {
    $freeForeign(block);
  }
}

/** In `withRecords`, stands for the address of the next text. */
export const POINTER = -1;

/** An `nghttp2_nv` is two pointers, two lengths and the flags. */
export function withFields({ raw, sensitive }: FieldList, action: (list: int, count: int) => int): int {
  const records = [];
  for (let i = 0; i < raw.length; i += 2)
    records.push([POINTER, POINTER, raw[i].length, raw[i + 1].length, sensitive.includes(raw[i]) ? NEVER_INDEX : 0]);
  return withRecords(raw, records, (list) => action(list, records.length));
}

let provider: int = 0;

/** An `nghttp2_data_provider`, which nghttp2 copies. */
export function dataProvider(): int {
  if (provider === 0) $storeForeign((provider = $allocateForeign(2 * WORD)) + WORD, WORD, onDataWanted());
  return provider;
}

function newSession(options: SessionOptions, isServer: boolean): int {
  const create = isServer ? lib.nghttp2_session_server_new2 : lib.nghttp2_session_client_new2;
  const status = libraryOptions(options, isServer).use((record) => create(second, callbackTable(), null, record));
  if (status !== 0) throw libraryError(status);
  return second.word;
}

export class Wire extends Resource {
  readonly limits: Limits;
  readonly flows = new Map<int, Flow>();
  /** The header block that is coming in, and how much more it may take. */
  block: FieldList = { raw: [], sensitive: [] };
  blockRoom: int = 0;
  lastPeerStream: int = 0;
  invalidFrames: int = 0;
  rejectedStreams: int = 0;
  /** What the streams have waiting to be sent. */
  heldBytes: int = 0;
  hasSentFailure = false;
  /** The program has sent a GOAWAY, so one with an error is not the sign of a failure. */
  isLeaving = false;
  readonly #socket: Duplex;
  #events: (() => void)[] = [];
  #isDispatching = false;
  /** For the writes of streams that are in the batch that is being gathered. */
  #onWritten: (() => void)[] = [];
  #isWriting = false;
  #isScheduled = false;
  #hasFailed = false;

  constructor(
    readonly isServer: boolean,
    options: SessionOptions,
    socket: Duplex,
    readonly listener: SessionListener,
  ) {
    super(newSession(options, isServer), lib.nghttp2_session_del, SESSION_BYTES);
    this.limits = limitsOf(options, isServer);
    this.#socket = socket;
  }

  get isOpen(): boolean {
    return this.address !== 0;
  }

  defer(event: () => void): void {
    this.#events.push(event);
  }

  fail(error: Error): void {
    if (!this.#hasFailed) this.defer(() => this.listener.onFailure(error));
    this.#hasFailed = true;
  }

  #dispatch(): void {
    if (this.#isDispatching) return;
    let done = 0;
    this.#isDispatching = true;
    try {
      while (done < this.#events.length && this.isOpen) this.#events[done++]();
    } finally {
      this.#isDispatching = false;
      this.#events = this.isOpen ? this.#events.slice(done) : [];
      if (this.#events.length > 0) this.schedule();
    }
  }

  receive(bytes: Uint8Array, count: int = bytes.length): void {
    if (!this.isOpen || this.#hasFailed) return;
    const outer = scope.enter(this);
    const result = lib.nghttp2_session_mem_recv(this, bytes, count);
    scope.enter(outer);
    if (result < 0) this.fail(libraryError(result));
    this.schedule();
    this.#dispatch();
  }

  /** Queues a frame, or changes what will be sent. */
  submit(target: Foreign, ...args: Argument[]): int {
    if (!this.isOpen) return Fault.SessionClosing;
    const outer = scope.enter(this);
    const result = target(this, ...args);
    scope.enter(outer);
    this.schedule();
    return result;
  }

  /** What a turn of the loop has queued goes out together. */
  schedule(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    setImmediate(() => {
      this.#isScheduled = false;
      if (!this.#isWriting) this.flush();
      this.#dispatch();
    });
  }

  #gather(limit: number): Buffer[] {
    const pieces: Buffer[] = [];
    const outer = scope.enter(this);
    for (
      let total = 0, count;
      total < limit && (count = lib.nghttp2_session_mem_send(this, first)) !== 0;
      total += count
    ) {
      if (count < 0) this.fail(libraryError(count));
      if (count < 0) break;
      pieces.push(bytesAt(first.word, count));
    }
    scope.enter(outer);
    return pieces;
  }

  /** Writes what is ready. With no limit, it is all written whether or not the socket keeps up. */
  flush(limit: number = BATCH_BYTES): void {
    if (!this.isOpen) return;
    const pieces = this.#gather(limit);
    const callbacks = this.#onWritten;
    this.#onWritten = [];
    if (this.hasSentFailure && !this.isLeaving) this.fail(libraryError(Fault.Protocol));
    if (this.#events.length > 0) this.schedule();
    if (pieces.length === 0 || !this.#socket.writable) return callbacks.forEach((callback) => setImmediate(callback));
    this.#isWriting = true;
    this.#socket.write(pieces.length === 1 ? pieces[0] : Buffer.concat(pieces), () => {
      this.#isWriting = false;
      for (const callback of callbacks) callback();
      if (this.isOpen && lib.nghttp2_session_want_write(this)) this.schedule();
    });
  }

  /** One at a time. The callback comes once the socket has taken it all, or the stream has closed. */
  send(flow: Flow, bytes: Uint8Array, callback: () => void): void {
    if (bytes.length === 0 || !this.flows.has(flow.id)) setImmediate(callback);
    else {
      flow.unsent = bytes;
      flow.onSent = callback;
      this.heldBytes += bytes.length;
    }
    this.submit(lib.nghttp2_session_resume_data, flow.id);
  }

  finish(flow: Flow): void {
    flow.isEnding = true;
    this.submit(lib.nghttp2_session_resume_data, flow.id);
  }

  takeUnsent(flow: Flow, size: int): Uint8Array {
    const { unsent = NOTHING, onSent } = flow;
    const piece = unsent.subarray(0, size);
    this.heldBytes -= piece.length;
    flow.unsent = piece.length < unsent.length ? unsent.subarray(size) : undefined;
    if (flow.unsent || !onSent) return piece;
    flow.onSent = undefined;
    this.#onWritten.push(onSent);
    return piece;
  }

  /** Lets the peer send as much more as has come, if the program is reading. */
  acknowledge(flow: Flow): void {
    if (!flow.isReading || flow.unacknowledged === 0) return;
    this.submit(lib.nghttp2_session_consume_stream, flow.id, flow.unacknowledged);
    flow.unacknowledged = 0;
  }

  forget(flow: Flow): void {
    this.flows.delete(flow.id);
    this.takeUnsent(flow, flow.unsent?.length ?? 0);
    if (this.#onWritten.length > 0) this.schedule();
  }

  /** Sends what is waiting, and then the reason. */
  close(code: int): void {
    if (this.#socket.writable) {
      this.flush(Infinity);
      lib.nghttp2_session_terminate_session(this, code);
      this.flush(Infinity);
    }
    for (const flow of this.flows.values()) this.forget(flow);
    for (const callback of this.#onWritten.splice(0)) setImmediate(callback);
    this.release();
  }
}
