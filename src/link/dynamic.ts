// The tables that the system's loader reads: which libraries to load, and the symbols that pass either way.
import type { Bytes } from "../lir/bytes.ts";
import { type InputSection, type LinkSymbol, ROW_BYTES, SectionFlag, SectionType } from "../elf/file.ts";
import type { Import } from "./imports.ts";
import { NameTable, Table, writeSymbols } from "./tables.ts";

enum Tag {
  End,
  Needed,
  Hash = 4,
  Names,
  Symbols,
  Relocations,
  RelocationsBytes,
  RelocationBytes,
  NamesBytes,
  SymbolBytes,
  /** The loader fills it in for debuggers. */
  Debug = 21,
  Flags = 30,
  SymbolVersions = 0x6ffffff0,
  MoreFlags = 0x6ffffffb,
  NeededVersions = 0x6ffffffe,
  NeededVersionsCount,
}

const BIND_NOW = 8;
const MORE_FLAGS = { now: 1, positionIndependent: 0x8000000 };
const UNVERSIONED = 1;
const VERSION_ROW_BYTES = 16;

export interface DynamicSymbol {
  readonly symbol: LinkSymbol;
  readonly from?: Import;
}

export interface Loading {
  readonly loader: string;
  /** In the order of search. */
  readonly libraries: readonly string[];
  readonly isPositionIndependent: boolean;
}

/** As System V defines it. */
function hashOf(name: string): number {
  let hash = 0;
  for (let index = 0; index < name.length; index++) {
    hash = (hash << 4) + name.charCodeAt(index);
    hash = (hash ^ ((hash >>> 24) & 0xf0)) & 0xfffffff;
  }
  return hash;
}

function writeHashTable(bytes: Bytes, symbols: readonly LinkSymbol[]): void {
  const count = symbols.length + 1;
  const [firsts, nexts] = [new Int32Array(count), new Int32Array(count)];
  symbols.forEach(({ name, section }, index) => {
    if (!section) return;
    const bucket = hashOf(name) % count;
    nexts[index + 1] = firsts[bucket];
    firsts[bucket] = index + 1;
  });
  for (const word of [count, count, ...firsts, ...nexts]) bytes.int32(word);
}

class Versions {
  readonly byLibrary = new Map<string, Set<string>>();
  private readonly indices = new Map<string, number>();

  constructor(imports: readonly Import[]) {
    for (const { library, version } of imports) {
      if (!version || this.byLibrary.get(library)?.has(version)) continue;
      this.byLibrary.set(library, (this.byLibrary.get(library) ?? new Set()).add(version));
      this.indices.set(`${library} ${version}`, UNVERSIONED + 1 + this.indices.size);
    }
  }

  indexOf(library?: string, version?: string): number {
    return this.indices.get(`${library} ${version}`) ?? UNVERSIONED;
  }

  /** A row for each library, followed by a row for each of its versions. Each ends in the distance to the next. */
  write(bytes: Bytes, names: NameTable): void {
    [...this.byLibrary].forEach(([library, versions], index) => {
      const next = index + 1 < this.byLibrary.size ? VERSION_ROW_BYTES * (versions.size + 1) : 0;
      for (const half of [1, versions.size]) bytes.int16(half);
      for (const word of [names.offsetOf(library), VERSION_ROW_BYTES, next]) bytes.int32(word);
      [...versions].forEach((version, position) => {
        bytes.int32(hashOf(version));
        for (const half of [0, this.indexOf(library, version)]) bytes.int16(half);
        bytes.int32(names.offsetOf(version));
        bytes.int32(position + 1 < versions.size ? VERSION_ROW_BYTES : 0);
      });
    });
  }
}

/** The symbols have the indices from 1 on. The caller fills `relocations`. */
export function makeDynamicTables(
  entries: readonly DynamicSymbol[],
  relocations: InputSection,
  { loader, libraries, isPositionIndependent }: Loading,
): Table[] {
  const symbols = entries.map(({ symbol }) => symbol);
  const imports = entries.flatMap(({ from }) => from ?? []);
  const versions = new Versions(imports);
  const names = new NameTable([
    ...libraries,
    ...symbols.map(({ name }) => name),
    ...imports.flatMap(({ version }) => version ?? []),
  ]);
  const writeIndices = (bytes: Bytes): void => {
    bytes.int16(0);
    for (const { from } of entries) bytes.int16(versions.indexOf(from?.library, from?.version));
  };

  const tagged = new Map([
    [Tag.Hash, new Table(".hash", SectionType.Hash, (bytes) => writeHashTable(bytes, symbols))],
    [Tag.Symbols, new Table(".dynsym", SectionType.DynamicSymbols, (bytes) => writeSymbols(bytes, symbols, names))],
    [Tag.Names, new Table(".dynstr", SectionType.Names, (bytes) => names.write(bytes))],
  ]);
  const numbers = [
    ...libraries.map((library) => [Tag.Needed, names.offsetOf(library)]),
    [Tag.NamesBytes, tagged.get(Tag.Names)!.size],
    [Tag.SymbolBytes, ROW_BYTES],
    [Tag.RelocationBytes, ROW_BYTES],
    [Tag.RelocationsBytes, relocations.size],
    [Tag.Debug, 0],
    [Tag.Flags, BIND_NOW],
    [Tag.MoreFlags, MORE_FLAGS.now | (isPositionIndependent ? MORE_FLAGS.positionIndependent : 0)],
  ];
  if (versions.byLibrary.size > 0) {
    const writeNeeds = (bytes: Bytes): void => versions.write(bytes, names);
    tagged.set(Tag.SymbolVersions, new Table(".gnu.version", SectionType.SymbolVersions, writeIndices));
    tagged.set(Tag.NeededVersions, new Table(".gnu.version_r", SectionType.NeededVersions, writeNeeds));
    numbers.push([Tag.NeededVersionsCount, versions.byLibrary.size]);
  }
  const writeTags = (bytes: Bytes): void => {
    const addresses = [...tagged, [Tag.Relocations, relocations] as const].map(([tag, { address }]) => [tag, address]);
    for (const word of [...numbers, ...addresses, [Tag.End, 0]].flat()) bytes.int64(word);
  };
  return [
    new Table(".interp", SectionType.Data, (bytes) => bytes.appendUnits(`${loader}\0`, false)),
    new Table(".dynamic", SectionType.Dynamic, writeTags, SectionFlag.Loaded | SectionFlag.Writable),
    ...tagged.values(),
  ];
}
