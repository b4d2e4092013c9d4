// Cuts chunks of text into lines.
import { now } from "../../host/performance.ts";

/** How soon a "\n" must follow a "\r" for the two to end one line, in milliseconds, unless more is asked for. */
export const MIN_CRLF_DELAY = 100;

const LINE_END = /\r\n?|[\u2028\u2029]/g;

export class LineSplitter {
  /** The start of a line whose end has not come. */
  partial = "";
  private returnTime = -Infinity;

  constructor(
    private readonly crlfDelay: number,
    private readonly onLine: (line: string) => void,
  ) {}

  write(chunk: string): void {
    if (chunk === "") return;
    const endsEarlierLine = chunk[0] === "\n" && this.returnTime >= 0 && now() - this.returnTime <= this.crlfDelay;
    this.returnTime = chunk.endsWith("\r") ? now() : -Infinity;
    const hasOtherEnds = chunk.includes("\r") || chunk.includes("\u2028") || chunk.includes("\u2029");
    const text = hasOtherEnds ? chunk.replace(LINE_END, "\n") : chunk;
    let start: int = endsEarlierLine ? 1 : 0;
    for (let end: int; (end = $indexOfText(text, "\n", start)) >= 0; start = end + 1) {
      const line = this.partial + $substring(text, start, end);
      this.partial = "";
      this.onLine(line);
    }
    this.partial += $substring(text, start, text.length);
  }
}
