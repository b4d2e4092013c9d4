// Guesses which functions can run more than once. The rest are compiled for size.
import type { Func, Inst } from "../ir/ir.ts";
import type { Key } from "../ir/types.ts";
import type { Flow } from "./flow.ts";

/** A function that makes more closures is the wrapper of a module, as in UMD or a bundle. */
const MAX_CLOSURES = 64;

function isWrapper(func: Func): boolean {
  return func.allInsts().filter(({ op }) => op === "NewClosure").length > MAX_CLOSURES;
}

const passesOn = ({ op }: Inst): boolean => op === "Call" || op === "Construct" || op === "Phi" || op === "Return";

/** The closures that it hands to other code. The flow may have lost track of their calls. */
function callbacksOf(flow: Flow, func: Func): Func[] {
  if (func.info.role === "module" || isWrapper(func)) return [];
  const passed = func.allInsts().flatMap((inst) => (passesOn(inst) ? inst.args : []));
  return passed.flatMap(({ op, aux }) => (op === "NewClosure" ? flow.world.func(aux.func!)! : []));
}

/** Those that the flow sees called, those kept under a key that one of them reads, and all that these call or pass on. */
export function findRepeatable(flow: Flow): Set<Func> {
  const reached = new Set([...flow.world.funcs.values()].filter((func) => flow.summary(func).isLive));
  const keys = new Set<Key>();
  for (const func of reached) {
    for (const callees of flow.summary(func).callees.values()) for (const callee of callees) reached.add(callee);
    for (const callback of callbacksOf(flow, func)) reached.add(callback);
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
