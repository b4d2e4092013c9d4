// node:tty. Many packages import it only for `isatty`, so the stream that reads is linked only where it is named.
import type { OutputStream } from "../host/process/output-stream.ts";
import { setUpOutput } from "../host/process/stdio.ts";
import { initializeTerminal, TerminalPrototype } from "../host/process/terminal.ts";
import { deferred, findPart, requirePart } from "./internal/parts.ts";
import type { readStreams } from "./system/read-streams.ts";
import { requireTerminal } from "./tty/descriptor.ts";

export function isatty(fd: unknown): boolean {
  return typeof fd === "number" && fd === (fd | 0) && fd >= 0 && $isTerminal(fd);
}

export const ReadStream =
  findPart<typeof readStreams>("ReadStream")?.TerminalInput ??
  deferred("ReadStream", () => requirePart<typeof readStreams>("ReadStream", "tty.ReadStream").TerminalInput);

export function WriteStream(this: OutputStream, fd: unknown): unknown {
  if (!(this instanceof WriteStream)) return Reflect.construct(WriteStream, [fd]);
  requireTerminal(fd);
  setUpOutput(this, fd);
  initializeTerminal(this, false);
}

WriteStream.prototype = TerminalPrototype;
Object.defineProperty(TerminalPrototype, "constructor", { value: WriteStream, writable: true, configurable: true });

export default { isatty, ReadStream, WriteStream };
