// One stream of compression or decompression, over pako, which is a port of zlib.
import * as pako from "pako";
import { invalidType, outOfRange } from "../../host/errors.ts";
import { allocate, type Buffer, MAX_LENGTH } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { requireNumber } from "../internal/errors.ts";
import { codes, constants as Z } from "./constants.ts";

export type Format = "deflate" | "deflateRaw" | "gzip" | "inflate" | "inflateRaw" | "gunzip" | "unzip";

type NumberOption = "flush" | "finishFlush" | "chunkSize" | "windowBits" | "level" | "memLevel" | "strategy";
export type Options = Partial<Record<NumberOption | "maxOutputLength", number>> & {
  dictionary?: unknown;
  info?: boolean;
};

/** The one method of compression, as the low bits of a zlib header's first byte name it. */
export const DEFLATED = 8;
/** The output is then byte for byte that of zlib itself. */
const USES_ZLIB_HASH = true;
const GZIP_FIRST_BYTE = 0x1f;

function numberOption(options: Options, name: keyof Options, min: number, max: number, fallback: number): number {
  const value = options[name];
  if (value === undefined || Number.isNaN(value)) return fallback;
  requireNumber(value, `options.${name}`);
  if (!Number.isFinite(value)) throw outOfRange(`options.${name}`, "a finite number", value);
  if (value >= min && value <= max) return Math.trunc(value);
  throw outOfRange(`options.${name}`, max === Infinity ? `>= ${min}` : `>= ${min} and <= ${max}`, value);
}

function dictionaryOption({ dictionary }: Options): Uint8Array | undefined {
  const bytes = bytesOf(dictionary);
  if (bytes !== undefined || dictionary === undefined) return bytes;
  throw invalidType("options.dictionary", "an instance of Buffer, TypedArray, DataView, or ArrayBuffer", dictionary);
}

/** zlib takes the kind of header from the range that the window's size is given in. */
function windowOption(options: Options, format: Format, compresses: boolean): number {
  const isRaw = format.endsWith("Raw");
  const isFromHeader = !compresses && !isRaw && !options.windowBits;
  const min = format === "gzip" ? Z.Z_MIN_WINDOWBITS + 1 : Z.Z_MIN_WINDOWBITS;
  const bits = isFromHeader ? 0 : numberOption(options, "windowBits", min, Z.Z_MAX_WINDOWBITS, Z.Z_DEFAULT_WINDOWBITS);
  if (isRaw) return -Math.max(bits, Z.Z_MIN_WINDOWBITS + 1);
  return bits + (format === "unzip" ? 32 : format.startsWith("g") ? 16 : 0);
}

function zlibError(message: string, errno: number): Error {
  return Object.assign(new Error(message), { errno, code: codes[errno] });
}

export class Engine {
  readonly defaultFlush: number;
  readonly finishFlush: number;
  readonly maxOutputLength: number;
  /** The count of input bytes that have been used. */
  consumed = 0;
  /** Whether `read` may give more. */
  hasWork = false;
  readonly #format: Format;
  readonly #compresses: boolean;
  readonly #chunkSize: number;
  readonly #dictionary: Uint8Array | undefined;
  readonly #stream = new pako.ZStream();
  #flush: number = Z.Z_NO_FLUSH;
  #isAtEnd = false;
  #readsGzip: boolean;

