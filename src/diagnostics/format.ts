import { relative } from "node:path";
import type { Diagnostic, Source, Span } from "./diagnostic.ts";

const MAX_FRAME_WIDTH = 120;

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

function codeFrame(source: Source, span: Span): string[] {
  const { line, column } = locate(source, span.start);
  const indent = Math.min(column - 1, MAX_FRAME_WIDTH / 2);
  const [text] = source.text.slice(span.start - indent, span.start - indent + MAX_FRAME_WIDTH).split(/[\r\n]/);
  const width = Math.max(1, Math.min(span.end - span.start, text.length - indent));
  const padding = text.slice(0, indent).replace(/[^\t]/g, " ");
  return [`  ${line} | ${text}`, `  ${" ".repeat(String(line).length)} | ${padding}${"^".repeat(width)}`];
}

export function formatDiagnostic({ severity, message, source, span, notes = [], suggestion }: Diagnostic): string {
  const at = source && span && locate(source, span.start);
  const place = source ? displayPath(source.path) + (at ? `:${at.line}:${at.column}` : "") : "ingot";
  const frame = source && span ? codeFrame(source, span) : [];
  const advice = [...notes, ...(suggestion ? [suggestion] : [])].map((note) => `  ${note}`);
  return [`${place}: ${severity}: ${message}`, ...frame, ...advice].join("\n");
}
