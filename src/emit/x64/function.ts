// The generic version of a function as machine code: its stack frame, its blocks and the edges between them.
import { Offset, Slot } from "../../../layout/machine.ts";
import { findLoops } from "../../ir/cfg.ts";
import { type Block, type Func, type Inst, isConstant } from "../../ir/ir.ts";
import type { FunctionPlan } from "../../prepare/plan.ts";
import { loopSymbol } from "../resumable.ts";
import { Arithmetic, Condition, Label, Memory, Reg } from "./assembler.ts";
import { readArguments } from "./calls.ts";
import { branchOn, isFused } from "./conditions.ts";
import { writeOp } from "./ops.ts";
import { callRuntime } from "./runtime-calls.ts";
import { findSwitch, search, type Switch, writeSwitch } from "./switches.ts";
import type { MachineUnit } from "./unit.ts";
import { FRAME, SAVED_FRAME, Writer } from "./writer.ts";

/** Free at the end of a block. */
const SPARE_REGISTERS = [Reg.Rcx, Reg.Rdx, Reg.Rsi, Reg.Rdi, Reg.R8, Reg.R9, Reg.R10];
const HANDLER = Memory.at(FRAME, 8 * Slot.Handler);

class FunctionWriter extends Writer {
  /** These are by block id. A block that only jumps on has the label of its target. */
  private readonly labels: Label[] = [];
  private readonly switches = new Map<Block, Switch>();
  private readonly entryLabels: Label[];
  private readonly dispatch = new Label();

  constructor(
    unit: MachineUnit,
    func: Func,
    private readonly plan: FunctionPlan,
    funcs: ReadonlyMap<string, Func>,
  ) {
    super(unit, func, plan.frame, funcs);
    this.entryLabels = Array.from(plan.frame?.entries ?? [], () => new Label());
  }

  write(name: string): void {
    const { asm, unit, func, frame } = this;
    asm.alignWithTraps(16);
    const start = asm.length;
    const setFrameSize = asm.enter();
    // An overflow in a function with handlers would go to one that is not yet set, or to the one being entered.
    if (!frame?.hasHandlers) this.checkStack();
    if (frame) this.enterFrame();
    else readArguments(this);

    const blocks = this.chooseBlocks();
    const loops = func.info.role === "module" ? findLoops(func).innermost : undefined;
    blocks.forEach((block, index) => {
      this.isRepeated = loops?.has(block) ?? true;
      this.writeBlock(block, blocks[index + 1] && this.labels[blocks[index + 1].id]);
    });
    this.writeDeferred();
    setFrameSize(1 + this.slots.count + this.listSize);
    unit.file.define(name, "function", asm, start);
  }

  private checkStack(): void {
    const { asm, unit } = this;
    const overflow = this.later(() => {
      asm.move(Reg.Rsp, Reg.Rbp);
      this.call("rt_throw_stack_overflow");
      this.markPosition(this.func.info.start);
      asm.trap();
    });
    asm.compute(Arithmetic.Compare, Reg.Rsp, unit.variable("rt_stack_limit"));
    asm.jumpIf(Condition.Below, overflow);
  }

  private setHandler({ handler }: Block): void {
    if (this.frame!.hasHandlers)
      this.asm.storeNumber(HANDLER, handler ? this.frame!.entries.get(handler.insts[0])! : 0);
  }

  private enterFrame(): void {
    const { asm, frame, entryLabels } = this;
    asm.store(SAVED_FRAME, FRAME);
    asm.move(FRAME, Reg.Rdi);
    asm.move(Reg.Rax, Reg.Rsi, 32);
    asm.bind(this.dispatch);
    const targets = Array.from(frame!.entries, ([point, entry]) =>
      frame!.hasHandlers ? this.later(() => this.setHandler(point.block!), entryLabels[entry]) : entryLabels[entry],
    );
    const cases = targets.map((target, entry) => [entry, target] as const);
    search(this, cases, targets[0]);
  }

  private fastLoopAt(block: Block): string | undefined {
    const graph = this.plan.loops.find(({ loop }) => loop!.header === block);
    return graph && loopSymbol(graph);
  }

  private changesHandler(block: Block): boolean {
    return block.preds.some((pred) => pred.handler !== block.handler);
  }

  private readonly isPlain = (block: Block): boolean =>
    block.phis.length === 0 &&
    (!this.frame || !(this.changesHandler(block) || block.insts.some((inst) => this.frame!.entries.has(inst))));

