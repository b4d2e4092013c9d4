// Adds procedures to an image as machine code, whatever the processor.
import { type Allocation, allocateRegisters, type RegisterFile } from "../lir/allocate.ts";
import { type Image, Relocation } from "../lir/image.ts";
import type { CallSite, Procedure } from "../lir/lir.ts";
import type { Assembly, ProcedureWriter } from "./procedure.ts";

/** Code that is made at run time lies up to 2 GB from the executable's. */
export type CallReach = "near" | "far";

const FUNCTION_ALIGNMENT = 16;

export abstract class Generator {
  /** It knows the offsets of the last procedure's points. */
  abstract readonly asm: Assembly;

  constructor(
    protected readonly image: Image,
    private readonly registers: RegisterFile,
    /** Goes between procedures, and traps if it is run. */
    private readonly filler: number,
  ) {}

  protected abstract newWriter(procedure: Procedure, allocation: Allocation): ProcedureWriter;

  add(procedure: Procedure): Pick<ProcedureWriter, "lines"> {
    const { asm, image } = this;
    asm.reset();
    const writer = this.newWriter(procedure, allocateRegisters(procedure, this.registers));
    writer.write();

    const section = procedure.isVisible ? image.programCode : image.placeIn(image.hiddenCode);
    if (procedure.effort === "fast") section.align(FUNCTION_ALIGNMENT, this.filler);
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
