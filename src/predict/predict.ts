// Stage 3: whole-program predictions.
import type { Inst } from "../ir/ir.ts";
import { Type } from "../ir/types.ts";
import { findConstantVariables } from "./constants.ts";
import { Flow } from "./flow.ts";
import { standsForThis } from "./idioms.ts";
import { applyLayouts, settleLayouts } from "./layouts.ts";
import type { Observations } from "./observations.ts";
import { NOTHING, UNKNOWN } from "./prediction.ts";
import type { World } from "./world.ts";

/** What is left after these is taken for code that nothing calls. */
const MAX_ESCAPE_ROUNDS = 12;

/** Code that the flow cannot see may call a lost function with anything. Each such call may lose more. */
function escapeLostFunctions(flow: Flow): void {
  for (let round = 0; round < MAX_ESCAPE_ROUNDS; round++) {
    const lost = flow.sites.filter(({ isLost, func }) => isLost && func && !flow.summary(func).escapes);
    if (lost.length === 0) return;
    flow.escape(lost.map((site) => site.prediction));
    flow.solve();
  }
}

/** It may also put anything in a lost array. */
function fillLostArrays(flow: Flow): void {
  for (const { isLost, type, elements } of flow.sites)
    if (isLost && type === Type.Array && elements.value === NOTHING) flow.write(elements, UNKNOWN);
  flow.solve();
}

/** Marks the constructor functions, and what they pass `this` to as its receiver. */
function markUnfinished(flow: Flow): void {
  const isThis = (value: Inst | undefined): boolean => value !== undefined && standsForThis(value);
  const pending = new Set(
    flow.sites.flatMap(({ instanceOf }) => (instanceOf?.info.role === "function" ? instanceOf : [])),
  );
  for (const func of pending) {
    const summary = flow.summary(func);
    summary.seesUnfinished = true;
    for (const [{ op, args }, callees] of summary.callees) {
      const isBorrowed = args[0]?.aux.key === "call" || args[0]?.aux.key === "apply";
      if (op === "Call" && isThis(args[isBorrowed ? 2 : 1])) for (const callee of callees) pending.add(callee);
    }
  }
}

export function predict(world: World, ignoresHints: boolean, observations?: Observations): Flow {
  findConstantVariables(world);
  const flow = new Flow(world, ignoresHints, observations);
  const funcs = [...world.funcs.values()];
  for (const func of funcs) if (func.info.role === "module") flow.callFunc(func, NOTHING, [], UNKNOWN);
  flow.solve();
  escapeLostFunctions(flow);
  flow.isGuessing = true;
  // What nothing was seen to call is called from somewhere unseen. Outer functions come later in the list,
  // and may yet show calls to inner ones.
  for (const func of funcs.toReversed()) {
    if (flow.summary(func).isCalled) continue;
    flow.summary(func).escapes = true;
    flow.callUnseen(func, [], UNKNOWN);
    flow.solve();
  }
  // No instance was seen to be made for these methods.
  for (const func of funcs) {
    const { self, homes } = flow.summary(func);
    if (homes.size > 0 && self.value === NOTHING) flow.write(self, UNKNOWN);
  }
  flow.solve();
  escapeLostFunctions(flow);
  flow.isGuessing = false;
  flow.observed?.fillGaps();
  flow.solve();
  flow.observed?.applyGrowth();
  fillLostArrays(flow);
  settleLayouts(flow);
  markUnfinished(flow);
  flow.frozen = true;
  applyLayouts(flow);
  return flow;
}
