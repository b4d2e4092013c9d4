// Splits a connection's bytes into HTTP/1 messages (RFC 9112). Whatever could be framed in two ways is refused.
import { Buffer } from "../buffer/buffer.ts";
import { joinBytes } from "../buffer/bytes.ts";

export const MAX_HEADER_SIZE = 16 * 1024;

/** As in runtime/io/http_head.c. */
enum HeadFault {
  StartLine = 1,
  Field = 2,
}

enum Phase {
  Head,
  Counted,
  ChunkSize,
  Chunk,
  ChunkEnd,
  Trailers,
  UntilClosed,
  Stopped,
}

const CR = 13;
const LF = 10;
/** Thirteen hexadecimal digits, or fifteen decimal ones, stay exact. */
const MAX_CHUNK_BYTES = 16 ** 13;
const MAX_LENGTH_DIGITS = 15;

export interface ParseError extends Error {
  code: string;
  reason: string;
}

export function parseError(code: string, reason: string): ParseError {
  return Object.assign(new Error(`Parse Error: ${reason}`), { code: `HPE_${code}`, reason });
}

/** A message's first line, its fields, and what those say about the connection. */
export class Head {
  readonly start: string[];
  readonly fields: string[];
  /** -1 if none is given. */
  contentLength: number = -1;
  isEncoded = false;
  isChunked = false;
  asksToClose = false;
  asksToKeep = false;
  asksToUpgrade = false;
  namesUpgrade = false;
  hasHost = false;
  expectation: string | undefined = undefined;

  constructor(start: string[], fields: string[]) {
    this.start = start;
    this.fields = fields;
  }
}

export enum Body {
  None,
  /** As the head's length or encoding says; with neither, there is none. */
  Framed,
  /** With neither, it lasts as long as the connection. */
  FramedOrUntilClosed,
}

export interface MessageListener {
  onHead(head: Head): Body;
  onBody(chunk: Buffer): void;
  onComplete(trailers: string[] | undefined): void;
  onError(error: ParseError): void;
}

/** `lower` has only lower-case letters and dashes. @fast */
export function isNamed(name: string, lower: string): boolean {
  if (name.length !== lower.length) return false;
  for (let i: int = 0; i < name.length; i++) if (($stringUnit(name, i) | 0x20) !== $stringUnit(lower, i)) return false;
  return true;
}

export function listsToken(list: string, lower: string): boolean {
  return isNamed(list, lower) || (list.includes(",") && list.split(",").some((item) => isNamed(item.trim(), lower)));
}

function toLength(text: string): number {
  for (let i: int = 0; i < text.length; i++) if (($stringUnit(text, i) - 48) >>> 0 > 9) return -1;
  return text === "" || text.length > MAX_LENGTH_DIGITS ? -1 : +text;
}

/** @fast */
function readFraming(head: Head): ParseError | undefined {
  const { fields } = head;
  for (let i: int = 0; i < fields.length; i += 2) {
    const name = fields[i];
    const value = fields[i + 1];
    if (isNamed(name, "host")) head.hasHost = true;
    else if (isNamed(name, "expect")) head.expectation = value;
    else if (isNamed(name, "upgrade")) head.namesUpgrade = true;
    else if (isNamed(name, "connection")) {
      if (isNamed(value, "keep-alive")) head.asksToKeep = true;
      else {
        head.asksToClose ||= listsToken(value, "close");
        head.asksToKeep ||= listsToken(value, "keep-alive");
        head.asksToUpgrade ||= listsToken(value, "upgrade");
      }
    } else if (isNamed(name, "content-length")) {
      if (head.contentLength >= 0) return parseError("UNEXPECTED_CONTENT_LENGTH", "Duplicate Content-Length");
      if ((head.contentLength = toLength(value)) < 0)
        return parseError("INVALID_CONTENT_LENGTH", "Invalid character in Content-Length");
    } else if (isNamed(name, "transfer-encoding")) {
      head.isEncoded = true;
      head.isChunked = isNamed(value.slice(value.lastIndexOf(",") + 1).trim(), "chunked");
    }
  }
  if (head.isEncoded && head.contentLength >= 0)
    return parseError("INVALID_TRANSFER_ENCODING", "Transfer-Encoding can't be present with Content-Length");
  return undefined;
}

function hexDigit(byte: int): int {
  const letter = (byte | 0x20) - 97;
  return byte >= 48 && byte <= 57 ? byte - 48 : letter >= 0 && letter < 6 ? letter + 10 : -1;
}

export class Parser {
  readonly #listener: MessageListener;
  readonly #maxHeadBytes: int;
  #phase = Phase.Head;
  #remaining: number = 0;
  #isPaused = false;
  #isRunning = false;
  /** What has come and is not used yet. */
  #held: Uint8Array | undefined = undefined;

  constructor(listener: MessageListener, maxHeadBytes: int) {
    this.#listener = listener;
    this.#maxHeadBytes = maxHeadBytes;
  }

  get heldCount(): int {
    return this.#held === undefined ? 0 : this.#held.length;
  }

  get isBetweenMessages(): boolean {
    return this.#phase === Phase.Head && this.#held === undefined;
  }

  get isStopped(): boolean {
    return this.#phase === Phase.Stopped;
  }

  /** Bytes are held until `resume`. */
  pause(): void {
    this.#isPaused = true;
  }

