// The code generator for arm64.
import type { Allocation } from "../../lir/allocate.ts";
import type { Image } from "../../lir/image.ts";
import type { Procedure } from "../../lir/lir.ts";
import { type CallReach, Generator } from "../generator.ts";
import { Assembler } from "./assembler.ts";
import { Operands } from "./operands.ts";
import { Arm64Writer } from "./procedure.ts";
import { REGISTERS } from "./registers.ts";

export class Arm64Generator extends Generator {
  readonly asm = new Assembler();

  constructor(
    image: Image,
    private readonly reach: CallReach,
  ) {
    super(image, REGISTERS, 0);
  }

  protected newWriter(procedure: Procedure, allocation: Allocation): Arm64Writer {
    const operands = new Operands(this.asm, procedure, allocation);
    return new Arm64Writer(operands, this.reach, this.image, procedure, allocation);
  }
}
