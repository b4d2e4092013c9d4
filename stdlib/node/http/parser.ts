// Splits a connection's bytes into HTTP/1 messages (RFC 9112, 6). Whatever could be framed in two ways is refused.
import { allocate, type Buffer } from "../buffer/buffer.ts";
import { isBytes } from "../buffer/bytes.ts";
import { plainError } from "../internal/errors.ts";
import { ChunkReader } from "./chunk-reader.ts";
import { HeadReader } from "./head-reader.ts";
import type { Head } from "./head.ts";
import { CR, LF, type ParseError, parseError, Validation } from "./syntax.ts";

export const MAX_HEADER_SIZE = 16 * 1024;
const MAX_HEADERS_COUNT = 1000;

enum Phase {
  Between,
  Head,
  Counted,
  ChunkLine,
  Chunk,
  Trailers,
  UntilClosed,
  /** The last message did not allow another. */
  Closed,
  /** A listener threw, so the place in the input is lost. */
  Lost,
  Stopped,
}

export interface MessageListener {
  onBegin(): void;
  /** Gives false if the message has no body, whatever its fields say. */
  onHead(head: Head): boolean;
  onBody(chunk: Buffer): void;
  onComplete(trailers: string[] | undefined): void;
  /** Follows each piece of input, with what is left of it if the parser has stopped. */
  onParsed(rest: Buffer | undefined): void;
  onError(error: Error): void;
}

/** The settings of a server or of a client's request. */
export interface ParserSettings {
  readonly _validation: Validation;
  readonly maxHeaderSize: int | undefined;
  readonly maxHeadersCount: int | null;
}

export function encodedSocket(): Error {
  return plainError("ERR_HTTP_SOCKET_ENCODING", "Changing the socket encoding is not allowed per RFC7230 Section 3.");
}

function copyOf(bytes: Uint8Array, from: int, to: int): Buffer {
  const copy = allocate(to - from);
  copy.set(bytes.subarray(from, to));
  return copy;
}

export class Parser {
  readonly #listener: MessageListener;
  readonly #readsRequests: boolean;
  readonly #isInsecure: boolean;
  readonly #maxFields: number;
  readonly #heads: HeadReader;
  #chunks: ChunkReader | undefined = undefined;
  #phase = Phase.Between;
  #remaining: number = 0;
  #error: ParseError | undefined = undefined;
  #isRunning = false;
  /** Input that a listener caused, over a stream within the process. */
  #backlog: Buffer[] | undefined = undefined;

  constructor(listener: MessageListener, readsRequests: boolean, settings: ParserSettings) {
    const { _validation, maxHeaderSize, maxHeadersCount } = settings;
    const maxFields = typeof maxHeadersCount === "number" ? maxHeadersCount : MAX_HEADERS_COUNT;
    this.#listener = listener;
    this.#readsRequests = readsRequests;
    this.#isInsecure = _validation === Validation.Insecure;
    this.#maxFields = maxFields >= 1 ? Math.floor(maxFields) : Infinity;
    this.#heads = new HeadReader(_validation, maxHeaderSize || MAX_HEADER_SIZE);
  }

  /** Nothing more is parsed. */
  stop(): void {
    this.#phase = Phase.Stopped;
  }

