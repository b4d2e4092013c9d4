// Loops that only drive other work, and so gain nothing from a fast version of their own. These are guesses.
import { Dominators, type Loop } from "../ir/cfg.ts";
import type { Func, Inst } from "../ir/ir.ts";

/** As in `for (const name of ["a", "b"])`. A list that is named elsewhere may have grown. */
export function runsOverLiteral(func: Func, { header }: Loop): boolean {
  const source = header.insts.find(({ op }) => op === "IterationStep")?.args[0];
  const list = source?.op === "IterationSource" ? source.args[0] : undefined;
  if (list?.op !== "NewArray") return false;
  return func.allInsts().every(({ info, args }) => info.family === "iteration" || !args.includes(list));
}

function isPrinting({ op, args: [callee, receiver] }: Inst): boolean {
  const isMethodCall = op === "Call" && callee.op === "GetProperty";
  return isMethodCall && receiver.op === "GetGlobalProperty" && receiver.aux.key === "console";
}

/** Output takes far longer than the loop's own steps. What the loop calls may still be hot. */
function printsEachTime(func: Func, { blocks, latches }: Loop): boolean {
  const printing = [...blocks].filter(({ insts }) => insts.some(isPrinting));
  if (printing.length === 0) return false;
  const dominators = new Dominators(func);
  return printing.some((block) => latches.every((latch) => dominators.dominates(block, latch)));
}

export function onlyDrives(func: Func, loop: Loop): boolean {
  return runsOverLiteral(func, loop) || printsEachTime(func, loop);
}
