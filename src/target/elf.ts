// An image as a relocatable ELF object.
import { Bytes } from "../lir/bytes.ts";
import { type Access, type Image, type Label, Relocation, type Section } from "../lir/image.ts";

const SECTION_TYPES = { data: 1, symbols: 2, names: 3, relocations: 4, zeroed: 8 };
const FLAGS: Record<Access, number> = { debug: 0, table: 2, constant: 2, linked: 3, writable: 3, zeroed: 3, code: 6 };
/** The linker must put no padding between the rows that two objects give to one table. */
export const ALIGNMENTS: Record<Access, number> = {
  debug: 1,
  table: 4,
  constant: 8,
  linked: 8,
  writable: 8,
  zeroed: 64,
  code: 64,
};
const SYMBOL_INFO = { section: 0x03, external: 0x10, data: 0x11, function: 0x12, weak: 0x21 };
const HEADER_SIZE = 64;
const ROW_SIZE = 24;

interface Part {
  readonly name: string;
  readonly type: keyof typeof SECTION_TYPES;
  readonly access?: Access;
  readonly contents: Uint8Array;
  readonly size?: number;
  /** The section that it refers to, and a number whose meaning depends on its type. */
  readonly link?: readonly [number, number];
}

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
      if (home === section && relocation >= Relocation.Relative32) {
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

function fileHeader(machine: number, sectionCount: number): Bytes {
  const header = new Bytes();
  // The magic number; then 64 bits, little-endian, version 1.
  header.append([0x7f, 0x45, 0x4c, 0x46, 2, 1, 1]);
  header.align(16);
  const RELOCATABLE = 1;
  for (const half of [RELOCATABLE, machine]) header.int16(half);
  header.int32(1);
  // No entry point and no program headers. The section headers come next.
  for (const offset of [0, 0, HEADER_SIZE]) header.int64(offset);
  header.int32(0);
  for (const half of [HEADER_SIZE, 0, 0, HEADER_SIZE, sectionCount, sectionCount - 1]) header.int16(half);
  return header;
}

function layOut(machine: number, given: readonly Part[]): Buffer {
  const names = [...given.map(({ name }) => name), ".shstrtab"];
  const parts: Part[] = [...given, { name: ".shstrtab", type: "names", contents: nameTable(names) }];
  const headers = fileHeader(machine, parts.length + 1);
  headers.append(new Uint8Array(HEADER_SIZE));
  const bodies: Uint8Array[] = [];
  let [nameAt, offset] = [1, HEADER_SIZE * (parts.length + 2)];
  for (const { name, type, access, contents, size = contents.length, link = [0, 0] } of parts) {
    headers.int32(nameAt);
    headers.int32(SECTION_TYPES[type]);
    for (const field of [access ? FLAGS[access] : 0, 0, offset, size]) headers.int64(field);
    for (const number of link) headers.int32(number);
    headers.int64(access ? ALIGNMENTS[access] : 8);
    headers.int64(type === "symbols" || type === "relocations" ? ROW_SIZE : 0);
    const padding = new Uint8Array(-contents.length & 7);
    bodies.push(contents, padding);
    nameAt += name.length + 1;
    offset += contents.length + padding.length;
  }
  return Buffer.concat([headers.contents, ...bodies]);
}

/** The names of the global symbols that an object defines. */
export function definedSymbols(object: Buffer): string[] {
  const headers = Number(object.readBigUInt64LE(0x28));
  const field = (index: number, offset: number): number => object.readUInt32LE(headers + index * HEADER_SIZE + offset);
  const [TYPE, OFFSET, SIZE, LINK, FIRST_GLOBAL] = [4, 24, 32, 40, 44];
  let table = 0;
  while (field(table, TYPE) !== SECTION_TYPES.symbols) table++;
  const [rows, names] = [field(table, OFFSET), field(field(table, LINK), OFFSET)];
  const defined: string[] = [];
  for (let row = field(table, FIRST_GLOBAL) * ROW_SIZE; row < field(table, SIZE); row += ROW_SIZE) {
    const name = names + object.readUInt32LE(rows + row);
    const section = object.readUInt16LE(rows + row + 6);
    if (section !== 0) defined.push(object.toString("latin1", name, object.indexOf(0, name)));
  }
  return defined;
}

/** `relocationTypes` has ELF's number for each kind of relocation on this machine. */
export function writeObject(image: Image, machine: number, relocationTypes: readonly number[]): Buffer {
  const { sections } = image;
  const symbols = new Symbols(image);
  const nothing = new Uint8Array();
  const symbolsIndex = sections.length + 1;
  const relocations = sections.flatMap((section, index): Part[] => {
    const contents = symbols.relocations(section, relocationTypes);
    return contents.length > 0
      ? [{ name: `.rela${section.name}`, type: "relocations", contents, link: [symbolsIndex, index + 1] }]
      : [];
  });
  const partOf = ({ name, access, length, contents }: Section): Part =>
    access === "zeroed"
      ? { name, type: "zeroed", access, contents: nothing, size: length }
      : { name, type: "data", access, contents };
  return layOut(machine, [
    ...sections.map(partOf),
    { name: ".symtab", type: "symbols", contents: symbols.table(), link: [symbolsIndex + 1, sections.length + 1] },
    { name: ".strtab", type: "names", contents: nameTable(symbols.named.map(({ name }) => name)) },
    ...relocations,
    // Without this, the linker makes the stack executable.
    { name: ".note.GNU-stack", type: "data", contents: nothing },
  ]);
}
