// Miscompilations that can be planted on purpose, to show that the fuzzer would catch their kind.

const dropCheck = (ops) => (inst) => {
  if (ops.includes(inst.op)) inst.state = undefined;
};

/** Each spoils one instruction of a finished fast version. */
export const FAULTS = {
  bounds: dropCheck(["CheckBounds"]),
  overflow: dropCheck(["AddInt", "SubtractInt", "MultiplyInt"]),
  shapes: dropCheck(["CheckShape", "CheckField"]),
};
