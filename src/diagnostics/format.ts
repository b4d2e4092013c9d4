// Diagnostics as text and as JSON.
import { relative } from "node:path";
import type { Diagnostic, Source, Span } from "./diagnostic.ts";

const MAX_FRAME_WIDTH = 120;
const COLOURS = { error: "1;31", warning: "1;33" };

export interface Location {
  /** Both count from 1. */
  readonly line: number;
  readonly column: number;
}

const lineStartsOf = new WeakMap<Source, number[]>();

export function locate(source: Source, offset: number): Location {
  let starts = lineStartsOf.get(source);
  if (!starts) {
    starts = [0, ...Array.from(source.text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
    lineStartsOf.set(source, starts);
  }
  let low = 0;
  for (let high = starts.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (starts[middle] <= offset) low = middle;
    else high = middle;
  }
  return { line: low + 1, column: offset - starts[low] + 1 };
}

export function displayPath(path: string): string {
  const nearby = relative(process.cwd(), path);
  return nearby.startsWith("..") ? path : nearby;
}

function codeFrame(source: Source, span: Span, paint: (marks: string) => string): string[] {
  const { line, column } = locate(source, span.start);
  const indent = Math.min(column - 1, MAX_FRAME_WIDTH / 2);
  const [text] = source.text.slice(span.start - indent, span.start - indent + MAX_FRAME_WIDTH).split(/[\r\n]/);
  const width = Math.max(1, Math.min(span.end - span.start, text.length - indent));
  const padding = text.slice(0, indent).replace(/[^\t]/g, " ");
  return [`  ${line} | ${text}`, `  ${" ".repeat(String(line).length)} | ${padding}${paint("^".repeat(width))}`];
}

export function formatDiagnostic(diagnostic: Diagnostic, coloured = false): string {
  const { severity, message, source, span, notes = [], suggestion } = diagnostic;
  const paint = (text: string): string => (coloured ? `\u001B[${COLOURS[severity]}m${text}\u001B[0m` : text);
  const at = source && span && locate(source, span.start);
  const place = source ? displayPath(source.path) + (at ? `:${at.line}:${at.column}` : "") : "ingot";
  const frame = source && span ? codeFrame(source, span, paint) : [];
  const advice = [...notes, ...(suggestion ? [suggestion] : [])].map((note) => `  ${note}`);
  return [`${place}: ${paint(severity)}: ${message}`, ...frame, ...advice].join("\n");
}

/** With the file's path, line and column in place of its text. */
export function diagnosticAsJson({ source, span, ...rest }: Diagnostic): object {
  return { ...rest, file: source?.path, ...(source && span && locate(source, span.start)) };
}
