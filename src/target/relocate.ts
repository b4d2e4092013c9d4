// Does a linker's work for code that is placed in memory with no object file between: WebAssembly's, and what is
// compiled at run time.
import { type Reference, Relocation, type Section } from "../lir/image.ts";
import { pageField } from "./arm64/assembler.ts";

/** `start` is the section's address. The reference is not to a whole word. */
export function relocate(section: Section, start: number, { at, relocation }: Reference, target: number): void {
  const place = start + at;
  switch (relocation) {
    case Relocation.Page:
      return section.addBits(at, pageField(target, place));
    case Relocation.PageOffset:
      return section.addBits(at, (target & 0xfff) << 10);
    case Relocation.Call26:
    case Relocation.Jump26:
      return section.addBits(at, ((target - place) >> 2) & 0x3ffffff);
    default:
      return section.setInt32(at, relocation === Relocation.Absolute32 ? target : target - place);
  }
}
