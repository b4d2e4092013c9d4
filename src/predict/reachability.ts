// Guesses which functions can run more than once. The rest are compiled for size.
import type { Func } from "../ir/ir.ts";
import type { Key } from "../ir/types.ts";
import type { Flow } from "./flow.ts";

/** A function that makes more closures is the wrapper of a module, as in UMD or a bundle. */
const MAX_CLOSURES = 64;

function isWrapper(func: Func): boolean {
  return func.allInsts().filter(({ op }) => op === "NewClosure").length > MAX_CLOSURES;
}

/** Those that the flow sees called, those kept under a key that one of them reads, and all that these call. */
export function findRepeatable(flow: Flow): Set<Func> {
  const reached = new Set([...flow.world.funcs.values()].filter((func) => flow.summary(func).isLive));
  const keys = new Set<Key>();
  for (const func of reached) {
    for (const callees of flow.summary(func).callees.values()) for (const callee of callees) reached.add(callee);
    for (const { op, aux } of func.allInsts()) {
      if (op !== "GetProperty" || keys.has(aux.key!)) continue;
      keys.add(aux.key!);
      for (const method of flow.methodsByKey.get(aux.key!)?.value.sites ?? [])
        if (method.func) reached.add(method.func);
    }
  }
  for (const func of reached) if (isWrapper(func)) reached.delete(func);
  return reached;
}
