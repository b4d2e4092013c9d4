// The base cases of a recursive function: its first tests, and the short ways out that they lead to.
//
// At least half of a branching recursion's calls end there, so callers run that part themselves.
import type { Loops } from "../ir/cfg.ts";
import type { Block, Func, Inst } from "../ir/ir.ts";
import type { Family } from "../ir/op-info.ts";

/** In generic instructions. */
const MAX_SIZE = 18;

const REPEATABLE = new Set<Family>(["operator", "comparison", "read"]);

export interface BaseCases {
  readonly blocks: ReadonlySet<Block>;
  readonly size: number;
}

const sizeOf = ({ insts }: Block): number => insts.filter(({ op, info }) => op !== "Jump" && !info.prologue).length;

/** The real call runs a test again, so that may only read and compute. */
function isRepeatable({ insts }: Block): boolean {
  const onlyComputes = ({ op, info }: Inst): boolean =>
    info.family ? REPEATABLE.has(info.family) : !info.readBy && op !== "Intrinsic" && op !== "Throw";
  return insts.every(onlyComputes);
}

export function findBaseCases(func: Func, loops: Loops): BaseCases | undefined {
  const blocks = new Set<Block>();
  let size = 0;
  for (const block of func.blocks) {
    const returns = block.terminator.op === "Return" && block.insts.every(({ op }) => op !== "Call");
    const isNext = block.preds.every((pred) => blocks.has(pred)) && !loops.innermost.has(block);
    if (!isNext || !(returns || isRepeatable(block)) || size + sizeOf(block) > MAX_SIZE) continue;
    blocks.add(block);
    size += sizeOf(block);
  }
  const useful = new Set([...blocks].filter(({ terminator }) => terminator.op === "Return"));
  for (const block of useful) for (const pred of block.preds) useful.add(pred);
  if (useful.size === 0) return undefined;
  return { blocks: useful, size: [...useful].reduce((sum, block) => sum + sizeOf(block), 0) };
}
