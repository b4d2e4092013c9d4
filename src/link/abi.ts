// What linking depends on in a processor: its relocations, and the stubs by which the C library is called.
import { pageField } from "../target/arm64/assembler.ts";
import { MACHINES } from "../target/elf.ts";
import type { Processor } from "../target/processors.ts";

export interface Abi {
  readonly machine: number;
  /** The largest that its systems use. */
  readonly pageBytes: number;
  /** The relocation for an address in 64 bits, and those that the loader is given. */
  readonly types: { readonly word: number; readonly copy: number; readonly import: number; readonly relative: number };
  readonly stubBytes: number;
  /** The stub jumps to the address that is in `slot`. */
  writeStub(view: DataView, at: number, place: number, slot: number): void;
  /** Whether the relocation leads to a slot that holds the symbol's address, and not to the symbol. */
  needsSlot(type: number): boolean;
  /** `at` is where the bytes are in the view, and `place` where they will be in memory. */
  relocate(view: DataView, at: number, type: number, target: number, place: number): void;
}

function checked(value: number, bits: number): number {
  if (value >= -(2 ** (bits - 1)) && value < 2 ** (bits - 1)) return value;
  throw new RangeError("The program is too large: part of it is out of the reach of its code");
}

const unknown = (type: number): Error => new Error(`The linker does not know relocations of type ${type}`);

enum X64Type {
  Word = 1,
  Relative32 = 2,
  Call32 = 4,
  Copy,
  Import,
  Relative = 8,
  Slot32,
  Unsigned32,
  Signed32,
  /** These two let a linker do without the slot. */
  OptionalSlot32 = 41,
  OptionalWideSlot32,
}

const X64_ABI: Abi = {
  machine: MACHINES.x64,
  pageBytes: 0x1000,
  types: { word: X64Type.Word, copy: X64Type.Copy, import: X64Type.Import, relative: X64Type.Relative },
  stubBytes: 8,
  writeStub(view, at, place, slot) {
    const [JUMP_THROUGH, TRAPS] = [0x25ff, 0xcccc];
    view.setUint16(at, JUMP_THROUGH, true);
    view.setInt32(at + 2, slot - place - 6, true);
    view.setUint16(at + 6, TRAPS, true);
  },
  needsSlot: (type) => type === X64Type.Slot32 || type >= X64Type.OptionalSlot32,
  relocate(view, at, type, target, place) {
    const isAbsolute = type === X64Type.Unsigned32 || type === X64Type.Signed32;
    if (!isAbsolute && type !== X64Type.Relative32 && type !== X64Type.Call32 && !this.needsSlot(type))
      throw unknown(type);
    view.setInt32(at, checked(isAbsolute ? target : target - place, 32), true);
  },
};

enum Arm64Type {
  Word = 257,
  Absolute32,
  Relative32 = 261,
  Page = 275,
  AddOffset = 277,
  Offset8,
  Jump = 282,
  Call,
  Offset16,
  Offset32,
  Offset64,
  Offset128 = 299,
  SlotPage = 311,
  SlotOffset,
  Copy = 1024,
  Import,
  Relative = 1027,
}

/** For the relocations that give an offset within a page: the bytes that the instruction counts it in. */
const OFFSET_UNITS: Readonly<Record<number, number>> = {
  [Arm64Type.AddOffset]: 1,
  [Arm64Type.Offset8]: 1,
  [Arm64Type.Offset16]: 2,
  [Arm64Type.Offset32]: 4,
  [Arm64Type.Offset64]: 8,
  [Arm64Type.SlotOffset]: 8,
  [Arm64Type.Offset128]: 16,
};

/** The bits to set in the instruction. */
function arm64Field(type: number, target: number, place: number): number {
  if (type === Arm64Type.Call || type === Arm64Type.Jump) return (checked(target - place, 28) >> 2) & 0x3ffffff;
  if (type === Arm64Type.Page || type === Arm64Type.SlotPage) return pageField(checked(target, 32), place);
  if (!OFFSET_UNITS[type]) throw unknown(type);
  return ((target & 0xfff) / OFFSET_UNITS[type]) << 10;
}

const ARM64_ABI: Abi = {
  machine: MACHINES.arm64,
  pageBytes: 0x10000,
  types: { word: Arm64Type.Word, copy: Arm64Type.Copy, import: Arm64Type.Import, relative: Arm64Type.Relative },
  stubBytes: 12,
  writeStub(view, at, place, slot) {
    const [PAGE_TO_X16, LOAD_X17, JUMP_TO_X17] = [0x90000010, 0xf9400211, 0xd61f0220];
    view.setInt32(at, PAGE_TO_X16 | pageField(slot, place), true);
    view.setInt32(at + 4, LOAD_X17 | arm64Field(Arm64Type.Offset64, slot, place), true);
    view.setInt32(at + 8, JUMP_TO_X17, true);
  },
  needsSlot: (type) => type === Arm64Type.SlotPage || type === Arm64Type.SlotOffset,
  relocate(view, at, type, target, place) {
    if (type === Arm64Type.Absolute32) view.setInt32(at, checked(target, 32), true);
    else if (type === Arm64Type.Relative32) view.setInt32(at, checked(target - place, 32), true);
    else view.setInt32(at, view.getInt32(at, true) | arm64Field(type, target, place), true);
  },
};

export const ABIS: Record<Processor, Abi> = { x64: X64_ABI, arm64: ARM64_ABI };
