// The state of assembling one function, and the small moves that every op is built from.
//
// Every value is boxed, and lives in a stack slot or, on its way to the very next instruction, in `Rax`. So an op
// loads all its operands before it overwrites `Rax`, and leaves its result there. Rare cases are handled after the
// function's end, where they find the operands in the registers that the runtime's function wants them in.
import { type Func, type Inst, isConstant } from "../../ir/ir.ts";
import { isSubtype, Type } from "../../ir/types.ts";
import type { Frame } from "../../prepare/frame.ts";
import { PASSED_ON, StackSlots } from "../../prepare/stack-slots.ts";
import { Arithmetic, type Assembler, Condition, Label, Memory, type Operand, Reg } from "./assembler.ts";
import type { SymbolId } from "./elf.ts";
import { halvesOf, isInt32, type MachineUnit } from "./unit.ts";

export const ARGUMENT_REGISTERS = [Reg.Rdi, Reg.Rsi, Reg.Rdx, Reg.Rcx, Reg.R8, Reg.R9];
/** Holds the address of a resumable function's frame. */
export const FRAME = Reg.Rbx;
export const SAVED_FRAME = Memory.at(Reg.Rbp, -8);
/** From this length on, a list of constants is data. */
const MIN_STATIC_LIST = 4;

export class Writer {
  readonly asm: Assembler;
  readonly slots: StackSlots;
  /** The most words that any list of arguments takes, at the bottom of the stack frame. */
  listSize = 0;
  /** The value that `Rax` is known to hold. */
  held: Inst | undefined = undefined;
  /** The code may run many times, so it is worth the bytes that the common cases take inline. */
  isRepeated = true;
  private code: SymbolId | undefined = undefined;
  private readonly deferred: (() => void)[] = [];

  constructor(
    readonly unit: MachineUnit,
    readonly func: Func,
    readonly frame: Frame | undefined,
    readonly funcs: ReadonlyMap<string, Func>,
  ) {
    this.asm = unit.asm;
    this.slots = new StackSlots(func, (value) => frame?.slots.has(value) ?? false);
  }

  /** Undefined for a value that is not kept. */
  homeOf(value: Inst): Memory | undefined {
    const slot = this.slots.of(value);
    if (slot >= 0) return Memory.at(Reg.Rbp, SAVED_FRAME.offset - 8 * (slot + 1));
    const inFrame = this.frame?.slots.get(value);
    return inFrame === undefined ? undefined : Memory.at(FRAME, 8 * inFrame);
  }

  isPassedOn(value: Inst): boolean {
    return this.slots.of(value) === PASSED_ON;
  }

  isUsed(value: Inst): boolean {
    return this.slots.lastUserOf(value) !== undefined;
  }

  /** Where a value that is no constant can be read. */
  operand(value: Inst): Operand {
    return value === this.held ? Reg.Rax : this.homeOf(value)!;
  }

  load(to: Reg, value: Inst): void {
    if (!isConstant(value)) return this.asm.move(to, this.operand(value));
    const halves = halvesOf(value.aux.value);
    if (halves) this.asm.moveNumber(to, halves[0], halves[1]);
    else this.asm.moveAddress(to, this.unit.cell(value.aux.value as string));
  }

  /** Gives a register that holds the value: `Rax`, or else `spare`. */
  inRegister(value: Inst, spare: Reg): Reg {
    if (value === this.held) return Reg.Rax;
    this.load(spare, value);
    return spare;
  }

  loadArguments({ args }: Inst): void {
    for (let index = 0; index < args.length; index++) this.load(ARGUMENT_REGISTERS[index], args[index]);
  }

  copy(to: Memory, value: Inst): void {
    const halves = isConstant(value) ? halvesOf(value.aux.value) : undefined;
    if (halves?.[1] === 0) this.asm.storeNumber(to, halves[0]);
    else this.asm.store(to, this.inRegister(value, Reg.R11));
  }

  /** Points `to` at an array of the values. Those before `first` are left out of it. */
  loadList(to: Reg, values: readonly Inst[], first = 0): void {
    if (values.length >= MIN_STATIC_LIST && values.every(isConstant)) {
      const { file, constants } = this.unit;
      this.asm.moveAddress(to, file.startOf(constants), constants.length);
      for (const { aux } of values) this.unit.writeValue(constants, aux.value);
      return;
    }
    this.listSize = Math.max(this.listSize, values.length);
    for (let index = first; index < values.length; index++) this.copy(Memory.at(Reg.Rsp, 8 * index), values[index]);
    this.asm.move(to, Reg.Rsp);
  }

  /** Takes what `from` holds as the value. */
  define(value: Inst, from = Reg.Rax): void {
    const home = this.homeOf(value);
    if (home) this.asm.store(home, from);
    this.held = from === Reg.Rax ? value : undefined;
  }

  /** Returns what `Rax` holds. */
  leave(): void {
    if (this.frame) this.asm.move(FRAME, SAVED_FRAME);
    this.asm.leaveAndReturn();
  }

  /** `inst` gives the call its place in the source. */
  call(name: string, inst?: Inst): void {
    this.asm.call(this.unit.symbol(name));
    if (inst?.info.throws) this.markPosition(inst.position);
  }

  /** Follows a call. With no position, it shows no frame in a stack trace. */
  markPosition(position: number | undefined): void {
    if (!this.func.source) return;
    const { positions } = this.unit;
    positions.address(this.unit.codeStart, this.asm.length);
    if (position === undefined) positions.int32(0);
    else positions.address((this.code ??= this.unit.symbol(`code_${this.func.name}`)));
    positions.int32(position === undefined ? 0 : position - this.func.info.start);
  }

  /** Gives the label of what `write` adds after the function's end. That code then goes to `next`. */
  later(write: () => void, next?: Label): Label {
    const label = new Label();
    this.deferred.push(() => {
      this.asm.bind(label);
      write();
      if (next) this.asm.jump(next);
    });
    return label;
  }

  /** Has `common` write the common case, which leaves for the label that it is given in order to run `rare` instead. */
  withRareCase(common: (otherwise: Label) => void, rare: () => void): void {
    const done = new Label();
    common(this.later(rare, done));
    this.asm.bind(done);
  }

  writeDeferred(): void {
    for (const write of this.deferred) {
      this.held = undefined;
      write();
    }
  }

  requireCell(register: Reg, value: Inst, otherwise: Label): void {
    if (isSubtype(value.type, Type.Cell)) return;
    this.asm.test(register, this.unit.notCell);
    this.asm.jumpIf(Condition.NotEqual, otherwise);
  }

  requireInt32(register: Reg, value: Inst, otherwise: Label): void {
    if (isConstant(value) && isInt32(value.aux.value)) return;
    this.asm.compute(Arithmetic.Compare, register, this.unit.intTag);
    this.asm.jumpIf(Condition.Below, otherwise);
  }

  /** The upper half of `Rax` must be zero. */
  boxInt32(): void {
    this.asm.compute(Arithmetic.Or, Reg.Rax, this.unit.intTag);
  }
}
