// What an output stream has besides when it is a terminal.
import { outOfRange, requireInteger } from "../errors.ts";
import { addSignalHandler } from "../loop/io.ts";
import { callPart } from "../parts.ts";
import { appendAll } from "../text.ts";
import { colorDepth } from "./colors.ts";
import { OutputPrototype, type OutputStream } from "./output-stream.ts";

function measure(stream: OutputStream): void {
  const columns = $terminalSize(stream.fd, false);
  if (columns < 0) return;
  stream.columns = columns;
  stream.rows = $terminalSize(stream.fd, true);
}

function refreshSize(stream: OutputStream): void {
  const { columns, rows } = stream;
  measure(stream);
  if (stream.columns !== columns || stream.rows !== rows) stream.emit("resize");
}

export function initializeTerminal(stream: OutputStream, followsResizing: boolean): void {
  stream.isTTY = true;
  measure(stream);
  if (followsResizing) addSignalHandler($signalNumber("SIGWINCH"), () => refreshSize(stream));
}

export const TerminalPrototype: object = $builtinObject({
  proto: OutputPrototype,
  properties: {
    getColorDepth: colorDepth,
    cursorTo(this: OutputStream, ...args: unknown[]): unknown {
      return callPart(".cursorTo", appendAll<unknown>([this], args));
    },
    moveCursor(this: OutputStream, ...args: unknown[]): unknown {
      return callPart(".moveCursor", appendAll<unknown>([this], args));
    },
    clearLine(this: OutputStream, ...args: unknown[]): unknown {
      return callPart(".clearLine", appendAll<unknown>([this], args));
    },
    clearScreenDown(this: OutputStream, ...args: unknown[]): unknown {
      return callPart(".clearScreenDown", appendAll<unknown>([this], args));
    },
    hasColors(count: unknown, environment: unknown): boolean {
      if (environment === undefined && (count === undefined || typeof count === "object"))
        return colorDepth(count) >= 4;
      requireInteger(count, "count");
      if (count < 2) throw outOfRange("count", ">= 2 && <= 9007199254740991", count);
      return count <= 2 ** colorDepth(environment);
    },
    getWindowSize(this: OutputStream): unknown[] {
      return [this.columns, this.rows];
    },
    _refreshSize(this: OutputStream): void {
      refreshSize(this);
    },
  },
});
