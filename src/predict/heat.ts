// Guesses how often each function runs, from the loops and recursion that lead to it.
import { findLoops } from "../ir/cfg.ts";
import type { Func } from "../ir/ir.ts";
import type { Flow } from "./flow.ts";

const MAX_HEAT = 4;

/** The program's own code, as against its packages and Node's modules, of which it uses only a part. */
export function isOwn({ source }: Func): boolean {
  return source !== undefined && !source.path.includes("/node_modules/");
}

/** Roughly, how many loops deep a function's hottest code is. 0 is code that runs a bounded number of times. */
export function estimateHeat(flow: Flow): Map<Func, number> {
  const funcs = [...flow.world.funcs.values()];
  const loopsOf = new Map(funcs.map((func) => [func, findLoops(func)]));
  // A callback of the library's is most often called in a loop. A package has too many for that to say much,
  // and what has no text is the compiler's own glue.
  const isCallback = (func: Func): boolean =>
    flow.summary(func).escapes && func.info.role !== "module" && isOwn(func) && func.info.end > func.info.start;
  const entries = new Map(funcs.map((func) => [func, Number(isCallback(func))]));
  const pending = new Set(funcs);
  for (const caller of pending) {
    pending.delete(caller);
    for (const [call, callees] of flow.summary(caller).callees) {
      const throughLibrary = flow.valueOf(caller, call.args[0] ?? call).sites?.some((site) => site.builtin) ?? false;
      const depth = (loopsOf.get(caller)!.innermost.get(call.block!)?.depth ?? 0) + Number(throughLibrary);
      for (const callee of callees) {
        const isRecursive =
          callee === caller || [...flow.summary(callee).callees.values()].some((next) => next.has(caller));
        const heat = Math.min(MAX_HEAT, Math.max(entries.get(caller)! + depth, isRecursive ? 2 : 0));
        if (heat <= entries.get(callee)! || callee.info.role === "module") continue;
        entries.set(callee, heat);
        pending.add(callee);
      }
    }
  }
  return new Map(
    funcs.map((func) => [func, entries.get(func)! + Math.max(0, ...loopsOf.get(func)!.all.map((loop) => loop.depth))]),
  );
}
