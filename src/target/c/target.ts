// The target that prints C: for `--backend=cc`, and as the fuzzer's second opinion.
import type { Image, Label } from "../../lir/image.ts";
import { Address, type Effort, type Exit, type Procedure, type Target, writeExitProgram } from "../../lir/lir.ts";
import { printData } from "./data.ts";
import { type Names, ProcedurePrinter, prototypeOf } from "./procedure.ts";

/** In characters. Files compile in parallel, and at this size starting the C compiler is a small part of the cost. */
const FILE_SIZE = 300_000;

export interface CText {
  readonly text: string;
  readonly effort: Effort;
}

class CFile implements Names {
  size = 0;
  private readonly definitions: string[] = [];
  private readonly prototypes = new Map<Label, string>();
  /** Whether each label that is named here is called. */
  private readonly named = new Map<Label, boolean>();

  constructor(
    private readonly image: Image,
    readonly effort: Effort,
  ) {}

  add(procedure: Procedure): void {
    this.prototypes.set(procedure.label, `${prototypeOf(procedure)};`);
    this.definitions.push(new ProcedurePrinter(procedure, this).toString());
    this.size += this.definitions.at(-1)!.length;
  }

  addressOf(label: Label, isCalled = false): string {
    this.named.set(label, isCalled || this.named.get(label) === true);
    return `(I64)${label.name}`;
  }

  programOf(exit: Exit): Address {
    const { constants } = this.image;
    const address = new Address(constants.start, constants.length);
    writeExitProgram(constants, exit);
    return address;
  }

  get text(): string {
    const externals = [...this.named].filter(([label]) => !this.prototypes.has(label));
    const declarations = externals.map(([{ name }, isCalled]) => (isCalled ? `void ${name}();` : `DATA ${name}[];`));
    return ['#include "lir.h"', ...declarations, ...this.prototypes.values(), ...this.definitions, ""].join("\n");
  }
}

export class CTarget implements Target {
  private readonly files: CFile[] = [];

  constructor(private readonly image: Image) {}

  add(procedure: Procedure): void {
    const { effort } = procedure;
    let file = this.files.findLast((each) => each.effort === effort);
    if (!file || file.size > FILE_SIZE) this.files.push((file = new CFile(this.image, effort)));
    file.add(procedure);
  }

  toFiles(): CText[] {
    return [
      ...this.files.map(({ text, effort }) => ({ text, effort })),
      { text: printData(this.image), effort: "compact" },
    ];
  }
}
