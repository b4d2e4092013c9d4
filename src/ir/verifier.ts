// Checks what every stage may assume of a graph:
//
// - a block ends in exactly one terminator with the right number of successors, and edges are recorded at both ends;
// - a phi has one argument for each predecessor, and a loop's first predecessor is the only one from outside;
// - a value is defined, with a result, before every use on every path;
// - the ops that read the calling convention come first in the entry block;
// - an instruction has the arguments and the aux that its row asks for;
// - a representation holds only the types that it can; addresses and states go only where they are wanted; and once
//   conversions are instructions, every argument is in the representation that its user wants;
// - an instruction has a state only if it can exit, and a state has a value for each that is live where it resumes;
// - no exit would run an effect again, and no address is used after a collection may have moved what it points to.
import { Dominators } from "./cfg.ts";
import { type Block, type Graph, type Inst, isConstant } from "./ir.ts";
import { Heap } from "./op-info.ts";
import { wantedRep } from "./operands.ts";
import { printGraph } from "./printer.ts";
import { isSubtype, TYPE_OF_REP } from "./types.ts";

const SUCCESSOR_COUNTS: Partial<Record<Inst["op"], number>> = { Jump: 1, Branch: 2, Try: 2 };
/** An exit may follow a write to these parts with an older state: the generic code repeats it, or does not need it. */
const REPEATABLE_WRITES = Heap.Address;

class Verifier {
  private readonly dominators: Dominators;
  private readonly positions: Map<Inst, number>;

  constructor(
    private readonly title: string,
    private readonly graph: Graph,
  ) {
    this.dominators = new Dominators(graph);
    this.positions = new Map(graph.allInsts().map((inst, index) => [inst, index]));
  }

  private check(holds: boolean, problem: string, inst?: Inst): void {
    if (holds) return;
    throw new Error(`invalid IR: ${problem}${inst ? ` (${inst.op})` : ""}\n${printGraph(this.title, this.graph)}`);
  }

  private checkEdges(block: Block): void {
    const { succs, preds, terminator } = block;
    this.check(block.insts.length > 0, "an empty block");
    this.check(succs.length === (SUCCESSOR_COUNTS[terminator.op] ?? 0), "the wrong number of successors", terminator);
    for (const successor of succs) this.check(successor.preds.includes(block), "an edge that its target does not know");
    for (const pred of preds) this.check(pred.succs.includes(block), "an edge that its origin does not know");
    const entries = preds.filter((pred) => !this.dominators.isBackEdge(pred, block));
    if (entries.length < preds.length)
      this.check(entries.length === 1 && entries[0] === preds[0], "a loop with no preheader in first place");
  }

  private checkUse(value: Inst, user: Inst, block: Block, before: number): void {
    if (isConstant(value)) return;
    const { positions } = this;
    this.check(positions.has(value) && value.rep !== "none", `a use of ${value.op}, which gives no value here`, user);
    const isAvailable =
      value.block === block ? positions.get(value)! < before : this.dominators.dominates(value.block!, block);
    this.check(isAvailable, `a use that its definition, ${value.op}, does not dominate`, user);
  }

  private checkOperands(inst: Inst): void {
    const { info, args, aux } = inst;
    this.check(inst.op !== "Unborn", "an object that was never allocated", inst);
    const fits = args.length === info.args.length || (args.length > info.args.length && info.rest !== undefined);
    this.check(
      fits && (!aux.signature || args.length === aux.signature.parameters.length),
      "the wrong number of arguments",
      inst,
    );
    for (const field of info.aux ?? []) this.check(field in aux, `no ${field} in the aux`, inst);
    const held = TYPE_OF_REP[inst.rep];
    this.check(
      held === undefined || inst.op === "CallFast" || isSubtype(inst.type, held),
      "a type that its representation cannot hold",
      inst,
    );
    args.forEach((arg, index) => {
      const wanted = wantedRep(this.graph, inst, index);
      const isSpecial = [wanted, arg.rep].some((rep) => rep === "pointer" || rep === "state");
      const mustMatch = isSpecial || (this.graph.hasConversions && !isConstant(arg));
      this.check(!mustMatch || wanted === arg.rep, `argument ${index} is ${arg.rep} where ${wanted} is wanted`, inst);
      this.check(arg.rep !== "state" || inst.rep === "state", "a state as a value", inst);
    });
  }

  private checkState(inst: Inst): void {
    const { op, info, state, aux, args } = inst;
    if (state) this.check(state.op === "State" && Boolean(info.exits || info.terminator), "a misplaced state", inst);
    const alwaysExits = op === "Exit" || op === "Leave";
    this.check(!alwaysExits || state !== undefined, "an exit with no state", inst);
    if (op !== "State") return;
    const { live, constructs, variableCount = 0 } = aux.resume!;
    const count = live.length + Number(constructs === true) + variableCount;
    const own = args.at(-1)?.op === "State" ? args.slice(0, -1) : args;
    this.check(own.length === count, "a state that does not match what is live", inst);
    this.check(
      own.every((arg) => arg.op !== "State" && arg.rep !== "pointer"),
      "a state that holds what is no value",
      inst,
    );
  }

  /** Within a block, which is where passes put and move effects. */
  private checkOrder({ insts }: Block): void {
    let [lastEffect, lastCollection] = [-1, -1];
    for (const inst of insts) {
      const { state, info, args } = inst;
      const isLocal = (value: Inst): boolean => value.block === inst.block;
      if (state && lastEffect >= 0)
        this.check(
          isLocal(state) && this.positions.get(state)! > lastEffect,
          "an exit to a state from before an effect",
          inst,
        );
      for (const address of args.filter(({ rep }) => rep === "pointer" && lastCollection >= 0))
        this.check(
          isLocal(address) && this.positions.get(address)! > lastCollection,
          "an address from before a collection",
          inst,
        );
      if (info.writes & ~REPEATABLE_WRITES) lastEffect = this.positions.get(inst)!;
      if (info.collects) lastCollection = this.positions.get(inst)!;
    }
  }

  run(): void {
    const { graph, positions } = this;
    for (const block of graph.blocks) {
      this.checkEdges(block);
      for (const phi of block.phis) {
        this.check(phi.args.length === block.preds.length, "a phi that does not match its block's predecessors");
        phi.args.forEach((arg, index) => this.checkUse(arg, phi, block.preds[index], Infinity));
        this.checkOperands(phi);
      }
      block.insts.forEach((inst, index) => {
        this.check(inst.block === block, "an instruction that names another block", inst);
        this.check(
          Boolean(inst.info.terminator) === (inst === block.terminator),
          "a misplaced or missing terminator",
          inst,
        );
        const inPrologue = block === graph.blocks[0] && (index === 0 || block.insts[index - 1].info.prologue === true);
        this.check(!inst.info.prologue || inPrologue, "a late read of the calling convention", inst);
        for (const arg of inst.state ? [...inst.args, inst.state] : inst.args)
          this.checkUse(arg, inst, block, positions.get(inst)!);
        this.checkOperands(inst);
        this.checkState(inst);
      });
      this.checkOrder(block);
    }
  }
}

export function verifyGraph(title: string, graph: Graph): void {
  new Verifier(title, graph).run();
}
