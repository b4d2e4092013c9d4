// The code generator for x86-64.
import { remember } from "../../ir/remember.ts";
import type { Allocation } from "../../lir/allocate.ts";
import type { Image } from "../../lir/image.ts";
import type { Literal, Procedure } from "../../lir/lir.ts";
import { Generator } from "../generator.ts";
import { Assembler, Mem } from "./assembler.ts";
import { Operands } from "./operands.ts";
import { TRAP, X64Writer } from "./procedure.ts";
import { Reg, REGISTERS } from "./registers.ts";

export class X64Generator extends Generator {
  readonly asm = new Assembler();
  private readonly literals = new Map<Literal, Mem>();
  private readonly literalSection;

  constructor(image: Image) {
    super(image, REGISTERS, TRAP);
    this.literalSection = image.addSection(".rodata.literals", "constant");
  }

  private readonly pool = (literal: Literal): Mem =>
    this.literals.get(literal) ??
    remember(this.literals, literal, () => {
      const section = this.literalSection;
      section.word(literal.bits);
      return new Mem(Reg.None, section.length - 8, section.start);
    });

  protected newWriter(procedure: Procedure, allocation: Allocation): X64Writer {
    return new X64Writer(new Operands(this.asm, this.image, this.pool, procedure, allocation), procedure, allocation);
  }
}
