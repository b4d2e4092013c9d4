// The report as text, as JSON and as a page.
import { htmlPage } from "./html.ts";
import { type FileReport, notesByLine } from "./report.ts";

export const REPORT_FORMATS = ["text", "json", "html"] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

const MAX_SOURCE_WIDTH = 110;

function fileAsText(file: FileReport): string[] {
  return [...notesByLine(file)].flatMap(([line, notes]) => [
    `${file.path}:${line}: ${(file.lines[line - 1] ?? "").trim().slice(0, MAX_SOURCE_WIDTH)}`,
    ...notes.flatMap(({ kind, text, advice }) => [
      `    ${kind.padEnd(11)}${text}`,
      ...(advice ? [`    ${"".padEnd(11)}Hint: ${advice}`] : []),
    ]),
  ]);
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
