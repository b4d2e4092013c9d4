// Reads ELF files: the objects that are linked, the system's shared libraries, and add-ons.

/** The size of the file's header, and of a section's. */
export const HEADER_BYTES = 64;
/** The size of a symbol, and of a relocation. */
export const ROW_BYTES = 24;

export enum SectionType {
  Data = 1,
  Symbols = 2,
  Names = 3,
  Relocations = 4,
  Hash = 5,
  Dynamic = 6,
  Zeroed = 8,
  DynamicSymbols = 11,
  DefinedVersions = 0x6ffffffd,
  NeededVersions = 0x6ffffffe,
  SymbolVersions = 0x6fffffff,
}

export enum SectionFlag {
  Writable = 1,
  Loaded = 2,
  Code = 4,
}

/** A symbol's `info` is its binding, shifted by four, and its type. */
export enum Binding {
  Local,
  Global,
  Weak,
}

export enum SymbolType {
  Data = 1,
  Function,
  Section,
  File,
}

/** A relocation, as 32-bit words. */
export const ROW_WORDS = ROW_BYTES / 4;
export enum RelocationWord {
  Offset = 0,
  Type = 2,
  Symbol,
  AddendLow,
  AddendHigh,
}

export const NO_BYTES: Buffer = Buffer.alloc(0);
const NO_RELOCATIONS = new Int32Array();

export class InputSection {
  relocations: Int32Array = NO_RELOCATIONS;
  isLive = false;
  /** The layout sets these three. The address of a section that is not loaded counts from the start of its kind. */
  address = 0;
  fileOffset = 0;
  outputIndex = 0;

  constructor(
    readonly name: string,
    readonly type: number,
    readonly flags: number,
    readonly alignment: number,
    public size: number,
    public contents: Buffer = NO_BYTES,
    /** Those that its relocations index. */
    readonly symbols: LinkSymbol[] = [],
    /** The section that it refers to, and a number whose meaning depends on its type. */
    readonly link = 0,
    readonly detail = 0,
  ) {}
}

export class LinkSymbol {
  isUsed = false;

  constructor(
    readonly name: string,
    readonly info: number,
    public section: InputSection | undefined = undefined,
    /** From the start of the section. */
    public offset = 0,
    readonly size = 0,
  ) {}

  get binding(): Binding {
    return this.info >> 4;
  }

  get type(): SymbolType {
    return this.info & 0xf;
  }

  /** Zero for a weak one that nothing defines. */
  get address(): number {
    return this.section ? this.section.address + this.offset : 0;
  }
}

export interface ElfFile {
  readonly sections: readonly InputSection[];
  readonly symbols: LinkSymbol[];
}

function wordsOf({ buffer, byteOffset, length }: Buffer): Int32Array {
  return new Int32Array(buffer, byteOffset, length >> 2);
}

/** Gives the name at an offset in a table of them. */
export function nameReader(table: Buffer): (offset: number) => string {
  const text = table.toString("latin1");
  return (offset) => text.slice(offset, text.indexOf("\0", offset));
}

function readSections(file: Buffer, symbols: LinkSymbol[]): InputSection[] {
  const [start, count, namesIndex] = [file.readUInt32LE(0x28), file.readUInt16LE(0x3c), file.readUInt16LE(0x3e)];
  if (start + count * HEADER_BYTES > file.length) throw new RangeError("The ELF file is cut short");
  const words = wordsOf(file.subarray(start, start + count * HEADER_BYTES));
  const [NAME, TYPE, FLAGS, OFFSET, SIZE, LINK, DETAIL, ALIGNMENT] = [0, 1, 2, 6, 8, 10, 11, 12];
  const field = (index: number, word: number): number => words[index * (HEADER_BYTES / 4) + word];
  const contentsOf = (index: number): Buffer =>
    field(index, TYPE) === SectionType.Zeroed
      ? NO_BYTES
      : file.subarray(field(index, OFFSET), field(index, OFFSET) + field(index, SIZE));
  const nameAt = nameReader(contentsOf(namesIndex));
  return Array.from(
    { length: count },
    (_, index) =>
      new InputSection(
        nameAt(field(index, NAME)),
        field(index, TYPE),
        field(index, FLAGS),
        field(index, ALIGNMENT) || 1,
        field(index, SIZE),
        contentsOf(index),
        symbols,
        field(index, LINK),
        field(index, DETAIL),
      ),
  );
}

/** `file` must start at a multiple of eight bytes, as a buffer that Node has made does. */
export function readElf(file: Buffer, tableType = SectionType.Symbols): ElfFile {
  const symbols: LinkSymbol[] = [];
  const sections = readSections(file, symbols);
  const table = sections.find(({ type }) => type === tableType);
  if (!table) return { sections, symbols };
  const nameAt = nameReader(sections[table.link].contents);
  const rows = wordsOf(table.contents);
  for (let at = 0; at < rows.length; at += ROW_WORDS) {
    const [info, index] = [rows[at + 1] & 0xff, rows[at + 1] >>> 16];
    const section = index > 0 && index < sections.length ? sections[index] : undefined;
    symbols.push(new LinkSymbol(nameAt(rows[at]), info, section, rows[at + 2], rows[at + 4]));
  }
  for (const { type, detail, contents } of sections)
    if (type === SectionType.Relocations) sections[detail].relocations = wordsOf(contents);
  return { sections, symbols };
}

/** The names of the global symbols that an object defines. */
export function definedSymbols(object: Buffer): string[] {
  const { symbols } = readElf(object);
  return symbols.flatMap(({ name, binding, section }) => (section && binding !== Binding.Local ? name : []));
}
