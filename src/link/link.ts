// Links objects into an ELF executable that loads the system's C library.
//
// It takes what ingot's code generator writes, and what a C compiler makes of the runtime: no archives, thread-local
// data or constructors. Each import gets an address in the executable, a stub for a function and a copy for a
// variable, so that nothing else has to tell imports from definitions.
import type { Abi } from "./abi.ts";
import { type DynamicSymbol, type Loading, makeDynamicTables } from "./dynamic.ts";
import {
  Binding,
  type ElfFile,
  InputSection,
  LinkSymbol,
  readElf,
  RelocationWord,
  ROW_BYTES,
  ROW_WORDS,
  SectionFlag,
  SectionType,
  SymbolType,
} from "../elf/file.ts";
import { fileWithHeaders } from "./headers.ts";
import type { Import, Imports } from "./imports.ts";
import { type Layout, layOut, roundUp } from "./layout.ts";
import { bindNames, markReached, type Reach } from "./reach.ts";
import { NameTable, Table, writeSymbols } from "./tables.ts";

export interface LinkOptions extends Loading {
  readonly abi: Abi;
  readonly imports: Imports;
  /** The names that libraries which are opened later can use. */
  readonly exports: RegExp | undefined;
  /** With the tables for debuggers, if the objects have any. */
  readonly keepsSymbols: boolean;
}

/** See runtime/system/linux/start.c. */
const ENTRY = "rt_start";
const FIXED_BASE = 0x400000;
const WRITABLE = SectionFlag.Loaded | SectionFlag.Writable;
/** The runtime finds what is in these only by their bounds. */
const BOUNDED_SECTIONS = ["ingot_code", "ingot_positions", "ingot_roots"];

/** The addresses that the runtime asks the linker for. */
function landmarksOf({ sections, segments }: Layout): Map<string, number> {
  const bounds = sections.filter(({ name }) => BOUNDED_SECTIONS.includes(name));
  return new Map([
    ...bounds.map(({ name, address }) => [`__start_${name}`, address] as const),
    ...bounds.map(({ name, address, size }) => [`__stop_${name}`, address + size] as const),
    ["__ehdr_start", segments[0].address],
    ["__data_start", segments.at(-1)!.address],
    ["_DYNAMIC", sections.find(({ name }) => name === ".dynamic")!.address],
  ]);
}

function symbolTables(objects: readonly ElfFile[]): Table[] {
  // The names with a dollar sign only tell code from data.
  const isNamed = ({ name, type }: LinkSymbol): boolean => type < SymbolType.Section && /^[^$.]/.test(name);
  const symbols = [...new Set(objects.flatMap((object) => object.symbols))]
    .filter((symbol) => symbol.section?.isLive && isNamed(symbol))
    .toSorted((a, b) => a.binding - b.binding);
  const names = new NameTable(symbols.map(({ name }) => name));
  return [
    new Table(".symtab", SectionType.Symbols, (bytes) => writeSymbols(bytes, symbols, names), 0),
    new Table(".strtab", SectionType.Names, (bytes) => names.write(bytes), 0),
  ];
}

class Linker {
  private readonly objects: readonly ElfFile[];
  private readonly globals: ReadonlyMap<string, LinkSymbol>;
  private readonly stubs = new InputSection(".plt", SectionType.Data, SectionFlag.Loaded | SectionFlag.Code, 16, 0);
  private readonly slots = new InputSection(".got", SectionType.Data, WRITABLE, 8, 0);
  private readonly copies = new InputSection(".bss", SectionType.Zeroed, WRITABLE, 16, 0);
  private readonly loaderRelocations = new InputSection(".rela.dyn", SectionType.Relocations, SectionFlag.Loaded, 8, 0);
  private readonly dynamicSymbols: DynamicSymbol[] = [];
  /** Each with its index among the dynamic symbols, and for a function the offset of the slot that the loader fills. */
  private readonly imported: { symbol: LinkSymbol; index: number; slot: number | undefined }[] = [];
  private readonly slotOffsets = new Map<LinkSymbol, number>();
  private view = new DataView<ArrayBufferLike>(new ArrayBuffer(0));
  private nextLoaderRelocation = 0;

  constructor(
    objects: readonly Buffer[],
    private readonly options: LinkOptions,
  ) {
    this.objects = objects.map((object) => readElf(object));
    this.globals = bindNames(this.objects);
  }

  run(): Buffer {
    const { objects, options, stubs, slots, copies, loaderRelocations } = this;
    const { abi, exports, keepsSymbols, isPositionIndependent } = options;
    const sections = objects.flatMap((object) => object.sections);
    const globals = [...this.globals.values()];
    const entry = this.globals.get(ENTRY)!;
    const exported = exports ? globals.filter(({ name, section }) => section && exports.test(name)) : [];
    const bounded = sections.filter(({ name }) => BOUNDED_SECTIONS.includes(name));
    this.makeRoom(markReached([...bounded, ...[entry, ...exported].map(({ section }) => section!)], abi));
    this.dynamicSymbols.push(...exported.map((symbol) => ({ symbol })));

    const tables = [
      ...makeDynamicTables(this.dynamicSymbols, loaderRelocations, options),
      ...(keepsSymbols ? symbolTables(objects) : []),
    ];
    const kept = sections.filter(({ isLive, name }) => isLive || (keepsSymbols && name.startsWith(".debug_")));
    const parts = [...kept, stubs, slots, copies, loaderRelocations, ...tables];
    const layout = layOut(parts, isPositionIndependent ? 0 : FIXED_BASE, abi.pageBytes);
    this.defineLandmarks(layout);
    for (const table of tables) table.refresh();

    const file = fileWithHeaders(layout, abi, entry, isPositionIndependent);
    this.view = new DataView(file.buffer, file.byteOffset, file.length);
    for (const { contents, fileOffset } of parts) if (contents.length > 0) file.set(contents, fileOffset);
    this.nextLoaderRelocation = loaderRelocations.fileOffset;
    this.writeImports();
    for (const section of kept) this.relocate(section);
    return file;
  }

