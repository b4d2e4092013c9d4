// ingot's own code generator for x86-64.
import { type Image, Relocation } from "../../lir/image.ts";
import type { CallSite, Procedure, Target } from "../../lir/lir.ts";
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
    const { marks, lines } = this.generator.add(procedure);
    const { label } = procedure;
    this.codeBytes[procedure.effort] += label.size;
    if (procedure.isVisible) for (const [point, sites] of marks) this.mark(asm.offsetOf(point), sites);
    this.lineTable.add(
      label,
      lines.map(([point, place]) => [asm.offsetOf(point) - label.offset, place]),
    );
  }

  /** See runtime/control/stack_trace.c. */
  private mark(returnAddress: number, sites: readonly CallSite[]): void {
    const { positions, programCode } = this.image;
    for (let index = 0; index === 0 || index < sites.length; index++) {
      positions.refer(programCode.start, Relocation.Relative32, returnAddress);
      if (sites.length > 0) positions.refer(sites[index][0], Relocation.Relative32);
      else positions.int32(0);
      positions.int32(sites[index]?.[1] ?? 0);
    }
  }

  toObject(): Buffer {
    this.lineTable.writeTo(this.image);
    return writeObject(this.image, X86_64, RELOCATION_TYPES);
  }
}
