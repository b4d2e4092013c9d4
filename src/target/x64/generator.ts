// Adds procedures to an image as x86-64 machine code.
import { remember } from "../../ir/remember.ts";
import { allocateRegisters } from "../../lir/allocate.ts";
import { type Image, Relocation } from "../../lir/image.ts";
import type { CallSite, Literal, Procedure } from "../../lir/lir.ts";
import { Assembler, Mem } from "./assembler.ts";
import { Operands } from "./operands.ts";
import { ProcedureWriter, TRAP } from "./procedure.ts";
import { Reg, REGISTERS } from "./registers.ts";

const FUNCTION_ALIGNMENT = 16;

export class X64Generator {
  /** It knows the offsets of the last procedure's points. */
  readonly asm = new Assembler();
  private readonly literals = new Map<Literal, Mem>();
  private readonly literalSection;

  constructor(private readonly image: Image) {
    this.literalSection = image.addSection(".rodata.literals", "constant");
  }

  private readonly pool = (literal: Literal): Mem =>
    this.literals.get(literal) ??
    remember(this.literals, literal, () => {
      const section = this.literalSection;
      section.word(literal.bits);
      return new Mem(Reg.None, section.length - 8, section.start);
    });

  add(procedure: Procedure): Pick<ProcedureWriter, "lines"> {
    const { asm, image } = this;
    const allocation = allocateRegisters(procedure, REGISTERS);
    asm.reset();
    const writer = new ProcedureWriter(
      new Operands(asm, image, this.pool, procedure, allocation),
      procedure,
      allocation,
    );
    writer.write();

    const section = procedure.isVisible ? image.programCode : image.hiddenCode;
    if (procedure.effort === "fast") section.align(FUNCTION_ALIGNMENT, TRAP);
    const start = section.length;
    asm.appendTo(section);
    section.define(procedure.label, start);
    if (procedure.isVisible) for (const [point, sites] of writer.marks) this.mark(asm.offsetOf(point), sites);
    return writer;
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
}
