// Where a fast function checks the stack: as late as it can, so that a path that calls nothing, such as the
// base case of a recursion, needs no frame.
import { Dominators, findLoops } from "../ir/cfg.ts";
import type { Block, Graph } from "../ir/ir.ts";

export function blockForStackCheck(graph: Graph): Block | undefined {
  const calling = graph.blocks.filter((block) => block.insts.some(({ info }) => info.throws));
  const dominators = new Dominators(graph);
  const { innermost } = findLoops(graph);
  let [block] = calling;
  while (block && (innermost.has(block) || !calling.every((each) => dominators.dominates(block, each))))
    block = dominators.parent(block);
  return block;
}