  /** Takes a chunk of a stream, or only its first bytes. They are only borrowed. */
  feed(bytes: unknown, most: number = Infinity): void {
    if (!isBytes(bytes)) return this.#listener.onError(encodedSocket());
    const length = $viewLength(bytes);
    const count = most >= 0 && most < length ? most | 0 : length;
    if (this.#isRunning) return void (this.#backlog ??= []).push(copyOf(bytes, 0, count));
    if (this.#phase === Phase.Stopped) return;
    let at: int = 0;
    this.#isRunning = true;
    try {
      while (at < count && (this.#phase as Phase) !== Phase.Stopped) at = this.#step(bytes, at, count);
    } catch (error) {
      this.#phase = Phase.Lost;
      throw error;
    } finally {
      this.#isRunning = false;
    }
    if (this.#error) return this.#listener.onError(Object.assign(this.#error, { rawPacket: copyOf(bytes, 0, count) }));
    this.#listener.onParsed(at < count ? copyOf(bytes, at, count) : undefined);
    const next = this.#backlog?.shift();
    if (next) this.feed(next);
  }

  /** The connection has ended, which may be how a body does. Gives an error if that cuts a message short. */
  finish(): ParseError | undefined {
    if (this.#phase === Phase.UntilClosed) this.#complete(undefined);
    const isCut = this.#phase !== Phase.Between && this.#phase < Phase.Closed;
    this.stop();
    return isCut
      ? Object.assign(parseError("INVALID_EOF_STATE", "Invalid EOF state", 0), { message: "Parse Error" })
      : undefined;
  }

  /** Gives the position after what was used. */
  #step(bytes: Uint8Array, at: int, to: int): int {
    switch (this.#phase) {
      case Phase.Between:
        if (bytes[at] === CR || bytes[at] === LF) return at + 1;
        this.#phase = Phase.Head;
        this.#listener.onBegin();
        return this.#afterFields(this.#heads.begin(this.#readsRequests, bytes, at, to));
      case Phase.Head:
      case Phase.Trailers:
        return this.#afterFields(this.#heads.read(bytes, at, to));
      case Phase.ChunkLine:
        return this.#readChunkLine(bytes, at, to);
      case Phase.Closed:
        if (bytes[at] === CR || bytes[at] === LF) return at + 1;
        return this.#refuse(parseError("CLOSED_CONNECTION", "Data after `Connection: close`", at + 1));
      case Phase.Lost:
        return this.#refuse(parseError("JS_EXCEPTION", "JS Exception", at));
      default:
        return this.#readBody(bytes, at, to);
    }
  }

  #refuse(error: ParseError): int {
    this.stop();
    this.#error = error;
    return error.bytesParsed;
  }

  #complete(trailers: string[] | undefined): void {
    if (this.#phase === Phase.Stopped) return;
    const { head } = this.#heads;
    const isInterim = !this.#readsRequests && head.status < 200;
    this.#phase = head.allowsAnother || isInterim || this.#isInsecure ? Phase.Between : Phase.Closed;
    this.#listener.onComplete(trailers);
  }

  #afterFields(end: int): int {
    const heads = this.#heads;
    if (heads.error) return this.#refuse(heads.error);
    if (heads.fields.length > 2 * this.#maxFields) {
      if (this.#readsRequests) return this.#refuse(parseError("HEADER_OVERFLOW", "Header overflow", end));
      if (heads.isOver) heads.fields.length = 2 * this.#maxFields;
    }
    if (!heads.isOver) return end;
    if (this.#phase === Phase.Trailers) this.#complete(heads.fields);
    else this.#startBody(heads.head, this.#listener.onHead(heads.head), end);
    return end;
  }

  #startBody(head: Head, mayHaveBody: boolean, at: int): void {
    if (this.#phase === Phase.Stopped) return;
    if (!mayHaveBody || (this.#readsRequests && !head.isEncoded && head.contentLength <= 0))
      return this.#complete(undefined);
    if (head.isChunked) return this.#startChunkLine(false);
    if (head.isEncoded && this.#readsRequests && !this.#isInsecure)
      return void this.#refuse(parseError("INVALID_TRANSFER_ENCODING", "Request has invalid `Transfer-Encoding`", at));
    const isOpenEnded = head.isEncoded || (head.contentLength < 0 && !this.#readsRequests);
    if (!isOpenEnded && head.contentLength <= 0) return this.#complete(undefined);
    this.#phase = isOpenEnded ? Phase.UntilClosed : Phase.Counted;
    this.#remaining = isOpenEnded ? Infinity : head.contentLength;
  }

  #startChunkLine(followsData: boolean): void {
    this.#phase = Phase.ChunkLine;
    (this.#chunks ??= new ChunkReader(this.#isInsecure)).begin(followsData);
  }

  #readChunkLine(bytes: Uint8Array, at: int, to: int): int {
    const chunks = this.#chunks!;
    const end = chunks.read(bytes, at, to);
    if (chunks.error) return this.#refuse(chunks.error);
    if (!chunks.isOver) return end;
    this.#remaining = chunks.size;
    this.#phase = chunks.size > 0 ? Phase.Chunk : Phase.Trailers;
    if (chunks.size === 0) this.#heads.beginTrailers();
    return end;
  }

  #readBody(bytes: Uint8Array, at: int, to: int): int {
    const end = Math.min(to, at + this.#remaining);
    this.#remaining -= end - at;
    this.#listener.onBody(copyOf(bytes, at, end));
    if (this.#remaining > 0) return end;
    if (this.#phase === Phase.Chunk) this.#startChunkLine(true);
    else this.#complete(undefined);
    return end;
  }
}
