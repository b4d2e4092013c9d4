// One procedure as x86-64 code: its frame, its calls and its tests.
import { ExitPlace } from "../../../layout/machine.ts";
import type { Allocation, DeadPlaces } from "../../lir/allocate.ts";
import { Relocation } from "../../lir/image.ts";
import {
  type Address,
  Bank,
  bankOf,
  Format,
  type Instruction,
  Opcode,
  type Procedure,
  type Variable,
} from "../../lir/lir.ts";
import { receiveParameters } from "../arguments.ts";
import { Point, ProcedureWriter, usesStack } from "../procedure.ts";
import { Flags, Mem } from "./assembler.ts";
import { moveStack, useResultsInPlace, writeCall, writeTailCall } from "./calls.ts";
import { compareDoubles, computeInXmm, truncateDouble } from "./doubles.ts";
import { compareWords, computeWord } from "./integers.ts";
import { writeNative, writeSelect } from "./native.ts";
import type { Operands } from "./operands.ts";
import { Reg, REGISTERS, WORD_ARGUMENTS } from "./registers.ts";

export const TRAP = 0xcc;

export class X64Writer extends ProcedureWriter {
  private readonly hasFrame: boolean;
  private epilogue: Point | undefined = undefined;

  constructor(
    private readonly o: Operands,
    procedure: Procedure,
    allocation: Allocation,
  ) {
    super(o.asm, o.image, procedure, allocation);
    this.hasFrame = o.frameBytes > 0 || usesStack(procedure, WORD_ARGUMENTS.length);
  }

  protected enter(): void {
    const { parameters, blocks } = this.procedure;
    for (const { instructions } of blocks) useResultsInPlace(this.o, instructions);
    this.enterFrame();
    receiveParameters(this.o, parameters, REGISTERS.placeArguments(parameters));
  }

  private enterFrame(): void {
    if (!this.hasFrame) return;
    const { o } = this;
    const { preserved } = this.allocation;
    o.asm.encodeShort(0x50, Reg.Rbp);
    o.copyRegister(Reg.Rbp, Reg.Rsp);
    for (const register of preserved) o.asm.encodeShort(0x50, register);
    moveStack(o, 8 * preserved.length - o.frameBytes);
  }

  /** It keeps the registers that pass arguments. */
  private leaveFrame(): void {
    if (!this.hasFrame) return;
    const { o } = this;
    const { preserved } = this.allocation;
    const LEAVE = 0xc9;
    if (preserved.length === 0) return o.asm.byte(LEAVE);
    if (o.frameBytes > 8 * preserved.length) o.withImmediate(0x83, 0, Reg.Rsp, o.frameBytes - 8 * preserved.length);
    for (const register of [...preserved.toReversed(), Reg.Rbp]) o.asm.encodeShort(0x58, register);
  }

  protected pointAtExitTable(table: Address): void {
    this.o.load(Reg.Rax, table);
  }

  protected exitPlaceOf(value: Variable): number {
    const place = this.o.placeOf(value);
    return place instanceof Mem ? ExitPlace.FirstSlot - place.offset / 8 : place;
  }

  protected callGatherer({ label }: Address): void {
    this.o.asm.byte(0xe8);
    this.o.asm.refer(label, Relocation.Call32, -4);
  }

  protected alignLoop(): void {
    this.o.asm.alignLoop();
  }

  protected jump(to: Point): void {
    this.o.asm.jump(Flags.Always, to);
  }

  /** Returns the flags in which the comparison comes out as `sense`. */
  private compare(instruction: Instruction, sense = instruction.sense): Flags {
    const holds = (instruction.format === Format.F64 ? compareDoubles : compareWords)(this.o, instruction);
    return sense ? holds : holds ^ 1;
  }

  /** Doubles are equal only if the parity flag says that neither is NaN. */
  protected jumpIf(instruction: Instruction, sense: boolean, to: Point): void {
    const { asm } = this.o;
    const flags = this.compare(instruction, sense);
    if (instruction.format !== Format.F64 || (flags & ~1) !== Flags.Equal) return asm.jump(flags, to);
    const past = new Point();
    asm.jump(Flags.Parity, flags === Flags.Equal ? past : to);
    asm.jump(flags, to);
    asm.bind(past);
  }

