// The procedures that the optimizer's graphs of one function become.
import { planSuspensions } from "../prepare/suspensions.ts";
import { type Resumable, StubWriter } from "./entries.ts";
import { FramedWriter, FunctionWriter, LoopWriter } from "./fast.ts";
import { describeResumable, type FastWriter } from "./functions.ts";
import { loopSymbol } from "./generic.ts";

export const writeFastVersions: FastWriter = (unit, program, func) => {
  const { frame, fast, framed, loops } = program.of(func);
  const isFastEntry = program.isFastEntry(func);
  const { name } = func;
  if (fast) unit.add(new FunctionWriter(unit, program, fast, `${isFastEntry ? "f" : "fast"}_${name}`).write());
  if (fast && !isFastEntry) unit.add(new StubWriter(unit, program, func, `f_${name}`).fastEntry());
  if (!frame) return undefined;
  let started: Resumable | undefined;
  if (framed) {
    const suspensions = planSuspensions(framed, frame);
    unit.add(new FramedWriter(unit, program, framed, suspensions).write());
    started = describeResumable(unit, { name: `fast_${name}`, frameSize: suspensions.frameSize }, frame.hasHandlers);
  }
  for (const graph of loops.flatMap((loop) => (loop.fallback ? [loop, loop.fallback] : loop)))
    unit.add(new LoopWriter(unit, program, graph, loopSymbol(graph)).write());
  return started;
};
