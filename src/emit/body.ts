// The blocks of one graph as a procedure: where its values are, and how control passes between its blocks.
import { Counter } from "../../layout/machine.ts";
import { findLoops, type Loops } from "../ir/cfg.ts";
import { type Block, type Inst, isConstant } from "../ir/ir.ts";
import { Heap } from "../ir/op-info.ts";
import type { Rep } from "../ir/types.ts";
import type { Destination } from "../lir/builder.ts";
import { below, Chain, type Condition, differs, Negation, Split } from "../lir/conditions.ts";
import { BasicBlock, Format, Memory, Opcode, type Operand, STACK_POINTER, type Variable } from "../lir/lir.ts";
import { planLayout } from "../prepare/layout.ts";
import { placeOf } from "../report/reasons.ts";
import { bankOfRep, Emitter, type Inlining, isOperand, type Outcome } from "./emitter.ts";
import { findFlag, type Flag } from "./flags.ts";
import { DEFINITIONS } from "./ops/definitions.ts";
import { findSwitch, writeSwitch } from "./switches.ts";

export type Home = Variable | Memory;

function isSamePlace(a: Operand, b: Home): boolean {
  return a === b || (a instanceof Memory && b instanceof Memory && a.offset === b.offset);
}

export abstract class BodyWriter extends Emitter {
  /** By instruction id. */
  protected readonly operands: (Operand | undefined)[] = Array<undefined>(this.graph.instCount);
  /** The truth values that their one user evaluates, so that it can branch on them. */
  private readonly fused = new Set<Inst>();
  /** By block id. */
  protected readonly starts: BasicBlock[] = [];
  /** The blocks that have become part of an earlier block's switch or flag. */
  private readonly absorbed = new Set<Block>();
  private users: ((value: Inst) => readonly Inst[]) | undefined = undefined;
  protected loops!: Loops;

  /** How much the ops of this block have in line. */
  protected abstract inliningIn(block: Block): Inlining;

  usersOf(value: Inst): readonly Inst[] {
    return (this.users ??= this.graph.findUsers())(value);
  }

  exit(): Destination {
    throw new Error("only a fast version has exits");
  }

  slot(_index: number): Memory {
    throw new Error("only a resumable function has a frame");
  }

  isNarrow(_value: Inst): boolean {
    return false;
  }

  // Values.

  /** The slot of a value that lives in the frame, boxed. */
  protected slotFor(_value: Inst): Memory | undefined {
    return undefined;
  }

  protected repOf(value: Inst): Rep {
    return this.operands[value.id] instanceof Memory ? "value" : value.rep;
  }

  protected locate(value: Inst): Operand {
    return this.operands[value.id] ?? this.truthOf(this.test(value));
  }

  test(value: Inst): Condition {
    if (isConstant(value)) return Boolean(value.aux.value);
    if (!this.fused.has(value)) return this.truthOfOperand(this.operands[value.id]!, this.repOf(value), value.type);
    return this.onBehalfOf(value, () => {
      const outcome = DEFINITIONS.get(value.op)!(this, value);
      return isOperand(outcome) ? differs(outcome, 0) : outcome!;
    });
  }

  /** Whatever part of the condition is evaluated later finds its own instruction to be the present one. */
  private onBehalfOf(inst: Inst, condition: Condition): Condition {
    if (condition instanceof Negation) return new Negation(this.onBehalfOf(inst, condition.inner));
    if (condition instanceof Chain)
      return new Chain(
        condition.decisive,
        condition.parts.map((part) => this.onBehalfOf(inst, part)),
      );
    if (condition instanceof Split) {
      const { decides, usual, rare } = condition;
      return new Split(this.onBehalfOf(inst, decides), this.onBehalfOf(inst, usual), this.onBehalfOf(inst, rare));
    }
    if (typeof condition !== "function") return condition;
    return () => {
      const present = this.inst;
      this.inst = inst;
      const evaluated = condition();
      this.inst = present;
      return this.onBehalfOf(inst, evaluated);
    };
  }

