// ingot's own code generator for x86-64.
import type { Image } from "../../lir/image.ts";
import type { Procedure, Target } from "../../lir/lir.ts";
import { LineTable } from "../dwarf.ts";
import { writeObject } from "../elf.ts";
import { X64Generator } from "./generator.ts";

export const X86_64 = 62;
/** ELF's numbers, by kind of relocation. */
const RELOCATION_TYPES = [1, 10, 2, 4];

export class X64Target implements Target {
  /** The bytes of machine code so far. */
  readonly codeBytes = { fast: 0, compact: 0 };
  private readonly generator: X64Generator;
  private readonly lineTable = new LineTable();

  constructor(private readonly image: Image) {
    this.generator = new X64Generator(image);
  }

  add(procedure: Procedure): void {
    const { asm } = this.generator;
    const { lines } = this.generator.add(procedure);
    const { label } = procedure;
    this.codeBytes[procedure.effort] += label.size;
    this.lineTable.add(
      label,
      lines.map(([point, place]) => [asm.offsetOf(point) - label.offset, place]),
    );
  }

  toObject(): Buffer {
    this.lineTable.writeTo(this.image);
    return writeObject(this.image, X86_64, RELOCATION_TYPES);
  }
}
