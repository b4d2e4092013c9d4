// The formats of zlib.
import type { Buffer } from "../buffer/buffer.ts";
import type { Steps } from "../foreign/steps.ts";
import { type Codec, codecError, dictionaryOption, type Method, numberIn, type Options, truncated } from "./codec.ts";
import { codes, constants as Z } from "./constants.ts";
import { openZStream, type ZStream } from "./z-stream.ts";

export type Format = "deflate" | "deflateRaw" | "gzip" | "inflate" | "inflateRaw" | "gunzip" | "unzip";

const GZIP_FIRST_BYTE = 0x1f;

/** zlib takes the kind of header from the range that the window's size is given in. */
function windowOption({ windowBits }: Options, format: Format, compresses: boolean): number {
  const isRaw = format.endsWith("Raw");
  const isFromHeader = !compresses && !isRaw && (windowBits ?? 0) === 0;
  const min = format === "gzip" ? Z.Z_MIN_WINDOWBITS + 1 : Z.Z_MIN_WINDOWBITS;
  const bits = isFromHeader
    ? 0
    : numberIn(windowBits, "options.windowBits", min, Z.Z_MAX_WINDOWBITS, Z.Z_DEFAULT_WINDOWBITS);
  if (isRaw) return -Math.max(bits, Z.Z_MIN_WINDOWBITS + 1);
  return bits + (format === "unzip" ? 32 : format.startsWith("g") ? 16 : 0);
}

export function levelIn(value: unknown, name: string, fallback: int = Z.Z_DEFAULT_LEVEL): int {
  return numberIn(value, name, Z.Z_MIN_LEVEL, Z.Z_MAX_LEVEL, fallback);
}

export function strategyIn(value: unknown, name: string, fallback: int = Z.Z_DEFAULT_STRATEGY): int {
  return numberIn(value, name, Z.Z_DEFAULT_STRATEGY, Z.Z_FIXED, fallback);
}

function statusError(message: string, status: int): Error {
  return codecError(message, status, codes[status]);
}

class ZlibCodec implements Codec {
  isAtEnd = false;
  readonly #format: Format;
  readonly #compresses: boolean;
  readonly #dictionary: Uint8Array | undefined;
  readonly #stream: ZStream;
  #input: Uint8Array = new Uint8Array(0);
  /** Undefined until `unzip` has seen a byte. */
  #readsGzip: boolean | undefined;

  constructor(format: Format, options: Options, room: int) {
    const compresses = format.startsWith("deflate") || format === "gzip";
    const settings = {
      compresses,
      window: windowOption(options, format, compresses),
      level: levelIn(options.level, "options.level"),
      memory: numberIn(options.memLevel, "options.memLevel", Z.Z_MIN_MEMLEVEL, Z.Z_MAX_MEMLEVEL, Z.Z_DEFAULT_MEMLEVEL),
      strategy: strategyIn(options.strategy, "options.strategy"),
    };
    this.#format = format;
    this.#compresses = compresses;
    this.#readsGzip = format === "unzip" ? undefined : format === "gunzip";
    this.#dictionary = dictionaryOption(options);
    this.#stream = openZStream(settings, room);
    this.#presetDictionary();
  }

  get unread(): int {
    return this.#stream.unread;
  }

  #presetDictionary(): void {
    const isPreset = this.#format.startsWith("deflate") || this.#format === "inflateRaw";
    if (isPreset && this.#dictionary !== undefined) this.#stream.setDictionary(this.#dictionary);
  }

  load(input: Uint8Array): void {
    if (input.length > 0) this.#readsGzip ??= input[0] === GZIP_FIRST_BYTE;
    this.#stream.load((this.#input = input));
  }

  /** A gzip file may hold several members, and may be padded with zeros. */
  get #hasNextMember(): boolean {
    return !!this.#readsGzip && this.unread > 0 && this.#input[this.#input.length - this.unread] !== 0;
  }

  *step(flush: int): Steps<Buffer> {
    const stream = this.#stream;
    let status = yield* stream.run(flush);
    if (status === Z.Z_NEED_DICT && this.#dictionary !== undefined && stream.setDictionary(this.#dictionary) === Z.Z_OK)
      status = yield* stream.run(flush);
    while (status === Z.Z_STREAM_END && this.#hasNextMember) {
      this.reset();
      status = yield* stream.run(flush);
    }
    this.isAtEnd = status === Z.Z_STREAM_END;
    if (!this.isAtEnd) this.#check(status, flush);
    return stream.takeOutput();
  }

  #check(status: int, flush: int): void {
    if (status === Z.Z_NEED_DICT) throw statusError(this.#dictionary ? "Bad dictionary" : "Missing dictionary", status);
    if (status !== Z.Z_OK && status !== Z.Z_BUF_ERROR) throw statusError(this.#stream.message ?? "zlib error", status);
    if (flush === Z.Z_FINISH && !this.#stream.isOutputFull) throw truncated();
  }

  setParams(level: int, strategy: int): void {
    const status = this.#compresses ? this.#stream.setParams(level, strategy) : Z.Z_OK;
    if (status !== Z.Z_OK) throw statusError("Failed to set parameters", status);
  }

  reset(): void {
    this.#stream.reset();
    this.isAtEnd = false;
    this.#presetDictionary();
  }

  close(): void {
    this.#stream.close();
  }
}

export function zlibMethod(format: Format): Method {
  return {
    flushes: { full: Z.Z_FULL_FLUSH, finish: Z.Z_FINISH, max: Z.Z_BLOCK },
    open: (options, room) => new ZlibCodec(format, options, room),
  };
}
