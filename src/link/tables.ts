// Sections that the linker writes itself, and the rows that they are made of.
import { Bytes } from "../lir/bytes.ts";
import { InputSection, type LinkSymbol, SectionFlag, type SectionType } from "../elf/file.ts";

/** It is written twice: to learn its size, and again when addresses are known. */
export class Table extends InputSection {
  constructor(
    name: string,
    type: SectionType,
    private readonly write: (bytes: Bytes) => void,
    flags: number = SectionFlag.Loaded,
  ) {
    super(name, type, flags, 8, 0);
    this.refresh();
  }

  refresh(): void {
    const bytes = new Bytes();
    this.write(bytes);
    this.contents = Buffer.from(bytes.contents);
    this.size = bytes.length;
  }
}

export class NameTable {
  private readonly offsets = new Map([["", 0]]);
  private size = 1;

  constructor(names: Iterable<string>) {
    for (const name of names) {
      if (this.offsets.has(name)) continue;
      this.offsets.set(name, this.size);
      this.size += name.length + 1;
    }
  }

  offsetOf(name: string): number {
    return this.offsets.get(name)!;
  }

  write(bytes: Bytes): void {
    for (const name of this.offsets.keys()) bytes.appendUnits(`${name}\0`, false);
  }
}

export function writeSymbols(bytes: Bytes, symbols: readonly LinkSymbol[], names: NameTable): void {
  for (let word = 0; word < 3; word++) bytes.int64(0);
  for (const { name, info, section, address, size } of symbols) {
    bytes.int32(names.offsetOf(name));
    bytes.int16(info);
    bytes.int16(section?.outputIndex ?? 0);
    bytes.int64(address);
    bytes.int64(size);
  }
}
