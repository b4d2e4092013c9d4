// Miscompilations that can be planted in a pass on purpose, to show that the fuzzer would catch their kind.

/** Returns build options with which `pass` also spoils each of these ops, but for those in the prelude. */
function plant(pass, ops, spoil) {
  const afterPass = (name, graph) => {
    if (name !== pass || graph.func.source?.path.endsWith("/prelude.ts")) return;
    for (const inst of graph.allInsts()) if (ops.includes(inst.op)) spoil(inst);
  };
  return { afterPass };
}

const dropCheck = (inst) => (inst.state = undefined);
const dropBarrier = (inst) => (inst.aux = { ...inst.aux, needsNoBarrier: true });

export const FAULTS = {
  bounds: plant("ranges", ["CheckBounds"], dropCheck),
  overflow: plant("ranges", ["AddInt", "SubtractInt", "MultiplyInt"], dropCheck),
  shapes: plant("type-context", ["CheckShape", "CheckField"], dropCheck),
  barriers: plant("barriers", ["StoreField", "StoreElement", "StoreEnv", "Push"], dropBarrier),
};
