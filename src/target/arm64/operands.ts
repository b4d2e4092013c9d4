// Moves operands between their places. Nothing here changes the flags.
//
// The frame, downwards from `Frame`: the preserved registers, the slots of variables, and the locals. They are reached
// from the stack pointer, since an instruction holds larger offsets upwards.
import type { Allocation } from "../../lir/allocate.ts";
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
import { type Mover, variableInRegister } from "../arguments.ts";
import { type Assembler, WIDE } from "./assembler.ts";
import { arithmeticField, loadConstant } from "./constants.ts";
import { isVector, NUMBERS, Reg } from "./registers.ts";

/** By format: the instruction whose offset is nine bits with a sign. The other forms add bits to it. */
const LOADS = [
  0x38800000, 0x38400000, 0x78800000, 0x78400000, 0xb8800000, 0xb8400000, 0xf8400000, 0xbc400000, 0xfc400000,
  0x3cc00000,
];
const STORES = [
  0x38000000, 0x38000000, 0x78000000, 0x78000000, 0xb8000000, 0xb8000000, 0xf8000000, 0xbc000000, 0xfc000000,
  0x3c800000,
];
const SCALED_OFFSET = 1 << 24;
const INDEXED = 0x206800;
const SCALED_INDEX = 1 << 12;

const COPY = 0xaa000000;
/** By format: copies a word's low bits, and extends them. */
const EXTENSIONS = [0x93401c00, 0x53001c00, 0x93403c00, 0x53003c00, 0x93407c00, 0x53007c00];
const [COPY_VECTOR, WORD_TO_VECTOR, VECTOR_TO_WORD] = [0x4ea01c00, 0x9e670000, 0x9e660000];
export const [TO_SINGLE, FROM_SINGLE] = [0x1e624000, 0x1e22c000];
const [ADD_IMMEDIATE, SUBTRACT_IMMEDIATE] = [0x91000000, 0xd1000000];
/** This form takes the stack pointer, and shifts the right operand by up to four. */
const ADD_EXTENDED = 0x8b206000;

/** Above the saved frame pointer and the return address. */
const FIRST_STACK_ARGUMENT = 16;
const IN_REGISTER = NUMBERS.map((_, register) =>
  variableInRegister(register, isVector(register) ? Bank.Double : Bank.Word),
);

export const widthOf = (format: Format): number => (format === Format.I64 ? WIDE : 0);

/** The format in which the whole of a register is moved. */
function wholeFormat(register: Reg, bank: Bank): Format {
  return !isVector(register) ? Format.I64 : bank === Bank.Vector ? Format.Vector : Format.F64;
}

export class Operands implements Mover {
  readonly frameBytes: number;
  /** What lies below the frame while a call is made. */
  pushedBytes = 0;
  private readonly preservedCount: number;

  constructor(
    readonly asm: Assembler,
    procedure: Procedure,
    { preserved, slotCount }: Allocation,
  ) {
    this.preservedCount = preserved.length;
    this.frameBytes = (8 * (preserved.length + slotCount) + procedure.localBytes + 15) & ~15;
  }

  variableIn(register: Reg): Variable {
    return IN_REGISTER[register];
  }

  scratchFor(register: Reg): Reg {
    return isVector(register) ? Reg.LeftVector : Reg.Left;
  }

  stackArgument(index: number): Memory {
    return new Memory(Format.I64, undefined, IN_REGISTER[Reg.Frame], undefined, 1, FIRST_STACK_ARGUMENT + 8 * index);
  }

  /** How many words below the frame pointer the slot lies. */
  depthOf(slot: number): number {
    return this.preservedCount + slot + 1;
  }

  private offsetOf(slot: number): number {
    return this.pushedBytes + this.frameBytes - 8 * this.depthOf(slot);
  }

  /** Either register may be the stack pointer. It may use `Index`. */
  addConstant(to: Reg, from: Reg, value: number): void {
    const field = arithmeticField(Math.abs(value));
    if (field !== undefined) return this.asm.emit((value < 0 ? SUBTRACT_IMMEDIATE : ADD_IMMEDIATE) | field, to, from);
    this.load(Reg.Index, value);
    this.asm.emit(ADD_EXTENDED, to, from, Reg.Index);
  }

  /** It may use `Index`. */
  private accessAt(code: number, size: number, register: Reg, base: Reg, offset: number): void {
    if (offset >= 0 && offset % size === 0 && offset / size < 0x1000)
      return this.asm.emit(code | SCALED_OFFSET | ((offset / size) << 10), register, base);
    if (offset >= -0x100 && offset < 0x100) return this.asm.emit(code | ((offset & 0x1ff) << 12), register, base);
    this.load(Reg.Index, offset);
    this.asm.emit(code | INDEXED, register, base, Reg.Index);
  }

  loadAt(format: Format, to: Reg, base: Reg, offset: number): void {
    this.accessAt(LOADS[format], bytesOf(format), to, base, offset);
  }

  storeAt(format: Format, from: Reg, base: Reg, offset: number): void {
    this.accessAt(STORES[format], bytesOf(format), from, base, offset);
  }

