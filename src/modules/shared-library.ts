// What a 64-bit, little-endian ELF shared library asks of the system that loads it.
import { readFileSync } from "node:fs";

export interface SharedLibrary {
  readonly path: string;
  readonly contents: Buffer;
  /** ELF's number for the processor. */
  readonly machine: number;
  /** What others need it by. */
  readonly name: string | undefined;
  readonly neededLibraries: readonly string[];
  /** Where to look for those first. `$ORIGIN` is its own folder. */
  readonly searchPath: readonly string[];
  /** Those that it cannot do without. */
  readonly importedSymbols: readonly string[];
}

const MAGIC = "\x7fELF\x02\x01";
const SECTION_TYPES = { dynamic: 6, symbols: 11 };
const TAGS = { needed: 1, name: 14, path: 15, runPath: 29 };
const GLOBAL_BINDING = 1;

/** Each row of the section of that type, as its offset, with a reader of the names that the section refers to. */
function rowsOf(file: Buffer, type: number, rowSize: number): { rows: number[]; nameAt(offset: number): string } {
  const word = (at: number): number => Number(file.readBigUInt64LE(at));
  const headers = Array.from({ length: file.readUInt16LE(60) }, (_, index) => word(40) + index * file.readUInt16LE(58));
  const header = headers.find((at) => file.readUInt32LE(at + 4) === type);
  if (header === undefined) return { rows: [], nameAt: () => "" };
  const names = word(headers[file.readUInt32LE(header + 40)] + 24);
  const length = Math.floor(Math.min(word(header + 32), file.length) / rowSize);
  return {
    rows: Array.from({ length }, (_, index) => word(header + 24) + index * rowSize),
    nameAt: (offset) => file.toString("utf8", names + offset, file.indexOf(0, names + offset)),
  };
}

function describe(path: string, contents: Buffer): SharedLibrary {
  const dynamic = rowsOf(contents, SECTION_TYPES.dynamic, 16);
  const texts = (...tags: number[]): string[] =>
    dynamic.rows
      .filter((at) => tags.includes(contents.readUInt32LE(at)))
      .map((at) => dynamic.nameAt(contents.readUInt32LE(at + 8)));
  const symbols = rowsOf(contents, SECTION_TYPES.symbols, 24);
  const isImport = (at: number): boolean =>
    contents[at + 4] >> 4 === GLOBAL_BINDING && contents.readUInt16LE(at + 6) === 0;
  return {
    path,
    contents,
    machine: contents.readUInt16LE(18),
    name: texts(TAGS.name)[0],
    neededLibraries: texts(TAGS.needed),
    searchPath: texts(TAGS.path, TAGS.runPath).flatMap((list) => list.split(":")),
    importedSymbols: symbols.rows.filter(isImport).map((at) => symbols.nameAt(contents.readUInt32LE(at))),
  };
}

/** Undefined if the file is not one, or is cut short. */
export function readSharedLibrary(path: string): SharedLibrary | undefined {
  const contents = readFileSync(path);
  try {
    return contents.toString("latin1", 0, MAGIC.length) === MAGIC ? describe(path, contents) : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