  protected define(inst: Inst, outcome: Outcome): void {
    if (inst.rep === "none") return;
    const operand = isOperand(outcome) ? outcome : this.truthOf(outcome!);
    const slot = this.slotFor(inst);
    if (slot) this.operands[inst.id] = this.move(slot, this.convert(operand, inst.rep, "value", inst));
    else this.operands[inst.id] = operand instanceof Memory ? this.copy(operand, bankOfRep(inst.rep)) : operand;
  }

  protected homeOf(phi: Inst): Home {
    return (this.operands[phi.id] ??= this.slotFor(phi) ?? this.variable(bankOfRep(phi.rep))) as Home;
  }

  /** The phi that a block does nothing but branch on. Each way into such a block takes that branch for itself. */
  private decidingPhi(block: Block): Inst | undefined {
    const { insts, phis, terminator } = block;
    if (phis.length === 0 || terminator.op !== "Branch" || insts.length > 2 || !this.isPlain(block)) return undefined;
    const [test] = terminator.args;
    const isConverted =
      insts.length === 2 && test === insts[0] && test.op === "Convert" && this.usersOf(test).length === 1;
    const phi = isConverted ? test.args[0] : insts.length === 1 ? test : undefined;
    return phi?.block === block && phi.op === "Phi" && this.loops.innermost.get(block)?.header !== block
      ? phi
      : undefined;
  }

  /** Whether the next instruction with code is the value's only user, and wants only its truth. */
  private isFusible(value: Inst, index: number): boolean {
    const users = this.usersOf(value);
    if (value.rep !== "bool" || users.length !== 1 || value.state || this.slotFor(value) || !DEFINITIONS.has(value.op))
      return false;
    const [user] = users;
    const { insts } = value.block!;
    let next = index + 1;
    while (insts[next].rep === "state") next++;
    if (user.op === "Phi")
      return (
        insts[next].op === "Jump" &&
        this.decidingPhi(insts[next].block!.succs[0]) === user &&
        this.usersOf(user).length === 1
      );
    if (user.info.args[user.args.indexOf(value)] !== "bool" || user.block !== value.block) return false;
    const { reads, writes, collects } = value.info;
    const isTimeless =
      (reads | writes) === Heap.None &&
      !collects &&
      !value.args.some((arg) => this.fused.has(arg) || this.slotFor(arg));
    return isTimeless || (user === insts[next] && user.args.length === 1);
  }

  // Control.

  /** Nothing but the block's own instructions runs in it, and nothing resumes there. */
  isPlain(_block: Block): boolean {
    return true;
  }

  /** All are read before any is written, since one's home may hold the source of another. */
  private assignPhis(to: Block, index: number, skipped: Inst | undefined): void {
    const phis = to.phis.filter((phi) => phi !== skipped && phi.args[index] !== phi);
    const homes = phis.map((phi) => this.homeOf(phi));
    const sources = phis.map((phi, at) => {
      const source = this.use(phi.args[index], this.repOf(phi));
      return homes.some((home, other) => other < at && isSamePlace(source, home)) ? this.copy(source) : source;
    });
    homes.forEach((home, at) => isSamePlace(sources[at], home) || this.move(home, sources[at]));
  }

  /** Runs on the way into a loop, once its phis have their first values. */
  protected enterLoop(header: Block): void {
    const loop = this.loops.innermost.get(header);
    if (loop?.header !== header || loop.parent || !this.func.source) return;
    // A dead pointer that outlasts a long loop could keep alive all that the loop links to it.
    const collects = [...loop.blocks].some(({ insts }) => insts.some(({ info }) => info.collects));
    if (collects) this.emit(Opcode.Scrub, Format.I64);
  }

  private follow(from: Block, to: Block): void {
    const index = to.preds.indexOf(from);
    const deciding = this.decidingPhi(to);
    this.assignPhis(to, index, deciding && this.usersOf(deciding).length === 1 ? deciding : undefined);
    if (deciding) return this.branch(to, this.test(deciding.args[index]));
    if (index === 0) this.enterLoop(to);
    this.jump(this.starts[to.id]);
  }

  /** Returns the block to jump to, and adds to `pending` what must then be written there. */
  edge(from: Block, to: Block, pending: (() => void)[]): BasicBlock {
    const target = this.starts[to.id];
    if (to.phis.length === 0) return target;
    const block = new BasicBlock(Math.min(this.block.frequency, target.frequency), this.block.isCold || target.isCold);
    pending.push(() => {
      this.bind(block);
      this.follow(from, to);
    });
    return block;
  }

