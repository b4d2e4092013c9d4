// The target that makes an object file with ingot's own code generator.
import type { Image } from "../lir/image.ts";
import type { Procedure, Target } from "../lir/lir.ts";
import { LineTable } from "./dwarf.ts";
import { writeObject } from "./elf.ts";
import type { Generator } from "./generator.ts";
import { newGenerator, type Processor } from "./processors.ts";

export class ObjectTarget implements Target {
  /** The bytes of machine code so far. */
  readonly codeBytes = { fast: 0, compact: 0 };
  private readonly generator: Generator;
  private readonly lineTable = new LineTable();

  constructor(
    private readonly image: Image,
    private readonly processor: Processor,
  ) {
    this.generator = newGenerator(processor, image, "near");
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
    return writeObject(this.image, this.processor);
  }
}
