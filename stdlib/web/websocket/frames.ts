// The frames of the WebSocket protocol, as a client writes and reads them (RFC 6455, 5; compression is RFC 7692).
import { allocate, Buffer } from "../../node/buffer/buffer.ts";
import { Engine } from "../../node/zlib/engine.ts";

export enum Opcode {
  Continuation = 0,
  Text = 1,
  Binary = 2,
  Close = 8,
  Ping = 9,
  Pong = 10,
}

export enum CloseCode {
  ProtocolError = 1002,
  NoStatus = 1005,
  Abnormal = 1006,
  InvalidData = 1007,
  TooBig = 1009,
}

/** The limits of a message, before or after it is decompressed, and of the frames that it comes in. */
const MAX_MESSAGE_BYTES = 128 * 2 ** 20;
const MAX_FRAGMENTS = 128 * 1024;
const MAX_CONTROL_BYTES = 125;
const MAX_HEADER_BYTES = 10;
const FINAL = 0x80;
const COMPRESSED = 0x40;
const RESERVED = 0x30;
const MASKED = 0x80;
const TWO_BYTE_LENGTH = 126;
const EIGHT_BYTE_LENGTH = 127;
/** A sender leaves this off each compressed message. */
const FLUSH_MARK = Uint8Array.of(0, 0, 0xff, 0xff);

/** @fast */
function copyMasked(payload: Uint8Array, frame: Uint8Array, start: int): void {
  for (let i: int = 0; i < payload.length; i++) frame[start + i] = payload[i] ^ frame[start - 4 + (i & 3)];
}

/** A client's frames are masked with a key that the program cannot predict. */
export function encodeFrame(opcode: Opcode, payload: Uint8Array): Buffer {
  const { length } = payload;
  const lengthBytes = length < TWO_BYTE_LENGTH ? 0 : length <= 0xffff ? 2 : 8;
  const start = 2 + lengthBytes + 4;
  const frame = allocate(start + length);
  frame[0] = FINAL | opcode;
  frame[1] = MASKED | (lengthBytes === 0 ? length : lengthBytes === 2 ? TWO_BYTE_LENGTH : EIGHT_BYTE_LENGTH);
  for (let i = 0; i < lengthBytes; i++) frame[1 + lengthBytes - i] = Math.floor(length / 256 ** i) % 256;
  $fillRandom(frame.subarray(start - 4, start));
  copyMasked(payload, frame, start);
  return frame;
}

export interface FrameListener {
  /** A whole message, or a control frame. */
  onMessage(opcode: Opcode, payload: Buffer): void;
  onFault(code: CloseCode, reason: string): void;
}

export class FrameReader {
  readonly #listener: FrameListener;
  readonly #allowsCompression: boolean;
  readonly #header = new Uint8Array(MAX_HEADER_BYTES);
  #headerCount: int = 0;
  /** Of the current frame's payload, once its header is whole. */
  #remaining: number = 0;
  /** The message that is under way. A control frame may come between its fragments. */
  #opcode: Opcode | undefined = undefined;
  #isCompressed = false;
  #pieces: Uint8Array[] = [];
  #size: number = 0;
  #fragments: int = 0;
  #controlPieces: Uint8Array[] = [];
  #inflater: Engine | undefined = undefined;
  #isStopped = false;

  constructor(listener: FrameListener, allowsCompression: boolean) {
    this.#listener = listener;
    this.#allowsCompression = allowsCompression;
  }

  stop(): void {
    this.#isStopped = true;
    this.#pieces = [];
    this.#inflater?.close();
  }

