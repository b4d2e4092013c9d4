// What the runtime takes from the C library. It is worked out where the runtime is compiled, and kept beside it, so
// linking reads none of the target's libraries.
import { type ElfFile, nameReader, readElf, SectionType, SymbolType } from "../elf/file.ts";

/** A new glibc still has the old versions of its functions, so these are chosen. */
export const OLDEST_GLIBC = "2.28";

export interface Import {
  /** In the library. */
  readonly name: string;
  readonly library: string;
  readonly version?: string;
  /** For a variable. It moves into the executable, where the library must find it by each of its names. */
  readonly variable?: { readonly bytes: number; readonly aliases: readonly string[] };
}

export type Imports = Readonly<Record<string, Import>>;

/** By their index in the library's table. */
function versionNames({ sections }: ElfFile): string[] {
  const table = sections.find(({ type }) => type === SectionType.DefinedVersions);
  if (!table) return [];
  const nameAt = nameReader(sections[table.link].contents);
  const [INDEX, NAMES, NEXT] = [4, 12, 16];
  const { contents, detail: count } = table;
  const names: string[] = [];
  for (let at = 0, left = count; left > 0; left--, at += contents.readUInt32LE(at + NEXT))
    names[contents.readUInt16LE(at + INDEX)] = nameAt(contents.readUInt32LE(at + contents.readUInt32LE(at + NAMES)));
  return names;
}

function exportsOf(library: string, contents: Buffer, wanted: ReadonlySet<string>): Import[] {
  const file = readElf(contents, SectionType.DynamicSymbols);
  const versions = versionNames(file);
  const indices = file.sections.find(({ type }) => type === SectionType.SymbolVersions)?.contents;
  return file.symbols.flatMap(({ name, section, offset, size, type }, index) => {
    if (!section || !wanted.has(name)) return [];
    const version = indices && versions[indices.readUInt16LE(2 * index) & 0x7fff];
    if (type !== SymbolType.Data) return { name, library, version };
    const twins = file.symbols.filter((other) => other.section && other.offset === offset && other.name !== name);
    return { name, library, version, variable: { bytes: size, aliases: twins.map((twin) => twin.name) } };
  });
}

const compareVersions = ({ version: left = "" }: Import, { version: right = "" }: Import): number =>
  left.localeCompare(right, "en", { numeric: true });

export function isTooNew(candidate: Import): boolean {
  return compareVersions(candidate, { ...candidate, version: `GLIBC_${OLDEST_GLIBC}` }) > 0;
}

/** Newer headers rename `strtol` and its like, only to read "0b" as C23 has it. */
const plainName = (name: string): string => name.replace(/^__isoc23_/, "");

/** `libraries` has the contents of each, by the name that an executable asks for. */
export function findImports(object: Buffer, libraries: ReadonlyMap<string, Buffer>): Imports {
  const needed = readElf(object).symbols.flatMap(({ name, section }) => (section ? [] : name));
  const wanted = new Set(needed.map(plainName));
  const offered = [...libraries].flatMap(([library, contents]) => exportsOf(library, contents, wanted));
  return Object.fromEntries(
    needed.flatMap((name) => {
      const candidates = offered.filter((each) => each.name === plainName(name)).toSorted(compareVersions);
      const chosen = candidates.findLast((each) => !isTooNew(each)) ?? candidates[0];
      return chosen ? [[name, chosen]] : [];
    }),
  );
}
