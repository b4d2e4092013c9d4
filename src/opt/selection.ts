// Chooses what gets a fast version: all code that can be hot. Only size holds anything back.
import { findLoops } from "../ir/cfg.ts";
import { type Block, type Func, hasHandlers, isCoroutine } from "../ir/ir.ts";
import type { Flow } from "../predict/flow.ts";
import { estimateHeat } from "../predict/heat.ts";
import { isOwn } from "../predict/origins.ts";
import { estimateGain } from "./gain.ts";

/** In generic instructions. Past this, what a function's exits must keep grows faster than the function. */
export const MAX_FUNCTION_SIZE = 6000;
/** Recorded code is hot if its instructions ran this often. */
const MIN_RUNS = 50;

/** The share of a package's function that a fast version must improve, to be worth its size. */
const MIN_GAIN = 0.45;

export function needsFrame(func: Func): boolean {
  return isCoroutine(func) || hasHandlers(func) || func.info.role === "module";
}

export function sizeOf(blocks: Iterable<Block>): number {
  let size = 0;
  for (const { phis, insts } of blocks) size += phis.length + insts.length - Number(insts.at(-1)!.op === "Jump");
  return size;
}

/** Hottest first. With `everything`, however cold. */
export function selectFunctions(flow: Flow, everything: boolean): Func[] {
  const sizeIfFast = (func: Func): number => {
    const { observed } = flow.summary(func);
    const blocks = func.info.role === "module" ? [...findLoops(func).innermost.keys()] : func.blocks;
    return sizeOf(blocks.filter((block) => !observed?.isAbandoned(block)));
  };
  const heat = estimateHeat(flow);
  const canBeHot = (func: Func): boolean => {
    const recorded = flow.observations?.funcs.get(func);
    if (recorded) return recorded.work >= MIN_RUNS * Math.max(1, sizeIfFast(func));
    // The recorded run may have left out a whole mode of the program.
    if (heat.get(func) === 0 || isOwn(func)) return heat.get(func)! > 0;
    return !flow.observations && (func.info.wantsSpeed || estimateGain(flow, func) >= MIN_GAIN);
  };
  // What has no place in the source is the glue that links modules.
  const isWanted = (func: Func): boolean => (everything ? func.info.end > 0 : canBeHot(func));
  return [...heat.keys()]
    .filter((func) => isWanted(func) && sizeIfFast(func) <= MAX_FUNCTION_SIZE)
    .toSorted((a, b) => heat.get(b)! - heat.get(a)! || a.instCount - b.instCount);
}
