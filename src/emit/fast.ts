// A fast version as a procedure: of a function, of one of its loops, or of a function that keeps its frame.
import { Kind } from "../../layout/kinds.ts";
import { Counter, Word } from "../../layout/machine.ts";
import { type Block, type Inst, prologueOf } from "../ir/ir.ts";
import { remember } from "../ir/remember.ts";
import { type Condition, differs, equal } from "../lir/conditions.ts";
import { Bank, BasicBlock, type Exit, Format, type Memory, type Operand, Procedure, Variable } from "../lir/lir.ts";
import type { FastGraph } from "../opt/fast-graph.ts";
import { findNarrowIntegers } from "../prepare/narrow.ts";
import type { ProgramPlan } from "../prepare/plan.ts";
import { blockForStackCheck } from "../prepare/stack-check.ts";
import type { Suspensions } from "../prepare/suspensions.ts";
import { exitReason, placeOf } from "../report/reasons.ts";
import { BodyWriter } from "./body.ts";
import { bankOfRep, Inlining } from "./emitter.ts";
import { ExitWriter } from "./exits.ts";
import { isBackingOff, loopSymbol, setHandler, suspend, takeParameters } from "./generic.ts";
import { formatOfRep } from "./heap.ts";
import { parameterOf } from "./ops/calls.ts";
import type { Unit } from "./unit.ts";
import { boxDouble, purify } from "./values.ts";
import { writeVectorLoop } from "./vectors.ts";

abstract class FastWriter extends BodyWriter {
  protected readonly plan = this.program.of(this.func);
  /** The frame that it runs on, if it has one. */
  protected base: Variable | undefined = undefined;
  protected stackCheck: Block | undefined = undefined;
  protected narrow = findNarrowIntegers(this.graph, (value) => this.usersOf(value));
  /** By state; or by instruction, where one has an exit of its own. */
  private readonly exits = new Map<Inst, Exit>();

  constructor(
    unit: Unit,
    program: ProgramPlan,
    protected readonly fast: FastGraph,
    name: string,
  ) {
    const { func, signature } = fast;
    const resultBank = signature ? bankOfRep(signature.result) : Bank.Word;
    super(
      unit,
      program,
      func,
      fast,
      new Procedure(unit.image.label(name), resultBank, func.source !== undefined, "fast"),
    );
    this.inlining = Inlining.Common;
  }

  /** Takes the parameters, and may hand over to other code at once. */
  protected abstract start(): void;
  /** Has the runtime finish an exit, and gives what the procedure then returns. */
  protected abstract land(backoff: Operand): Operand;

  /** What thick exits switch off. */
  protected get backoffOwner(): string {
    return this.func.name;
  }

  write(): Procedure {
    const { procedure } = this;
    const writeBlocks = this.prepareBlocks();
    this.start();
    this.count(Counter.FastEntries);
    writeBlocks();
    if (this.exits.size === 0) return procedure;
    this.bind((procedure.landing = new BasicBlock(0, true)));
    // Guards that are made to fail must go on being run.
    this.return(this.land(this.unit.instruments.failGuards ? 0 : this.unit.backoff(this.backoffOwner)));
    return procedure;
  }

  protected inliningIn(block: Block): Inlining {
    return this.loops.innermost.has(block) && !this.program.isLibrary(this.func) ? Inlining.Thorough : Inlining.Common;
  }

  override isNarrow(value: Inst): boolean {
    return this.narrow.has(value);
  }

  override slot(index: number): Memory {
    return this.memory(Format.I64, this.base!, 8 * index);
  }

  protected readonly isDueToFail: Condition = () => differs(this.ask("guard_is_due_to_fail", [], Format.U8), 0);

  /** The Select that the value stands for, if only exits need it. */
  protected choiceBehind(value: Inst): Inst | undefined {
    const isOnlyForExits = (inst: Inst): boolean =>
      this.usersOf(inst).every((user) => user.rep === "state" || (user.op === "Narrow" && isOnlyForExits(user)));
    if (value.op === "Narrow") return this.choiceBehind(value.args[0]);
    return value.op === "Select" && isOnlyForExits(value) ? value : undefined;
  }

