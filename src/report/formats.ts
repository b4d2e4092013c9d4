// The report as text, as JSON and as a page.
import { htmlPage } from "./html.ts";
import { type FileReport, notesByLine } from "./report.ts";

export const REPORT_FORMATS = ["text", "json", "html"] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

const MAX_SOURCE_WIDTH = 110;
const KIND_WIDTH = 11;

/** Each hint is given once in a file, where it first applies. */
function fileAsText(file: FileReport): string[] {
  const lines: string[] = [];
  const given = new Set<string | undefined>();
  for (const [line, notes] of notesByLine(file)) {
    lines.push(`${file.path}:${line}: ${(file.lines[line - 1] ?? "").trim().slice(0, MAX_SOURCE_WIDTH)}`);
    for (const { kind, text, advice } of notes) {
      lines.push(`    ${kind.padEnd(KIND_WIDTH)}${text}`);
      if (advice && !given.has(advice)) lines.push(`    ${"".padEnd(KIND_WIDTH)}Hint: ${advice}`);
      given.add(advice);
    }
  }
  return lines;
}

export function formatReport(files: readonly FileReport[], format: ReportFormat): string {
  if (format === "html") return htmlPage(files);
  if (format === "json")
    return `${JSON.stringify({ files: files.map(({ path, notes }) => ({ path, notes })) }, null, 2)}\n`;
  if (files.length === 0) return "The program has no function and no loop to report on.\n";
  // Source text must not be able to drive the terminal.
  const lines = files.flatMap(fileAsText).map((line) => line.replace(/\p{Cc}/gu, " "));
  return `${lines.join("\n")}\n`;
}
