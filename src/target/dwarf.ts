// The table by which debuggers and profilers go from machine code to source lines, in DWARF 4.
import { locate } from "../diagnostics/format.ts";
import { remember } from "../ir/remember.ts";
import { unsignedVarint } from "../lir/bytes.ts";
import { type Image, type Label, Relocation, type Section } from "../lir/image.ts";
import type { SourcePlace } from "../lir/lir.ts";

const VERSION = 4;

/** The instructions of a line-number program. */
enum Line {
  Extended = 0,
  Copy = 1,
  AdvanceAddress = 2,
  AdvanceLine = 3,
  SetFile = 4,
}
const END_SEQUENCE = [Line.Extended, 1, 1];
const SET_ADDRESS = [Line.Extended, 9, 2];
/** Sizes of an instruction, a statement flag, a base and range of lines, and the standard instructions' operand counts. */
const LINE_PARAMETERS = [1, 1, 1, 0, 1, 13, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1];

/** A unit with a name, a table of lines and a range of addresses; and a function with a name and a range. */
const ABBREVIATIONS = [
  [1, 0x11, 1, 0x03, 0x08, 0x10, 0x17, 0x11, 0x01, 0x12, 0x06, 0, 0],
  [2, 0x2e, 0, 0x03, 0x08, 0x11, 0x01, 0x12, 0x06, 0, 0],
  [0],
].flat();

type Row = readonly [offset: number, place: SourcePlace];

function signedVarint(value: number): number[] {
  const low = value & 0x7f;
  return value >= -0x40 && value < 0x40 ? [low] : [low | 0x80, ...signedVarint(value >> 7)];
}

function writeText(section: Section, text: string): void {
  section.append(new TextEncoder().encode(`${text}\0`));
}

function withLength(section: Section, write: () => void): void {
  const start = section.length;
  section.int32(0);
  write();
  section.setInt32(start, section.length - start - 4);
}

export class LineTable {
  private readonly procedures: [label: Label, rows: readonly Row[]][] = [];
  private readonly files = new Map<string, number>();

  /** Offsets count from the label. */
  add(label: Label, rows: readonly Row[]): void {
    if (rows.length === 0 || label.section!.name !== "ingot_code") return;
    this.procedures.push([label, rows]);
    for (const [, { source }] of rows) remember(this.files, source.path, () => this.files.size + 1);
  }

  writeTo(image: Image): void {
    if (this.procedures.length === 0) return;
    const [lines, abbreviations, info] = ["line", "abbrev", "info"].map((name) =>
      image.addSection(`.debug_${name}`, "debug"),
    );
    withLength(lines, () => {
      lines.int16(VERSION);
      withLength(lines, () => this.writeHeader(lines));
      for (const [label, rows] of this.procedures) this.writeSequence(lines, label, rows);
    });
    abbreviations.append(ABBREVIATIONS);
    withLength(info, () => {
      info.int16(VERSION);
      info.refer(abbreviations.start, Relocation.Absolute32);
      info.append([8, 1]);
      writeText(info, [...this.files.keys()].at(-1)!);
      info.refer(lines.start, Relocation.Absolute32);
      info.refer(image.programCode.start);
      info.int32(image.programCode.length);
      for (const [label] of this.procedures) {
        info.byte(2);
        writeText(info, label.name);
        info.refer(label);
        info.int32(label.size);
      }
      info.byte(0);
    });
  }

  private writeHeader(lines: Section): void {
    // No folders are listed, since the paths are whole.
    lines.append([...LINE_PARAMETERS, 0]);
    for (const path of this.files.keys()) {
      writeText(lines, path);
      lines.append([0, 0, 0]);
    }
    lines.byte(0);
  }

  private writeSequence(lines: Section, label: Label, rows: readonly Row[]): void {
    lines.append(SET_ADDRESS);
    lines.refer(label);
    let [address, line, file] = [0, 1, 0];
    rows.forEach(([offset, { source, position }], index) => {
      const [nextLine, nextFile] = [locate(source, position).line, this.files.get(source.path)!];
      if (nextLine === line && nextFile === file) return;
      // The first line takes in the making of the frame.
      const nextAddress = index === 0 ? 0 : offset;
      if (nextFile !== file) lines.append([Line.SetFile, ...unsignedVarint(nextFile)]);
      lines.append([Line.AdvanceAddress, ...unsignedVarint(nextAddress - address)]);
      lines.append([Line.AdvanceLine, ...signedVarint(nextLine - line), Line.Copy]);
      [address, line, file] = [nextAddress, nextLine, nextFile];
    });
    lines.append([Line.AdvanceAddress, ...unsignedVarint(label.size - address), ...END_SEQUENCE]);
  }
}
