// ingot's own code generator for x86-64.
import { remember } from "../../ir/remember.ts";
import { allocateRegisters } from "../../lir/allocate.ts";
import { type Image, Relocation } from "../../lir/image.ts";
import type { CallSite, Literal, Procedure, Target } from "../../lir/lir.ts";
import { LineTable } from "../dwarf.ts";
import { writeObject } from "../elf.ts";
import { Assembler, Mem } from "./assembler.ts";
import { Operands } from "./operands.ts";
import { ProcedureWriter, TRAP } from "./procedure.ts";
import { Reg, REGISTERS } from "./registers.ts";

export const X86_64 = 62;
/** ELF's numbers, by kind of relocation. */
const RELOCATION_TYPES = [1, 10, 2, 4];
const FUNCTION_ALIGNMENT = 16;

export class X64Target implements Target {
  /** The bytes of machine code so far. */
  readonly codeBytes = { fast: 0, compact: 0 };
  private readonly asm = new Assembler();
  private readonly literals = new Map<Literal, Mem>();
  private readonly lineTable = new LineTable();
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

  add(procedure: Procedure): void {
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
    this.codeBytes[procedure.effort] += section.length - start;
    if (procedure.isVisible) for (const [point, sites] of writer.marks) this.mark(asm.offsetOf(point), sites);
    this.lineTable.add(
      procedure.label,
      writer.lines.map(([point, place]) => [asm.offsetOf(point) - start, place]),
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
