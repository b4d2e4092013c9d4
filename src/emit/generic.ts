// The generic version of a function: as an entry, or as a resumable procedure on a frame.
import { Kind } from "../../layout/kinds.ts";
import { Slot, Word } from "../../layout/machine.ts";
import { type Block, type Func, type Inst, prologueOf } from "../ir/ir.ts";
import type { Case } from "../lir/builder.ts";
import { type Condition, differs, less } from "../lir/conditions.ts";
import { Bank, BasicBlock, Format, type Memory, type Operand, Procedure, type Variable } from "../lir/lir.ts";
import type { FastGraph } from "../opt/fast-graph.ts";
import type { Frame } from "../prepare/frame.ts";
import type { ProgramPlan } from "../prepare/plan.ts";
import { BodyWriter } from "./body.ts";
import { type Emitter, Inlining } from "./emitter.ts";
import { allocateArray } from "./heap.ts";
import { Parameter, PARAMETER_COUNT, parameterOf } from "./ops/calls.ts";
import type { Unit } from "./unit.ts";
import { boxedNumber } from "./values.ts";

export function loopSymbol({ func, loop, isWary }: FastGraph): string {
  return `${isWary ? "wary" : "loop"}_${func.name}_${loop!.header.id}`;
}

export function takeParameters(e: Emitter): Variable[] {
  return Array.from({ length: PARAMETER_COUNT }, () => e.parameter());
}

/** Returns a function that gives what an instruction of the prologue reads. The rest arrays must be read last. */
export function prologueReader(e: Emitter, parameters: readonly Variable[]): (read: Inst) => Operand {
  const count = e.extend(parameters[Parameter.Count], Format.U32);
  const more = e.copy(e.global("rt_arguments"));
  return (read) => {
    const [parameter, index] = [parameterOf(read), read.aux.index!];
    if (parameter !== undefined) return parameters[parameter];
    if (read.op === "ArgumentCount") return count;
    if (read.op === "Param")
      return e.choose(
        less(index, count),
        () => e.memory(Format.I64, more, 8 * index),
        () => Word.Undefined,
      );
    if (read.op === "Rest") {
      const gather = (): Operand =>
        e.ask("rt_rest_arguments", [index, count, ...parameters.slice(Parameter.FirstArgument), more]);
      return e.choose(e.inlining === Inlining.None || less(index, count), gather, () =>
        allocateArray(e, Kind.ArrayAny, []),
      );
    }
    const newTarget = e.copy(e.global("rt_new_target"));
    e.move(e.global("rt_new_target"), Word.Undefined);
    return newTarget;
  };
}

/** Counts down while exits keep the owner's fast code switched off. See `Backoff` in runtime/ingot.h. */
export function isBackingOff(e: Emitter, owner: string): [condition: Condition, countDown: () => void] {
  const wait = e.memory(Format.U32, e.unit.backoffWait(owner));
  return [differs(wait, 0, Format.U32), () => e.increase(wait, -1)];
}

export function setHandler(e: Emitter, frame: Frame, { handler }: Block): void {
  if (frame.hasHandlers) e.move(e.slot(Slot.Handler), handler ? frame.entries.get(handler.insts[0])! : 0);
}

/** Leaves the coroutine, which carries on at the entry. */
export function suspend(e: Emitter, { aux }: Inst, entry: number, value: Operand): void {
  e.move(e.slot(Slot.NextEntry), entry);
  e.move(e.slot(Slot.Suspension), boxedNumber(aux.index!));
  e.return(value);
}

abstract class GenericWriter extends BodyWriter {
  constructor(
    unit: Unit,
    program: ProgramPlan,
    func: Func,
    name: string,
    private readonly isMainPath: boolean,
  ) {
    super(
      unit,
      program,
      func,
      func,
      new Procedure(unit.image.label(name), Bank.Word, func.source !== undefined, "compact"),
    );
    this.inlining = isMainPath ? Inlining.Common : Inlining.None;
  }

  protected inliningIn(block: Block): Inlining {
    if (this.program.isLibrary(this.func)) return Inlining.None;
    const isInLoop = this.loops.innermost.has(block);
    if (this.isMainPath) return isInLoop ? Inlining.Thorough : Inlining.Common;
    return isInLoop ? Inlining.Common : Inlining.None;
  }

