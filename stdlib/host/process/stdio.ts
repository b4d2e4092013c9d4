// process.stdin, process.stdout and process.stderr.
//
// The outputs start in a small form that every program has. node:stream calls `upgradeStreams` to make them real
// streams, whether or not the program has used them yet. The input is linked into a program that names it.
import { ErrorType } from "../../../layout/kinds.ts";
import { describe } from "../../es/error/describe.ts";
import { lazyPart } from "../../es/module/import.ts";
import { isView } from "../../es/typed-array/view.ts";
import { globalObject } from "../../global.ts";
import { countListeners, type Emitter, EmitterPrototype } from "../emitter.ts";
import { codedError, errnoError, invalidType, notImplemented } from "../errors.ts";
import { nextTick, runTask } from "../loop/ticks.ts";
import { callPart } from "../parts.ts";
import { appendAll } from "../text.ts";
import { colorDepth } from "./colors.ts";
import { process } from "./process.ts";

const EPIPE = $errorNumber("EPIPE");
const STACK_OVERFLOW = "RangeError: Maximum call stack size exceeded";

export interface StandardStream extends Emitter {
  fd: int;
  isTTY?: boolean;
  columns?: int;
  rows?: int;
  write(chunk: unknown, encoding?: unknown, callback?: unknown): boolean;
}

const streams: (StandardStream | undefined)[] = [undefined, undefined, undefined];
let hasStreams = false;
let isLogging = false;
let hasBroken = false;
/** Whether the program has written to `process.stdout` itself, and not only through the console. */
let hasWritten = false;
let upgrade: ((stream: StandardStream) => void) | undefined = undefined;
/** Bit `fd` is set if that descriptor is a terminal; -1 until that is needed. */
let terminals: int = -1;

/** `upgradeStream` changes a stream in place, such as by giving it another prototype. */
export function upgradeStreams(upgradeStream: (stream: StandardStream) => void): void {
  upgrade = upgradeStream;
  for (let fd = 0; fd < streams.length; fd++) if (streams[fd]) upgradeStream(streams[fd]!);
}

function isTerminal(fd: int): boolean {
  if (terminals < 0) terminals = ($isTerminal(1) ? 2 : 0) | ($isTerminal(2) ? 4 : 0);
  return ((terminals >> fd) & 1) === 1;
}

function createStream(fd: int): StandardStream {
  const stream = $createObject(isTerminal(fd) ? TerminalPrototype : OutputPrototype) as StandardStream;
  stream.fd = fd;
  if (isTerminal(fd)) {
    stream.isTTY = true;
    measure(stream);
    watchResizing(stream);
  }
  hasStreams = true;
  streams[fd] = stream;
  upgrade?.(stream);
  return stream;
}

function measure(stream: StandardStream): void {
  stream.columns = $terminalSize(stream.fd, false);
  stream.rows = $terminalSize(stream.fd, true);
}

function watchResizing(stream: StandardStream): void {
  process().on("SIGWINCH", () => {
    const { columns, rows } = stream;
    measure(stream);
    if (stream.columns !== columns || stream.rows !== rows) stream.emit("resize");
  });
}

export function standardStream(fd: int): StandardStream {
  return streams[fd] ?? createStream(fd);
}

/** Writes through the stream if the program has seen it, since it may have replaced `write`. */
export function writeStandard(fd: int, text: string): void {
  const stream = hasStreams ? streams[fd] : undefined;
  if (stream === undefined) return $writeText(fd, text);
  isLogging = true;
  try {
    stream.write(text);
  } catch (error) {
    // Like Node's, the console ignores any other failure to write.
    if (describe(error) === STACK_OVERFLOW) throw error;
  } finally {
    isLogging = false;
  }
}

/**
 * For a failure that no write has met. Like Node's, the console lets any pass but the second of a broken pipe,
 * unless the program listens.
 */
export function reportOutputError(errno: int): void {
  const stream = standardStream(1);
  const isFatal = errno === EPIPE ? hasBroken : hasWritten;
  if (isFatal || countListeners(stream, "error") > 0) stream.emit("error", errnoError(errno, "write"));
  hasBroken ||= errno === EPIPE;
}

