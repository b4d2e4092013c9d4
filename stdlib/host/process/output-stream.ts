// What process.stdout and process.stderr do: all that a Writable does, in a form small enough for every program.
//
// They keep no chunks of their own. A write goes straight to the runtime, whose backlog is their buffer, so nothing
// is left behind in them when the program exits.
import { Attr, ErrorType, Kind } from "../../../layout/kinds.ts";
import { asyncContext, setAsyncContext } from "../../es/promise/jobs.ts";
import { isView } from "../../es/typed-array/view.ts";
import { type Emitter, EmitterPrototype } from "../emitter.ts";
import { codedError, errnoError, invalidType } from "../errors.ts";
import { nextTick } from "../loop/ticks.ts";
import { includes } from "../text.ts";
import { watchBacklog, whenSent } from "./backlog.ts";
import { isLogging, reportFailure } from "./stdio.ts";

const HIGH_WATER_MARK = 65536;
const ENCODINGS = " utf8 utf-8 hex base64 base64url utf16le utf-16le ucs2 ucs-2 latin1 binary ascii ";

export interface OutputStream extends Emitter {
  fd: int;
  isTTY?: boolean;
  columns?: int;
  rows?: int;
  destroyed: boolean;
  writableEnded: boolean;
  writableFinished: boolean;
  writableNeedDrain: boolean;
  writableCorked: int;
  _defaultEncoding: string;
  write(chunk: unknown, encoding?: unknown, callback?: unknown): boolean;
  _write(chunk: unknown, encoding: unknown, callback: unknown): unknown;
  end(): OutputStream;
  destroy(error?: unknown): OutputStream;
}

/** These are defined, since Writable's getters may lie behind the prototype. */
export function initializeOutput(stream: OutputStream, fd: int): void {
  const flags = ["destroyed", "writableEnded", "writableFinished", "writableNeedDrain"];
  for (let i = 0; i < flags.length; i++) $defineData(stream, flags[i], false, Attr.Hidden);
  $defineData(stream, "writableCorked", 0, Attr.Hidden);
  $defineData(stream, "_defaultEncoding", "utf8", Attr.Hidden);
  stream.fd = fd;
}