  private branch(block: Block, condition: Condition): void {
    const pending: (() => void)[] = [];
    const [yes, no] = block.succs.map((successor) => this.edge(block, successor, pending));
    this.jumpUnless(condition, no);
    this.jump(yes);
    for (const write of pending) write();
  }

  private setFlag({ succs }: Block, { phi, sense }: Flag, condition: Condition): void {
    const merge = phi.block!;
    const truth = this.truthOf(condition, sense);
    this.assignPhis(merge, 0, phi);
    this.move(this.homeOf(phi), truth);
    this.jump(this.starts[merge.id]);
    for (const arm of succs) this.absorbed.add(arm);
  }

  checkStack(): void {
    this.rarely(below(STACK_POINTER, this.global("rt_stack_limit")), () => {
      const sites = this.callSites(this.func.info.start, { func: this.func });
      this.call({ target: this.unit.address("rt_throw_stack_overflow"), args: [], sites });
      this.terminate(Opcode.Trap);
    });
  }

  protected writeInst(inst: Inst): void {
    const block = inst.block!;
    switch (inst.op) {
      case "Jump":
      case "Try":
        return this.follow(block, block.succs[0]);
      case "Branch": {
        const flag = findFlag(this, block);
        const condition = this.test(inst.args[0]);
        return flag && !this.decidingPhi(flag.phi.block!)
          ? this.setFlag(block, flag, condition)
          : this.branch(block, condition);
      }
      case "Return":
        return this.return(this.arg(0));
      case "Throw":
        this.run("rt_throw", this.args());
        return void this.terminate(Opcode.Trap);
    }
    if (inst.info.throws && inst.info.family !== "call") this.count(Counter.RuntimeCalls);
    this.define(inst, DEFINITIONS.get(inst.op)!(this, inst));
  }

  protected startBlock(block: Block): void {
    this.count(Counter.GenericSteps, block.insts.length);
  }

  /** Runs ahead of each instruction, even one that has no code where it stands. */
  protected startInst(_inst: Inst): void {}

  private writeBlock(block: Block): void {
    this.bind(this.starts[block.id]);
    this.inlining = this.inliningIn(block);
    this.startBlock(block);
    const found = findSwitch(this, block);
    const { insts } = block;
    for (let index = 0; index < insts.length; index++) {
      const inst = (this.inst = insts[index]);
      if (inst.rep === "state" || inst.info.prologue) continue;
      if (this.unit.instruments.debug)
        this.place = placeOf(inst.origin ?? { func: this.func }, inst.position) ?? this.place;
      this.startInst(inst);
      if (inst === found?.tests[0]) continue;
      if (found && inst === block.terminator) writeSwitch(this, found);
      else if (!inst.info.terminator && this.isFusible(inst, index)) this.fused.add(inst);
      else this.writeInst(inst);
    }
    for (const test of found?.tests.slice(1) ?? []) this.absorbed.add(test.block!);
  }

  /** Makes a block for each of the graph's, and returns a function that writes them. The present one falls into them. */
  protected prepareBlocks(): () => void {
    const { graph, procedure } = this;
    this.loops = findLoops(graph);
    const { order, frequencies, isCold, loopStarts } = planLayout(graph, this.loops);
    for (const block of graph.blocks) {
      this.starts[block.id] = new BasicBlock(frequencies[block.id], isCold[block.id]);
      this.starts[block.id].startsLoop = loopStarts.has(block);
      for (const phi of block.phis) this.homeOf(phi);
    }
    return () => {
      // A value is written before its uses are, so the blocks are written in order, and rearranged afterwards.
      const placed = procedure.blocks;
      const written: BasicBlock[][] = [];
      for (const block of graph.blocks) {
        procedure.blocks = written[block.id] = [];
        if (!this.absorbed.has(block) && !this.decidingPhi(block)) this.writeBlock(block);
      }
      for (const { id } of order) for (const block of written[id]) placed.push(block);
      procedure.blocks = placed;
    };
  }
}
