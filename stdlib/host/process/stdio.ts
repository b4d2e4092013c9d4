// process.stdin, process.stdout and process.stderr.
//
// These are the small forms that every program has. node:stream and node:tty call `upgradeStreams` to make
// them real streams, whether or not the program has used them yet.
import { ErrorType, Kind } from "../../../layout/kinds.ts";
import { symbolAsyncIterator } from "../../es/symbol/well-known.ts";
import { type Emitter, EmitterPrototype } from "../emitter.ts";
import { codedError, errnoError, invalidType, notImplemented } from "../errors.ts";

import { nextTick } from "../loop/ticks.ts";
import { colorDepth } from "./colors.ts";
import { process } from "./process.ts";

const EPIPE = 32;

export interface StandardStream extends Emitter {
  fd: int;
  isTTY?: boolean;
  columns?: int;
  rows?: int;
  write(chunk: unknown, encoding?: unknown, callback?: unknown): boolean;
}

const streams: (StandardStream | undefined)[] = [undefined, undefined, undefined];
let hasStreams = false;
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
  return fd === 0 ? $isTerminal(fd) : ((terminals >> fd) & 1) === 1;
}

function createStream(fd: int): StandardStream {
  const proto = fd === 0 ? InputPrototype : isTerminal(fd) ? TerminalOutputPrototype : OutputPrototype;
  const stream = $createObject(proto) as StandardStream;
  stream.fd = fd;
  if (isTerminal(fd)) stream.isTTY = true;
  if (proto === TerminalOutputPrototype) {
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
  if (stream === undefined) $writeText(fd, text);
  else stream.write(text);
}

export function reportBrokenOutput(): void {
  standardStream(1).emit("error", errnoError(EPIPE, "write"));
}

export function showsOnTerminal(fd: int): boolean {
  return hasStreams && streams[fd] ? !!streams[fd].isTTY : isTerminal(fd);
}

/** The environment is consulted once: every `console.log` of a number asks. */
const forcesColor = $getVariable("FORCE_COLOR") !== undefined;

export function wantsColors(fd: int): boolean {
  return (forcesColor || showsOnTerminal(fd)) && colorDepth() > 2;
}

function afterWrite(callback: unknown): true {
  if (typeof callback === "function") nextTick(callback, null);
  return true;
}

const OutputPrototype: object = $builtinObject({
  proto: EmitterPrototype,
  properties: {
    writable: true,
    write(this: StandardStream, chunk: unknown, encoding: unknown, callback: unknown): boolean {
      if (typeof chunk === "string") {
        if (typeof encoding === "string" && encoding !== "utf8" && encoding !== "utf-8")
          throw notImplemented(`Writing ${encoding} text to a standard stream`);
        $writeText(this.fd, chunk);
      } else if ($kindOf(chunk) === Kind.Uint8Array) {
        $writeBytes(this.fd, chunk as object);
      } else if (chunk === null) {
        throw codedError(ErrorType.Type, "ERR_STREAM_NULL_VALUES", "May not write null values to stream");
      } else {
        throw invalidType("chunk", "of type string or an instance of Buffer, TypedArray, or DataView", chunk);
      }
      return afterWrite(typeof encoding === "function" ? encoding : callback);
    },
  },
});

const TerminalOutputPrototype: object = $builtinObject({
  proto: OutputPrototype,
  properties: {
    getColorDepth: colorDepth,
    hasColors(count?: unknown): boolean {
      return (typeof count === "number" ? count : 16) <= 2 ** colorDepth();
    },
    getWindowSize(this: StandardStream): unknown[] {
      return [this.columns, this.rows];
    },
  },
});

function refuseReading(): never {
  throw notImplemented("Reading process.stdin");
}

const InputPrototype: object = $builtinObject({
  properties: {
    on: refuseReading,
    once: refuseReading,
    read: refuseReading,
    pipe: refuseReading,
    resume: refuseReading,
    setEncoding: refuseReading,
    [symbolAsyncIterator]: refuseReading,
  },
});
