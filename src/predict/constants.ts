// Finds the static variables that are written once, with a constant. These are facts, not predictions.
import { foldNumbers } from "../ir/fold.ts";
import { type Block, type Inst, isConstant } from "../ir/ir.ts";
import type { Constant } from "../ir/types.ts";
import type { World } from "./world.ts";

const MAX_FOLDING_DEPTH = 8;

type Known = { readonly value?: Constant } | undefined;

function fold(inst: Inst, ofLoad: (load: Inst) => Known, depth = 0): Known {
  if (isConstant(inst)) return inst.aux;
  if (inst.op === "CheckInitialized") return fold(inst.args[0], ofLoad, depth);
  if (inst.op === "LoadGlobal") return ofLoad(inst);
  if (depth === MAX_FOLDING_DEPTH) return undefined;
  const operands = inst.args.map((arg) => fold(arg, ofLoad, depth + 1)?.value);
  const value = foldNumbers(inst.op, operands);
  return value === undefined ? undefined : { value };
}

function ofImmutable({ constantVariables }: World, { aux: { variable } }: Inst): Known {
  return constantVariables.has(variable!) ? { value: constantVariables.get(variable!) } : undefined;
}

/** The stores that are the only ones to a `var`. Bundlers turn each `const` of a module into such a variable. */
function soleStoresToVars(world: World): Set<Inst> {
  const vars = world.modules.flatMap(({ variables }) => variables.filter(({ initial }) => initial === undefined));
  const storesTo = new Map(vars.map(({ name }): [string, Inst[]] => [name, []]));
  for (const [, store] of world.occurrencesOf("StoreGlobal")) storesTo.get(store.aux.variable!)?.push(store);
  return new Set([...storesTo.values()].filter((stores) => stores.length === 1).flat());
}

/** Of the variables that are assigned with no call in between, the last is the witness of all. */
function settleVars(world: World, { insts }: Block, soleStores: ReadonlySet<Inst>): void {
  const assigned = new Map<string, Constant>();
  const loaded = new Map<Inst, Known>();
  let run: { witness: string } | undefined;
  for (const inst of insts) {
    const variable = inst.aux.variable!;
    if (inst.info.family === "call") run = undefined;
    if (inst.op === "LoadGlobal")
      loaded.set(inst, assigned.has(variable) ? { value: assigned.get(variable) } : ofImmutable(world, inst));
    const value = soleStores.has(inst) ? fold(inst.args[0], (load) => loaded.get(load))?.value : undefined;
    if (typeof value !== "number" && typeof value !== "string") continue;
    assigned.set(variable, value);
    run ??= { witness: variable };
    run.witness = variable;
    world.constantVars.set(variable, { value, run });
  }
}

export function findConstantVariables(world: World): void {
  for (const [, { args, aux }] of world.occurrencesOf("StoreGlobal")) {
    const known = aux.immutable ? fold(args[0], (load) => ofImmutable(world, load)) : undefined;
    if (known) world.constantVariables.set(aux.variable!, known.value);
  }
  const soleStores = soleStoresToVars(world);
  for (const block of new Set(Array.from(soleStores, (store) => store.block!))) settleVars(world, block, soleStores);
}
