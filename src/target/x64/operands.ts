// Moves operands between their places, and puts them in the forms that instructions take.
//
// The frame, downwards from `Rbp`: the preserved registers, the slots of variables, and the locals.
import type { Allocation } from "../../lir/allocate.ts";
import { doubleOfBits } from "../../lir/builder.ts";
import { type Image, Relocation } from "../../lir/image.ts";
import {
  Address,
  Bank,
  bankOf,
  bytesOf,
  Format,
  Literal,
  LOCALS,
  Memory,
  type Operand,
  type Procedure,
  STACK_POINTER,
  Variable,
} from "../../lir/lir.ts";
import { type Mover, reads, variableInRegister } from "../arguments.ts";
import { type Assembler, fitsInByte, Mem, type RegOrMem } from "./assembler.ts";
import { isXmm, Reg } from "./registers.ts";

/** By format: the instruction that reads it into a register, and the width that it is encoded with. */
const LOADS = [0x0fbe, 0x0fb6, 0x0fbf, 0x0fb7, 0x63, 0x8b, 0x8b, 0xf30f5a, 0xf20f10, 0x0f10];
const LOAD_WIDTHS = [64, 32, 64, 32, 64, 32, 64, 32, 32, 32];

/** Above the saved frame pointer and the return address. */
const FIRST_STACK_ARGUMENT = 16;
const IN_REGISTER = Array.from({ length: Reg.Xmm15 + 1 }, (_, register) =>
  variableInRegister(register, isXmm(register) ? Bank.Double : Bank.Word),
);

export const widthOf = (format: Format): number => (format === Format.I64 ? 64 : 32);

export class Operands implements Mover {
  readonly frameBytes: number;
  private readonly slotsStart: number;

  constructor(
    readonly asm: Assembler,
    readonly image: Image,
    /** Gives the place of a constant in memory. */
    private readonly pool: (literal: Literal) => Mem,
    procedure: Procedure,
    { preserved, slotCount }: Allocation,
  ) {
    this.slotsStart = 8 * preserved.length;
    this.frameBytes = (this.slotsStart + 8 * slotCount + procedure.localBytes + 15) & ~15;
  }

  /** Reg.None unless the operand is in one. */
  registerOf(operand: Operand | undefined): Reg {
    return operand instanceof Variable ? (operand === STACK_POINTER ? Reg.Rsp : operand.register) : Reg.None;
  }

  placeOf(variable: Variable): RegOrMem {
    const register = this.registerOf(variable);
    return register === Reg.None ? this.slotAt(variable.slot) : register;
  }

  slotAt(slot: number): Mem {
    return new Mem(Reg.Rbp, -this.slotsStart - 8 * (slot + 1));
  }

  variableIn(register: Reg): Variable {
    return IN_REGISTER[register];
  }

  scratchFor(register: Reg): Reg {
    return isXmm(register) ? Reg.Xmm15 : Reg.Rax;
  }

  stackArgument(index: number): Memory {
    return new Memory(Format.I64, undefined, IN_REGISTER[Reg.Rbp], undefined, 1, FIRST_STACK_ARGUMENT + 8 * index);
  }

  /** It uses `scratch` if the base or the index is not in a register. */
  addressOf({ label, base, index, scale, offset }: Memory, scratch = Reg.Rcx): Mem {
    const { asm } = this;
    let baseRegister = base === LOCALS ? Reg.Rbp : base ? base.register : Reg.None;
    let indexRegister = index ? index.register : Reg.None;
    const isBaseSpilled = base !== undefined && baseRegister === Reg.None;
    if (index && indexRegister === Reg.None) {
      asm.encode(0x8b, (indexRegister = scratch), this.placeOf(index));
      if (isBaseSpilled) {
        this.withImmediate(0x6b, scratch, scratch, scale);
        asm.encode(0x03, scratch, this.placeOf(base));
        return new Mem(scratch, offset, label);
      }
    } else if (isBaseSpilled) asm.encode(0x8b, (baseRegister = scratch), this.placeOf(base));
    return new Mem(baseRegister, base === LOCALS ? offset - this.frameBytes : offset, label, indexRegister, scale);
  }

  /** `opcode` is the form that takes a byte. Two less is the form that takes four. */
  withImmediate(opcode: number, reg: number, operand: RegOrMem, value: number, width = 64): void {
    const isShort = fitsInByte(value);
    this.asm.encode(isShort ? opcode : opcode - 2, reg, operand, width, isShort ? 1 : width === 16 ? 2 : 4);
    if (isShort) this.asm.byte(value);
    else if (width === 16) this.asm.int16(value);
    else this.asm.int32(value);
  }

  /** Whether the operand can follow an instruction as four bytes. */
  isImmediate(operand: Operand | undefined): operand is number | Address {
    return typeof operand === "number" || (operand instanceof Address && !this.image.isPositionIndependent);
  }

  immediate(value: number | Address): void {
    if (typeof value === "number") this.asm.int32(value);
    else this.asm.refer(value.label, Relocation.Absolute32, value.offset);
  }

