// Streams that read a descriptor which other processes may share: standard input, or a terminal.
import { errnoError } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { Buffer } from "../buffer/buffer.ts";
import { Readable } from "../stream.ts";
import { Errno } from "../system/calls.ts";
import { Channel } from "../system/channel.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { requireTerminal } from "./descriptor.ts";

/** It keeps the program alive only while it is being read. */
class InputMethods extends Readable {
  declare fd: int;
  declare _handle: Channel;

  override _read(): void {
    this._handle.setReading(true);
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this._handle.close(() => done(error));
  }

  get bytesRead(): int {
    return this._handle.bytesRead;
  }

  ref(): this {
    this._handle.setReferenced(true);
    return this;
  }

  unref(): this {
    this._handle.setReferenced(false);
    return this;
  }
}

function receive(input: InputMethods, bytes: Uint8Array, count: int): void {
  if (count === -Errno.IsDirectory) input.push(null);
  else if (count < 0) input.destroy(errnoError(-count, "read"));
  else if (!input.push(count === 0 ? null : Buffer.from(bytes.subarray(0, count)))) input._handle.setReading(false);
}

function stopIfPaused(input: InputMethods): void {
  if (input.readableFlowing) return;
  input._handle.setReading(false);
  input._readableState.reading = false;
}

/** The descriptor is left blocking, for the others' sake; a read that follows a poll does not wait. */
export const Input = constructorOf(InputMethods, function ReadStream(fd: int, options?: object): void {
  initializeAs(Readable, this, options);
  this.fd = fd;
  this._handle = new Channel(fd, (bytes, count) => receive(this, bytes, count));
  this.on("pause", () => nextTick(stopIfPaused, this));
});

class TerminalInputMethods extends InputMethods {
  declare isRaw: boolean;
  declare isTTY: boolean;

  setRawMode(isRaw: unknown): this {
    const result = this._handle.fd < 0 ? 0 : $setRawMode(this.fd, !!isRaw);
    if (result < 0) this.emit("error", errnoError(-result, "setRawMode"));
    else this.isRaw = !!isRaw;
    return this;
  }
}

export const TerminalInput = constructorOf(
  TerminalInputMethods,
  function ReadStream(fd: unknown, options?: object): unknown {
    if (!(this instanceof TerminalInputMethods)) return Reflect.construct(TerminalInput, [fd, options]);
    requireTerminal(fd);
    // It reads nothing ahead: keys that nobody has asked for are left for the next program, and are not waited for.
    Input.call(this, fd, { highWaterMark: 0, ...options });
    this.isRaw = false;
    this.isTTY = true;
  },
);
