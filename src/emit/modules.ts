// Divides modules among C files and object files, which are compiled in parallel and cached one by one.
import type { ModuleIr } from "../ir/module.ts";
import { remember } from "../predict/prediction.ts";
import type { ProgramPlan } from "../prepare/plan.ts";
import { writeModuleData } from "./data.ts";
import { type Assemble, writeFunction, writeResumable } from "./functions.ts";
import { CUnit, type Instruments } from "./unit.ts";
import { assembleFunction } from "./x64/function.ts";
import { MachineUnit } from "./x64/unit.ts";

/** Characters of C. Large enough that starting the C compiler is a small part of the cost. */
const UNIT_SIZES = { compact: 400_000, fast: 120_000 };

export interface EmitOptions extends Instruments {
  /** Generic code that is not hot is written as x86-64 machine code, and not as C. */
  readonly assembles?: boolean;
}

export interface Emitted {
  readonly units: CUnit[];
  readonly objects: Buffer[];
}

/** Modules share a unit only if `groupOf` gives them the same answer, so an edit leaves other groups cached. */
export function emitModules(
  modules: readonly ModuleIr[],
  plan: ProgramPlan,
  groupOf: (module: ModuleIr) => string,
  instruments: EmitOptions = {},
): Emitted {
  const units: CUnit[] = [];
  const open = new Map<string, CUnit>();
  const unitFor = (group: string, speed: CUnit["speed"]): CUnit => {
    let unit = open.get(speed + group);
    if (!unit || unit.size > UNIT_SIZES[speed]) {
      unit = new CUnit(speed, instruments);
      open.set(speed + group, unit);
      units.push(unit);
    }
    return unit;
  };
  const funcs = new Map(modules.flatMap((module) => module.funcs.map((func) => [func.name, func] as const)));
  const machineUnits = new Map<string, MachineUnit>();
  const assemblerFor = (group: string): Assemble | undefined =>
    instruments.assembles
      ? (name, func, data) => {
          const hasSource = func.source !== undefined;
          const unit = remember(
            machineUnits,
            hasSource ? `source ${group}` : "",
            () => new MachineUnit(hasSource, data),
          );
          unit.data = data;
          assembleFunction(unit, name, func, plan.of(func), funcs);
        }
      : undefined;
  for (const module of modules) {
    const group = groupOf(module);
    const [fastUnit, assemble] = [() => unitFor(group, "fast"), assemblerFor(group)];
    for (const func of module.funcs) writeFunction(unitFor(group, "compact"), fastUnit, func, plan, assemble);
    writeModuleData(unitFor(group, "compact"), module);
  }
  for (const func of plan.borrowed) writeResumable(unitFor("", "compact"), func, plan.of(func), assemblerFor(""));
  if (instruments.failGuards)
    unitFor("failures", "compact").add(`const uint64_t program_failure_period = ${instruments.failGuards};`);
  return { units, objects: Array.from(machineUnits.values(), ({ file }) => file.toBuffer()) };
}
