// Zstandard.
import type { Buffer } from "../buffer/buffer.ts";
import { bindLibrary, Int, Text, Word } from "../foreign/library.ts";
import { bytesAt, Resource, WORD } from "../foreign/memory.ts";
import type { Steps } from "../foreign/steps.ts";
import { requireIntegerIn } from "../internal/errors.ts";
import { type Codec, codecError, dictionaryOption, initializationFailed, type Method } from "./codec.ts";
import { type Options, paramsOption, truncated, Workspace } from "./codec.ts";
import { constants } from "./constants.ts";

/** A negative result is an error. */
const zstd = bindLibrary("zstd", {
  ZSTD_createCCtx: Word,
  ZSTD_freeCCtx: Word,
  ZSTD_CCtx_reset: Word,
  ZSTD_CCtx_setParameter: Word,
  ZSTD_CCtx_loadDictionary: Word,
  ZSTD_CCtx_setPledgedSrcSize: Word,
  ZSTD_compressStream2: Word,
  ZSTD_createDCtx: Word,
  ZSTD_freeDCtx: Word,
  ZSTD_DCtx_reset: Word,
  ZSTD_DCtx_setParameter: Word,
  ZSTD_DCtx_loadDictionary: Word,
  ZSTD_decompressStream: Word,
  ZSTD_getErrorCode: Int,
  ZSTD_getErrorString: Text,
});

/** Offsets in the workspace's record, which holds a `ZSTD_inBuffer` and a `ZSTD_outBuffer`. */
enum Field {
  Input = 0,
  InputSize = 8,
  InputPosition = 16,
  Output = 24,
  OutputSize = 32,
  OutputPosition = 40,
}

const CONTEXT_BYTES = 2 ** 20;
const RESET_SESSION_ONLY = 1;
const FLUSHES = { full: constants.ZSTD_e_flush, finish: constants.ZSTD_e_end, max: constants.ZSTD_e_end };
/** The magic numbers of a frame and of a skippable one, in hexadecimal. Input may end within one. */
const FRAME_START = /^(?:28(?:b5(?:2f(?:fd)?)?)?|5.(?:2a(?:4d(?:18)?)?)?)$/;
const MAGIC_BYTES = 4;

function errorOf(errno: int): Error {
  const known = Object.entries(constants).find(([name, value]) => value === errno && name.startsWith("ZSTD_error_"));
  return codecError(zstd.ZSTD_getErrorString(errno)!, errno, known?.[0] ?? "ZSTD_error_GENERIC");
}

function check(result: int): int {
  if (result < 0) throw errorOf(zstd.ZSTD_getErrorCode(result));
  return result;
}

abstract class ZstdCodec implements Codec {
  isAtEnd = false;
  protected readonly space: Workspace;

  constructor(
    protected readonly context: Resource,
    room: int,
  ) {
    this.space = new Workspace(room);
    this.#set(Field.Output, this.space.output);
    this.#set(Field.OutputSize, room);
  }

  protected abstract run(output: int, input: int, flush: int): Steps<void>;
  abstract reset(): void;

  #set(field: Field, value: int): void {
    $storeForeign(this.space.record + field, WORD, value);
  }

  protected get written(): int {
    return $loadForeign(this.space.record + Field.OutputPosition, WORD);
  }

  get unread(): int {
    const { record } = this.space;
    return $loadForeign(record + Field.InputSize, WORD) - $loadForeign(record + Field.InputPosition, WORD);
  }

  load(input: Uint8Array): void {
    this.#set(Field.Input, this.space.holdInput(input));
    this.#set(Field.InputSize, input.length);
    this.#set(Field.InputPosition, 0);
  }

  *step(flush: int): Steps<Buffer> {
    this.#set(Field.OutputPosition, 0);
    yield* this.run(this.space.record + Field.Output, this.space.record + Field.Input, flush);
    return bytesAt(this.space.output, this.written);
  }

  close(): void {
    this.context.release();
    this.space.release();
  }
}

function configure(context: Resource, options: Options, compresses: boolean): void {
  const setParameter = compresses ? zstd.ZSTD_CCtx_setParameter : zstd.ZSTD_DCtx_setParameter;
  const loadDictionary = compresses ? zstd.ZSTD_CCtx_loadDictionary : zstd.ZSTD_DCtx_loadDictionary;
  for (const [key, value] of paramsOption(options, "zstd", compresses ? "ZSTD_c_" : "ZSTD_d_"))
    if (setParameter(context, key, value) < 0) throw initializationFailed("Setting parameter failed");
  const dictionary = dictionaryOption(options);
  if (dictionary && loadDictionary(context, dictionary, dictionary.length) < 0)
    throw initializationFailed("Failed to load dictionary");
}

class Compressor extends ZstdCodec {
  readonly #pledged: int | undefined;
  #consumed: int = 0;

  constructor(options: Options, room: int) {
    super(new Resource(zstd.ZSTD_createCCtx(), zstd.ZSTD_freeCCtx, CONTEXT_BYTES), room);
    this.#pledged = options.pledgedSrcSize;
    if (this.#pledged !== undefined) requireIntegerIn(this.#pledged, "options.pledgedSrcSize", 0);
    configure(this.context, options, true);
    this.reset();
  }

  protected *run(output: int, input: int, flush: int): Steps<void> {
    const { unread } = this;
    // Ending a frame that has ended would start an empty one.
    if (this.isAtEnd && unread === 0) return;
    const left = check(yield { target: zstd.ZSTD_compressStream2, args: [this.context, output, input, flush] });
    this.#consumed += unread - this.unread;
    this.isAtEnd = flush === FLUSHES.finish && left === 0;
    // The library forgets the pledge if the first call is also the last.
    if (this.isAtEnd && this.#consumed !== (this.#pledged ?? this.#consumed))
      throw errorOf(constants.ZSTD_error_srcSize_wrong);
  }

  reset(): void {
    zstd.ZSTD_CCtx_reset(this.context, RESET_SESSION_ONLY);
    if (this.#pledged !== undefined) zstd.ZSTD_CCtx_setPledgedSrcSize(this.context, this.#pledged);
    this.#consumed = 0;
    this.isAtEnd = false;
  }
}

class Decompressor extends ZstdCodec {
  constructor(options: Options, room: int) {
    super(new Resource(zstd.ZSTD_createDCtx(), zstd.ZSTD_freeDCtx, CONTEXT_BYTES), room);
    configure(this.context, options, false);
  }

  get #hasNextFrame(): boolean {
    const [start, position] = [Field.Input, Field.InputPosition].map((field) =>
      $loadForeign(this.space.record + field, WORD),
    );
    return FRAME_START.test(bytesAt(start + position, Math.min(this.unread, MAGIC_BYTES)).toString("hex"));
  }

  protected *run(output: int, input: int, flush: int): Steps<void> {
    while (!this.isAtEnd || this.#hasNextFrame) {
      this.isAtEnd = check(yield { target: zstd.ZSTD_decompressStream, args: [this.context, output, input] }) === 0;
      if (!this.isAtEnd) break;
    }
    if (!this.isAtEnd && flush === FLUSHES.finish && this.written < this.space.room) throw truncated();
  }

  reset(): void {
    zstd.ZSTD_DCtx_reset(this.context, RESET_SESSION_ONLY);
    this.isAtEnd = false;
  }
}

export const zstdCompression: Method = { flushes: FLUSHES, open: (options, room) => new Compressor(options, room) };
export const zstdDecompression: Method = { flushes: FLUSHES, open: (options, room) => new Decompressor(options, room) };
