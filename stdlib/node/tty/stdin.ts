// process.stdin. It keeps the program alive only while it is being read.
import { errnoError } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { process } from "../../host/process/process.ts";
import { Buffer } from "../buffer/buffer.ts";
import { Readable } from "../stream.ts";
import { Call, Errno } from "../system/calls.ts";
import { Channel } from "../system/channel.ts";

enum Control {
  GetSettings = 0x5401,
  SetSettingsWhenDrained = 0x5403,
}

/** The words of the kernel's `struct termios`, and the bytes of its `VTIME` and `VMIN`. */
enum Settings {
  Input = 0,
  Local = 3,
  Words = 9,
  TimeByte = 22,
  MinimumByte = 23,
}

/** BRKINT, INPCK, ISTRIP, ICRNL and IXON. */
const COOKED_INPUT = 0x532;
/** ISIG, ICANON, ECHO and IEXTEN. */
const COOKED_LOCAL = 0x800b;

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
  #original: Uint32Array | undefined;

  setRawMode(isRaw: unknown): this {
    if (!this.#original) {
      $systemCall([Call.ControlDevice, 0, Control.GetSettings, (this.#original = new Uint32Array(Settings.Words))]);
      process().on("exit", () => this.isRaw && this.setRawMode(false));
    }
    const settings = this.#original.slice();
    if (isRaw) {
      settings[Settings.Input] &= ~COOKED_INPUT;
      settings[Settings.Local] &= ~COOKED_LOCAL;
      const bytes = new Uint8Array(settings.buffer);
      bytes[Settings.TimeByte] = 0;
      bytes[Settings.MinimumByte] = 1;
    }
    const result = $systemCall([Call.ControlDevice, 0, Control.SetSettingsWhenDrained, settings]);
    if (result < 0) this.emit("error", errnoError(-result, "setRawMode"));
    else this.isRaw = !!isRaw;
    return this;
  }
}

export const stdin: Readable = $isTerminal(0) ? new TerminalInput() : new Input();

export function openStdin(): Readable {
  return stdin.resume();
}
