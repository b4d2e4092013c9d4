// An image as a relocatable ELF object.
import { HEADER_BYTES, ROW_BYTES, SectionType } from "../elf/file.ts";
import { Bytes } from "../lir/bytes.ts";
import { type Access, type Image, type Label, Relocation, type Section } from "../lir/image.ts";
import type { Processor } from "./processors.ts";

export const MACHINES: Record<Processor, number> = { x64: 62, arm64: 183 };
/** ELF's number for each kind of relocation. */
const RELOCATION_TYPES: Record<Processor, readonly number[]> = {
  x64: [1, 10, 2, 4],
  arm64: [257, 258, 261, NaN, 275, 277, 283, 282],
};
const FLAGS: Record<Access, number> = { debug: 0, table: 2, constant: 2, linked: 3, writable: 3, zeroed: 3, code: 6 };
/** The linker must put no padding between the rows that two objects give to one table. */
const ALIGNMENTS: Record<Access, number> = {
  debug: 1,
  table: 4,
  constant: 8,
  linked: 8,
  writable: 8,
  zeroed: 64,
  code: 4,
};
const SYMBOL_INFO = { section: 0x03, external: 0x10, data: 0x11, function: 0x12, weak: 0x21 };
const RELOCATABLE = 1;
export const PROGRAM_HEADER_BYTES = 56;

interface Part {
  readonly name: string;
  readonly type: SectionType;
  readonly access?: Access;
  readonly contents: Uint8Array;
  readonly size?: number;
  readonly alignment?: number;
  /** The section that it refers to, and a number whose meaning depends on its type. */
  readonly link?: readonly [number, number];
}

export const alignmentOf = ({ access, alignment }: Section): number => Math.max(ALIGNMENTS[access], alignment);

function nameTable(names: readonly string[]): Buffer {
  return Buffer.from(`\0${names.join("\0")}\0`, "latin1");
}

/** Each section has a symbol for its start, whose index is the section's. The named labels follow. */
class Symbols {
  readonly named: Label[];
  private readonly indices = new Map<Label | Section, number>();

  constructor(private readonly image: Image) {
    this.named = [...image.labels.values()];
    for (const each of [...image.sections, ...this.named]) this.indices.set(each, this.indices.size + 1);
  }

  table(): Uint8Array {
    const table = new Bytes();
    const row = (nameAt: number, info: number, section: number, start: number, size: number): void => {
      table.int32(nameAt);
      table.int16(info);
      table.int16(section);
      table.int64(start);
      table.int64(size);
    };
    row(0, 0, 0, 0, 0);
    this.image.sections.forEach((_, index) => row(0, SYMBOL_INFO.section, index + 1, 0, 0));
    let nameAt = 1;
    for (const { name, section, offset, size, isWeak } of this.named) {
      const kind = !section ? "external" : isWeak ? "weak" : section.access === "code" ? "function" : "data";
      row(nameAt, SYMBOL_INFO[kind], section ? this.indices.get(section)! : 0, offset, size);
      nameAt += name.length + 1;
    }
    return table.contents;
  }

  /** Fills in the distances within the section, and lists the rest for the linker. */
  relocations(section: Section, types: readonly number[]): Uint8Array {
    const table = new Bytes();
    for (const { at, relocation, label, addend } of section.references) {
      const home = label.isWeak ? undefined : label.section;
      if (home === section && (relocation === Relocation.Relative32 || relocation === Relocation.Call32)) {
        section.setInt32(at, label.offset + addend - at);
        continue;
      }
      table.int64(at);
      table.int32(types[relocation]);
      table.int32(this.indices.get(home ?? label)!);
      table.int64(home ? label.offset + addend : addend);
    }
    return table.contents;
  }
}

export interface FileHeader {
  readonly type: number;
  readonly machine: number;
  readonly entry: number;
  /** Their headers follow this one. */
  readonly segmentCount: number;
  readonly sectionsAt: number;
  /** The last has the names of all. */
  readonly sectionCount: number;
}

export function writeFileHeader(bytes: Bytes, header: FileHeader): void {
  const { type, machine, entry, segmentCount, sectionsAt, sectionCount } = header;
  // The magic number; then 64 bits, little-endian, version 1.
  bytes.append([0x7f, 0x45, 0x4c, 0x46, 2, 1, 1]);
  bytes.align(16);
  for (const half of [type, machine]) bytes.int16(half);
  bytes.int32(1);
  for (const word of [entry, segmentCount > 0 ? HEADER_BYTES : 0, sectionsAt]) bytes.int64(word);
  bytes.int32(0);
  for (const half of [HEADER_BYTES, PROGRAM_HEADER_BYTES, segmentCount, HEADER_BYTES, sectionCount, sectionCount - 1])
    bytes.int16(half);
}

function layOut(machine: number, given: readonly Part[]): Buffer {
  const names = [...given.map(({ name }) => name), ".shstrtab"];
  const parts: Part[] = [...given, { name: ".shstrtab", type: SectionType.Names, contents: nameTable(names) }];
  const headers = new Bytes();
  const shape = { entry: 0, segmentCount: 0, sectionsAt: HEADER_BYTES, sectionCount: parts.length + 1 };
  writeFileHeader(headers, { type: RELOCATABLE, machine, ...shape });
  headers.append(new Uint8Array(HEADER_BYTES));
  const bodies: Uint8Array[] = [];
  let [nameAt, offset] = [1, HEADER_BYTES * (parts.length + 2)];
  for (const { name, type, access, contents, size = contents.length, alignment = 8, link = [0, 0] } of parts) {
    headers.int32(nameAt);
    headers.int32(type);
    for (const field of [access ? FLAGS[access] : 0, 0, offset, size]) headers.int64(field);
    for (const number of link) headers.int32(number);
    headers.int64(alignment);
    headers.int64(type === SectionType.Symbols || type === SectionType.Relocations ? ROW_BYTES : 0);
    const padding = new Uint8Array(-contents.length & 7);
    bodies.push(contents, padding);
    nameAt += name.length + 1;
    offset += contents.length + padding.length;
  }
  return Buffer.concat([headers.contents, ...bodies]);
}

export function writeObject(image: Image, processor: Processor): Buffer {
  const { sections } = image;
  const symbols = new Symbols(image);
  const nothing = new Uint8Array();
  const symbolsIndex = sections.length + 1;
  const relocations = sections.flatMap((section, index): Part[] => {
    const contents = symbols.relocations(section, RELOCATION_TYPES[processor]);
    return contents.length > 0
      ? [{ name: `.rela${section.name}`, type: SectionType.Relocations, contents, link: [symbolsIndex, index + 1] }]
      : [];
  });
  const partOf = (section: Section): Part => {
    const { name, access, length } = section;
    const alignment = alignmentOf(section);
    return access === "zeroed"
      ? { name, type: SectionType.Zeroed, access, alignment, contents: nothing, size: length }
      : { name, type: SectionType.Data, access, alignment, contents: section.contents };
  };
  return layOut(MACHINES[processor], [
    ...sections.map(partOf),
    {
      name: ".symtab",
      type: SectionType.Symbols,
      contents: symbols.table(),
      link: [symbolsIndex + 1, sections.length + 1],
    },
    { name: ".strtab", type: SectionType.Names, contents: nameTable(symbols.named.map(({ name }) => name)) },
    ...relocations,
    // Without this, the linker makes the stack executable.
    { name: ".note.GNU-stack", type: SectionType.Data, contents: nothing },
  ]);
}
