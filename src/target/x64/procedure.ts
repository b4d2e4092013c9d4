// One procedure as machine code: its frame, the order of its blocks, its jumps and its exits.
import { ExitPlace } from "../../../layout/machine.ts";
import { remember } from "../../ir/remember.ts";
import type { Allocation, DeadPlaces } from "../../lir/allocate.ts";
import { unsignedVarint } from "../../lir/bytes.ts";
import { Relocation } from "../../lir/image.ts";
import {
  Address,
  Bank,
  bankOf,
  type BasicBlock,
  type CallSite,
  type Exit,
  Format,
  type Instruction,
  NOWHERE,
  Opcode,
  type Procedure,
  type SourcePlace,
  Variable,
  writeExitProgram,
} from "../../lir/lir.ts";
import { Flags, Mem, Point } from "./assembler.ts";
import { moveStack, receiveParameters, writeCall, writeTailCall } from "./calls.ts";
import { compareDoubles, computeInXmm, truncateDouble } from "./doubles.ts";
import { compareWords, computeWord } from "./integers.ts";
import { writeNative, writeSelect } from "./native.ts";
import type { Operands } from "./operands.ts";
import { Reg } from "./registers.ts";

export const TRAP = 0xcc;

function doesNothing({ opcode, format, result, left }: Instruction): boolean {
  if (opcode !== Opcode.Move) return opcode === Opcode.Jump;
  const isCopy = format === Format.I64 && result instanceof Variable && left instanceof Variable && left.id !== NOWHERE;
  return isCopy && result.register === left.register && result.slot === left.slot;
}

export class ProcedureWriter {
  /** The return addresses that stack traces know, and where each line of the source starts. Both are in order. */
  readonly marks: [returnAddress: Point, sites: readonly CallSite[]][] = [];
  readonly lines: [start: Point, place: SourcePlace][] = [];
  private readonly starts: Point[];
  /** By a block's index: where a jump to it really goes. */
  private readonly forwards: BasicBlock[];
  private readonly exits = new Map<Exit, Point>();
  private readonly hasFrame: boolean;

  constructor(
    private readonly o: Operands,
    private readonly procedure: Procedure,
    private readonly allocation: Allocation,
  ) {
    const { blocks, parameters } = procedure;
    this.starts = blocks.map(() => new Point());
    this.forwards = [...blocks];
    const calls = ({ opcode, call }: Instruction): boolean =>
      opcode === Opcode.Call || (call !== undefined && call.args.length > 6);
    this.hasFrame =
      o.frameBytes > 0 || parameters.length > 6 || blocks.some(({ instructions }) => instructions.some(calls));
  }

  write(): void {
    const { o, procedure } = this;
    const { blocks, landing } = procedure;
    this.enterFrame();
    receiveParameters(o, procedure.parameters);
    const written = blocks.filter((block) => !this.forwardIfEmpty(block));
    const order = [...written.filter(({ isCold }) => !isCold), ...written.filter(({ isCold }) => isCold)];
    order.forEach((block, index) => {
      if (block.startsLoop && procedure.effort === "fast") o.asm.alignLoop();
      if (block === landing) this.writeExits();
      o.asm.bind(this.starts[block.index]);
      const next = order[index + 1];
      block.successors = block.successors.map((successor) => this.forwards[successor.index]);
      for (const instruction of block.instructions)
        this.writeInstruction(instruction, block, next === landing ? undefined : next);
    });
  }

