// The headers of an executable: those of its segments for the system, and those of its sections for tools.
import { Bytes } from "../lir/bytes.ts";
import { PROGRAM_HEADER_BYTES, writeFileHeader } from "../target/elf.ts";
import type { Abi } from "./abi.ts";
import { Binding, HEADER_BYTES, type LinkSymbol, ROW_BYTES, SectionFlag, SectionType } from "../elf/file.ts";
import { type Extent, type Layout, type OutputSection, PROGRAM_HEADER_COUNT, roundUp } from "./layout.ts";
import { NameTable } from "./tables.ts";

enum SegmentType {
  Loaded = 1,
  Dynamic,
  Loader,
  Headers = 6,
  Stack = 0x6474e551,
  ReadOnlyAfterLoading,
}
const [READ, READ_RUN, READ_WRITE] = [4, 5, 6];
/** As glibc gives. musl reads it from the header, and would give only 128 KB. */
const THREAD_STACK_BYTES = 8 << 20;
const FILE_TYPES = { fixed: 2, moving: 3 };

/** By type: the section that has its names or symbols, and the size of a row. */
const TABLES: Readonly<Record<number, readonly [link: string, rowBytes: number]>> = {
  [SectionType.Symbols]: [".strtab", ROW_BYTES],
  [SectionType.DynamicSymbols]: [".dynstr", ROW_BYTES],
  [SectionType.Relocations]: [".dynsym", ROW_BYTES],
  [SectionType.Hash]: [".dynsym", 4],
  [SectionType.Dynamic]: [".dynstr", 16],
  [SectionType.SymbolVersions]: [".dynsym", 2],
  [SectionType.NeededVersions]: [".dynstr", 0],
};

function writeProgramHeaders(bytes: Bytes, { sections, segments }: Layout, pageBytes: number): void {
  const row = (type: SegmentType, access: number, extent: Extent, alignment = 8, fileBytes = extent.size): void => {
    for (const word of [type, access]) bytes.int32(word);
    const { fileOffset, address, size } = extent;
    for (const field of [fileOffset, address, address, fileBytes, size, alignment]) bytes.int64(field);
  };
  const named = (wanted: string): Extent => sections.find(({ name }) => name === wanted)!;
  const [first, linked] = segments;
  const size = PROGRAM_HEADER_COUNT * PROGRAM_HEADER_BYTES;
  row(SegmentType.Headers, READ, { fileOffset: HEADER_BYTES, address: first.address + HEADER_BYTES, size });
  row(SegmentType.Loader, READ, named(".interp"));
  // The loader protects only whole pages, so the second segment has the rest of its last one.
  const whole = { ...linked, size: roundUp(linked.address + linked.size, pageBytes) - linked.address };
  for (const segment of segments.with(1, whole))
    row(SegmentType.Loaded, segment === first ? READ_RUN : READ_WRITE, segment, pageBytes, segment.fileBytes);
  row(SegmentType.Dynamic, READ_WRITE, named(".dynamic"));
  row(SegmentType.Stack, READ_WRITE, { fileOffset: 0, address: 0, size: THREAD_STACK_BYTES }, 16, 0);
  row(SegmentType.ReadOnlyAfterLoading, READ, whole, 1, linked.fileBytes);
}

/** A table of symbols says where its global ones start, and a table of versions how many libraries it has. */
function detailOf({ parts: [{ type, contents }] }: OutputSection): number {
  let count = 1;
  if (type === SectionType.Symbols || type === SectionType.DynamicSymbols) {
    const INFO = 4;
    while (contents[count * ROW_BYTES + INFO] >> 4 === Binding.Local) count++;
  } else if (type === SectionType.NeededVersions) {
    const NEXT = 12;
    for (let at = 0; contents.readUInt32LE(at + NEXT) > 0; at += contents.readUInt32LE(at + NEXT)) count++;
  } else return 0;
  return count;
}

/** Their names follow them. */
function sectionHeaders({ sections }: Layout, start: number): Uint8Array {
  const names = new NameTable([...sections.map(({ name }) => name), ".shstrtab"]);
  const bytes = new Bytes();
  const text = new Bytes();
  names.write(text);
  const row = (name: string, type: number, fields: readonly number[], detail: number, alignment: number): void => {
    const [link, rowBytes] = TABLES[type] ?? [undefined, 0];
    for (const word of [names.offsetOf(name), type]) bytes.int32(word);
    for (const field of fields) bytes.int64(field);
    for (const word of [sections.findIndex((other) => other.name === link) + 1, detail]) bytes.int32(word);
    for (const field of [alignment, rowBytes]) bytes.int64(field);
  };
  row("", 0, [0, 0, 0, 0], 0, 0);
  for (const section of sections) {
    const { name, parts, address, fileOffset, size } = section;
    const flags = parts[0].flags & (SectionFlag.Writable | SectionFlag.Loaded | SectionFlag.Code);
    row(name, parts[0].type, [flags, address, fileOffset, size], detailOf(section), parts[0].alignment);
  }
  row(".shstrtab", SectionType.Names, [0, 0, start + bytes.length + HEADER_BYTES, text.length], 0, 1);
  bytes.append(text.contents);
  return bytes.contents;
}

/** Returns the file, with nothing in it but its headers. */
export function fileWithHeaders(layout: Layout, abi: Abi, entry: LinkSymbol, isMoving: boolean): Buffer {
  const sectionsAt = roundUp(layout.fileBytes, 8);
  const tail = sectionHeaders(layout, sectionsAt);
  const head = new Bytes();
  writeFileHeader(head, {
    type: isMoving ? FILE_TYPES.moving : FILE_TYPES.fixed,
    machine: abi.machine,
    entry: entry.address,
    segmentCount: PROGRAM_HEADER_COUNT,
    sectionsAt,
    sectionCount: layout.sections.length + 2,
  });
  writeProgramHeaders(head, layout, abi.pageBytes);
  const file = Buffer.alloc(sectionsAt + tail.length);
  file.set(head.contents);
  file.set(tail, sectionsAt);
  return file;
}
