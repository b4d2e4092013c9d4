// One procedure as arm64 code: its frame, its calls and its tests.
import { ExitPlace } from "../../../layout/machine.ts";
import type { Allocation, DeadPlaces } from "../../lir/allocate.ts";
import { type Image, Relocation } from "../../lir/image.ts";
import {
  Address,
  Bank,
  bankOf,
  type Call,
  Format,
  type Instruction,
  Opcode,
  type Operand,
  type Procedure,
  Test,
  type Variable,
} from "../../lir/lir.ts";
import { loadArguments, membersOf, receiveParameters } from "../arguments.ts";
import type { CallReach } from "../generator.ts";
import { type Point, ProcedureWriter, usesStack } from "../procedure.ts";
import type { Flags } from "./assembler.ts";
import { compareDoubles, computeInVector, truncateDouble } from "./doubles.ts";
import { compareWords, computeWord } from "./integers.ts";
import { writeNative, writeSelect } from "./native.ts";
import { type Operands, widthOf } from "./operands.ts";
import { ARGUMENT_REGISTERS, isVector, Reg, REGISTERS } from "./registers.ts";

/** These save and restore the frame pointer and the return address. */
const [PUSH_FRAME_RECORD, POP_FRAME_RECORD] = [0xa9bf7bfd, 0xa8c17bfd];
const [CALL, JUMP, CALL_REGISTER, JUMP_TO_REGISTER] = [0x94000000, 0x14000000, 0xd63f0000, 0xd61f0000];
const [RETURN, TRAP] = [0xd65f03c0, 0xd4200000];
/** Gives 1 unless the flags are as it says. */
const SET_UNLESS = 0x1a9f07e0;
const [ADDRESS_THREE_AHEAD, ADD_FOUR_TIMES] = [0x10000060, 0x8b000800];

const formatOf = (register: Reg): Format => (isVector(register) ? Format.F64 : Format.I64);

export class Arm64Writer extends ProcedureWriter {
  private readonly hasFrame: boolean;

  constructor(
    private readonly o: Operands,
    private readonly reach: CallReach,
    image: Image,
    procedure: Procedure,
    allocation: Allocation,
  ) {
    super(o.asm, image, procedure, allocation);
    this.hasFrame = o.frameBytes > 0 || procedure.landing !== undefined || usesStack(procedure, ARGUMENT_REGISTERS);
  }

  protected enter(): void {
    const { o } = this;
    const { parameters } = this.procedure;
    if (this.hasFrame) {
      o.asm.emit(PUSH_FRAME_RECORD);
      o.addConstant(Reg.Frame, Reg.Stack, 0);
      this.moveStack(-o.frameBytes);
      this.allocation.preserved.forEach((register, index) =>
        o.storeAt(Format.I64, register, Reg.Frame, -8 * (index + 1)),
      );
    }
    receiveParameters(o, parameters, REGISTERS.placeArguments(parameters));
  }

  private leaveFrame(): void {
    if (!this.hasFrame) return;
    const { o } = this;
    this.allocation.preserved.forEach((register, index) => o.loadAt(Format.I64, register, Reg.Frame, -8 * (index + 1)));
    if (o.frameBytes > 0) o.addConstant(Reg.Stack, Reg.Frame, 0);
    o.asm.emit(POP_FRAME_RECORD);
  }

  private moveStack(bytes: number): void {
    if (bytes !== 0) this.o.addConstant(Reg.Stack, Reg.Stack, bytes);
  }

  /** Loops are left where they fall. */
  protected alignLoop(): void {}

  protected jump(to: Point): void {
    this.o.asm.jump(to);
  }

  /** Returns the flags in which the test holds. */
  private compare(instruction: Instruction): Flags {
    return (instruction.format === Format.F64 ? compareDoubles : compareWords)(this.o, instruction);
  }

  protected jumpIf(instruction: Instruction, sense: boolean, to: Point): void {
    const { o } = this;
    const { test, format, left, right } = instruction;
    if (test === Test.Equal && right === 0 && format !== Format.F64)
      o.asm.jumpOnZero(o.inRegister(left!, Reg.Left), widthOf(format), sense, to);
    else o.asm.jumpOn(this.compare(instruction) ^ (sense ? 0 : 1), to);
  }

  /** It goes into a row of jumps. */
  protected writeSwitch({ left }: Instruction, rows: readonly Point[]): void {
    const { asm } = this.o;
    const index = this.o.inRegister(left!, Reg.Left);
    asm.emit(ADDRESS_THREE_AHEAD, Reg.Base);
    asm.emit(ADD_FOUR_TIMES, Reg.Base, Reg.Base, index);
    asm.emit(JUMP_TO_REGISTER, undefined, Reg.Base);
    for (const row of rows) asm.jump(row);
  }

  protected pointAtExitTable(table: Address): void {
    this.o.load(Reg.Left, table);
  }

