// Encodes the few x86-64 instructions that generic code is made of.
import { Relocatable, Relocation, type SymbolId } from "./elf.ts";

export enum Reg {
  Rax,
  Rcx,
  Rdx,
  Rbx,
  Rsp,
  Rbp,
  Rsi,
  Rdi,
  R8,
  R9,
  R10,
  R11,
}

/** Flipping the lowest bit negates one. */
export enum Condition {
  Overflow = 0x0,
  Below = 0x2,
  AboveOrEqual = 0x3,
  Equal = 0x4,
  NotEqual = 0x5,
  BelowOrEqual = 0x6,
  Above = 0x7,
  Negative = 0x8,
  Less = 0xc,
  GreaterOrEqual = 0xd,
  LessOrEqual = 0xe,
  Greater = 0xf,
}

export enum Arithmetic {
  Add = 0,
  Or = 1,
  And = 4,
  Subtract = 5,
  Xor = 6,
  Compare = 7,
}

export enum Shift {
  Left = 4,
  RightUnsigned = 5,
  Right = 7,
}

/** The bits that an instruction works on. */
export type Width = 8 | 32 | 64;

const NONE = -1;

export class Memory {
  private constructor(
    readonly base: Reg | typeof NONE,
    readonly offset: number,
    readonly index: Reg | typeof NONE,
    /** The index counts units of 2 to this power. */
    readonly scale: number,
    readonly symbol: SymbolId,
  ) {}

  static at(base: Reg, offset = 0): Memory {
    return new Memory(base, offset, NONE, 0, NONE);
  }

  static indexed(base: Reg, index: Reg, scale: number, offset = 0): Memory {
    return new Memory(base, offset, index, scale, NONE);
  }

  /** The symbol's address, plus both registers. */
  static inTable(symbol: SymbolId, base: Reg, index: Reg): Memory {
    return new Memory(base, 0, index, 0, symbol);
  }

  static ofSymbol(symbol: SymbolId, offset = 0): Memory {
    return new Memory(NONE, offset, NONE, 0, symbol);
  }

  /** A place in the code that is being assembled. */
  static inCode(offset: number): Memory {
    return new Memory(NONE, offset, NONE, 0, NONE);
  }
}

export type Operand = Reg | Memory;

export class Label {
  position = NONE;
  /** The newest displacement that waits for the position. Each holds the place of the one before. */
  waiting = NONE;
}

const fitsByte = (value: number): boolean => value >= -128 && value < 128;
const TRAP = 0xcc;

export class Assembler extends Relocatable {
  move(to: Reg, from: Operand, width: Width = 64): void {
    if (to !== from || width !== 64) this.instruction(width, 0x8b, to, from);
  }

  store(to: Memory, from: Reg): void {
    this.instruction(64, 0x89, from, to);
  }

  /** The value is sign-extended from 32 bits. */
  storeNumber(to: Memory, value: number): void {
    this.instruction(64, 0xc7, 0, to, 4);
    this.int32(value);
  }

  moveNumber(to: Reg, low: number, high = 0): void {
    this.withRegister(0xb8, to, high !== 0);
    if (high === 0) this.int32(low);
    else this.int64(low, high);
  }

  /** Code for `--pie` is never assembled here, so an address takes 32 bits. */
  moveAddress(to: Reg, symbol: SymbolId, offset = 0): void {
    this.withRegister(0xb8, to, false);
    this.address(symbol, offset);
  }

  loadAddress(to: Reg, of: Memory, width: Width = 64): void {
    this.instruction(width, 0x8d, to, of);
  }

  loadLabel(to: Reg, label: Label): void {
    this.instruction(64, 0x8d, to, Memory.inCode(0));
    this.length -= 4;
    this.displacement(label);
  }

  zeroExtend(to: Reg, from: Operand, bits: 8 | 16): void {
    this.instruction(32, bits === 8 ? 0x0fb6 : 0x0fb7, to, from);
  }

  signExtend(to: Reg, from: Operand): void {
    this.instruction(64, 0x63, to, from);
  }

  compute(operation: Arithmetic, to: Reg, from: Operand, width: Width = 64): void {
    this.instruction(width, operation * 8 + 3, to, from);
  }

  computeWithNumber(operation: Arithmetic, to: Operand, value: number, width: Width = 64): void {
    const isShort = width === 8 || fitsByte(value);
    this.instruction(width, width === 8 ? 0x80 : isShort ? 0x83 : 0x81, operation, to, isShort ? 1 : 4);
    if (isShort) this.byte(value);
    else this.int32(value);
  }

  compare(operand: Operand, value: number, width: Width = 64): void {
    this.computeWithNumber(Arithmetic.Compare, operand, value, width);
  }

  compareWithAddress(operand: Operand, symbol: SymbolId, width: Width = 64): void {
    this.instruction(width, 0x81, Arithmetic.Compare, operand, 4);
    this.address(symbol);
  }

  test(left: Reg, right: Operand, width: Width = 64): void {
    this.instruction(width, width === 8 ? 0x84 : 0x85, left, right);
  }

  testBits(operand: Operand, mask: number, width: 8 | 32): void {
    this.instruction(width, width === 8 ? 0xf6 : 0xf7, 0, operand, width / 8);
    if (width === 8) this.byte(mask);
    else this.int32(mask);
  }

  multiply32(to: Reg, by: Reg): void {
    this.instruction(32, 0x0faf, to, by);
  }

