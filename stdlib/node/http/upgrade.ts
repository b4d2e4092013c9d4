// The stream of an upgraded connection whose request still has some of its body to come. Its data starts after that.
import type { Buffer } from "../buffer/buffer.ts";
import type { Socket } from "../net/socket.ts";
import { type Callback, Duplex } from "../stream.ts";
import type { IncomingMessage } from "./incoming.ts";

export class UpgradeStream extends Duplex {
  readonly #socket: Socket;
  #request: IncomingMessage | undefined;

  constructor(socket: Socket, request: IncomingMessage) {
    super({ allowHalfOpen: socket.allowHalfOpen });
    this.#socket = socket;
    this.#request = request;
    socket.on("error", (error: Error) => this.destroy(error)).on("close", () => this.destroy());
    socket.on("end", () => {
      this.push(null);
      this.read(0);
    });
  }

  /** The body is over. */
  begin(first: Buffer): void {
    const take = (chunk: Buffer): unknown => this.push(chunk) || this.#socket.pause();
    this.#request = undefined;
    this.#socket.on("data", take);
    if (first.length > 0) take(first);
  }

  override _read(): void {
    this.#request?.resume();
    this.#socket.resume();
  }

  override _write(chunk: Buffer, encoding: string, done: Callback): void {
    this.#socket.write(chunk, encoding, done);
  }

  override _final(done: Callback): void {
    this.#socket.end(done);
  }

  override _destroy(error: Error | null, done: Callback): void {
    this.#socket.destroy(error);
    done(error);
  }
}