  /** For imports, slots and the loader's relocations. */
  private makeRoom({ slotted, wordCount }: Reach): void {
    const { imports, isPositionIndependent } = this.options;
    for (const symbol of this.globals.values())
      if (symbol.isUsed && !symbol.section && Object.hasOwn(imports, symbol.name))
        this.addImport(symbol, imports[symbol.name]);
    for (const symbol of slotted) this.slotOffsets.set(symbol, (this.slots.size += 8) - 8);
    // The rows for weak symbols that nothing defines stay zero, which the loader skips.
    const rowCount = this.imported.length + (isPositionIndependent ? wordCount + slotted.size : 0);
    this.loaderRelocations.size = rowCount * ROW_BYTES;
  }

  private addImport(symbol: LinkSymbol, from: Import): void {
    const { stubs, slots, copies, dynamicSymbols } = this;
    const { name, variable } = from;
    const info = (Binding.Global << 4) | (variable ? SymbolType.Data : SymbolType.Function);
    symbol.section = variable ? copies : stubs;
    symbol.offset = symbol.section.size;
    symbol.section.size += variable ? roundUp(variable.bytes, copies.alignment) : this.options.abi.stubBytes;
    this.imported.push({
      symbol,
      index: dynamicSymbols.length + 1,
      slot: variable ? undefined : (slots.size += 8) - 8,
    });
    const named = (each: string): LinkSymbol =>
      variable ? new LinkSymbol(each, info, copies, symbol.offset, variable.bytes) : new LinkSymbol(each, info);
    dynamicSymbols.push({ symbol: named(name), from });
    for (const alias of variable?.aliases ?? []) dynamicSymbols.push({ symbol: named(alias) });
  }

  private defineLandmarks(layout: Layout): void {
    const landmarks = landmarksOf(layout);
    const origin = new InputSection("", SectionType.Data, SectionFlag.Loaded, 1, 0);
    for (const symbol of this.globals.values()) {
      if (symbol.section || !symbol.isUsed) continue;
      if (landmarks.has(symbol.name)) [symbol.section, symbol.offset] = [origin, landmarks.get(symbol.name)!];
      else if (symbol.binding !== Binding.Weak) throw new Error(`No object or library defines ${symbol.name}`);
    }
  }

  private tellLoader(place: number, type: number, symbolIndex: number, addendLow: number, addendHigh: number): void {
    const { view, nextLoaderRelocation: at } = this;
    view.setInt32(at + 4 * RelocationWord.Offset, place, true);
    view.setInt32(at + 4 * RelocationWord.Type, type, true);
    view.setInt32(at + 4 * RelocationWord.Symbol, symbolIndex, true);
    view.setInt32(at + 4 * RelocationWord.AddendLow, addendLow, true);
    view.setInt32(at + 4 * RelocationWord.AddendHigh, addendHigh, true);
    this.nextLoaderRelocation += ROW_BYTES;
  }

  private writeImports(): void {
    const { stubs, slots } = this;
    const { abi } = this.options;
    for (const { symbol, index, slot } of this.imported) {
      if (slot === undefined) this.tellLoader(symbol.address, abi.types.copy, index, 0, 0);
      else {
        abi.writeStub(this.view, stubs.fileOffset + symbol.offset, symbol.address, slots.address + slot);
        this.tellLoader(slots.address + slot, abi.types.import, index, 0, 0);
      }
    }
    this.slotOffsets.forEach((offset, symbol) => this.writeWord(slots, offset, symbol, 0, 0));
  }

  /** The addend is in halves, since a cell's header has more bits than a number holds. */
  private writeWord(section: InputSection, offset: number, symbol: LinkSymbol, low: number, high: number): void {
    const { abi, isPositionIndependent } = this.options;
    const sum = symbol.address + (low >>> 0);
    const upper = sum >= 2 ** 32 ? high + 1 : high;
    this.view.setInt32(section.fileOffset + offset, sum, true);
    this.view.setInt32(section.fileOffset + offset + 4, upper, true);
    if (isPositionIndependent && symbol.section && section.flags & SectionFlag.Loaded)
      this.tellLoader(section.address + offset, abi.types.relative, 0, sum, upper);
  }

  private relocate(section: InputSection): void {
    const { relocations, symbols, fileOffset, address } = section;
    const { view, slots, slotOffsets } = this;
    const { abi } = this.options;
    for (let row = 0; row < relocations.length; row += ROW_WORDS) {
      const offset = relocations[row + RelocationWord.Offset];
      const type = relocations[row + RelocationWord.Type];
      const symbol = symbols[relocations[row + RelocationWord.Symbol]];
      const addend = relocations[row + RelocationWord.AddendLow];
      if (type === abi.types.word) {
        this.writeWord(section, offset, symbol, addend, relocations[row + RelocationWord.AddendHigh]);
        continue;
      }
      const target = abi.needsSlot(type) ? slots.address + slotOffsets.get(symbol)! : symbol.address;
      abi.relocate(view, fileOffset + offset, type, target + addend, address + offset);
    }
  }
}

export function link(objects: readonly Buffer[], options: LinkOptions): Buffer {
  return new Linker(objects, options).run();
}
