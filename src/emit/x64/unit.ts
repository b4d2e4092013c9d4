// One object file of assembled code and its static data in the making.
import { Kind } from "../../../layout/kinds.ts";
import { Mark, Size, Word } from "../../../layout/machine.ts";
import { type Constant, constantOfKey, isAtomText, isStaticCell, type Key, type StaticCell } from "../../ir/types.ts";
import { contentName, isWide, stringHash } from "../c-text.ts";
import { atomSymbol, type CUnit } from "../unit.ts";
import { Assembler, Memory } from "./assembler.ts";
import { ObjectFile, Relocatable, Relocation, type SymbolId } from "./elf.ts";

/** The upper half of runtime/value.h's INT_TAG, and of its DOUBLE_OFFSET. */
const INT_TAG_HIGH = 0xfffe0000;
const DOUBLE_OFFSET_HIGH = 0x20000;

const doubleBits = new DataView(new ArrayBuffer(8));

export function isInt32(value: Constant): value is number {
  return typeof value === "number" && Object.is(value, value | 0);
}

/** The word of a constant. Undefined for a cell. */
export function halvesOf(value: Constant): [low: number, high: number] | undefined {
  if (value === undefined) return [Word.Undefined, 0];
  if (value === null) return [Word.Null, 0];
  if (typeof value === "boolean") return [value ? Word.True : Word.False, 0];
  if (typeof value !== "number") return isStaticCell(value, "hole") ? [Word.Hole, 0] : undefined;
  if (isInt32(value)) return [value, INT_TAG_HIGH];
  if (Number.isNaN(value)) return [0, 0x7ff80000 + DOUBLE_OFFSET_HIGH];
  doubleBits.setFloat64(0, value);
  return [doubleBits.getInt32(4), doubleBits.getUint32(0) + DOUBLE_OFFSET_HIGH];
}

export class MachineUnit {
  readonly asm = new Assembler();
  readonly positions = new Relocatable();
  readonly constants = new Relocatable();
  readonly cells = new Relocatable();
  readonly roots = new Relocatable();
  private readonly texts = new Relocatable();
  readonly file: ObjectFile;
  readonly codeStart: SymbolId;
  /** Words that are too wide to be part of an instruction. A cell has none of the bits of `notCell`. */
  readonly intTag = this.word(0, INT_TAG_HIGH);
  readonly notCell = this.word(2, INT_TAG_HIGH);
  readonly doubleOffset = this.word(0, DOUBLE_OFFSET_HIGH);
  private nextFieldSite = 0;
  private readonly strings = new Map<string, SymbolId>();
  private readonly keys = new Map<Key, SymbolId>();

  /** Only code with a source lies in the section that stack traces show. `support` takes what has to be C. */
  constructor(
    hasSource: boolean,
    readonly support: CUnit,
  ) {
    this.file = new ObjectFile([
      [hasSource ? "ingot_code" : ".text", "executable", this.asm],
      ["ingot_positions", "table", this.positions],
      ["ingot_roots", "writable", this.roots],
      [".rodata", "constant", this.constants],
      [".rodata.texts", "constant", this.texts],
      [".data", "writable", this.cells],
    ]);
    this.codeStart = this.file.startOf(this.asm);
  }

  symbol(name: string): SymbolId {
    return this.file.symbol(name);
  }

  variable(name: string, offset = 0): Memory {
    return Memory.ofSymbol(this.symbol(name), offset);
  }

  cell(value: string | StaticCell): SymbolId {
    if (typeof value !== "string") return this.symbol(`${value.cell}_${value.name}`);
    let id = this.strings.get(value);
    if (id !== undefined) return id;
    id = isAtomText(value) ? this.atom(value) : this.defineString(`text_${contentName(value)}`, value, false);
    this.strings.set(value, id);
    return id;
  }

  key(key: Key): SymbolId {
    let id = this.keys.get(key);
    if (id !== undefined) return id;
    const constant = constantOfKey(key);
    this.keys.set(key, (id = isStaticCell(constant) ? this.cell(constant) : this.atom(key)));
    return id;
  }

  newSite(): Memory {
    return Memory.ofSymbol(this.file.zeroed, this.file.reserve(Size.Cache));
  }

  /** These take a byte each, and are packed into blocks the size of a cache. */
  newFieldSite(): Memory {
    if (this.nextFieldSite % Size.Cache === 0) this.nextFieldSite = this.file.reserve(Size.Cache);
    return Memory.ofSymbol(this.file.zeroed, this.nextFieldSite++);
  }

  writeValue(to: Relocatable, value: Constant): void {
    const halves = halvesOf(value);
    if (halves) to.int64(halves[0], halves[1]);
    else to.address(this.cell(value as string), 0, Relocation.Absolute64);
  }

  /** Starts a static cell, and returns its offset. */
  startCell(shape: string, shapeOffset: number, kind: Kind, flags = 0): number {
    const start = this.cells.length;
    this.cells.address(this.symbol(shape), shapeOffset);
    this.cells.int32(kind | (flags << 8));
    return start;
  }

  /** Writes a pointer to a copy of the bytes. */
  writeText(to: Relocatable, bytes: Uint8Array): void {
    to.address(this.file.startOf(this.texts), this.texts.length, Relocation.Absolute64);
    this.texts.append(bytes);
    this.texts.int16(0);
    this.texts.align(2);
  }

  /** Other units may define a string that is no atom too. */
  defineString(name: string, text: string, isAtom: boolean): SymbolId {
    const wide = isWide(text);
    const start = this.startCell("string_shape", 0, Kind.String, (isAtom ? Mark.Atom : 0) | (wide ? Mark.Wide : 0));
    this.cells.int64(text.length, isAtom ? stringHash(text) : 0);
    this.writeText(this.cells, Buffer.from(text, wide ? "utf16le" : "latin1"));
    return this.file.define(name, isAtom ? "data" : "weak", this.cells, start);
  }

  private atom(text: string): SymbolId {
    this.support.atoms.add(text);
    return this.symbol(atomSymbol(text));
  }

  private word(low: number, high: number): Memory {
    this.asm.int64(low, high);
    return Memory.inCode(this.asm.length - 8);
  }
}