  clearSlot(slot: number): void {
    this.storeAt(Format.I64, Reg.Zero, Reg.Stack, this.offsetOf(slot));
  }

  /** All of the address but its index, as a register and an offset. It may use `Base` and `Index`. */
  private startOf({ label, base, offset }: Memory): [Reg, number] {
    if (base === LOCALS) return [Reg.Stack, this.pushedBytes + offset];
    if (!label) return [this.inRegister(base ?? 0, Reg.Base), offset];
    this.asm.loadAddress(Reg.Base, new Address(label, offset));
    if (base) this.asm.emit(ADD_EXTENDED, Reg.Base, Reg.Base, this.inRegister(base, Reg.Index));
    return [Reg.Base, 0];
  }

  private addIndex(to: Reg, start: Reg, { index, scale }: Memory): Reg {
    if (!index) return start;
    this.asm.emit(ADD_EXTENDED | (Math.log2(scale) << 10), to, start, this.inRegister(index, Reg.Index));
    return to;
  }

  loadAddressOf(to: Reg, memory: Memory): void {
    const [start, offset] = this.startOf(memory);
    const base = this.addIndex(to, start, memory);
    if (offset !== 0 || base !== to) this.addConstant(to, base, offset);
  }

  private access(code: number, register: Reg, memory: Memory): void {
    const { format, index, scale } = memory;
    const size = bytesOf(format);
    const [start, offset] = this.startOf(memory);
    if (index && offset === 0 && (scale === 1 || scale === size))
      this.asm.emit(
        code | INDEXED | (scale > 1 ? SCALED_INDEX : 0),
        register,
        start,
        this.inRegister(index, Reg.Index),
      );
    else this.accessAt(code, size, register, this.addIndex(Reg.Base, start, memory), offset);
  }

  /** It keeps the bits. */
  copyRegister(to: Reg, from: Reg): void {
    if (to === from) return;
    if (!isVector(to) && !isVector(from)) this.asm.emit(COPY, to, Reg.Zero, from);
    else if (isVector(to) && isVector(from)) this.asm.emit(COPY_VECTOR, to, from, from);
    else this.asm.emit(isVector(to) ? WORD_TO_VECTOR : VECTOR_TO_WORD, to, from);
  }

  extend(format: Format, to: Reg, from: Reg): void {
    this.asm.emit(EXTENSIONS[format], to, from);
  }

  /** It may use `Base` and `Index`. */
  load(to: Reg, from: Operand): void {
    if (from instanceof Variable) {
      if (from === STACK_POINTER) this.addConstant(to, Reg.Stack, 0);
      else if (from.register !== Reg.None) this.copyRegister(to, from.register);
      else this.loadAt(wholeFormat(to, from.bank), to, Reg.Stack, this.offsetOf(from.slot));
    } else if (from instanceof Memory) {
      this.access(LOADS[bytesOf(from.format) === 8 ? wholeFormat(to, Bank.Word) : from.format], to, from);
      if (from.format === Format.F32) this.asm.emit(FROM_SINGLE, to, to);
    } else if (isVector(to)) this.copyRegister(to, this.inRegister(from, Reg.Index));
    else if (from instanceof Address) this.asm.loadAddress(to, from);
    else if (from instanceof Literal)
      loadConstant(this.asm, to, Number(BigInt.asIntN(32, from.bits)), Number(BigInt.asIntN(32, from.bits >> 32n)));
    else loadConstant(this.asm, to, from, from >> 31);
  }

  inRegister(operand: Operand, scratch: Reg): Reg {
    const isThere = operand instanceof Variable && operand.register !== Reg.None;
    if (isThere && isVector(operand.register) === isVector(scratch)) return operand.register;
    this.load(scratch, operand);
    return scratch;
  }

  /** It may use `Base`, `Index` and `LeftVector`. */
  store(to: Variable | Memory | undefined, from: Reg): void {
    if (!to) return;
    if (to instanceof Variable) {
      if (to.register !== Reg.None) this.copyRegister(to.register, from);
      else this.storeAt(wholeFormat(from, to.bank), from, Reg.Stack, this.offsetOf(to.slot));
    } else if (to.format === Format.F32) {
      this.asm.emit(TO_SINGLE, Reg.LeftVector, from);
      this.access(STORES[to.format], Reg.LeftVector, to);
    } else this.access(STORES[bytesOf(to.format) === 8 ? wholeFormat(from, Bank.Word) : to.format], from, to);
  }

  move(to: Variable | Memory, from: Operand): void {
    if (to instanceof Variable && to.register !== Reg.None) return this.load(to.register, from);
    if (to instanceof Variable && from instanceof Variable && to.slot === from.slot) return;
    const scratch = bankOf(from) === Bank.Word ? Reg.Left : Reg.LeftVector;
    this.store(to, from === 0 ? Reg.Zero : this.inRegister(from, scratch));
  }

  /** Where to compute a result: in its own register, if it has one. */
  workRegister(result: Variable | Memory | undefined, scratch: Reg): Reg {
    return result instanceof Variable && result.register !== Reg.None ? result.register : scratch;
  }
}
