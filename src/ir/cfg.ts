// The shape of a control-flow graph: order, dominators and loops.
import type { Block, Graph } from "./ir.ts";

export function removeEdge(from: Block, to: Block): void {
  const index = to.preds.indexOf(from);
  to.preds.splice(index, 1);
  for (const phi of to.phis) phi.args.splice(index, 1);
  from.succs.splice(from.succs.indexOf(to), 1);
}

/** Sorts the blocks into reverse postorder, and drops those that nothing reaches. */
export function orderBlocks(graph: Graph): void {
  const seen = new Uint8Array(graph.blockCount);
  const postorder: Block[] = [];
  const stack = [{ block: graph.blocks[0], remaining: graph.blocks[0].succs.length }];
  seen[graph.blocks[0].id] = 1;
  while (stack.length > 0) {
    const top = stack[stack.length - 1];
    if (top.remaining === 0) {
      postorder.push(top.block);
      stack.pop();
      continue;
    }
    const next = top.block.succs[--top.remaining];
    if (!seen[next.id]) stack.push({ block: next, remaining: next.succs.length });
    seen[next.id] = 1;
  }
  for (const block of graph.blocks) {
    while (!seen[block.id] && block.succs.length > 0) removeEdge(block, block.succs[0]);
  }
  graph.blocks = postorder.toReversed();
}

/** Makes one block of each run of blocks with no branch or merge in it. The blocks must be in order. */
export function joinBlocks(graph: Graph): void {
  const absorbed = new Set<Block>();
  for (const block of graph.blocks) {
    while (!absorbed.has(block) && block.terminator.op === "Jump" && block.succs[0].preds.length === 1) {
      const [next] = block.succs;
      if (next.phis.length > 0) break;
      block.insts.pop();
      for (const inst of next.insts) block.append(inst);
      block.succs = next.succs;
      for (const after of next.succs) after.preds = after.preds.map((pred) => (pred === next ? block : pred));
      absorbed.add(next);
    }
  }
  graph.blocks = graph.blocks.filter((block) => !absorbed.has(block));
}

/** By the method of Cooper, Harvey and Kennedy. The blocks must be in order. */
export class Dominators {
  private readonly parents: Block[] = [];
  private readonly order: number[] = [];
  private readonly childLists: Block[][] = [];

  constructor(graph: Graph) {
    graph.blocks.forEach((block, index) => {
      this.order[block.id] = index;
      this.childLists[block.id] = [];
    });
    const [entry, ...others] = graph.blocks;
    this.parents[entry.id] = entry;
    // Structured source gives a reducible graph, so one pass over the forward edges is enough.
    for (const block of others) {
      const forward = block.preds.filter((pred) => !this.isBackEdge(pred, block));
      this.parents[block.id] = forward.reduce((a, b) => this.commonAncestor(a, b));
      this.childLists[this.parents[block.id].id].push(block);
    }
  }

  /** The entry is its own parent. */
  parent(block: Block): Block {
    return this.parents[block.id];
  }

  children(block: Block): readonly Block[] {
    return this.childLists[block.id];
  }

  isBackEdge(from: Block, to: Block): boolean {
    return this.order[from.id] >= this.order[to.id];
  }

  dominates(above: Block, below: Block): boolean {
    while (this.order[below.id] > this.order[above.id]) below = this.parents[below.id];
    return above === below;
  }

  private commonAncestor(a: Block, b: Block): Block {
    while (a !== b) {
      if (this.order[a.id] > this.order[b.id]) a = this.parents[a.id];
      else b = this.parents[b.id];
    }
    return a;
  }
}

export interface Loop {
  readonly header: Block;
  /** In order, with those of inner loops. */
  readonly blocks: Set<Block>;
  readonly latches: readonly Block[];
  readonly children: Loop[];
  parent: Loop | undefined;
  depth: number;
}

export interface Loops {
  /** Outer loops come before those inside them. */
  readonly all: readonly Loop[];
  readonly innermost: ReadonlyMap<Block, Loop>;
}

/** The blocks must be in order. */
export function hasLoop({ blocks, blockCount }: Graph): boolean {
  const isPassed = new Uint8Array(blockCount);
  return blocks.some(({ id, succs }) => {
    isPassed[id] = 1;
    return succs.some((next) => isPassed[next.id]);
  });
}

const NO_LOOPS: Loops = { all: [], innermost: new Map() };

export function findLoops(graph: Graph): Loops {
  if (!hasLoop(graph)) return NO_LOOPS;
  const order = new Map(graph.blocks.map((block, index) => [block, index]));
  const all: Loop[] = [];
  const innermost = new Map<Block, Loop>();
  for (const [header, index] of order) {
    const latches = header.preds.filter((pred) => order.get(pred)! >= index);
    if (latches.length === 0) continue;
    const members = new Set([header, ...latches]);
    for (const block of members) {
      if (block !== header) for (const pred of block.preds) members.add(pred);
    }
    const parent = innermost.get(header);
    const blocks = new Set([...members].toSorted((a, b) => order.get(a)! - order.get(b)!));
    const loop: Loop = { header, blocks, latches, children: [], parent, depth: (parent?.depth ?? 0) + 1 };
    parent?.children.push(loop);
    for (const block of blocks) innermost.set(block, loop);
    all.push(loop);
  }
  return { all, innermost };
}
