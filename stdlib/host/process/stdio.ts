// process.stdin, process.stdout and process.stderr.
//
// An output's stream is made when the program first looks at it; until then the console writes without one. The input
// is linked into a program that names it.
import { describe } from "../../es/error/describe.ts";
import { lazyPart } from "../../es/module/parts.ts";
import { countListeners } from "../emitter.ts";
import { errnoError } from "../errors.ts";
import { DescriptorKind } from "../loop/io.ts";
import { nextTick } from "../loop/ticks.ts";
import { watchBacklog } from "./backlog.ts";
import { colorDepth } from "./colors.ts";
import { initializeOutput, OutputPrototype, type OutputStream } from "./output-stream.ts";
import { initializeTerminal, TerminalPrototype } from "./terminal.ts";

const STACK_OVERFLOW = "RangeError: Maximum call stack size exceeded";

const streams: (OutputStream | undefined)[] = [undefined, undefined, undefined];
let hasStreams = false;
let upgrade: ((stream: OutputStream) => void) | undefined = undefined;
/** Whether the write that is under way is the console's. */
export let isLogging = false;

// In each of these, bit `fd` stands for that descriptor.
/** -1 until that is needed. */
let terminals: int = -1;
/** A failure waits for its tick. */
let failing: int = 0;
/** The program has written to the stream itself, and not only through the console. */
let failedDirectly: int = 0;
/** The console has let one broken pipe pass. */
let broken: int = 0;

/** node:stream calls this, so that the outputs are Writables too, whether or not the program has used them yet. */
export function upgradeStreams(upgradeStream: (stream: OutputStream) => void): void {
  upgrade = upgradeStream;
  for (let fd = 0; fd < streams.length; fd++) if (streams[fd]) upgradeStream(streams[fd]!);
}

function isTerminal(fd: int): boolean {
  if (terminals < 0) terminals = ($isTerminal(1) ? 2 : 0) | ($isTerminal(2) ? 4 : 0);
  return ((terminals >> fd) & 1) === 1;
}

/** Programs call `_handle.setBlocking(true)` so that exiting cuts nothing off. */
function createHandle(fd: int): object {
  return {
    fd,
    setBlocking(blocks: unknown): int {
      if (blocks) $makeOutputBlock(fd);
      return 0;
    },
  };
}

export function setUpOutput(stream: OutputStream, fd: int): void {
  initializeOutput(stream, fd);
  if ($descriptorKind(fd) !== DescriptorKind.File) $defineElement(stream, "_handle", createHandle(fd));
  upgrade?.(stream);
}

function createStream(fd: int): OutputStream {
  const stream = $createObject(isTerminal(fd) ? TerminalPrototype : OutputPrototype) as OutputStream;
  hasStreams = true;
  streams[fd] = stream;
  setUpOutput(stream, fd);
  if (isTerminal(fd)) initializeTerminal(stream, true);
  return stream;
}

export function standardStream(fd: int): OutputStream {
  return streams[fd] ?? createStream(fd);
}

/** Writes through the stream if the program has seen it, since it may have replaced `write`. */
export function writeStandard(fd: int, text: string): void {
  const stream = hasStreams ? streams[fd] : undefined;
  if (stream === undefined) {
    const errno = $writeText(fd, text);
    return errno === 0 ? void watchBacklog(fd, true) : reportFailure(standardStream(fd), errno, true);
  }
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
 * The failures of one tick are one error. Like Node's, the console lets any pass but the second of a broken pipe,
 * unless the program listens.
 */
export function reportFailure(stream: OutputStream, errno: int, ofConsole: boolean): void {
  const bit = 1 << (stream.fd > 2 ? 0 : stream.fd);
  if (!ofConsole) failedDirectly |= bit;
  if (failing & bit) return;
  failing |= bit;
  nextTick(() => {
    const isBrokenPipe = errno === $errorNumber("EPIPE");
    const isFatal = (failedDirectly | (isBrokenPipe ? broken : 0)) & bit;
    failing &= ~bit;
    failedDirectly &= ~bit;
    if (isBrokenPipe) broken |= bit;
    if (isFatal || countListeners(stream, "error") > 0) stream.emit("error", errnoError(errno, "write"));
    stream.emit("close");
  });
}

export function showsOnTerminal(fd: int): boolean {
  return hasStreams && streams[fd] ? !!streams[fd].isTTY : isTerminal(fd);
}

/** The environment is consulted once: every `console.log` of a number asks. */
const forcesColor = $getVariable("FORCE_COLOR") !== undefined;

export function wantsColors(fd: int): boolean {
  return (forcesColor || showsOnTerminal(fd)) && colorDepth() > 2;
}

/** Undefined in a program that does not name it, which can still walk over the properties of `process`. */
export function standardInput(): unknown {
  return lazyPart(".stdin");
}