  /** Shifts the low half by as many places as `Rcx` says. */
  shift32(shift: Shift, operand: Reg): void {
    this.instruction(32, 0xd3, shift, operand);
  }

  /** Converts the double with these bits to an integer, through a vector register. */
  truncateDouble(bits: Reg): void {
    this.byte(0x66);
    this.instruction(64, 0x0f6e, 0, bits);
    this.byte(0xf2);
    this.instruction(64, 0x0f2c, bits, 0);
  }

  push(operand: Operand): void {
    if (typeof operand === "number") this.withRegister(0x50, operand, false);
    else this.instruction(32, 0xff, 6, operand);
  }

  pop(to: Memory): void {
    this.instruction(32, 0x8f, 0, to);
  }

  call(symbol: SymbolId): void {
    this.byte(0xe8);
    this.address(symbol, -4, Relocation.Relative32);
  }

  jumpToSymbol(symbol: SymbolId): void {
    this.byte(0xe9);
    this.address(symbol, -4, Relocation.Relative32);
  }

  callIndirectly(target: Operand): void {
    this.instruction(32, 0xff, 2, target);
  }

  jumpIndirectly(target: Operand): void {
    this.instruction(32, 0xff, 4, target);
  }

  jump(label: Label): void {
    if (this.jumpNear(0xeb, label)) return;
    this.byte(0xe9);
    this.displacement(label);
  }

  jumpIf(condition: Condition, label: Label): void {
    if (this.jumpNear(0x70 + condition, label)) return;
    this.byte(0x0f);
    this.byte(0x80 + condition);
    this.displacement(label);
  }

  /** Jumps over what `write` adds, which must be under 128 bytes. */
  skipIf(condition: Condition, write: () => void): void {
    this.byte(0x70 + condition);
    this.byte(0);
    const start = this.length;
    write();
    this.view.setInt8(start - 1, this.length - start);
  }

  /** Starts a stack frame, and returns the function that says how many words it has. */
  enter(): (words: number) => void {
    this.push(Reg.Rbp);
    this.move(Reg.Rbp, Reg.Rsp);
    this.computeWithNumber(Arithmetic.Subtract, Reg.Rsp, 2 ** 30);
    const at = this.length - 4;
    return (words) => this.view.setInt32(at, 16 * Math.ceil(words / 2), true);
  }

  leaveAndReturn(): void {
    this.byte(0xc9);
    this.byte(0xc3);
  }

  trap(): void {
    this.byte(TRAP);
  }

  alignWithTraps(multiple: number): void {
    this.align(multiple, TRAP);
  }

  /** Four bytes: the distance from their end to the label. */
  displacement(label: Label): void {
    if (label.position !== NONE) return this.int32(label.position - this.length - 4);
    this.int32(label.waiting);
    label.waiting = this.length - 4;
  }

  bind(label = new Label()): Label {
    label.position = this.length;
    for (let at = label.waiting; at !== NONE;) {
      const before = this.view.getInt32(at, true);
      this.view.setInt32(at, this.length - at - 4, true);
      at = before;
    }
    return label;
  }

  private jumpNear(opcode: number, { position }: Label): boolean {
    const distance = position - this.length - 2;
    if (position === NONE || !fitsByte(distance)) return false;
    this.byte(opcode);
    this.byte(distance);
    return true;
  }

  private withRegister(opcode: number, register: Reg, isWide: boolean): void {
    if (isWide || register >= Reg.R8) this.byte(0x40 | (isWide ? 8 : 0) | (register >> 3));
    this.byte(opcode + (register & 7));
  }

  /** `field` is a register or more of the opcode. `following` bytes of an immediate operand come next. */
  private instruction(width: Width, opcode: number, field: number, operand: Operand, following = 0): void {
    const isRegister = typeof operand === "number";
    const extensions = isRegister ? operand >> 3 : (operand.base >= Reg.R8 ? 1 : 0) | (operand.index >= Reg.R8 ? 2 : 0);
    const prefix = (width === 64 ? 8 : 0) | ((field >> 3) << 2) | extensions;
    if (prefix !== 0) this.byte(0x40 | prefix);
    if (opcode > 0xff) this.byte(opcode >> 8);
    this.byte(opcode);
    if (isRegister) this.byte(0xc0 | ((field & 7) << 3) | (operand & 7));
    else this.memoryOperand((field & 7) << 3, operand, following);
  }

  private memoryOperand(field: number, { base, offset, index, scale, symbol }: Memory, following: number): void {
    const [RELATIVE, HAS_INDEX_BYTE] = [5, 4];
    if (base === NONE) {
      this.byte(field | RELATIVE);
      if (symbol === NONE) this.int32(offset - this.length - 4 - following);
      else this.address(symbol, offset - 4 - following, Relocation.Relative32);
      return;
    }
    const mode = symbol !== NONE ? 0x80 : offset === 0 && base !== Reg.Rbp ? 0 : fitsByte(offset) ? 0x40 : 0x80;
    const hasIndexByte = index !== NONE || base === Reg.Rsp;
    this.byte(mode | field | (hasIndexByte ? HAS_INDEX_BYTE : base & 7));
    if (hasIndexByte) this.byte((scale << 6) | ((index === NONE ? Reg.Rsp : index & 7) << 3) | (base & 7));
    if (symbol !== NONE) this.address(symbol, offset);
    else if (mode === 0x40) this.byte(offset);
    else if (mode === 0x80) this.int32(offset);
  }
}
