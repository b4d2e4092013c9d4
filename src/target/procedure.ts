// What is the same for each processor in writing a procedure: the order of its blocks, its jumps and its exits.
import { remember } from "../ir/remember.ts";
import type { Allocation, DeadPlaces } from "../lir/allocate.ts";
import { unsignedVarint } from "../lir/bytes.ts";
import type { Image, Section } from "../lir/image.ts";
import {
  Address,
  type BasicBlock,
  type Call,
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
} from "../lir/lir.ts";

/** A place in the code. */
export class Point {
  /** Before the jumps have their final sizes; and how many things of unknown size come before it. */
  at = -1;
  eventCount = 0;
}

/** The instructions of one procedure. */
export interface Assembly {
  reset(): void;
  bind(point: Point): Point;
  appendTo(section: Section): void;
  /** In the section, once `appendTo` has run. */
  offsetOf(point: Point): number;
}

function doesNothing({ opcode, format, result, left }: Instruction): boolean {
  if (opcode !== Opcode.Move) return opcode === Opcode.Jump;
  const isCopy = format === Format.I64 && result instanceof Variable && left instanceof Variable && left.id !== NOWHERE;
  return isCopy && result.register === left.register && result.slot === left.slot;
}

/** Whether it calls, or has more arguments to give or take than so many registers hold. */
export function usesStack({ blocks, parameters }: Procedure, argumentRegisters: number): boolean {
  const calls = ({ opcode, call }: Instruction): boolean =>
    opcode === Opcode.Call || (call !== undefined && call.args.length > argumentRegisters);
  return parameters.length > argumentRegisters || blocks.some(({ instructions }) => instructions.some(calls));
}

export abstract class ProcedureWriter {
  /** The return addresses that stack traces know, and where each line of the source starts. Both are in order. */
  readonly marks: [returnAddress: Point, sites: readonly CallSite[]][] = [];
  readonly lines: [start: Point, place: SourcePlace][] = [];
  private readonly starts: Point[];
  /** By a block's index: where a jump to it really goes. */
  private readonly forwards: BasicBlock[];
  private readonly exits = new Map<Exit, Point>();

  constructor(
    private readonly assembly: Assembly,
    private readonly image: Image,
    protected readonly procedure: Procedure,
    protected readonly allocation: Allocation,
  ) {
    this.starts = procedure.blocks.map(() => new Point());
    this.forwards = [...procedure.blocks];
  }

  /** Makes the frame, and puts the parameters in their places. */
  protected abstract enter(): void;
  protected abstract alignLoop(): void;
  protected abstract jump(to: Point): void;
  /** Jumps if the instruction's comparison comes out as `sense`. */
  protected abstract jumpIf(instruction: Instruction, sense: boolean, to: Point): void;
  protected abstract writeSwitch(instruction: Instruction, rows: readonly Point[]): void;
  protected abstract writeMove(instruction: Instruction): void;
  protected abstract writeTest(instruction: Instruction): void;
  protected abstract writeSelect(instruction: Instruction): void;
  protected abstract call(instruction: Instruction): void;
  protected abstract scrub(places: DeadPlaces): void;
  protected abstract writeReturn(instruction: Instruction): void;
  protected abstract trap(): void;
  /** For any other instruction. */
  protected abstract compute(instruction: Instruction): void;
  /** These three are for runtime/control/registers.c. */
  protected abstract pointAtExitTable(table: Address): void;
  protected abstract exitPlaceOf(value: Variable): number;
  protected abstract callGatherer(gatherer: Address): void;

  write(): void {
    const { blocks, landing, effort } = this.procedure;
    this.enter();
    const written = blocks.filter((block) => !this.forwardIfEmpty(block));
    const order = [...written.filter(({ isCold }) => !isCold), ...written.filter(({ isCold }) => isCold)];
    order.forEach((block, index) => {
      if (block.startsLoop && effort === "fast") this.alignLoop();
      if (block === landing) this.writeExits();
      this.assembly.bind(this.starts[block.index]);
      const next = order[index + 1];
      block.successors = block.successors.map((successor) => this.forwards[successor.index]);
      for (const instruction of block.instructions)
        this.writeInstruction(instruction, block, next === landing ? undefined : next);
    });
  }

  /** To be called at the call's return address. */
  protected markReturn({ sites }: Call): void {
    if (sites) this.marks.push([this.assembly.bind(new Point()), sites]);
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

  /** Each exit has a table of where its values are. The landing comes last of all. */
  private writeExits(): void {
    const { assembly, image } = this;
    const { constants } = image;
    const gather = new Point();
    let left = this.exits.size;
    this.exits.forEach((start, exit) => {
      assembly.bind(start);
      this.pointAtExitTable(new Address(constants.start, constants.length));
      if (--left > 0) this.jump(gather);
      constants.append(unsignedVarint(exit.values.length));
      for (const value of exit.values) constants.append(unsignedVarint(this.exitPlaceOf(value)));
      writeExitProgram(constants, exit);
    });
    assembly.bind(gather);
    this.callGatherer(new Address(image.label("rt_gather_exit_words")));
  }

  private startOf(exit: Exit): Point {
    return this.exits.get(exit) ?? remember(this.exits, exit, () => new Point());
  }

  private writeBranch(
    instruction: Instruction,
    [taken, other]: readonly BasicBlock[],
    next: BasicBlock | undefined,
  ): void {
    let { sense } = instruction;
    if (taken === next || (other !== next && other.isCold && !taken.isCold))
      [sense, taken, other] = [!sense, other, taken];
    this.jumpIf(instruction, sense, this.starts[taken.index]);
    if (other !== next) this.jump(this.starts[other.index]);
  }

  private writeInstruction(instruction: Instruction, { successors }: BasicBlock, next: BasicBlock | undefined): void {
    const { opcode, place } = instruction;
    if (place && place !== this.lines.at(-1)?.[1]) this.lines.push([this.assembly.bind(new Point()), place]);
    switch (opcode) {
      case Opcode.ExitIf:
        return this.jumpIf(instruction, instruction.sense, this.startOf(instruction.exit!));
      case Opcode.Exit:
        return this.jump(this.startOf(instruction.exit!));
      case Opcode.Jump:
        return successors[0] === next ? undefined : this.jump(this.starts[successors[0].index]);
      case Opcode.Branch:
        return this.writeBranch(instruction, successors, next);
      case Opcode.Switch:
        return this.writeSwitch(
          instruction,
          successors.map(({ index }) => this.starts[index]),
        );
      case Opcode.Move:
        return this.writeMove(instruction);
      case Opcode.Test:
        return this.writeTest(instruction);
      case Opcode.Select:
        return this.writeSelect(instruction);
      case Opcode.Call:
        return this.call(instruction);
      case Opcode.Scrub:
        return this.scrub(this.allocation.scrubbed.get(instruction)!);
      case Opcode.Return:
      case Opcode.TailCall:
        return this.writeReturn(instruction);
      case Opcode.Trap:
        return this.trap();
      default:
        return this.compute(instruction);
    }
  }
}