  /** Allocation leaves many a block with nothing but moves of registers to themselves. Its branch then skips it. */
  private forwardIfEmpty(block: BasicBlock): boolean {
    const { instructions, successors, index } = block;
    const [next] = successors;
    if (index === 0 || block.startsLoop || block === this.procedure.landing || !instructions.every(doesNothing))
      return false;
    if (next.index <= index ? this.forwards[next.index] !== next : next.instructions.every(doesNothing)) return false;
    this.forwards[index] = next;
    return next !== block;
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

  /** Each exit points `Rax` at its table, which runtime/control/registers_x64.c reads. The landing comes last of all. */
  private writeExits(): void {
    const { o } = this;
    const { constants } = o.image;
    const gather = new Point();
    let left = this.exits.size;
    this.exits.forEach((start, exit) => {
      const { values } = exit;
      o.asm.bind(start);
      o.load(Reg.Rax, new Address(constants.start, constants.length));
      if (--left > 0) o.asm.jump(Flags.Always, gather);
      constants.append(unsignedVarint(values.length));
      for (const value of values) {
        const place = o.placeOf(value);
        constants.append(unsignedVarint(place instanceof Mem ? ExitPlace.FirstSlot - place.offset / 8 : place));
      }
      writeExitProgram(constants, exit);
    });
    o.asm.bind(gather);
    o.asm.byte(0xe8);
    o.asm.refer(o.image.label("rt_gather_exit_words"), Relocation.Call32, -4);
  }

  private startOf(exit: Exit): Point {
    return this.exits.get(exit) ?? remember(this.exits, exit, () => new Point());
  }

  /** Returns the flags in which the comparison comes out as the instruction's sense. */
  private compare(instruction: Instruction): Flags {
    const holds = (instruction.format === Format.F64 ? compareDoubles : compareWords)(this.o, instruction);
    return instruction.sense ? holds : holds ^ 1;
  }

  /** Doubles are equal only if the parity flag says that neither is NaN. */
  private jumpOn(flags: Flags, { format }: Instruction, to: Point): void {
    const { asm } = this.o;
    if (format !== Format.F64 || (flags & ~1) !== Flags.Equal) return asm.jump(flags, to);
    const past = new Point();
    asm.jump(Flags.Parity, flags === Flags.Equal ? past : to);
    asm.jump(flags, to);
    asm.bind(past);
  }

  private writeTest(instruction: Instruction): void {
    const { o } = this;
    const flags = this.compare(instruction);
    o.asm.encode(0x0f90 | flags, 0, Reg.Rax, 8);
    if (instruction.format === Format.F64 && (flags & ~1) === Flags.Equal) {
      const isEqual = flags === Flags.Equal;
      o.asm.encode(0x0f90 | (isEqual ? Flags.NoParity : Flags.Parity), 0, Reg.Rcx, 8);
      o.asm.encode(isEqual ? 0x22 : 0x0a, Reg.Rax, Reg.Rcx, 8);
    }
    this.extend(instruction, Format.U8, Reg.Rax);
  }

  private extend({ result }: Instruction, format: Format, from: Reg | Mem): void {
    const work = this.o.workRegister(result, Reg.Rax);
    this.o.loadAs(format, work, from);
    this.o.store(result, work);
  }

  private writeBranch(
    instruction: Instruction,
    [taken, other]: readonly BasicBlock[],
    next: BasicBlock | undefined,
  ): void {
    let flags = this.compare(instruction);
    if (taken === next || (other !== next && other.isCold && !taken.isCold))
      [flags, taken, other] = [flags ^ 1, other, taken];
    this.jumpOn(flags, instruction, this.starts[taken.index]);
    if (other !== next) this.o.asm.jump(Flags.Always, this.starts[other.index]);
  }

  /** Each row of the table holds the distance from its own end. */
  private writeSwitch({ left }: Instruction, rows: readonly BasicBlock[]): void {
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
    for (const row of rows) asm.distanceTo(this.starts[row.index]);
  }

  private call(instruction: Instruction): void {
    const { o } = this;
    const { format, result } = instruction;
    const call = instruction.call!;
    const mark = (): void => void (call.sites && this.marks.push([o.asm.bind(new Point()), call.sites]));
    const givesDouble = format === Format.F64 && result !== undefined;
    writeCall(o, call, this.allocation.savedAround.get(instruction) ?? 0, givesDouble, mark);
    if (!result) return;
    if (givesDouble || format === Format.I64) o.store(result, givesDouble ? Reg.Xmm15 : Reg.Rax);
    else this.extend(instruction, format, Reg.Rax);
  }

  private scrub({ registers, slots }: DeadPlaces): void {
    const { o } = this;
    for (const register of slots.length > 0 ? [Reg.Rax, ...registers] : registers) o.load(register, 0);
    for (const slot of slots) o.asm.encode(0x89, Reg.Rax, o.slotAt(slot));
  }

  private writeReturn(instruction: Instruction): void {
    const { o } = this;
    const { left, call } = instruction;
    if (!call) o.load(bankOf(left!) === Bank.Word ? Reg.Rax : Reg.Xmm0, left!);
    else if (writeTailCall(o, call, () => this.leaveFrame())) return;
    else this.call(instruction);
    this.leaveFrame();
    o.asm.byte(0xc3);
  }

  private writeInstruction(instruction: Instruction, block: BasicBlock, next: BasicBlock | undefined): void {
    const { o } = this;
    const { opcode, format, result, left, place } = instruction;
    if (place && place !== this.lines.at(-1)?.[1]) this.lines.push([o.asm.bind(new Point()), place]);
    switch (opcode) {
      case Opcode.Move:
        return format === Format.I64
          ? o.move(result!, left!)
          : this.extend(instruction, format, o.placeOf(left as Variable));
      case Opcode.DoubleToWord:
        return truncateDouble(o, instruction);
      case Opcode.Native:
        return writeNative(o, instruction);
      case Opcode.Select:
        return writeSelect(o, instruction, this.compare(instruction));
      case Opcode.Test:
        return this.writeTest(instruction);
      case Opcode.Call:
        return this.call(instruction);
      case Opcode.ExitIf:
        return this.jumpOn(this.compare(instruction), instruction, this.startOf(instruction.exit!));
      case Opcode.Scrub:
        return this.scrub(this.allocation.scrubbed.get(instruction)!);
      case Opcode.Exit:
        return o.asm.jump(Flags.Always, this.startOf(instruction.exit!));
      case Opcode.Jump:
        return block.successors[0] === next
          ? undefined
          : o.asm.jump(Flags.Always, this.starts[block.successors[0].index]);
      case Opcode.Branch:
        return this.writeBranch(instruction, block.successors, next);
      case Opcode.Switch:
        return this.writeSwitch(instruction, block.successors);
      case Opcode.Return:
      case Opcode.TailCall:
        return this.writeReturn(instruction);
      case Opcode.Trap:
        return o.asm.byte(TRAP);
      default:
        return (bankOf(result!) === Bank.Word ? computeWord : computeInXmm)(o, instruction);
    }
  }
}
