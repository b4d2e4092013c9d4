// The `onread` option: a socket's data goes into the program's buffer and to its callback, and not through the stream.
import { invalidValue } from "../internal/errors.ts";

export interface OnRead {
  buffer: Uint8Array | (() => Uint8Array);
  callback(count: int, buffer: Uint8Array): unknown;
}

export class OwnBuffer {
  /** While it is, what has been read already waits here. */
  isPaused = false;
  #unread: Uint8Array | undefined = undefined;
  #buffer: Uint8Array | undefined = undefined;
  readonly #socket: object;
  readonly #options: OnRead;

  static isWanted(options: OnRead | undefined): options is OnRead {
    const buffer = options?.buffer;
    return (buffer instanceof Uint8Array || typeof buffer === "function") && typeof options!.callback === "function";
  }

  constructor(socket: object, options: OnRead) {
    this.#socket = socket;
    this.#options = options;
    this.#renew();
  }

  #renew(): void {
    const { buffer } = this.#options;
    const next = typeof buffer === "function" ? buffer() : buffer;
    if (next instanceof Uint8Array) this.#buffer = next;
  }

  /** The bytes are only borrowed. Gives false if reading is to stop. */
  take(bytes: Uint8Array): boolean {
    while (bytes.length > 0 && !this.isPaused) {
      const buffer = this.#buffer;
      if (!buffer?.length) throw invalidValue("options.onread.buffer", buffer, "must give room for a byte");
      const count = Math.min(bytes.length, buffer.length);
      buffer.set(bytes.subarray(0, count));
      bytes = bytes.subarray(count);
      if (this.#options.callback.call(this.#socket, count, buffer) === false) this.isPaused = true;
      this.#renew();
    }
    this.#unread = bytes.length > 0 ? bytes.slice() : undefined;
    return !this.isPaused;
  }

  /** Gives true if reading may go on. */
  catchUp(): boolean {
    return this.#unread ? this.take(this.#unread) : !this.isPaused;
  }
}
