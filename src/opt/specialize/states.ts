// Frame states: what an exit hands to generic code, through every inlined call.
import type { Inst } from "../../ir/ir.ts";
import type { AuxOf } from "../../ir/ops.ts";
import type { Activation, Specializer } from "./specializer.ts";
import { valueOf } from "./walk.ts";

type Overrides = ReadonlyMap<Inst, Inst>;

function buildState(
  s: Specializer,
  activation: Activation,
  at: Inst,
  overrides: Overrides,
  snapshots: Map<Inst, Inst>,
  inner?: Activation["caller"],
): Inst {
  const current = (value: Inst): Inst => {
    const unborn = s.path.unborn.get(value);
    if (!unborn || unborn.born) return unborn?.born ?? value;
    if (!snapshots.has(value))
      snapshots.set(value, s.place("Virtual", [...unborn.fields], { virtual: "Unborn", shape: unborn.shape }));
    return snapshots.get(value)!;
  };
  // What a fast loop did not compute is still in the frame.
  const region = activation.caller ? undefined : s.graph.loop;
  const live = activation.facts.liveness
    .liveBefore(at)
    .filter((value) => value !== inner?.call && (!region || region.blocks.has(value.block!) || overrides.has(value)));
  const args = live.map((value) => current(overrides.get(value) ?? valueOf(s, activation, value)));
  if (inner?.constructed) args.push(current(inner.constructed));
  const { caller, variables } = activation;
  const variableCount = variables ? activation.facts.variableCount : 0;
  for (let index = 0; index < variableCount; index++)
    args.push(s.place("LoadEnv", [variables!], variableAux(activation, index)));
  if (caller) args.push(buildState(s, caller.activation, after(caller.call), new Map(), snapshots, caller));
  const constructs = inner?.constructed !== undefined;
  return s.place("State", args, {
    resume: { func: activation.func, at, live, call: inner?.call, constructs, variableCount },
  });
}

/** Names one of the frame's variables in the environment that stands for them. */
export function variableAux({ func }: Activation, index: number): AuxOf<"LoadEnv"> {
  return { index: 1 + index, variable: `${func.name} ${index}` };
}

export function after(inst: Inst): Inst {
  const { insts } = inst.block!;
  return insts[insts.indexOf(inst) + 1];
}

/** `overrides` gives the values of generic instructions that have none yet, such as the phis ahead. */
export function stateBefore(s: Specializer, at: Inst, overrides: Overrides = new Map()): Inst {
  return buildState(s, s.activation, at, overrides, new Map());
}
