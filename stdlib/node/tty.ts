// node:tty. Many packages import it only for `isatty`, so it links no stream: the terminal's are those of `process`.
import { notImplemented } from "../host/errors.ts";
import { standardStream, TerminalPrototype } from "../host/process/stdio.ts";

interface Candidate {
  isTTY?: boolean;
  fd?: int;
}

export function isatty(fd: unknown): boolean {
  return typeof fd === "number" && fd === (fd | 0) && fd >= 0 && $isTerminal(fd);
}

export class ReadStream {
  constructor() {
    throw notImplemented("new tty.ReadStream()");
  }

  static [Symbol.hasInstance](value?: Candidate): boolean {
    return !!value?.isTTY && value.fd === 0;
  }
}

export class WriteStream {
  constructor(fd: int) {
    if (fd !== 1 && fd !== 2) throw notImplemented(`new tty.WriteStream(${fd})`);
    return standardStream(fd) as unknown as WriteStream;
  }

  static [Symbol.hasInstance](value?: Candidate): boolean {
    return !!value?.isTTY && value.fd !== 0;
  }
}

Object.defineProperties(WriteStream.prototype, Object.getOwnPropertyDescriptors(TerminalPrototype));

export default { isatty, ReadStream, WriteStream };
