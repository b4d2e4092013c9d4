// Divides modules among C files, which compile in parallel and are cached one by one.
import type { ModuleIr } from "../ir/module.ts";
import type { FastGraph } from "../opt/fast-graph.ts";
import type { ProgramPlan } from "../prepare/plan.ts";
import { writeModuleData } from "./data.ts";
import { writeFunction, writeResumable } from "./functions.ts";
import { CUnit, type Instruments } from "./unit.ts";

/** Characters of C. Large enough that starting the C compiler is a small part of the cost. */
const UNIT_SIZES = { compact: 400_000, fast: 120_000 };

/** In instructions. A smaller fast version takes the C compiler little longer than starting does. */
const MIN_SIZE_ALONE = 150;

export interface EmitOptions extends Instruments {
  /** The group that is edited often. Each of its larger fast versions gets a unit, and stays cached by itself. */
  readonly editedGroup?: string;
  /** Leave out what x64/program.ts writes. */
  readonly assembles?: boolean;
}

/** Modules share a unit only if `groupOf` gives them the same answer, so an edit leaves other groups cached. */
export function emitModules<Module extends ModuleIr>(
  modules: readonly Module[],
  plan: ProgramPlan,
  groupOf: (module: Module) => string,
  instruments: EmitOptions = {},
): CUnit[] {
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
  const { assembles = false, editedGroup } = instruments;
  for (const module of modules) {
    const group = groupOf(module);
    const chooseUnit = (speed: CUnit["speed"], graph?: FastGraph): CUnit => {
      const isAlone = group === editedGroup && graph && graph.allInsts().length >= MIN_SIZE_ALONE;
      return unitFor(isAlone ? graph.title : group, speed);
    };
    for (const func of module.funcs) writeFunction(chooseUnit, func, plan, assembles);
    if (!assembles) writeModuleData(unitFor(group, "compact"), module);
  }
  for (const func of assembles ? [] : plan.borrowed) writeResumable(unitFor("", "compact"), func, plan.of(func));
  if (instruments.failGuards)
    unitFor("failures", "compact").add(`const uint64_t program_failure_period = ${instruments.failGuards};`);
  return units;
}
