// Guesses which functions can run more than once. The rest are compiled for size.
import type { Func, Inst } from "../ir/ir.ts";
import type { Key } from "../ir/types.ts";
import type { Flow } from "./flow.ts";

/** A function that makes more closures is the wrapper of a module, as in UMD or a bundle. */
const MAX_CLOSURES = 64;

const passesOn = ({ op }: Inst): boolean => op === "Call" || op === "Construct" || op === "Phi" || op === "Return";

/**
 * Those that the flow sees called, those kept under a key that one of them reads, and all that these call. So are the
 * closures that they hand to other code, since the flow may have lost track of those calls.
 */
export function findRepeatable(flow: Flow): Set<Func> {
  const { world } = flow;
  const reached = new Set([...world.funcs.values()].filter((func) => flow.summary(func).isLive));
  const [keys, wrappers] = [new Set<Key>(), new Set<Func>()];
  for (const func of reached) {
    for (const callees of flow.summary(func).callees.values()) for (const callee of callees) reached.add(callee);
    const insts = func.allInsts();
    if (insts.filter(({ op }) => op === "NewClosure").length > MAX_CLOSURES) wrappers.add(func);
    const makesCallbacks = func.info.role !== "module" && !wrappers.has(func);
    for (const inst of insts) {
      if (makesCallbacks && passesOn(inst))
        for (const { op, aux } of inst.args) if (op === "NewClosure") reached.add(world.func(aux.func!));
      if (inst.op !== "GetProperty" || keys.has(inst.aux.key!)) continue;
      keys.add(inst.aux.key!);
      for (const method of flow.methodsByKey.get(inst.aux.key!)?.value.sites ?? [])
        if (method.func) reached.add(method.func);
    }
  }
  for (const func of wrappers) reached.delete(func);
  return reached;
}