function toEncoding(given: unknown): string {
  const name = $changeLatinCase(`${given}`, false) ?? "";
  if (!includes(name, " ") && includes(ENCODINGS, ` ${name} `)) return name;
  throw codedError(ErrorType.Type, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${given}`);
}

function encode(bytes: object, room: int, text: string, encoding: string): int {
  if (encoding === "hex") return $encodeHex(bytes, 0, room, text);
  if (includes(encoding, "64")) return $encodeBase64(bytes, 0, room, text);
  return encoding[0] === "u" ? $encodeUtf16(bytes, 0, room, text) : $encodeLatin1(bytes, 0, room, text);
}

function send(fd: int, chunk: unknown, given: unknown): int {
  if (typeof chunk !== "string") return $writeBytes(fd, chunk as object, -1);
  const encoding = given === "utf8" ? given : toEncoding(given);
  if (encoding === "utf8" || encoding === "utf-8") return $writeText(fd, chunk);
  const room = 2 * chunk.length;
  const bytes = $newTypedArray(Kind.Uint8Array, null!, room);
  return $writeBytes(fd, bytes, encode(bytes, room, chunk, encoding));
}

/** The callback gets the outcome in a tick, and in the async context of the caller. */
function afterSending(fd: int, callback: unknown): void {
  const context = asyncContext;
  whenSent(fd, (errno) => {
    setAsyncContext(context);
    nextTick(callback, errno === 0 ? null : errnoError(errno, "write"));
  });
}

function awaitDrain(stream: OutputStream): void {
  afterSending(stream.fd, (error: unknown) => {
    if (!error && $outputBacklog(stream.fd) >= HIGH_WATER_MARK) return awaitDrain(stream);
    stream.writableNeedDrain = false;
    if (!error && !stream.writableEnded) stream.emit("drain");
  });
}

/** @name _write */
function writeChunk(this: OutputStream, chunk: unknown, encoding: unknown, callback: unknown): boolean {
  const errno = send(this.fd, chunk, encoding);
  if (errno !== 0) {
    if (typeof callback === "function") nextTick(callback, errnoError(errno, "write"));
    reportFailure(this, errno, isLogging);
    return false;
  }
  const backlog = watchBacklog(this.fd, isLogging);
  if (typeof callback === "function") afterSending(this.fd, callback);
  if (backlog < HIGH_WATER_MARK) return true;
  if (!this.writableNeedDrain) awaitDrain(this);
  this.writableNeedDrain = true;
  return false;
}

function refuseWrite(stream: OutputStream, callback: unknown): false {
  const error = codedError(ErrorType.Plain, "ERR_STREAM_WRITE_AFTER_END", "write after end");
  if (typeof callback === "function") nextTick(callback, error);
  if (!isLogging) stream.destroy(error);
  return false;
}

function ignore(): void {}

/** Only a backlog keeps the program alive, and it must. */
function keepReference(this: OutputStream): OutputStream {
  return this;
}

export const OutputPrototype: object = $builtinObject({
  proto: EmitterPrototype,
  properties: {
    _isStdio: true,
    _write: writeChunk,
    ref: keepReference,
    unref: keepReference,
    closed: false,
    errored: null,
    readable: false,
    writableAborted: false,
    writableObjectMode: false,
    writableHighWaterMark: HIGH_WATER_MARK,
    get writable(): boolean {
      return !(this as unknown as OutputStream).writableEnded;
    },
    get writableLength(): int {
      return $outputBacklog((this as unknown as OutputStream).fd);
    },
    write(this: OutputStream, chunk: unknown, encoding: unknown, callback: unknown): boolean {
      if (chunk === null)
        throw codedError(ErrorType.Type, "ERR_STREAM_NULL_VALUES", "May not write null values to stream");
      if (typeof chunk !== "string" && !isView(chunk))
        throw invalidType("chunk", "of type string or an instance of Buffer, TypedArray, or DataView", chunk);
      if (typeof encoding === "function") callback = encoding;
      if (!encoding || encoding === callback) encoding = this._defaultEncoding;
      if (this.writableEnded) return refuseWrite(this, callback);
      if (this._write === writeChunk) return this._write(chunk, encoding, callback) as boolean;
      // The program has put a function of its own there, which expects a callback.
      this._write(chunk, encoding, callback ?? ignore);
      return true;
    },
    end(this: OutputStream, ...args: unknown[]): OutputStream {
      const callback = typeof args[args.length - 1] === "function" ? (args[args.length - 1] as Callable) : undefined;
      if (callback) args.length--;
      if (args[0] !== undefined && args[0] !== null) this.write(args[0], args[1]);
      const wasEnded = this.writableEnded;
      this.writableEnded = true;
      afterSending(this.fd, (error: unknown) => {
        callback?.(error);
        if (wasEnded) return;
        // Only the reader of a socket can be told.
        $finishSending(this.fd);
        this.writableFinished = !error;
        if (!error) this.emit("finish");
        this.destroy();
      });
      return this;
    },
    destroySoon(this: OutputStream): void {
      this.end();
    },
    /** The descriptor stays open, and the stream usable. */
    destroy(this: OutputStream, error: unknown): OutputStream {
      nextTick(() => {
        if (error) this.emit("error", error);
        this.emit("close");
        this.writableEnded = this.writableFinished = false;
      });
      return this;
    },
    setDefaultEncoding(this: OutputStream, encoding: unknown): OutputStream {
      this._defaultEncoding = toEncoding(encoding);
      return this;
    },
    // Corking only saves system calls, so the writes need not wait.
    cork(this: OutputStream): void {
      this.writableCorked++;
    },
    uncork(this: OutputStream): void {
      if (this.writableCorked > 0) this.writableCorked--;
    },
    pipe(this: OutputStream): void {
      this.destroy(codedError(ErrorType.Plain, "ERR_STREAM_CANNOT_PIPE", "Cannot pipe, not readable"));
    },
  },
});
