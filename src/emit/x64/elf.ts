// A relocatable ELF object for x86-64.
import { Bytes } from "./bytes.ts";

export enum Relocation {
  Absolute64 = 1,
  Relative32 = 2,
  Absolute32 = 10,
}

/** An index in the symbol table. */
export type SymbolId = number;

export const X86_64 = 62;

const SECTION_TYPES = { data: 1, symbols: 2, names: 3, relocations: 4, zeroed: 8 };
const SECTION_FLAGS = { none: 0, table: 2, constant: 2, writable: 3, executable: 6 };
/** The linker must put no padding between the rows that two objects give to one table. */
const ALIGNMENTS = { none: 8, table: 4, constant: 8, writable: 8, executable: 32 };
const SYMBOL_INFO = { section: 0x03, external: 0x10, data: 0x11, function: 0x12, weak: 0x21 };
const HEADER_SIZE = 64;
const ROW_SIZE = 24;

interface Section {
  readonly name: string;
  readonly type: keyof typeof SECTION_TYPES;
  readonly flags?: keyof typeof SECTION_FLAGS;
  readonly contents: Uint8Array;
  readonly size?: number;
  /** The section that it refers to, and a number whose meaning depends on its type. */
  readonly link?: readonly [number, number];
}

/** Bytes, with the places where the linker is to add an address. */
export class Relocatable extends Bytes {
  readonly relocations = new Bytes();

  address(symbol: SymbolId, addend = 0, relocation = Relocation.Absolute32): void {
    this.relocations.int64(this.length);
    this.relocations.int64(relocation, symbol);
    this.relocations.int64(addend);
    if (relocation === Relocation.Absolute64) this.int64(0);
    else this.int32(0);
  }
}

export type Contents = readonly [name: string, flags: keyof typeof SECTION_FLAGS, bytes: Relocatable];
type Definition = readonly [kind: keyof typeof SYMBOL_INFO, section: number, start: number, size: number];

/** Each section has a symbol for its start, whose id is the section's number. */
export class ObjectFile {
  /** The symbol of the zeroed data. */
  readonly zeroed: SymbolId;
  private zeroedSize = 0;
  private readonly symbols = new Map<string, SymbolId>();
  private readonly definitions = new Map<SymbolId, Definition>();

  constructor(private readonly sections: readonly Contents[]) {
    this.zeroed = sections.length + 1;
  }

  startOf(section: Relocatable): SymbolId {
    return 1 + this.sections.findIndex((each) => each[2] === section);
  }

  symbol(name: string): SymbolId {
    let id = this.symbols.get(name);
    if (id === undefined) this.symbols.set(name, (id = this.zeroed + 1 + this.symbols.size));
    return id;
  }

  /** Names the section's bytes from `start` to its present end. */
  define(name: string, kind: Definition[0], section: Relocatable, start: number): SymbolId {
    const id = this.symbol(name);
    this.definitions.set(id, [kind, this.startOf(section), start, section.length - start]);
    return id;
  }

  /** Returns an offset in the zeroed data. */
  reserve(size: number): number {
    return (this.zeroedSize += size) - size;
  }

  toBuffer(): Buffer {
    const nothing = new Uint8Array();
    const [symbolsId, namesId, firstGlobal] = [this.zeroed + 1, this.zeroed + 2, this.zeroed + 1];
    return layOut([
      ...this.sections.map(([name, flags, { contents }]): Section => ({ name, type: "data", flags, contents })),
      { name: ".bss", type: "zeroed", flags: "writable", contents: nothing, size: this.zeroedSize },
      { name: ".symtab", type: "symbols", contents: this.symbolTable(), link: [namesId, firstGlobal] },
      { name: ".strtab", type: "names", contents: nameTable([...this.symbols.keys()]) },
      ...this.sections.map(([name, , { relocations }], index): Section => ({
        name: `.rela${name}`,
        type: "relocations",
        contents: relocations.contents,
        link: [symbolsId, index + 1],
      })),
      // Without this, the linker makes the stack executable.
      { name: ".note.GNU-stack", type: "data", contents: nothing },
    ]);
  }

  private symbolTable(): Uint8Array {
    const table = new Bytes();
    const row = (nameAt: number, definition: Definition): void => {
      table.int32(nameAt);
      table.int16(SYMBOL_INFO[definition[0]]);
      table.int16(definition[1]);
      table.int64(definition[2]);
      table.int64(definition[3]);
    };
    table.append(new Uint8Array(ROW_SIZE));
    for (let section = 1; section <= this.zeroed; section++) row(0, ["section", section, 0, 0]);
    const external: Definition = ["external", 0, 0, 0];
    let nameAt = 1;
    this.symbols.forEach((id, name) => {
      row(nameAt, this.definitions.get(id) ?? external);
      nameAt += name.length + 1;
    });
    return table.contents;
  }
}

function nameTable(names: readonly string[]): Buffer {
  return Buffer.from(`\0${names.join("\0")}\0`, "latin1");
}

function fileHeader(sectionCount: number): Bytes {
  const header = new Bytes();
  // The magic number; then 64 bits, little-endian, version 1.
  for (const byte of [0x7f, 0x45, 0x4c, 0x46, 2, 1, 1]) header.byte(byte);
  header.align(16);
  const RELOCATABLE = 1;
  for (const half of [RELOCATABLE, X86_64]) header.int16(half);
  header.int32(1);
  // No entry point and no program headers. The section headers come next.
  for (const offset of [0, 0, HEADER_SIZE]) header.int64(offset);
  header.int32(0);
  for (const half of [HEADER_SIZE, 0, 0, HEADER_SIZE, sectionCount, sectionCount - 1]) header.int16(half);
  return header;
}

function layOut(given: readonly Section[]): Buffer {
  const names = [...given.map(({ name }) => name), ".shstrtab"];
  const sections: Section[] = [...given, { name: ".shstrtab", type: "names", contents: nameTable(names) }];
  const headers = fileHeader(sections.length + 1);
  headers.append(new Uint8Array(HEADER_SIZE));
  const bodies: Uint8Array[] = [];
  let [nameAt, offset] = [1, HEADER_SIZE * (sections.length + 2)];
  for (const { name, type, flags = "none", contents, size = contents.length, link = [0, 0] } of sections) {
    headers.int32(nameAt);
    headers.int32(SECTION_TYPES[type]);
    for (const word of [SECTION_FLAGS[flags], 0, offset, size]) headers.int64(word);
    for (const number of link) headers.int32(number);
    headers.int64(type === "zeroed" ? 32 : ALIGNMENTS[flags]);
    headers.int64(type === "symbols" || type === "relocations" ? ROW_SIZE : 0);
    const padding = new Uint8Array(-contents.length & 7);
    bodies.push(contents, padding);
    nameAt += name.length + 1;
    offset += contents.length + padding.length;
  }
  return Buffer.concat([headers.contents, ...bodies]);
}