  protected exitPlaceOf({ register, slot }: Variable): number {
    return register === Reg.None ? ExitPlace.FirstSlot + this.o.depthOf(slot) : register;
  }

  protected callGatherer(gatherer: Address): void {
    this.transferControl(gatherer, true);
  }

  /** A target that is no address has been loaded. */
  private transferControl(target: Operand, returns: boolean): void {
    const { asm } = this.o;
    if (target instanceof Address && this.reach === "near") {
      asm.refer(target, returns ? Relocation.Call26 : Relocation.Jump26);
      return asm.emit(returns ? CALL : JUMP);
    }
    if (target instanceof Address) asm.loadAddress(Reg.Callee, target);
    asm.emit(returns ? CALL_REGISTER : JUMP_TO_REGISTER, undefined, Reg.Callee);
  }

  /**
   * Saves `live` on the stack, where the collector sees it, and makes the call. Returns where the result is. No vector
   * is in a register across a call, so the low half is enough.
   */
  private callSaving(call: Call, live: readonly Reg[], returnedIn: Reg): Reg {
    const { o } = this;
    const places = REGISTERS.placeArguments(call.args);
    const onStack = call.args.filter((_, index) => places[index] === Reg.None);
    const offsetOfSaved = (index: number): number => 8 * (onStack.length + index);
    o.pushedBytes = (offsetOfSaved(live.length) + 15) & ~15;
    this.moveStack(-o.pushedBytes);
    live.forEach((register, index) => o.storeAt(formatOf(register), register, Reg.Stack, offsetOfSaved(index)));
    // An old pointer that was left in the padding would keep its object alive.
    if (o.pushedBytes > offsetOfSaved(live.length)) o.storeAt(Format.I64, Reg.Zero, Reg.Stack, o.pushedBytes - 8);
    onStack.forEach((arg, index) => {
      if (arg === undefined) return;
      const register = o.inRegister(arg, bankOf(arg) === Bank.Word ? Reg.Left : Reg.LeftVector);
      o.storeAt(formatOf(register), register, Reg.Stack, 8 * index);
    });
    loadArguments(o, call, places, Reg.Callee);
    this.transferControl(call.target, true);
    this.markReturn(call);

    const result = live.includes(returnedIn) ? o.scratchFor(returnedIn) : returnedIn;
    o.copyRegister(result, returnedIn);
    live.forEach((register, index) => o.loadAt(formatOf(register), register, Reg.Stack, offsetOfSaved(index)));
    this.moveStack(o.pushedBytes);
    o.pushedBytes = 0;
    return result;
  }

  protected call(instruction: Instruction): void {
    const { format, result, call } = instruction;
    const live = membersOf(this.allocation.savedAround.get(instruction) ?? 0);
    const register = this.callSaving(call!, live, format === Format.F64 ? Reg.V0 : Reg.X0);
    if (result && format < Format.I64) this.extend(instruction, register);
    else this.o.store(result, register);
  }

  private extend({ format, result }: Instruction, from: Reg): void {
    const work = this.o.workRegister(result, Reg.Left);
    this.o.extend(format, work, from);
    this.o.store(result, work);
  }

  protected writeTest(instruction: Instruction): void {
    const { o } = this;
    const work = o.workRegister(instruction.result, Reg.Left);
    o.asm.emit(SET_UNLESS | ((this.compare(instruction) ^ (instruction.sense ? 1 : 0)) << 12), work);
    o.store(instruction.result, work);
  }

  protected scrub({ registers, slots }: DeadPlaces): void {
    for (const register of registers) this.o.load(register, 0);
    for (const slot of slots) this.o.clearSlot(slot);
  }

  protected writeReturn(instruction: Instruction): void {
    const { o } = this;
    const { left, call } = instruction;
    const places = call && REGISTERS.placeArguments(call.args);
    if (places && !places.includes(Reg.None)) {
      loadArguments(o, call, places, Reg.Callee);
      this.leaveFrame();
      return this.transferControl(call.target, false);
    }
    if (call) this.call(instruction);
    else o.load(bankOf(left!) === Bank.Word ? Reg.X0 : Reg.V0, left!);
    this.leaveFrame();
    o.asm.emit(RETURN);
  }

  protected writeMove(instruction: Instruction): void {
    const { format, result, left } = instruction;
    if (format === Format.I64) this.o.move(result!, left!);
    else this.extend(instruction, this.o.inRegister(left!, Reg.Left));
  }

  protected writeSelect(instruction: Instruction): void {
    writeSelect(this.o, instruction, this.compare(instruction));
  }

  protected trap(): void {
    this.o.asm.emit(TRAP);
  }

  protected compute(instruction: Instruction): void {
    const { opcode, result } = instruction;
    if (opcode === Opcode.DoubleToWord) truncateDouble(this.o, instruction);
    else if (opcode === Opcode.Native) writeNative(this.o, instruction);
    else (bankOf(result!) === Bank.Word ? computeWord : computeInVector)(this.o, instruction);
  }
}
