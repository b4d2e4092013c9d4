// What carries a TLS socket's records: another socket, whose input is taken over, or any duplex stream.
import { setImmediate } from "../../host/loop/immediates.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { plainError } from "../internal/errors.ts";
import { noteActivity, Socket, writeAtOnce } from "../net/socket.ts";
import { copyOf } from "../openssl/values.ts";
import type { Duplex } from "../stream.ts";
import type { Reader } from "../system/channel.ts";

const NOTHING = new Uint8Array(0);

export class Transport {
  readonly stream: Duplex;
  /** The same, if it is one. */
  readonly socket: Socket | undefined;
  /** Whether the peer has finished sending. */
  hasEnded = false;
  readonly #reader: Reader;
  readonly #onFlushed: () => void;
  #writesUnderWay: int = 0;
  #isStarted = false;

  constructor(stream: Duplex, reader: Reader, onFlushed: () => void) {
    this.stream = stream;
    this.socket = stream instanceof Socket ? stream : undefined;
    this.#onFlushed = onFlushed;
    this.#reader = (bytes, count) => {
      if (this.socket) noteActivity(this.socket);
      this.hasEnded ||= count === 0;
      reader(bytes, count);
    };
    if (!this.socket) this.#listen();
    else if (this.socket._handle && !this.socket.connecting) this.#takeOver(this.socket);
    else this.socket.prependOnceListener("connect", () => this.#takeOver(this.socket!));
  }

  #listen(): void {
    const { stream } = this;
    // The peer's end must not end the writing, which still has TLS's own farewell to carry.
    stream.allowHalfOpen = true;
    stream.on("data", (chunk) => {
      if (chunk instanceof Uint8Array) return chunk.length > 0 && this.#reader(chunk, chunk.length);
      return stream.emit("error", plainError("ERR_STREAM_WRAP", "Stream has StringDecoder set or is in objectMode"));
    });
    stream.once("end", () => this.#reader(NOTHING, 0));
    this.#isStarted = true;
  }

  /** What the socket had read already comes first. */
  #takeOver(socket: Socket): void {
    socket._handle!.onRead = this.#reader;
    nextTick(() => {
      for (let chunk; socket.readableLength > 0 && (chunk = socket.read()) !== null;) {
        if (typeof chunk === "string")
          return void socket.destroy(plainError("ERR_STREAM_WRAP", "Stream has StringDecoder set or is in objectMode"));
        this.#reader(chunk, chunk.length);
      }
      if (socket._readableState.ended) this.#reader(NOTHING, 0);
      this.#isStarted = true;
      this.setReading(true);
    });
  }

  get isFlushed(): boolean {
    return this.#writesUnderWay === 0;
  }

  setReading(isReading: boolean): void {
    if (!this.#isStarted || this.hasEnded) return;
    if (this.socket) this.socket._handle?.setReading(isReading);
    else if (isReading) this.stream.resume();
    else this.stream.pause();
  }

  /** Keeps none of the bytes. A failure comes as the stream's "error". */
  send(bytes: Uint8Array, count: int): void {
    const written = this.socket ? writeAtOnce(this.socket, bytes, count) : 0;
    if (written === count || !this.stream.writable) return;
    this.#writesUnderWay++;
    this.stream.write(copyOf(bytes.subarray(written, count)), (error?: Error | null) => {
      if (--this.#writesUnderWay === 0 && !error) this.#onFlushed();
    });
  }

  close(onClosed: () => void): void {
    if (this.socket && !this.socket.destroyed) this.socket.once("close", () => nextTick(onClosed));
    else setImmediate(onClosed);
    this.stream.destroy();
  }
}
