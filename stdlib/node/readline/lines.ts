// Cuts chunks of text into lines.
import { now } from "../../host/performance.ts";

/** How soon a "\n" must follow a "\r" for the two to end one line, in milliseconds, unless more is asked for. */
export const MIN_CRLF_DELAY = 100;

const OTHER_LINE_END = /[\r\u2028\u2029]/g;
const NO_LIMIT = 2 ** 32 - 1;

function withPlainEnds(chunk: string): string {
  const text = chunk.includes("\r") ? chunk.replaceAll("\r\n", "\n") : chunk;
  const hasOthers = text.includes("\r") || text.includes("\u2028") || text.includes("\u2029");
  return hasOthers ? text.replace(OTHER_LINE_END, "\n") : text;
}

export class LineSplitter {
  /** The start of a line whose end has not come. */
  partial = "";
  private returnTime = -Infinity;

  constructor(private readonly crlfDelay: number) {}

  /** Gives the lines that the chunk completes. */
  split(chunk: string): string[] {
    if (chunk === "") return [];
    const endsEarlierLine = chunk[0] === "\n" && this.returnTime >= 0 && now() - this.returnTime <= this.crlfDelay;
    this.returnTime = chunk.endsWith("\r") ? now() : -Infinity;
    const lines = $splitText(withPlainEnds(endsEarlierLine ? chunk.slice(1) : chunk), "\n", NO_LIMIT);
    lines[0] = this.partial + lines[0];
    this.partial = lines.pop()!;
    return lines;
  }
}
