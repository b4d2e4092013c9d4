// A relocatable ELF object for x86-64, with one section of code, its table of call positions, and its caches.
import { Bytes } from "./bytes.ts";

export enum Relocation {
  Absolute64 = 1,
  Relative32 = 2,
  Absolute32 = 10,
}

/** An index in the symbol table. */
export type SymbolId = number;

/** The starts of the code and of the zeroed data. */
export const CODE_START: SymbolId = 1;
export const ZEROED_START: SymbolId = 2;
const FIRST_GLOBAL: SymbolId = 3;

export const X86_64 = 62;

enum SectionId {
  Code = 1,
  Zeroed,
  Positions,
  Symbols,
  Names,
}

const SECTION_TYPES = { data: 1, symbols: 2, names: 3, relocations: 4, zeroed: 8 };
const SECTION_FLAGS = { none: 0, loaded: 2, writable: 3, executable: 6 };
const SYMBOL_INFO = { section: 0x03, external: 0x10, function: 0x12 };
const HEADER_SIZE = 64;
const ROW_SIZE = 24;

interface Section {
  readonly name: string;
  readonly type: keyof typeof SECTION_TYPES;
  readonly flags?: keyof typeof SECTION_FLAGS;
  readonly contents: Uint8Array;
  readonly size?: number;
  /** The section that it refers to, and a number whose meaning depends on its type. */
  readonly link?: readonly [SectionId, number];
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

export class ObjectFile {
  readonly positions = new Relocatable();
  private zeroedSize = 0;
  private readonly symbols = new Map<string, SymbolId>();
  private readonly definitions: (readonly [start: number, size: number] | undefined)[] = [];

  constructor(
    private readonly codeSection: string,
    private readonly code: Relocatable,
  ) {}

  symbol(name: string): SymbolId {
    let id = this.symbols.get(name);
    if (id === undefined) this.symbols.set(name, (id = FIRST_GLOBAL + this.symbols.size));
    return id;
  }

  /** Names the code from `start` to its present end. */
  defineFunction(name: string, start: number): void {
    this.definitions[this.symbol(name)] = [start, this.code.length - start];
  }

  /** Returns the offset from ZEROED_START. */
  reserve(size: number): number {
    return (this.zeroedSize += size) - size;
  }

  toBuffer(): Buffer {
    const { code, positions, codeSection } = this;
    const nothing = new Uint8Array();
    const relocationsOf = (name: string, id: SectionId, { relocations }: Relocatable): Section => ({
      name: `.rela${name}`,
      type: "relocations",
      contents: relocations.contents,
      link: [SectionId.Symbols, id],
    });
    return layOut([
      { name: codeSection, type: "data", flags: "executable", contents: code.contents },
      { name: ".bss", type: "zeroed", flags: "writable", contents: nothing, size: this.zeroedSize },
      { name: "ingot_positions", type: "data", flags: "loaded", contents: positions.contents },
      { name: ".symtab", type: "symbols", contents: this.symbolTable(), link: [SectionId.Names, FIRST_GLOBAL] },
      { name: ".strtab", type: "names", contents: nameTable([...this.symbols.keys()]) },
      relocationsOf(codeSection, SectionId.Code, code),
      relocationsOf("ingot_positions", SectionId.Positions, positions),
      // Without this, the linker makes the stack executable.
      { name: ".note.GNU-stack", type: "data", contents: nothing },
    ]);
  }

  private symbolTable(): Uint8Array {
    const table = new Bytes();
    const row = (nameAt: number, info: number, section: number, start = 0, size = 0): void => {
      table.int32(nameAt);
      table.int16(info);
      table.int16(section);
      table.int64(start);
      table.int64(size);
    };
    row(0, 0, 0);
    row(0, SYMBOL_INFO.section, SectionId.Code);
    row(0, SYMBOL_INFO.section, SectionId.Zeroed);
    let nameAt = 1;
    this.symbols.forEach((id, name) => {
      const definition = this.definitions[id];
      if (definition) row(nameAt, SYMBOL_INFO.function, SectionId.Code, definition[0], definition[1]);
      else row(nameAt, SYMBOL_INFO.external, 0);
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
  for (let word = 0; word < HEADER_SIZE / 8; word++) headers.int64(0);
  const bodies: Uint8Array[] = [];
  let [nameAt, offset] = [1, HEADER_SIZE * (sections.length + 2)];
  for (const { name, type, flags = "none", contents, size = contents.length, link = [0, 0] } of sections) {
    headers.int32(nameAt);
    headers.int32(SECTION_TYPES[type]);
    for (const word of [SECTION_FLAGS[flags], 0, offset, size]) headers.int64(word);
    for (const number of link) headers.int32(number);
    // The linker must put no padding between the positions of two objects.
    headers.int64(flags === "loaded" ? 4 : flags === "none" ? 8 : 32);
    headers.int64(type === "symbols" || type === "relocations" ? ROW_SIZE : 0);
    const padding = new Uint8Array(-contents.length & 7);
    bodies.push(contents, padding);
    nameAt += name.length + 1;
    offset += contents.length + padding.length;
  }
  return Buffer.concat([headers.contents, ...bodies]);
}
