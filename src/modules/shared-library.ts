// What a 64-bit, little-endian ELF shared library asks of the system that loads it.
import { readFileSync } from "node:fs";
import { Binding, type ElfFile, nameReader, readElf, SectionType } from "../elf/file.ts";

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
const MACHINE_OFFSET = 18;
const TAG_BYTES = 16;
const TAGS = { needed: 1, name: 14, path: 15, runPath: 29 };

/** The texts that the loader's table has under any of these tags. */
function textsOf({ sections }: ElfFile, ...tags: number[]): string[] {
  const table = sections.find(({ type }) => type === SectionType.Dynamic);
  if (!table) return [];
  const { contents, link } = table;
  const nameAt = nameReader(sections[link].contents);
  const rows = Array.from({ length: contents.length / TAG_BYTES }, (_, index) => index * TAG_BYTES);
  return rows
    .filter((at) => tags.includes(contents.readUInt32LE(at)))
    .map((at) => Buffer.from(nameAt(contents.readUInt32LE(at + 8)), "latin1").toString());
}

function describe(path: string, contents: Buffer): SharedLibrary {
  const file = readElf(contents, SectionType.DynamicSymbols);
  return {
    path,
    contents,
    machine: contents.readUInt16LE(MACHINE_OFFSET),
    name: textsOf(file, TAGS.name)[0],
    neededLibraries: textsOf(file, TAGS.needed),
    searchPath: textsOf(file, TAGS.path, TAGS.runPath).flatMap((list) => list.split(":")),
    importedSymbols: file.symbols.flatMap(({ name, binding, section }) =>
      binding === Binding.Global && !section ? name : [],
    ),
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