  /** A function that runs no other cannot be part of a runaway recursion. */
  protected get needsStackCheck(): boolean {
    return this.func.blocks.some(({ insts }) => insts.some(({ info }) => info.throws));
  }
}

/** For a function that needs no frame. */
export class EntryWriter extends GenericWriter {
  constructor(unit: Unit, program: ProgramPlan, func: Func, name: string) {
    super(unit, program, func, name, program.of(func).runsGenerically);
  }

  write(): Procedure {
    const read = prologueReader(this, takeParameters(this));
    if (this.needsStackCheck) this.checkStack();
    for (const inst of prologueOf(this.func)) this.define(inst, read(inst));
    this.prepareBlocks()();
    return this.procedure;
  }
}

export class ResumableWriter extends GenericWriter {
  private readonly plan = this.program.of(this.func);
  private readonly frame = this.plan.frame!;
  private readonly base = this.parameter();
  private readonly entry = this.parameter();
  private readonly dispatch = this.newBlock();
  private readonly entryBlocks = new Map<Inst, BasicBlock>();

  constructor(unit: Unit, program: ProgramPlan, func: Func, name: string) {
    const { runsGenerically, hasPlainEntry } = program.of(func);
    super(unit, program, func, name, runsGenerically && !hasPlainEntry);
  }

  write(): Procedure {
    const { frame } = this;
    // An overflow in a function with handlers would go to one that is not yet set, or to the one being entered.
    if (!frame.hasHandlers && this.needsStackCheck) this.checkStack();
    frame.slots.forEach((slot, value) => (this.operands[value.id] = this.slot(slot)));
    const writeBlocks = this.prepareBlocks();
    for (const point of frame.entries.keys()) {
      const { frequency, isCold } = this.starts[point.block!.id];
      this.entryBlocks.set(point, new BasicBlock(frequency, isCold));
    }
    this.writeDispatch();
    writeBlocks();
    return this.procedure;
  }

  private writeDispatch(): void {
    const { frame, entryBlocks } = this;
    this.bind(this.dispatch);
    const cases = Array.from(frame.entries, ([point, entry]): Case => [
      entry,
      frame.hasHandlers ? this.newBlock() : entryBlocks.get(point)!,
    ]);
    this.search(this.entry, cases.slice(1), cases[0][1]);
    for (const [point, entry] of frame.hasHandlers ? frame.entries : []) {
      this.bind(cases[entry][1]);
      setHandler(this, frame, point.block!);
      this.jump(entryBlocks.get(point)!);
    }
  }

  override slot(index: number): Memory {
    return this.memory(Format.I64, this.base, 8 * index);
  }

  protected override slotFor(value: Inst): Memory | undefined {
    return this.frame.slots.has(value) ? (this.operands[value.id] as Memory) : undefined;
  }

  private changesHandler({ preds, handler }: Block): boolean {
    return preds.some((pred) => pred.handler !== handler);
  }

  override isPlain(block: Block): boolean {
    return !this.changesHandler(block) && !block.insts.some((inst) => this.frame.entries.has(inst));
  }

  protected override startBlock(block: Block): void {
    if (this.changesHandler(block)) setHandler(this, this.frame, block);
    const fastLoop = this.plan.loops.find(({ loop }) => loop!.header === block);
    if (fastLoop) {
      const [backsOff, countDown] = isBackingOff(this, this.func.name);
      const stays = this.newBlock();
      this.jumpIf(backsOff, stays);
      this.move(this.entry, this.handOver(this.unit.address(loopSymbol(fastLoop)), [this.base]));
      this.jump(this.dispatch);
      this.bind(stays);
      countDown();
    }
    super.startBlock(block);
  }

  protected override startInst(inst: Inst): void {
    const entry = this.entryBlocks.get(inst);
    if (entry) this.bind(entry);
  }

  protected override writeInst(inst: Inst): void {
    if (inst.op !== "Suspend") return super.writeInst(inst);
    suspend(this, inst, this.frame.entryAfter.get(inst)!, this.arg(0));
  }
}
