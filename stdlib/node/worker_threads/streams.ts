// A worker's standard streams, as its parent sees them.
import { standardStream } from "../../host/process/stdio.ts";
import { Buffer, viewAsBuffer } from "../buffer/buffer.ts";
import { type Callback, Readable, Writable } from "../stream.ts";
import type { Order } from "./protocol.ts";

type Send = (order: Order) => void;

export class WorkerOutput {
  readonly #fd: int;
  readonly #isCaptured: boolean;
  readonly #send: Send;
  #stream: Readable | undefined;
  #hasEnded = false;
  #isRoomAwaited = false;
  #hasRoom = true;

  /** Unless it `isCaptured`, all goes on to this thread's own stream. */
  constructor(fd: int, isCaptured: boolean, send: Send) {
    this.#fd = fd;
    this.#isCaptured = isCaptured;
    this.#send = send;
    if (isCaptured) this.#stream = this.#createStream();
  }

  get stream(): Readable {
    return (this.#stream ??= this.#createStream());
  }

  #createStream(): Readable {
    const stream = new Readable({ read: () => this.#isCaptured && this.#noteRoom() });
    if (this.#hasEnded) stream.push(null);
    return this.#isCaptured ? stream : stream.resume();
  }

  #noteRoom(): void {
    this.#hasRoom = true;
    if (this.#isRoomAwaited) this.#send({ type: "room", fd: this.#fd });
    this.#isRoomAwaited = false;
  }

  write(chunk: string | Uint8Array, encoding: string): void {
    const bytes = (): Buffer => (typeof chunk === "string" ? Buffer.from(chunk, encoding) : viewAsBuffer(chunk));
    if (!this.#isCaptured) standardStream(this.#fd).write(bytes());
    this.#hasRoom = this.#stream?.push(bytes()) ?? true;
  }

  announceRoom(): void {
    this.#isRoomAwaited = true;
    if (!this.#isCaptured) standardStream(this.#fd).write("", () => this.#noteRoom());
    else if (this.#hasRoom) this.#noteRoom();
  }

  end(): void {
    this.#hasEnded = true;
    this.#stream?.push(null);
  }
}

/** Each chunk waits until the worker has asked for one. */
export class WorkerInput {
  readonly stream: Writable;
  #onWanted: Callback | undefined;

  constructor(send: Send) {
    this.stream = new Writable({
      write: (chunk, _encoding, done) => {
        this.#onWanted = done;
        send({ type: "input", chunk: new Uint8Array(chunk as Uint8Array) });
      },
      final: (done) => {
        send({ type: "input", chunk: null });
        done();
      },
    });
  }

  noteWanted(): void {
    const done = this.#onWanted;
    this.#onWanted = undefined;
    done?.();
  }
}
