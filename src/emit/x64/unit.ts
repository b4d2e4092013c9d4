// One object file of assembled code in the making. The data that it names is defined in a C file beside it.
import { Size } from "../../../layout/machine.ts";
import { type Constant, constantOfKey, type Key, type StaticCell } from "../../ir/types.ts";
import type { CUnit } from "../unit.ts";
import { Assembler, Memory } from "./assembler.ts";
import { ObjectFile, type SymbolId, ZEROED_START } from "./elf.ts";

/** The upper half of runtime/value.h's INT_TAG, and of its DOUBLE_OFFSET. */
export const INT_TAG_HIGH = 0xfffe0000;
export const DOUBLE_OFFSET_HIGH = 0x20000;

export class MachineUnit {
  readonly asm = new Assembler();
  readonly file: ObjectFile;
  /** Words that are too wide to be part of an instruction. A cell has none of the bits of `notCell`. */
  readonly intTag = this.word(0, INT_TAG_HIGH);
  readonly notCell = this.word(2, INT_TAG_HIGH);
  readonly doubleOffset = this.word(0, DOUBLE_OFFSET_HIGH);

  /** Only code with a source lies in the section that stack traces show. */
  constructor(
    hasSource: boolean,
    public data: CUnit,
  ) {
    this.file = new ObjectFile(hasSource ? "ingot_code" : ".text", this.asm);
  }

  symbol(name: string): SymbolId {
    return this.file.symbol(name);
  }

  variable(name: string, offset = 0): Memory {
    return Memory.ofSymbol(this.symbol(name), offset);
  }

  cell(value: string | StaticCell): SymbolId {
    return this.symbol(typeof value === "string" ? this.data.stringSymbol(value) : `${value.cell}_${value.name}`);
  }

  key(key: Key): SymbolId {
    const constant: Constant = constantOfKey(key);
    return typeof constant === "string"
      ? this.symbol(this.data.stringSymbol(key, true))
      : this.cell(constant as StaticCell);
  }

  newSite(): Memory {
    return Memory.ofSymbol(ZEROED_START, this.file.reserve(Size.Cache));
  }

  private word(low: number, high: number): Memory {
    this.asm.int64(low, high);
    return Memory.inCode(this.asm.length - 8);
  }
}
