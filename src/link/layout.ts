// Gives each section its place in the file and in memory.
//
// There are three segments: code and constants; what only the loader writes; and data. They lie end to end in the
// file, and each starts on a page of its own in memory.
import { PROGRAM_HEADER_BYTES } from "../target/elf.ts";
import { HEADER_BYTES, type InputSection, SectionFlag, SectionType } from "../elf/file.ts";

const SEGMENTS = [
  [
    ".interp",
    ".hash",
    ".dynsym",
    ".dynstr",
    ".gnu.version",
    ".gnu.version_r",
    ".rela.dyn",
    ".plt",
    ".text.unlikely",
    ".text",
    "ingot_code",
    "ingot_positions",
    ".rodata",
  ],
  [".data.rel.ro", ".dynamic", ".got"],
  ["ingot_roots", ".data", ".bss"],
];
const LOADED_NAMES = SEGMENTS.flat();

/** The segments; and the headers themselves, the loader's path and table, the stack, and what becomes read-only. */
export const PROGRAM_HEADER_COUNT = SEGMENTS.length + 5;

export interface Extent {
  readonly address: number;
  readonly fileOffset: number;
  readonly size: number;
}

export interface OutputSection extends Extent {
  readonly name: string;
  readonly parts: readonly InputSection[];
}

export interface Segment extends Extent {
  readonly fileBytes: number;
}

export interface Layout {
  /** The first has the index 1. */
  readonly sections: readonly OutputSection[];
  readonly segments: readonly Segment[];
  readonly fileBytes: number;
}

export const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

function outputNameOf({ name, type, flags }: InputSection): string {
  if (!(flags & SectionFlag.Loaded) || LOADED_NAMES.includes(name)) return name;
  if (flags & SectionFlag.Code) return name.startsWith(".text.unlikely") ? ".text.unlikely" : ".text";
  if (type === SectionType.Zeroed) return ".bss";
  if (!(flags & SectionFlag.Writable)) return ".rodata";
  return name.startsWith(".data.rel.ro") ? ".data.rel.ro" : ".data";
}

export function layOut(inputs: readonly InputSection[], base: number, pageBytes: number): Layout {
  const groups = new Map(LOADED_NAMES.map((name) => [name, [] as InputSection[]]));
  for (const section of inputs) {
    const name = outputNameOf(section);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name)!.push(section);
  }

  const sections: OutputSection[] = [];
  let end = HEADER_BYTES + PROGRAM_HEADER_COUNT * PROGRAM_HEADER_BYTES;
  let fileEnd = end;
  /** `shift` is the distance from an offset in the file to its address. */
  const place = (name: string, shift: number | undefined): void => {
    const parts = groups.get(name)!;
    if (parts.length === 0) return;
    const fileOffset = (end = roundUp(end, Math.max(...parts.map(({ alignment }) => alignment))));
    for (const part of parts) {
      part.fileOffset = roundUp(end, part.alignment);
      part.address = part.fileOffset + (shift ?? -fileOffset);
      part.outputIndex = sections.length + 1;
      end = part.fileOffset + part.size;
    }
    if (parts[0].type !== SectionType.Zeroed) fileEnd = end;
    sections.push({ name, parts, fileOffset, address: parts[0].address, size: end - fileOffset });
  };

  const segments = SEGMENTS.map((names, index): Segment => {
    const shift = base + index * pageBytes;
    const fileOffset = index === 0 ? 0 : end;
    for (const name of names) place(name, shift);
    return { fileOffset, address: fileOffset + shift, size: end - fileOffset, fileBytes: fileEnd - fileOffset };
  });
  end = fileEnd;
  for (const name of groups.keys()) if (!LOADED_NAMES.includes(name)) place(name, undefined);
  return { sections, segments, fileBytes: end };
}