  /** The operand as an instruction of this format can read it. It may use `scratch`, and `Rcx` for an address. */
  source(operand: Operand, format: Format, scratch: Reg): RegOrMem {
    if (operand instanceof Variable) return this.placeOf(operand);
    if (operand instanceof Literal) return this.pool(operand);
    if (operand instanceof Memory && operand.format !== Format.F32 && bytesOf(operand.format) >= bytesOf(format))
      return this.addressOf(operand, isXmm(scratch) ? Reg.Rcx : scratch);
    this.load(scratch, operand);
    return scratch;
  }

  inRegister(operand: Operand, scratch: Reg): Reg {
    const register = this.registerOf(operand);
    if (register !== Reg.None) return register;
    this.load(scratch, operand);
    return scratch;
  }

  /** It keeps the bits. */
  copyRegister(to: Reg, from: Reg): void {
    if (to === from) return;
    if (isXmm(to)) this.asm.encode(isXmm(from) ? 0x0f28 : 0x660f6e, to, from, isXmm(from) ? 32 : 64);
    else if (isXmm(from)) this.asm.encode(0x660f7e, from, to);
    else this.asm.encode(0x8b, to, from);
  }

  loadAs(format: Format, to: Reg, from: RegOrMem): void {
    // A conversion would wait for what the register held.
    if (format === Format.F32) this.asm.encode(0x0f57, to, to, 32);
    const isByteRegister = format === Format.U8 && typeof from === "number";
    this.asm.encode(LOADS[format], to, from, isByteRegister ? 8 : LOAD_WIDTHS[format]);
  }

  private loadNumber(to: Reg, value: number): void {
    if (value === 0) return this.asm.encode(0x33, to, to, 32);
    if (value > 0) this.asm.encodeShort(0xb8, to);
    else this.asm.encode(0xc7, 0, to, 64, 4);
    this.asm.int32(value);
  }

  /** It may change the flags. An address that needs a register gets `to` if it can, or else `Rcx`. */
  load(to: Reg, from: Operand): void {
    const { asm } = this;
    const whole = !isXmm(to) ? Format.I64 : bankOf(from) === Bank.Vector ? Format.Vector : Format.F64;
    if (from instanceof Variable) {
      const place = this.placeOf(from);
      if (typeof place === "number") this.copyRegister(to, place);
      else this.loadAs(whole, to, place);
    } else if (from instanceof Memory) {
      const address = this.addressOf(from, isXmm(to) || reads(from, to) ? Reg.Rcx : to);
      this.loadAs(bytesOf(from.format) === 8 ? whole : from.format, to, address);
    } else if (from instanceof Address) {
      if (this.image.isPositionIndependent) return asm.encode(0x8d, to, new Mem(Reg.None, from.offset, from.label));
      asm.encodeShort(0xb8, to);
      this.immediate(from);
    } else if (from instanceof Literal) {
      if (from.bits === 0n) asm.encode(isXmm(to) ? 0x0f57 : 0x33, to, to, 32);
      else this.loadAs(whole, to, this.pool(from));
    } else if (isXmm(to)) this.loadAs(whole, to, this.pool(doubleOfBits(BigInt.asUintN(64, BigInt(from)))));
    else this.loadNumber(to, from);
  }

  storeAs(format: Format, to: Mem, from: Reg): void {
    const { asm } = this;
    if (!isXmm(from)) return asm.encode(bytesOf(format) === 1 ? 0x88 : 0x89, from, to, 8 * bytesOf(format));
    if (format !== Format.F32) return asm.encode(format === Format.Vector ? 0x0f11 : 0xf20f11, from, to, 32);
    this.copyRegister(Reg.Xmm15, from);
    asm.encode(0xf20f5a, Reg.Xmm15, Reg.Xmm15, 32);
    asm.encode(0xf30f11, Reg.Xmm15, to, 32);
  }

  private formatOf(place: Variable | Memory): Format {
    return place instanceof Memory ? place.format : place.bank === Bank.Vector ? Format.Vector : Format.I64;
  }

  /** It may use `Rcx` for an address. It keeps the flags, unless that address has two parts on the stack. */
  store(to: Variable | Memory | undefined, from: Reg): void {
    if (!to) return;
    const place = to instanceof Variable ? this.placeOf(to) : this.addressOf(to);
    if (typeof place === "number") this.copyRegister(place, from);
    else this.storeAs(this.formatOf(to), place, from);
  }

  move(to: Variable | Memory, from: Operand): void {
    const register = this.registerOf(to);
    if (register !== Reg.None) return this.load(register, from);
    const format = this.formatOf(to);
    const bytes = bytesOf(format);
    if (this.isImmediate(from)) {
      const place = to instanceof Variable ? this.placeOf(to) : this.addressOf(to);
      this.asm.encode(bytes === 1 ? 0xc6 : 0xc7, 0, place, 8 * bytes, Math.min(bytes, 4));
      if (bytes === 1) this.asm.byte(from as number);
      else if (bytes === 2) this.asm.int16(from as number);
      else this.immediate(from);
      return;
    }
    if (to instanceof Variable && from instanceof Variable && to.slot === from.slot) return;
    this.store(to, this.inRegister(from, bankOf(from) === Bank.Word ? Reg.Rax : Reg.Xmm15));
  }

  /** Where to compute a result: in its own register, unless `later` has yet to be read through that. */
  workRegister(result: Variable | Memory | undefined, scratch: Reg, later?: Operand): Reg {
    const register = this.registerOf(result);
    return register === Reg.None || reads(later, register) ? scratch : register;
  }
}