  /** Gives every block its label, and returns those that need code. */
  private chooseBlocks(): Block[] {
    const { labels, func } = this;
    const absorbed = new Set<Block>();
    for (const block of func.blocks) {
      const found = absorbed.has(block) ? undefined : findSwitch(this, block, this.isPlain);
      if (!found) continue;
      this.switches.set(block, found);
      for (const each of found.blocks.slice(1)) absorbed.add(each);
    }
    const needed: Block[] = [];
    for (let index = func.blocks.length - 1; index >= 0; index--) {
      const block = func.blocks[index];
      const [target] = block.succs;
      const onlyJumps = index > 0 && block.insts.length === 1 && block.terminator.op === "Jump" && this.isPlain(block);
      const forward = onlyJumps && target.phis.length === 0 ? labels[target.id] : undefined;
      labels[block.id] = forward ?? new Label();
      if (!forward && !absorbed.has(block)) needed.push(block);
    }
    return needed.toReversed();
  }

  private callFastLoop(name: string): void {
    const { asm, unit } = this;
    const wait = unit.variable(unit.support.backoffSymbol(this.func.name), Offset.BackoffWait);
    this.withRareCase(
      (backingOff) => {
        asm.compare(wait, 0, 32);
        asm.jumpIf(Condition.NotEqual, backingOff);
        asm.move(Reg.Rdi, FRAME);
        this.call(name);
        this.markPosition(undefined);
        asm.jump(this.dispatch);
      },
      () => asm.computeWithNumber(Arithmetic.Subtract, wait, 1, 32),
    );
  }

  private writeBlock(block: Block, next: Label | undefined): void {
    const { asm, frame } = this;
    const { insts } = block;
    asm.bind(this.labels[block.id]);
    this.held = undefined;
    if (frame && this.changesHandler(block)) this.setHandler(block);
    const fastLoop = frame && this.fastLoopAt(block);
    if (fastLoop) this.callFastLoop(fastLoop);
    for (let index = 0; index < insts.length; index++) {
      const inst = insts[index];
      const { info } = inst;
      const entry = frame?.entries.get(inst);
      if (entry !== undefined) {
        asm.bind(this.entryLabels[entry]);
        this.held = undefined;
      }
      if (info.terminator) this.writeTerminator(inst, next);
      else if (!info.prologue && !isFused(this, inst, insts[index + 1]) && this.matters(inst)) writeOp(this, inst);
    }
  }

  private matters(inst: Inst): boolean {
    // A test that is fused with a `Not` is written by it.
    return this.isUsed(inst) || inst.info.throws || inst.info.writes !== 0 || inst.op === "Not";
  }

  private writeTerminator(inst: Inst, next: Label | undefined): void {
    const block = inst.block!;
    const found = this.switches.get(block);
    if (found) return writeSwitch(this, found, (from, index) => this.edge(from, index));
    switch (inst.op) {
      case "Branch":
        return branchOn(this, inst.args[0], { yes: this.edge(block, 0), no: this.edge(block, 1), next });
      case "Return":
        this.load(Reg.Rax, inst.args[0]);
        return this.leave();
      case "Throw":
        callRuntime(this, inst);
        return this.asm.trap();
      default: {
        const [target] = block.succs;
        this.assignPhis(block, target);
        if (this.labels[target.id] !== next) this.asm.jump(this.labels[target.id]);
      }
    }
  }

  private edge(from: Block, index: number): Label {
    const to = from.succs[index];
    return to.phis.length === 0 ? this.labels[to.id] : this.later(() => this.assignPhis(from, to), this.labels[to.id]);
  }

  /** All are read before any is written, since one's home may hold the source of another. */
  private assignPhis(from: Block, to: Block): void {
    if (to.phis.length === 0) return;
    const { asm } = this;
    const index = to.preds.indexOf(from);
    const phis = to.phis.filter((phi) => phi.args[index] !== phi && this.homeOf(phi));
    const waiting =
      phis.length > 1 ? phis.filter(({ args }) => !isConstant(args[index]) && args[index] !== this.held) : [];
    waiting.forEach(({ args }, at) => {
      if (at < SPARE_REGISTERS.length) this.load(SPARE_REGISTERS[at], args[index]);
      else asm.push(this.operand(args[index]));
    });
    for (let at = waiting.length - 1; at >= 0; at--) {
      if (at < SPARE_REGISTERS.length) asm.store(this.homeOf(waiting[at])!, SPARE_REGISTERS[at]);
      else asm.pop(this.homeOf(waiting[at])!);
    }
    const moved = new Set(waiting);
    for (const phi of phis) if (!moved.has(phi)) this.copy(this.homeOf(phi)!, phi.args[index]);
  }
}

/** With a frame in its plan, the code is resumable; otherwise it is an entry. `funcs` are the program's, by name. */
export function assembleFunction(
  unit: MachineUnit,
  name: string,
  func: Func,
  plan: FunctionPlan,
  funcs: ReadonlyMap<string, Func>,
): void {
  new FunctionWriter(unit, func, plan, funcs).write(name);
}