  /** A double that no instruction boxes may still have a NaN's payload. */
  protected boxForFrame(value: Inst): Operand {
    return value.rep === "double" ? boxDouble(this, purify(this, this.use(value, "double"))) : this.use(value);
  }

  override exit(): Exit {
    const inst = this.inst!;
    const widening = inst.op === "CheckKind" && inst.aux.kind !== Kind.ArrayInt ? inst : undefined;
    const hasFailed = inst.op !== "Leave";
    const place = this.unit.instruments.stats && hasFailed ? placeOf(inst.origin, inst.position) : undefined;
    return remember(this.exits, widening || place || !hasFailed ? inst : inst.state!, () => {
      const counter = place && this.unit.exitCounter(exitReason(inst), place.source, place.position);
      const writer = new ExitWriter(this, (value) => this.choiceBehind(value));
      return writer.write(inst.state!, { frame: this.base, widening, counter, hasFailed });
    });
  }

  protected override enterLoop(header: Block): void {
    super.enterLoop(header);
    const vectorLoop = this.fast.vectorLoops.get(header);
    if (vectorLoop) writeVectorLoop(this, vectorLoop, (phi) => this.homeOf(phi) as Variable);
  }

  protected override startBlock(block: Block): void {
    if (block === this.stackCheck) this.checkStack();
    if (this.unit.instruments.stats)
      this.count(Counter.FastSteps, block.insts.filter(({ rep }) => rep !== "state").length);
  }

  override isPlain(block: Block): boolean {
    return block !== this.stackCheck;
  }

  protected override writeInst(inst: Inst): void {
    const { op, state } = inst;
    if (op === "Exit" || op === "Leave") return this.jump(this.exit());
    if (op === "SetHandler") return setHandler(this, this.plan.frame!, inst.aux.generic!.block!);
    if (this.choiceBehind(inst)) return;
    if (state) this.count(Counter.GuardsRun);
    if (state && this.unit.instruments.failGuards) this.jumpIf(this.isDueToFail, this.exit());
    super.writeInst(inst);
  }
}

/** It is the function's entry too, if its signature is that of an entry. */
export class FunctionWriter extends FastWriter {
  protected start(): void {
    const { func, plan, fast } = this;
    this.stackCheck = blockForStackCheck(fast);
    const entry = this.program.isFastEntry(func) ? takeParameters(this) : undefined;
    const parameters = prologueOf(func).map((read, index) =>
      entry ? entry[parameterOf(read)!] : this.parameter(bankOfRep(fast.signature!.parameters[index])),
    );
    for (const inst of fast.blocks[0].insts) if (inst.op === "Param") this.define(inst, parameters[inst.aux.index!]);
    if (!entry || !plan.frame) return;
    const [backsOff, countDown] = isBackingOff(this, func.name);
    this.rarely(backsOff, () => {
      countDown();
      const args = entry.map((parameter) => (parameters.includes(parameter) ? parameter : undefined));
      this.tailCall({ target: this.unit.address(`generic_${func.name}`), args, sites: [] });
    });
  }

  protected land(backoff: Operand): Operand {
    const rep = this.fast.signature!.result;
    const result = this.handOver(this.unit.address("rt_exit_function"), [backoff]);
    return rep === "value" ? result : this.ask(`rt_result_as_${rep}`, [result], formatOfRep(rep));
  }
}

/** It takes its function's frame, and gives the entry to go on from. */
export class LoopWriter extends FastWriter {
  /** A loop with a wary version gives way to that, and otherwise to generic code. */
  protected override get backoffOwner(): string {
    return this.fast.fallback ? loopSymbol(this.fast) : this.func.name;
  }

