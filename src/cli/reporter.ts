// What the command prints on standard error. Colour and progress are for a terminal only.
import { isatty } from "node:tty";
import { asDiagnostic, type Diagnostic } from "../diagnostics/diagnostic.ts";
import { diagnosticAsJson, formatDiagnostic } from "../diagnostics/format.ts";
import type { Progress } from "../options.ts";

const CLEAR_LINE = "\r\u001B[K";
/** A short build stays silent. */
const QUIET_SECONDS = 1;

export class Reporter {
  private readonly isTerminal: boolean;
  private showsProgress = false;

  constructor(readonly json: boolean) {
    this.isTerminal = !json && isatty(2) && process.env.TERM !== "dumb";
  }

  report(diagnostic: Diagnostic): void {
    const coloured = this.isTerminal && !process.env.NO_COLOR;
    this.print(this.json ? JSON.stringify(diagnosticAsJson(diagnostic)) : formatDiagnostic(diagnostic, coloured));
  }

  /** A fault in the compiler is thrown on. */
  fail(error: unknown): void {
    this.endProgress();
    this.report(asDiagnostic(error));
  }

  /** For people, and so left out of JSON. */
  say(text: string): void {
    if (!this.json) this.print(text);
  }

  progress({ task, done, total }: Progress): void {
    if (!this.isTerminal || (done > 0 && process.uptime() < QUIET_SECONDS)) return;
    const line = `${String(Math.floor((100 * done) / total)).padStart(3)}% ${task}`;
    process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
    this.showsProgress = true;
  }

  endProgress(): void {
    if (this.showsProgress) process.stderr.write(CLEAR_LINE);
    this.showsProgress = false;
  }

  private print(text: string): void {
    this.endProgress();
    process.stderr.write(`${text}\n`);
  }
}
