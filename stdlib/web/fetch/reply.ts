// What passes between `fetch` and a transport: one request of a chain of redirects, and its reply as that comes in.
import { Queue } from "../streams/shared.ts";
import type { URL } from "../url/url.ts";

/** So much is read ahead, which frees the connection of a small body that the program never reads. */
const READ_AHEAD_BYTES = 64 * 1024;

export interface Outgoing {
  readonly url: URL;
  readonly method: string;
  readonly fields: [name: string, value: string][];
  readonly body: Uint8Array | AsyncIterable<Uint8Array> | undefined;
}

export interface ReplyHead {
  readonly status: int;
  readonly statusText: string;
  /** Each name, followed by its value. */
  readonly fields: string[];
}

/** An error as undici names it. */
export function transportError(name: string, code: string, message: string): Error {
  return Object.assign(new Error(message), { name, code: `UND_ERR_${code}` });
}

export class Reply {
  /** The transport sets these. */
  onRoom: (() => void) | undefined = undefined;
  onAbort: ((reason: unknown) => void) | undefined = undefined;
  readonly head = Promise.withResolvers<ReplyHead>();
  failure: { error: unknown } | undefined = undefined;
  isComplete = false;
  readonly #chunks = new Queue<Uint8Array>();
  #length: int = 0;
  #wake: (() => void) | undefined = undefined;

  /** It is held for as long as the transport holds the reply. */
  readonly owner: object;

  constructor(owner: object) {
    this.owner = owner;
  }

  get isFull(): boolean {
    return this.#length >= READ_AHEAD_BYTES;
  }

  /** The chunk is the reply's from now on. Gives false if the transport should wait for `onRoom`. */
  push(chunk: Uint8Array): boolean {
    this.#chunks.push(chunk);
    this.#length += chunk.length;
    this.#wake?.();
    return !this.isFull;
  }

  end(): void {
    this.isComplete = !this.failure;
    this.#wake?.();
  }

  fail(error: unknown): void {
    if (this.isComplete) return;
    this.failure ??= { error };
    this.head.reject(error);
    this.#wake?.();
  }

  /** Nothing more of it is wanted. */
  abort(reason: unknown): void {
    const isUnderWay = !this.isComplete && !this.failure;
    this.fail(reason);
    if (isUnderWay) this.onAbort?.(reason);
  }

  /** Gives undefined at the end of the body. */
  async next(): Promise<Uint8Array | undefined> {
    while (this.#chunks.length === 0 && !this.isComplete) {
      if (this.failure) throw this.failure.error;
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
    const wasFull = this.isFull;
    const chunk = this.#chunks.shift();
    this.#length -= chunk?.length ?? 0;
    if (wasFull && !this.isFull) this.onRoom?.();
    return chunk;
  }
}
