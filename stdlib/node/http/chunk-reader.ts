// Reads what stands between the data of a chunked body: the end of one chunk, and the line that starts the next, with
// its size and extensions (RFC 9112, 7.1).
import { Class, CR, isOfClass, LF, type ParseError, parseError, SPACE } from "./syntax.ts";

enum Part {
  DataEnd,
  DataFeed,
  FirstDigit,
  Digits,
  ExtensionStart,
  Name,
  Value,
  Quoted,
  Escaped,
  AfterQuotes,
  Feed,
  Over,
}

const SIZE_LIMIT = 2 ** 64;
const MAX_EXTENSION_BYTES = 16 * 1024;
const QUOTE = 34;
const SEMICOLON = 59;
const EQUALS = 61;
const BACKSLASH = 92;

function hexDigit(byte: int): int {
  const letter = (byte | 0x20) - 97;
  return byte >= 48 && byte <= 57 ? byte - 48 : letter >= 0 && letter < 6 ? letter + 10 : -1;
}

export class ChunkReader {
  size: number = 0;
  error: ParseError | undefined = undefined;
  readonly #isInsecure: boolean;
  #part = Part.Over;
  #extensionBytes: int = 0;
  #at: int = 0;

  constructor(isInsecure: boolean) {
    this.#isInsecure = isInsecure;
  }

  get isOver(): boolean {
    return this.#part === Part.Over;
  }

  begin(followsData: boolean): void {
    this.#part = followsData ? Part.DataEnd : Part.FirstDigit;
    this.size = this.#extensionBytes = 0;
  }

  /** Gives the position after what was used. */
  read(bytes: Uint8Array, from: int, to: int): int {
    for (this.#at = from; this.#at < to && this.#part !== Part.Over; this.#at++)
      this.#part = this.#after(bytes[this.#at]);
    return this.#at;
  }

  #fail(code: string, reason: string): Part {
    this.error = parseError(code, reason, this.#at);
    return Part.Over;
  }

  /** After the size or an extension. */
  #afterItem(byte: int, code: string, what: string): Part {
    if (byte === SEMICOLON) return Part.ExtensionStart;
    if (byte === CR) return Part.Feed;
    if (byte !== LF) return this.#fail(code, `Invalid character in chunk ${what}`);
    return this.#isInsecure ? Part.Over : this.#fail("CR_EXPECTED", `Missing expected CR after chunk ${what}`);
  }

  #counting(part: Part): Part {
    if (++this.#extensionBytes <= MAX_EXTENSION_BYTES) return part;
    return this.#fail("CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow");
  }

  #inSize(byte: int): Part {
    const digit = hexDigit(byte);
    if (digit >= 0) {
      this.size = this.size * 16 + digit;
      return this.size < SIZE_LIMIT ? Part.Digits : this.#fail("INVALID_CHUNK_SIZE", "Chunk size overflow");
    }
    if (this.#part === Part.FirstDigit) return this.#fail("INVALID_CHUNK_SIZE", "Invalid character in chunk size");
    if (this.#isInsecure && isOfClass(byte, Class.Blank)) return Part.AfterQuotes;
    return this.#afterItem(byte, "INVALID_CHUNK_SIZE", "size");
  }

  #inName(byte: int): Part {
    if (isOfClass(byte, Class.Token)) return this.#counting(Part.Name);
    return byte === EQUALS ? Part.Value : this.#afterItem(byte, "STRICT", "extensions name");
  }

  #after(byte: int): Part {
    switch (this.#part) {
      case Part.DataEnd:
        if (byte === CR) return Part.DataFeed;
        if (byte !== LF) return this.#fail("STRICT", "Expected LF after chunk data");
        return this.#isInsecure ? Part.FirstDigit : this.#fail("CR_EXPECTED", "Missing expected CR after chunk data");
      case Part.DataFeed:
        return byte === LF ? Part.FirstDigit : this.#fail("STRICT", "Expected LF after chunk data");
      case Part.FirstDigit:
      case Part.Digits:
        return this.#inSize(byte);
      case Part.ExtensionStart:
        if (byte === SPACE || byte === CR) return this.#fail("STRICT", "Invalid character in chunk extensions");
        return this.#inName(byte);
      case Part.Name:
        return this.#inName(byte);
      case Part.Value:
        if (byte === QUOTE) return this.#counting(Part.Quoted);
        return isOfClass(byte, Class.Token)
          ? this.#counting(Part.Value)
          : this.#afterItem(byte, "STRICT", "extensions value");
      case Part.Quoted:
        if (byte === QUOTE || byte === BACKSLASH)
          return this.#counting(byte === QUOTE ? Part.AfterQuotes : Part.Escaped);
        if (isOfClass(byte, Class.Quoted)) return this.#counting(Part.Quoted);
        return this.#fail("STRICT", "Invalid character in chunk extensions quoted value");
      case Part.Escaped:
        if (isOfClass(byte, Class.Text)) return this.#counting(Part.Quoted);
        return this.#fail("STRICT", "Invalid quoted-pair in chunk extensions quoted value");
      case Part.AfterQuotes:
        if (this.#isInsecure && isOfClass(byte, Class.Blank)) return Part.AfterQuotes;
        return this.#afterItem(byte, "STRICT", "extensions quote value");
      default:
        return byte === LF ? Part.Over : this.#fail("STRICT", "Expected LF after chunk size");
    }
  }
}
