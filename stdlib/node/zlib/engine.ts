// One stream of compression or decompression, by any method.
import { Buffer, MAX_LENGTH } from "../buffer/buffer.ts";
import { runNow, type Steps } from "../foreign/steps.ts";
import { rangeError, requireBoolean, typeError } from "../internal/errors.ts";
import { type Codec, type Method, numberIn, type Options } from "./codec.ts";
import { constants as Z } from "./constants.ts";
import { type Format, zlibMethod } from "./deflate.ts";

export type { Format } from "./deflate.ts";
export { DEFLATED } from "./z-stream.ts";

const MAX_ROOM = 4 * 2 ** 20;
/** A codec copies its input, so it gets a longer one in parts. */
const MAX_LOAD = 64 * 2 ** 20;
const NO_FLUSH = 0;
const NOTHING = new Uint8Array(0);

export class Engine {
  readonly defaultFlush: number;
  readonly finishFlush: number;
  readonly flushes: Method["flushes"];
  readonly chunkSize: number;
  readonly maxOutputLength: number;
  /** The count of input bytes that have been used. */
  consumed = 0;
  /** Whether `read` may give more. */
  hasWork = false;
  /** Whether the compressed data has ended before the input. */
  hasTrailingInput = false;
  readonly #codec: Codec;
  readonly #room: int;
  readonly #rejectsGarbage: boolean;
  /** What the codec has not been given yet. */
  #rest: Uint8Array = NOTHING;
  #flush: number = NO_FLUSH;
  /** The codec must be left alone during a step, which may be on another thread. */
  #isStepping = false;
  #isClosed = false;

  constructor(format: Format | Method, options: Options) {
    const method = typeof format === "string" ? zlibMethod(format) : format;
    const { max, finish } = (this.flushes = method.flushes);
    this.chunkSize = numberIn(options.chunkSize, "options.chunkSize", Z.Z_MIN_CHUNK, Z.Z_MAX_CHUNK, Z.Z_DEFAULT_CHUNK);
    this.defaultFlush = numberIn(options.flush, "options.flush", NO_FLUSH, max, NO_FLUSH);
    this.finishFlush = numberIn(options.finishFlush, "options.finishFlush", NO_FLUSH, max, finish);
    this.maxOutputLength = numberIn(options.maxOutputLength, "options.maxOutputLength", 1, MAX_LENGTH, MAX_LENGTH);
    this.#rejectsGarbage = options.rejectGarbageAfterEnd ?? false;
    requireBoolean(this.#rejectsGarbage, "options.rejectGarbageAfterEnd");
    this.#room = Math.min(this.chunkSize, MAX_ROOM);
    this.#codec = method.open(options, this.#room);
  }

  #idleCodec(): Codec {
    if (this.#isClosed) throw new Error("zlib binding closed");
    if (this.#isStepping) throw new Error("Cannot use a zlib stream while a write is in progress");
    return this.#codec;
  }

  reset(): void {
    this.#idleCodec().reset();
  }

  setParams(level: int, strategy: int): void {
    this.#idleCodec().setParams?.(level, strategy);
  }

  close(): void {
    this.#isClosed = true;
    this.hasWork = false;
    if (!this.#isStepping) this.#codec.close();
  }

  /** `read` must have given undefined for the input before. */
  write(input: Uint8Array, flush: number): void {
    this.#load(input);
    this.#flush = flush;
    this.hasWork = true;
  }

  #load(input: Uint8Array): void {
    const fits = input.length <= MAX_LOAD;
    this.#idleCodec().load(fits ? input : input.subarray(0, MAX_LOAD));
    this.#rest = fits ? NOTHING : input.subarray(MAX_LOAD);
  }

  *#step(): Steps<Buffer> {
    const codec = this.#idleCodec();
    const { unread } = codec;
    this.#isStepping = true;
    try {
      const piece = yield* codec.step(this.#rest.length > 0 ? NO_FLUSH : this.#flush);
      this.consumed += unread - codec.unread;
      this.hasTrailingInput = codec.isAtEnd && codec.unread > 0;
      this.hasWork = piece.length === this.#room && !this.#isClosed;
      return piece;
    } finally {
      this.#isStepping = false;
      if (this.#isClosed) codec.close();
    }
  }

  /** The next piece of output, or undefined when the input gives no more. */
  *readSteps(): Steps<Buffer | undefined> {
    while (this.hasWork) {
      const piece = yield* this.#step();
      if (!this.hasWork && this.#rest.length > 0 && !this.hasTrailingInput && !this.#isClosed)
        this.write(this.#rest, this.#flush);
      if (piece.length > 0) return piece;
    }
    if (!this.hasTrailingInput || !this.#rejectsGarbage) return undefined;
    throw typeError("ERR_TRAILING_JUNK_AFTER_STREAM_END", "Trailing junk found after the end of the compressed stream");
  }

  read(): Buffer | undefined {
    return runNow(this.readSteps());
  }

  /** All that the input gives. */
  *process(input: Uint8Array, flush: number): Steps<Buffer> {
    this.write(input, flush);
    const pieces: Buffer[] = [];
    let length = 0;
    for (let piece; (piece = yield* this.readSteps());) {
      pieces.push(piece);
      length += piece.length;
      if (length > this.maxOutputLength)
        throw rangeError("ERR_BUFFER_TOO_LARGE", `Cannot create a Buffer larger than ${this.maxOutputLength} bytes`);
    }
    return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces, length);
  }
}
