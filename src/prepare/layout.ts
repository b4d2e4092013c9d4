// The order in which a graph's blocks lie in memory, and how often each is guessed to run.
import type { Loop, Loops } from "../ir/cfg.ts";
import type { Block, Graph } from "../ir/ir.ts";
import { Type } from "../ir/types.ts";

const TRIPS = 8;
/** A long chain of tests makes no block rarer than this, next to its loop's header. */
const LEAST_SHARE = 1 / 4;
const COLD_SHARE = 1 / 32;
const MAX_DEPTH = 6;

export interface Layout {
  readonly order: readonly Block[];
  /** These two are by block id. */
  readonly frequencies: readonly number[];
  readonly isCold: readonly boolean[];
  /** The first blocks of the innermost loops. */
  readonly loopStarts: ReadonlySet<Block>;
}

/** An index that is out of bounds, or a hole among elements. */
function isUnlikelyEdge(from: Block, to: Block): boolean {
  const { op, args } = from.terminator;
  if (op !== "Branch") return op === "Try" && to === from.succs[1];
  const [test] = args;
  if (test.op === "InBounds") return to === from.succs[1];
  return (
    test.op === "IsType" &&
    test.aux.types === Type.Hole &&
    test.args[0].info.family !== "iteration" &&
    to === from.succs[0]
  );
}

function findCold({ blocks }: Graph): boolean[] {
  const isCold: boolean[] = [];
  for (let index = blocks.length - 1; index > 0; index--) {
    const { id, succs, terminator } = blocks[index];
    isCold[id] =
      succs.length > 0 ? succs.every((next) => isCold[next.id]) : terminator.op === "Throw" || terminator.op === "Exit";
  }
  isCold[blocks[0].id] = false;
  for (const block of blocks) {
    const { id, preds } = block;
    isCold[id] ||= preds.length > 0 && preds.every((pred) => isCold[pred.id] || isUnlikelyEdge(pred, block));
  }
  return isCold;
}

function guessFrequencies({ blocks }: Graph, { innermost }: Loops, isCold: readonly boolean[]): number[] {
  /** Next to the header of the block's loop. */
  const shares: number[] = [];
  const frequencies: number[] = [];
  for (const block of blocks) {
    const loop = innermost.get(block);
    let share = block.preds.length === 0 || loop?.header === block ? 1 : 0;
    for (const pred of share === 0 ? block.preds : []) {
      const isShared = pred.succs.every((next) => !isCold[next.id] && (!loop || loop.blocks.has(next)));
      share += innermost.get(pred) !== loop ? 1 : shares[pred.id] / (isShared ? pred.succs.length : 1);
    }
    shares[block.id] = Math.min(1, share);
    const scale = TRIPS ** Math.min(MAX_DEPTH, loop?.depth ?? 0);
    frequencies[block.id] = scale * (isCold[block.id] ? COLD_SHARE : Math.max(LEAST_SHARE, shares[block.id]));
  }
  return frequencies;
}

/** A loop's blocks lie together. Its test goes after its body, so that an iteration takes one jump and not two. */
function arrange(blocks: Iterable<Block>, own: Loop | undefined, loops: Loops, loopStarts: Set<Block>): Block[] {
  const order: Block[] = [];
  for (const block of blocks) {
    const loop = loops.innermost.get(block);
    if (loop === own) order.push(block);
    else if (loop?.header === block && loop.parent === own)
      for (const inner of arrange(loop.blocks, loop, loops, loopStarts)) order.push(inner);
  }
  if (!own) return order;
  const last = order[order.length - 1];
  const testsFirst = own.header.succs.some((next) => !own.blocks.has(next));
  if (testsFirst && last.succs.length === 1 && own.latches.includes(last)) order.push(order.shift()!);
  if (own.children.length === 0) loopStarts.add(order[0]);
  return order;
}

export function planLayout(graph: Graph, loops: Loops): Layout {
  const isCold = findCold(graph);
  const loopStarts = new Set<Block>();
  const order = loops.all.length === 0 ? graph.blocks : arrange(graph.blocks, undefined, loops, loopStarts);
  return { order, frequencies: guessFrequencies(graph, loops, isCold), isCold, loopStarts };
}
