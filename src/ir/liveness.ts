// Which values are still needed at each point of a generic function. The values that are live before an
// instruction are all it takes to resume there.
import { type Block, type Graph, type Inst, isConstant } from "./ir.ts";
import { remember } from "./remember.ts";

export class Liveness {
  /** Live after the block's phis have been assigned, those phis included if they are used. */
  private readonly atStart: Set<Inst>[] = [];
  private readonly atEnd: Set<Inst>[] = [];
  private readonly beforePoints = new Map<Inst, readonly Inst[]>();
  /** For a handler: the blocks that may throw to it. */
  private readonly protectedBlocks = new Map<Block, Block[]>();

  constructor(graph: Graph) {
    for (const block of graph.blocks) {
      this.atStart[block.id] = new Set();
      this.atEnd[block.id] = new Set();
      if (!block.handler) continue;
      if (!this.protectedBlocks.has(block.handler)) this.protectedBlocks.set(block.handler, []);
      this.protectedBlocks.get(block.handler)!.push(block);
    }
    for (const block of graph.blocks) {
      for (const phi of block.phis) phi.args.forEach((arg, index) => this.spread(arg, [block.preds[index]]));
      for (const inst of block.insts) {
        for (const arg of inst.args) {
          if (arg.block !== block || arg.op === "Phi") this.spread(arg, this.markAtStart(arg, block));
        }
      }
    }
  }

  /** Returns the blocks at whose end the value is now known to be live. */
  private markAtStart(value: Inst, block: Block): Block[] {
    if (isConstant(value) || this.atStart[block.id].has(value)) return [];
    if (value.block === block && value.op !== "Phi") return [];
    this.atStart[block.id].add(value);
    return value.block === block ? [] : [...block.preds, ...(this.protectedBlocks.get(block) ?? [])];
  }

  private spread(value: Inst, pending: Block[]): void {
    if (isConstant(value)) return;
    for (let block = pending.pop(); block; block = pending.pop()) {
      this.atEnd[block.id].add(value);
      for (const earlier of this.markAtStart(value, block)) pending.push(earlier);
    }
  }

  liveAtStart(block: Block): ReadonlySet<Inst> {
    return this.atStart[block.id];
  }

  liveAtEnd(block: Block): ReadonlySet<Inst> {
    return this.atEnd[block.id];
  }

  /** In order of creation. */
  liveBefore(point: Inst): readonly Inst[] {
    return remember(this.beforePoints, point, () => this.findLiveBefore(point));
  }

  private findLiveBefore(point: Inst): Inst[] {
    const block = point.block!;
    const live = new Set(this.atEnd[block.id]);
    for (let index = block.insts.length - 1; block.insts[index + 1] !== point; index--) {
      live.delete(block.insts[index]);
      for (const arg of block.insts[index].args) if (!isConstant(arg)) live.add(arg);
    }
    return [...live].toSorted((a, b) => a.id - b.id);
  }
}