  get #headerLength(): int {
    const length = this.#headerCount < 2 ? 0 : this.#header[1] & ~MASKED;
    return length === EIGHT_BYTE_LENGTH ? MAX_HEADER_BYTES : length === TWO_BYTE_LENGTH ? 4 : 2;
  }

  get #isControl(): boolean {
    return (this.#header[0] & 0x0f) >= Opcode.Close;
  }

  /** The bytes are the reader's from now on. */
  feed(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length && !this.#isStopped;) {
      if (this.#headerCount < this.#headerLength) {
        this.#header[this.#headerCount++] = bytes[at++];
        if (this.#headerCount < this.#headerLength) continue;
        this.#beginFrame();
      } else {
        const piece = bytes.subarray(at, at + this.#remaining);
        // A small piece must not hold on to a large read.
        (this.#isControl ? this.#controlPieces : this.#pieces).push(
          2 * piece.length < bytes.length ? new Uint8Array(piece) : piece,
        );
        at += piece.length;
        this.#remaining -= piece.length;
      }
      if (this.#remaining === 0 && !this.#isStopped) this.#endFrame();
    }
  }

  #refuse(code: CloseCode, reason: string): void {
    this.stop();
    this.#listener.onFault(code, reason);
  }

  #faultOfHeader(): string | undefined {
    const [first, second] = this.#header;
    const opcode = first & 0x0f;
    const startsMessage = opcode === Opcode.Text || opcode === Opcode.Binary;
    if (second & MASKED) return "Frame cannot be masked";
    if (opcode > Opcode.Pong || (opcode > Opcode.Binary && opcode < Opcode.Close)) return "Invalid opcode received";
    if (first & RESERVED || (first & COMPRESSED && !(startsMessage && this.#allowsCompression)))
      return "RSV1, RSV2, RSV3 must be clear";
    if (this.#isControl)
      return first & FINAL && this.#remaining <= MAX_CONTROL_BYTES
        ? undefined
        : "Control frame either too large or fragmented";
    if (startsMessage === (this.#opcode === undefined)) return undefined;
    return startsMessage ? "Expected continuation frame" : "Unexpected continuation frame";
  }

  #beginFrame(): void {
    const header = this.#header;
    const extended = header.subarray(2, this.#headerCount);
    this.#remaining =
      extended.length === 0 ? header[1] & ~MASKED : extended.reduce((total, byte) => total * 256 + byte, 0);
    const fault = this.#faultOfHeader();
    if (fault) return this.#refuse(CloseCode.ProtocolError, fault);
    if (this.#isControl) return;
    if (this.#opcode === undefined) {
      this.#opcode = header[0] & 0x0f;
      this.#isCompressed = (header[0] & COMPRESSED) !== 0;
      this.#size = this.#fragments = 0;
    }
    this.#size += this.#remaining;
    if (this.#size > MAX_MESSAGE_BYTES || ++this.#fragments > MAX_FRAGMENTS)
      this.#refuse(CloseCode.TooBig, "Payload size exceeds maximum allowed size");
  }

  #endFrame(): void {
    this.#headerCount = 0;
    if (this.#isControl)
      return this.#listener.onMessage(this.#header[0] & 0x0f, Buffer.concat(this.#controlPieces.splice(0)));
    if (!(this.#header[0] & FINAL)) return;
    const [opcode, pieces] = [this.#opcode!, this.#pieces.splice(0)];
    this.#opcode = undefined;
    const payload = this.#isCompressed ? this.#inflate(Buffer.concat([...pieces, FLUSH_MARK])) : Buffer.concat(pieces);
    if (payload) this.#listener.onMessage(opcode, payload);
  }

  /** Later messages may refer to earlier ones, so one engine takes them all. */
  #inflate(packed: Uint8Array): Buffer | undefined {
    const engine = (this.#inflater ??= new Engine("inflateRaw", {}));
    const pieces = [];
    let size = 0;
    try {
      engine.write(packed, engine.defaultFlush);
      for (let piece; size <= MAX_MESSAGE_BYTES && (piece = engine.read()); size += piece.length) pieces.push(piece);
      if (engine.hasTrailingInput) engine.reset();
    } catch (error) {
      return void this.#refuse(CloseCode.InvalidData, (error as Error).message);
    }
    return size <= MAX_MESSAGE_BYTES
      ? Buffer.concat(pieces)
      : void this.#refuse(CloseCode.TooBig, "Max decompressed message size exceeded");
  }
}
