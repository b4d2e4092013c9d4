// Puts an object's entries on one line, in columns, or one to a line.
import { includes, join, max, min, spaces } from "../text.ts";
import type { Inspection } from "./options.ts";
import { displayWidth, stripColors } from "./width.ts";

/** How an object is shown: `base open contents, properties close`. */
export interface Form {
  /** Such as a function's name, or an error's stack. */
  base: string;
  open: string;
  close: string;
  /** The properties to show after the contents. */
  keys: (string | symbol)[];
  contents: ((level: number) => string[]) | undefined;
  /** Whether the contents are elements, which may go in columns. */
  isList: boolean;
}

const SEPARATOR_WIDTH = 2;
const MAX_COLUMNS = 15;
/** A character is about this many times as high as it is wide. */
const CHARACTER_ASPECT = 2.5;

function fitsOnLine({ options }: Inspection, entries: string[], taken: int, base: string): boolean {
  let length = taken + entries.length;
  if (length + entries.length > options.breakLength) return false;
  for (let i = 0; i < entries.length; i++) length += (options.colors ? stripColors(entries[i]) : entries[i]).length;
  return length <= options.breakLength && !includes(base, "\n");
}

/** Aims at a block that looks square, unless the widths differ too much for columns to help. */
function countColumns(inspection: Inspection, widths: int[], entryCount: int): number {
  let total = 0;
  let widest = 0;
  for (let i = 0; i < widths.length; i++) {
    total += widths[i] + SEPARATOR_WIDTH;
    widest = max(widest, widths[i]);
  }
  const cell = widest + SEPARATOR_WIDTH;
  const room = inspection.options.breakLength - inspection.indentation;
  if (cell * 3 >= room || (total / cell <= 5 && widest > 6)) return 1;
  const typical = max(cell - 3 - $sqrt(cell - total / entryCount), 1);
  const square = $floor($sqrt(CHARACTER_ASPECT * typical * widths.length) / typical + 0.5);
  return min(min(square, $floor(room / cell)), min(+inspection.options.compact * 4, MAX_COLUMNS));
}

function isAllNumbers(list: Indexable, count: int): boolean {
  for (let i = 0; i < count; i++) if (typeof list[i] !== "number" && typeof list[i] !== "bigint") return false;
  return true;
}

function arrangeInRows(inspection: Inspection, entries: string[], list: Indexable): string[] {
  // The note of how many items were left out gets a row of its own.
  const count = entries.length > inspection.maxItems ? entries.length - 1 : entries.length;
  const widths: int[] = [];
  for (let i = 0; i < count; i++) $append(widths, displayWidth(entries[i]));
  const columns = countColumns(inspection, widths, entries.length);
  if (columns <= 1) return entries;

  const columnWidths: int[] = [];
  for (let i = 0; i < count; i++) {
    if (i < columns) $append(columnWidths, widths[i]);
    else columnWidths[i % columns] = max(columnWidths[i % columns], widths[i]);
  }
  const alignsRight = isAllNumbers(list, entries.length);
  const rows: string[] = [];
  for (let start = 0; start < count; start += columns) {
    const end = min(start + columns, count);
    let row = "";
    for (let i = start; i < end; i++) {
      const padding = spaces(columnWidths[i - start] - widths[i]);
      if (alignsRight) row += padding;
      row += entries[i];
      if (i + 1 < end) row += alignsRight ? ", " : `, ${padding}`;
    }
    $append(rows, row);
  }
  if (count < entries.length) $append(rows, entries[count]);
  return rows;
}

/** The layout of `compact: true`. */
function layOutTightly(inspection: Inspection, { base, open, close }: Form, entries: string[]): string {
  const head = base === "" ? open : `${open} ${base}`;
  if (fitsOnLine(inspection, entries, 0, base)) return `${head} ${join(entries, ", ")} ${close}`;
  const newLine = `\n${spaces(inspection.indentation + 2)}`;
  return `${head}${head.length === 1 ? " " : newLine}${join(entries, `,${newLine}`)} ${close}`;
}

export function layOut(inspection: Inspection, form: Form, entries: string[], level: number, value: object): string {
  const { compact } = inspection.options;
  if (compact === true) return layOutTightly(inspection, form, entries);
  const { base, open, close } = form;
  const head = base === "" ? open : `${base} ${open}`;
  let lines = entries;
  if (typeof compact === "number" && compact >= 1) {
    if (form.isList && entries.length > 6) lines = arrangeInRows(inspection, entries, value as Indexable);
    // Only the innermost `compact` levels may share a line.
    if (inspection.lastLevel - level < compact && lines.length === entries.length) {
      const taken = lines.length + inspection.indentation + open.length + base.length + 10;
      const line = fitsOnLine(inspection, lines, taken, base) ? join(lines, ", ") : "\n";
      if (!includes(line, "\n")) return `${head} ${line} ${close}`;
    }
  }
  const newLine = `\n${spaces(inspection.indentation)}`;
  return `${head}${newLine}  ${join(lines, `,${newLine}  `)}${newLine}${close}`;
}