  resume(): void {
    this.#isPaused = false;
    const held = this.#held;
    if (held !== undefined && !this.#isRunning) this.#run(held, held.length, true);
  }

  /** Nothing more is parsed. */
  stop(): void {
    this.#phase = Phase.Stopped;
  }

  takeHeld(): Buffer {
    const held = Buffer.from(this.#held ?? []);
    this.#held = undefined;
    return held;
  }

  /** The bytes are only borrowed. */
  feed(bytes: Uint8Array, count: int): void {
    if (this.#phase === Phase.Stopped) return;
    if (this.#held === undefined) return this.#run(bytes, count, false);
    const joined = joinBytes(this.#held, bytes.subarray(0, count));
    this.#run(joined, joined.length, true);
  }

  /** The connection has ended, which may be how the body does. */
  finish(): void {
    if (this.#phase === Phase.UntilClosed) this.#complete(undefined);
  }

  #run(bytes: Uint8Array, count: int, isOwned: boolean): void {
    let at: int = 0;
    this.#held = undefined;
    this.#isRunning = true;
    try {
      while (at < count && !this.#isPaused) {
        const next = this.#step(bytes, at, count);
        if (next === at) break;
        at = next;
      }
    } catch (error) {
      // A listener threw, so the place in the message is lost.
      this.stop();
      throw error;
    } finally {
      this.#isRunning = false;
    }
    if (at < count) this.#held = isOwned ? bytes.subarray(at, count) : bytes.slice(at, count);
  }

  /** Gives the position after what was used. */
  #step(bytes: Uint8Array, at: int, to: int): int {
    switch (this.#phase) {
      case Phase.Head:
        return bytes[at] === CR || bytes[at] === LF ? at + 1 : this.#readHead(bytes, at, to);
      case Phase.ChunkSize:
        return this.#readChunkSize(bytes, at, to);
      case Phase.ChunkEnd:
        if (to - at < 2) return at;
        if (bytes[at] !== CR || bytes[at + 1] !== LF) return this.#fail("STRICT", "Expected LF after chunk data", to);
        this.#phase = Phase.ChunkSize;
        return at + 2;
      case Phase.Trailers:
        return this.#readTrailers(bytes, at, to);
      case Phase.Stopped:
        return at;
      default:
        return this.#readBody(bytes, at, to);
    }
  }

  #fail(code: string, reason: string, to: int): int {
    return this.#refuse(parseError(code, reason), to);
  }

  #refuse(error: ParseError, to: int): int {
    this.stop();
    this.#listener.onError(error);
    return to;
  }

  #complete(trailers: string[] | undefined): void {
    if (this.#phase === Phase.Stopped) return;
    this.#phase = Phase.Head;
    this.#listener.onComplete(trailers);
  }

  /** Gives 0 unless all of the lines are there and sound. */
  #readLines(bytes: Uint8Array, at: int, to: int, start: string[] | undefined, fields: string[]): int {
    const limit = at + this.#maxHeadBytes;
    const end = $parseHead(bytes, at, to < limit ? to : limit, start, fields);
    if (end > 0) return end;
    // Every method starts with a capital, as "HTTP" does.
    if (end === -HeadFault.StartLine || (start && (bytes[at] - 65) >>> 0 > 25))
      this.#fail("INVALID_METHOD", "Invalid method encountered", to);
    else if (end === -HeadFault.Field) this.#fail("INVALID_HEADER_TOKEN", "Invalid header token", to);
    else if (to >= limit) this.#fail("HEADER_OVERFLOW", "Header overflow", to);
    return 0;
  }

  #readHead(bytes: Uint8Array, at: int, to: int): int {
    const head = new Head([], []);
    const end = this.#readLines(bytes, at, to, head.start, head.fields);
    if (end === 0) return at;
    const error = readFraming(head);
    if (error) return this.#refuse(error, to);
    const body = this.#listener.onHead(head);
    if (this.#phase === Phase.Stopped) return end;
    this.#remaining = head.contentLength;
    if (body === Body.None) this.#complete(undefined);
    else if (head.isChunked) this.#phase = Phase.ChunkSize;
    else if (head.contentLength > 0) this.#phase = Phase.Counted;
    else if (head.contentLength === 0 || body === Body.Framed) this.#complete(undefined);
    else {
      this.#phase = Phase.UntilClosed;
      this.#remaining = Infinity;
    }
    return end;
  }

  #readBody(bytes: Uint8Array, at: int, to: int): int {
    const end = Math.min(to, at + this.#remaining);
    this.#remaining -= end - at;
    this.#listener.onBody(Buffer.from(bytes.subarray(at, end)));
    if (this.#remaining > 0) return end;
    if (this.#phase === Phase.Chunk) this.#phase = Phase.ChunkEnd;
    else this.#complete(undefined);
    return end;
  }

  #readChunkSize(bytes: Uint8Array, from: int, to: int): int {
    let at = from;
    let size = 0;
    for (let digit; at < to && (digit = hexDigit(bytes[at])) >= 0; at++) size = size * 16 + digit;
    const isExtended = at < to && bytes[at] === ";".charCodeAt(0);
    const hasDigits = at > from && size < MAX_CHUNK_BYTES;
    if (isExtended) while (at < to && bytes[at] !== CR && bytes[at] !== LF) at++;
    if (at - from > MAX_HEADER_SIZE) return this.#fail("CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow", to);
    if (hasDigits && (at === to || (bytes[at] === CR && at + 1 === to))) return from;
    if (!hasDigits || bytes[at] !== CR || bytes[at + 1] !== LF)
      return this.#fail("INVALID_CHUNK_SIZE", "Invalid character in chunk size", to);
    this.#remaining = size;
    this.#phase = size === 0 ? Phase.Trailers : Phase.Chunk;
    return at + 2;
  }

  #readTrailers(bytes: Uint8Array, at: int, to: int): int {
    const trailers: string[] = [];
    const end = this.#readLines(bytes, at, to, undefined, trailers);
    if (end > 0) this.#complete(trailers);
    return end || at;
  }
}