  constructor(format: Format, options: Options) {
    this.#format = format;
    this.#compresses = format.startsWith("deflate") || format === "gzip";
    this.#readsGzip = format === "gunzip";
    const window = windowOption(options, format, this.#compresses);
    const level = numberOption(options, "level", Z.Z_MIN_LEVEL, Z.Z_MAX_LEVEL, Z.Z_DEFAULT_LEVEL);
    const memory = numberOption(options, "memLevel", Z.Z_MIN_MEMLEVEL, Z.Z_MAX_MEMLEVEL, Z.Z_DEFAULT_MEMLEVEL);
    const strategy = numberOption(options, "strategy", Z.Z_DEFAULT_STRATEGY, Z.Z_FIXED, Z.Z_DEFAULT_STRATEGY);
    this.#dictionary = dictionaryOption(options);
    this.#chunkSize = numberOption(options, "chunkSize", Z.Z_MIN_CHUNK, Z.Z_MAX_CHUNK, Z.Z_DEFAULT_CHUNK);
    this.defaultFlush = numberOption(options, "flush", Z.Z_NO_FLUSH, Z.Z_BLOCK, Z.Z_NO_FLUSH);
    this.finishFlush = numberOption(options, "finishFlush", Z.Z_NO_FLUSH, Z.Z_BLOCK, Z.Z_FINISH);
    this.maxOutputLength = numberOption(options, "maxOutputLength", 1, MAX_LENGTH, MAX_LENGTH);
    if (this.#compresses)
      pako.zlibDeflateInit2(this.#stream, level, DEFLATED, window, memory, strategy as pako.Z_Strategy, USES_ZLIB_HASH);
    else pako.zlibInflateInit2(this.#stream, window);
    this.#presetDictionary();
  }

  #presetDictionary(): void {
    if (this.#dictionary === undefined) return;
    if (this.#format.startsWith("deflate")) pako.zlibDeflateSetDictionary(this.#stream, this.#dictionary);
    else if (this.#format === "inflateRaw") pako.zlibInflateSetDictionary(this.#stream, this.#dictionary);
  }

  reset(): void {
    if (this.#compresses) pako.zlibDeflateReset(this.#stream);
    else pako.zlibInflateReset(this.#stream);
    this.#isAtEnd = false;
    this.#presetDictionary();
  }

  /** Whether the compressed data has ended before the input. */
  get hasTrailingInput(): boolean {
    return this.#isAtEnd && this.#stream.avail_in > 0;
  }

  /** `read` must have given undefined for the input before. */
  write(input: Uint8Array, flush: number): void {
    const stream = this.#stream;
    if (this.#format === "unzip" && this.consumed === 0) this.#readsGzip = input[0] === GZIP_FIRST_BYTE;
    stream.input = input;
    stream.next_in = 0;
    stream.avail_in = input.length;
    this.#flush = flush;
    this.hasWork = true;
  }

  /** The next piece of output, or undefined when the input gives no more. */
  read(): Buffer | undefined {
    if (!this.hasWork) return undefined;
    const stream = this.#stream;
    if (stream.avail_out === 0) {
      stream.output = allocate(this.#chunkSize);
      stream.next_out = 0;
      stream.avail_out = this.#chunkSize;
    }
    const { next_in: inputStart, next_out: outputStart } = stream;
    const status = this.#compresses ? pako.zlibDeflate(stream, this.#flush as pako.Z_FlushMode) : this.#inflate();
    this.consumed += stream.next_in - inputStart;
    this.#isAtEnd = status === Z.Z_STREAM_END;
    this.hasWork = stream.avail_out === 0;
    if (!this.#isAtEnd) this.#check(status);
    return stream.next_out > outputStart ? (stream.output.subarray(outputStart, stream.next_out) as Buffer) : undefined;
  }

  #inflate(): number {
    const stream = this.#stream;
    const flush = this.#flush as pako.Z_FlushMode;
    let status: number = pako.zlibInflate(stream, flush);
    if (status === Z.Z_NEED_DICT && this.#dictionary !== undefined) {
      if (pako.zlibInflateSetDictionary(stream, this.#dictionary) === Z.Z_OK) status = pako.zlibInflate(stream, flush);
    }
    // A gzip file may hold several members, and may be padded with zeros.
    while (status === Z.Z_STREAM_END && this.#readsGzip && stream.avail_in > 0 && stream.input[stream.next_in] !== 0) {
      this.reset();
      status = pako.zlibInflate(stream, flush);
    }
    return status;
  }

  #check(status: number): void {
    if (status === Z.Z_NEED_DICT) throw zlibError(this.#dictionary ? "Bad dictionary" : "Missing dictionary", status);
    if (status !== Z.Z_OK && status !== Z.Z_BUF_ERROR) throw zlibError(this.#stream.msg || "zlib error", status);
    if (!this.hasWork && this.#flush === Z.Z_FINISH) throw zlibError("unexpected end of file", Z.Z_BUF_ERROR);
  }
}
