// The text of the `spec` reporter, which is also what a program that declares tests prints.
import { inspect } from "../../../host/inspect/inspect.ts";
import type { EventData, TestEvent } from "../events.ts";

function indented(text: string, depth = 0): string {
  return text.replace(/^(?=.)/gm, "  ".repeat(depth));
}

function titleOf({ name, details, skip, todo, expectFailure }: EventData): string {
  const symbol = skip ? "﹣" : !details!.error ? "✔" : todo ? "⚠" : "✖";
  const [reason, word] = skip ? [skip, "SKIP"] : todo ? [todo, "TODO"] : [expectFailure, "EXPECTED FAILURE"];
  const note = reason ? ` # ${typeof reason === "string" ? reason : word}` : "";
  return `${symbol} ${name} (${Number(details!.duration_ms.toFixed(6))}ms)${note}`;
}

export function describeFailure(data: EventData): string {
  return `${titleOf(data)}\n${indented(inspect(data.details!.error!.cause), 1)}\n`;
}

export class SpecText {
  /** Tests that have started, and that get a heading if another starts inside them. */
  private started: EventData[] = [];
  private readonly failed: EventData[] = [];

  format({ type, data }: TestEvent): string {
    if (type === "test:start") this.started.push(data);
    if (type === "test:stdout" || type === "test:stderr") return data.message!;
    if (type === "test:diagnostic") return `${indented(`ℹ ${data.message}`, data.nesting)}\n`;
    if (type !== "test:pass" && type !== "test:fail") return "";
    const headings = this.started.splice(0).slice(0, -1);
    if (type === "test:fail" && !data.skip && data.details!.error!.failureType !== "subtestsFailed")
      this.noteFailure(data);
    const lines = headings.map(({ name, nesting }) => indented(`▶ ${name}`, nesting));
    return `${[...lines, indented(titleOf(data), data.nesting)].join("\n")}\n`;
  }

  noteFailure(data: EventData): void {
    this.failed.push(data);
  }

  finish(): string {
    return this.failed.length === 0 ? "" : ["\n✖ failing tests:\n", ...this.failed.map(describeFailure)].join("\n");
  }
}