  protected start(): void {
    const base = (this.base = this.parameter());
    const { fallback } = this.fast;
    if (!fallback) return;
    const [backsOff, countDown] = this.unit.instruments.failGuards
      ? [this.isDueToFail]
      : isBackingOff(this, this.backoffOwner);
    this.rarely(backsOff, () => {
      countDown?.();
      this.tailCall({ target: this.unit.address(loopSymbol(fallback)), args: [base], sites: [] });
    });
  }

  protected land(backoff: Operand): Operand {
    return this.handOver(this.unit.address("rt_exit_loop"), [backoff]);
  }

  /** With no object to make, the loop fills the frame itself. */
  protected override writeInst(inst: Inst): void {
    const { op, state } = inst;
    if (
      op !== "Leave" ||
      state!.args.some((arg) => arg.rep === "state" || this.isNarrow(arg) || this.choiceBehind(arg))
    )
      return super.writeInst(inst);
    const { slots, entries } = this.plan.frame!;
    const { live, at } = state!.aux.resume!;
    live.forEach((generic, index) => this.move(this.slot(slots.get(generic)!), this.boxForFrame(state!.args[index])));
    this.return(entries.get(at)!);
  }
}

/**
 * Of a coroutine, or of a function with handlers. It takes the function's start and its own suspensions. Any other
 * entry, such as a handler, is the generic version's, which runs on the same frame and carries on from there.
 */
export class FramedWriter extends FastWriter {
  private readonly resumptions = new Map<Inst, BasicBlock>();

  constructor(
    unit: Unit,
    program: ProgramPlan,
    fast: FastGraph,
    private readonly suspensions: Suspensions,
  ) {
    super(unit, program, fast, `resume_fast_${fast.func.name}`);
    // A suspension keeps its values whole.
    if (suspensions.points.size > 0) this.narrow = new Set();
  }

  protected override choiceBehind(value: Inst): Inst | undefined {
    return this.suspensions.points.size > 0 ? undefined : super.choiceBehind(value);
  }

  protected start(): void {
    const { frame, resumableName } = this.plan;
    const [base, entry] = [(this.base = this.parameter()), this.parameter()];
    // An overflow would go to a handler that is not yet set.
    if (!frame!.hasHandlers) this.checkStack();
    const [first, generic] = [this.newBlock(), this.newColdBlock()];
    const cases = Array.from(this.suspensions.points, ([suspension, point]) => {
      const { frequency, isCold } = this.starts[suspension.block!.id];
      return [point.entry, remember(this.resumptions, suspension, () => new BasicBlock(frequency, isCold))] as const;
    });
    this.search(entry, [[0, first], ...cases], generic);
    this.bind(generic);
    this.tailCall({ target: this.unit.address(`resume_${resumableName}`), args: [base, entry], sites: [] });
    this.bind(first);
    const [backsOff, countDown] = isBackingOff(this, this.func.name);
    this.rarely(backsOff, () => {
      countDown();
      this.jump(generic);
    });
    setHandler(this, frame!, this.func.blocks[0]);
  }

  protected land(backoff: Operand): Operand {
    return this.handOver(this.unit.address("rt_exit_function"), [backoff]);
  }

  protected override writeInst(inst: Inst): void {
    if (inst.op !== "Suspend") return super.writeInst(inst);
    const { points, firstSlot } = this.suspensions;
    const { entry, kept } = points.get(inst)!;
    // A value that refines another shares its variable.
    const places = new Map(kept.map((value) => [this.locate(value), value]));
    const saved = [...places].filter((pair): pair is [Variable, Inst] => pair[0] instanceof Variable);
    saved.forEach(([, value], index) => this.move(this.slot(firstSlot + index), this.boxForFrame(value)));
    suspend(this, inst, entry, this.arg(0));
    this.bind(this.resumptions.get(inst)!);
    setHandler(this, this.plan.frame!, inst.aux.generic!.block!);
    saved.forEach(([variable, value], index) => {
      const slot = this.slot(firstSlot + index);
      this.move(
        variable,
        value.rep === "bool" ? this.truthOf(equal(slot, Word.True)) : this.convert(slot, "value", value.rep, value),
      );
    });
  }
}