/** A full disk must not go unnoticed because the last writes were still in the buffer. */
export function finishOutput(): void {
  if (!hasWritten) return;
  // Any write to standard error flushes standard output.
  $writeText(2, "");
  const errno = $takeOutputError();
  if (errno !== 0 && errno !== EPIPE) runTask(reportOutputError, undefined, [errno], undefined);
}

export function showsOnTerminal(fd: int): boolean {
  return hasStreams && streams[fd] ? !!streams[fd].isTTY : isTerminal(fd);
}

/** The environment is consulted once: every `console.log` of a number asks. */
const forcesColor = $getVariable("FORCE_COLOR") !== undefined;

export function wantsColors(fd: int): boolean {
  return (forcesColor || showsOnTerminal(fd)) && colorDepth() > 2;
}

function isUtf8(encoding: string): boolean {
  const name = $changeLatinCase(encoding, false);
  return name === "utf8" || name === "utf-8" || name === "";
}

function encode(text: string, encoding: string): object {
  const { Buffer } = globalObject as { Buffer?: { from(text: string, encoding: string): object } };
  if (Buffer === undefined) throw notImplemented(`Writing ${encoding} text in a program that does not name Buffer`);
  return Buffer.from(text, encoding);
}

/** Output is held back in a buffer anyway. */
function keepBuffering(): void {}

/** Since output is buffered, a failure is met by a later write than the one that caused it. */
function afterWrite(stream: StandardStream, callback: unknown): boolean {
  const isDirect = stream.fd === 1 && !isLogging;
  const errno = isDirect ? $takeOutputError() : 0;
  hasWritten ||= isDirect;
  const error = errno === 0 ? null : errnoError(errno, "write");
  if (typeof callback === "function") nextTick(callback, error);
  if (error) nextTick(() => stream.emit("error", error));
  return !error;
}

export const OutputPrototype: object = $builtinObject({
  proto: EmitterPrototype,
  properties: {
    writable: true,
    write(this: StandardStream, chunk: unknown, encoding: unknown, callback: unknown): boolean {
      if (typeof chunk === "string") {
        if (typeof encoding !== "string" || isUtf8(encoding)) $writeText(this.fd, chunk);
        else $writeBytes(this.fd, encode(chunk, encoding));
      } else if (isView(chunk)) {
        $writeBytes(this.fd, chunk as object);
      } else if (chunk === null) {
        throw codedError(ErrorType.Type, "ERR_STREAM_NULL_VALUES", "May not write null values to stream");
      } else {
        throw invalidType("chunk", "of type string or an instance of Buffer, TypedArray, or DataView", chunk);
      }
      return afterWrite(this, typeof encoding === "function" ? encoding : callback);
    },
    end(this: StandardStream, ...args: unknown[]): StandardStream {
      const last = args[args.length - 1];
      if (typeof last === "function") args.length--;
      if (args[0] !== undefined && args[0] !== null) this.write(args[0], args[1]);
      afterWrite(this, last);
      nextTick(() => this.emit("finish"));
      return this;
    },
    cork: keepBuffering,
    uncork: keepBuffering,
  },
});

export const TerminalPrototype: object = $builtinObject({
  proto: OutputPrototype,
  properties: {
    getColorDepth: colorDepth,
    cursorTo(this: StandardStream, ...args: unknown[]): unknown {
      return callPart(".cursorTo", appendAll<unknown>([this], args));
    },
    moveCursor(this: StandardStream, ...args: unknown[]): unknown {
      return callPart(".moveCursor", appendAll<unknown>([this], args));
    },
    clearLine(this: StandardStream, ...args: unknown[]): unknown {
      return callPart(".clearLine", appendAll<unknown>([this], args));
    },
    clearScreenDown(this: StandardStream, ...args: unknown[]): unknown {
      return callPart(".clearScreenDown", appendAll<unknown>([this], args));
    },
    hasColors(count?: unknown): boolean {
      return (typeof count === "number" ? count : 16) <= 2 ** colorDepth();
    },
    getWindowSize(this: StandardStream): unknown[] {
      return [this.columns, this.rows];
    },
  },
});

/** Undefined in a program that does not name it, which can still walk over the properties of `process`. */
export function standardInput(): unknown {
  return lazyPart(".stdin");
}