  protected writeTest(instruction: Instruction): void {
    const { o } = this;
    const flags = this.compare(instruction);
    // Writing a byte would wait for whatever the rest of the register held. Unlike `xor`, this keeps the flags.
    o.asm.encodeShort(0xb8, Reg.Rax);
    o.asm.int32(0);
    o.asm.encode(0x0f90 | flags, 0, Reg.Rax, 8);
    if (instruction.format === Format.F64 && (flags & ~1) === Flags.Equal) {
      const isEqual = flags === Flags.Equal;
      o.asm.encode(0x0f90 | (isEqual ? Flags.NoParity : Flags.Parity), 0, Reg.Rcx, 8);
      o.asm.encode(isEqual ? 0x22 : 0x0a, Reg.Rax, Reg.Rcx, 8);
    }
    o.store(instruction.result, Reg.Rax);
  }

  private extend({ result }: Instruction, format: Format, from: Reg | Mem): void {
    const work = this.o.workRegister(result, Reg.Rax);
    this.o.loadAs(format, work, from);
    this.o.store(result, work);
  }

  /** Each row of the table holds the distance from its own end. */
  protected writeSwitch({ left }: Instruction, rows: readonly Point[]): void {
    const { o } = this;
    const { asm } = o;
    const table = new Point();
    o.load(Reg.Rax, left!);
    const LEA_RCX_RELATIVE = [0x48, 0x8d, 0x0d];
    asm.append(LEA_RCX_RELATIVE);
    asm.distanceTo(table);
    asm.encode(0x8d, Reg.Rcx, new Mem(Reg.Rcx, 4, undefined, Reg.Rax, 4));
    o.loadAs(Format.I32, Reg.Rax, new Mem(Reg.Rcx, -4));
    asm.encode(0x03, Reg.Rax, Reg.Rcx);
    asm.encode(0xff, 4, Reg.Rax, 32);
    asm.byte(TRAP);
    asm.bind(table);
    for (const row of rows) asm.distanceTo(row);
  }

  protected call(instruction: Instruction): void {
    const { o } = this;
    const { format, result } = instruction;
    const call = instruction.call!;
    const mark = (): void => this.markReturn(call);
    const givesDouble = format === Format.F64 && result !== undefined;
    writeCall(o, call, this.allocation.savedAround.get(instruction) ?? 0, givesDouble, mark);
    if (!result) return;
    if (givesDouble || format === Format.I64) o.store(result, givesDouble ? Reg.Xmm15 : Reg.Rax);
    else this.extend(instruction, format, Reg.Rax);
  }

  protected scrub({ registers, slots }: DeadPlaces): void {
    const { o } = this;
    for (const register of slots.length > 0 ? [Reg.Rax, ...registers] : registers) o.load(register, 0);
    for (const slot of slots) o.asm.encode(0x89, Reg.Rax, o.slotAt(slot));
  }

  protected writeReturn(instruction: Instruction): void {
    const { o } = this;
    const { left, call } = instruction;
    if (!call) o.load(bankOf(left!) === Bank.Word ? Reg.Rax : Reg.Xmm0, left!);
    else if (writeTailCall(o, call, () => this.leaveFrame())) return;
    else this.call(instruction);
    // The library is in every executable, so its slow code shares one way out.
    const { effort, isVisible } = this.procedure;
    const isShared = effort === "compact" && !isVisible && this.allocation.preserved.length > 0;
    if (isShared && this.epilogue) return this.jump(this.epilogue);
    this.epilogue = o.asm.bind(new Point());
    this.leaveFrame();
    o.asm.byte(0xc3);
  }

  protected writeMove(instruction: Instruction): void {
    const { format, result, left } = instruction;
    if (format === Format.I64) this.o.move(result!, left!);
    else this.extend(instruction, format, this.o.placeOf(left as Variable));
  }

  protected writeSelect(instruction: Instruction): void {
    writeSelect(this.o, instruction, this.compare(instruction));
  }

  protected trap(): void {
    this.o.asm.byte(TRAP);
  }

  protected compute(instruction: Instruction): void {
    const { opcode, result } = instruction;
    if (opcode === Opcode.DoubleToWord) truncateDouble(this.o, instruction);
    else if (opcode === Opcode.Native) writeNative(this.o, instruction);
    else (bankOf(result!) === Bank.Word ? computeWord : computeInXmm)(this.o, instruction);
  }
}
