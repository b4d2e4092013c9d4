// process.stdin. It keeps the program alive only while it is being read.
import { errnoError } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { Buffer } from "../buffer/buffer.ts";
import { Readable } from "../stream.ts";
import { Errno } from "../system/calls.ts";
import { Channel } from "../system/channel.ts";

/** The descriptor is shared with other processes, so it is left blocking; a read that follows a poll does not wait. */
class Input extends Readable {
  fd = 0;
  readonly #channel = new Channel(0, (bytes, count) => {
    if (count === -Errno.IsDirectory) this.push(null);
    else if (count < 0) this.destroy(errnoError(-count, "read"));
    else if (!this.push(count === 0 ? null : Buffer.from(bytes.subarray(0, count)))) this.#channel.setReading(false);
  });

  constructor() {
    super();
    this.on("pause", () => nextTick(() => this.#stopIfPaused()));
  }

  #stopIfPaused(): void {
    if (this.readableFlowing) return;
    this.#channel.setReading(false);
    this._readableState.reading = false;
  }

  override _read(): void {
    this.#channel.setReading(true);
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#channel.close(() => done(error));
  }

  ref(): this {
    this.#channel.setReferenced(true);
    return this;
  }

  unref(): this {
    this.#channel.setReferenced(false);
    return this;
  }
}

class TerminalInput extends Input {
  isRaw = false;
  isTTY = true;

  setRawMode(isRaw: unknown): this {
    const result = $setRawMode(0, !!isRaw);
    if (result < 0) this.emit("error", errnoError(-result, "setRawMode"));
    else this.isRaw = !!isRaw;
    return this;
  }
}

export const stdin: Readable = $isTerminal(0) ? new TerminalInput() : new Input();

export function openStdin(): Readable {
  return stdin.resume();
}
