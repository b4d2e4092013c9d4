// Divides modules among C files, which compile in parallel and are cached one by one.
import type { ModuleIr } from "../ir/module.ts";
import { writeModuleData } from "./data.ts";
import { writeFunction } from "./functions.ts";
import { CUnit } from "./unit.ts";

/** Characters of C. Large enough that starting the C compiler is a small part of the cost. */
const UNIT_SIZE = 400_000;

/** Modules share a unit only if `groupOf` gives them the same answer, so an edit leaves other groups cached. */
export function emitModules(modules: readonly ModuleIr[], groupOf: (module: ModuleIr) => string): CUnit[] {
  const units: CUnit[] = [];
  const open = new Map<string, CUnit>();
  const unitFor = (group: string): CUnit => {
    let unit = open.get(group);
    if (!unit || unit.size > UNIT_SIZE) {
      unit = new CUnit("compact");
      open.set(group, unit);
      units.push(unit);
    }
    return unit;
  };
  for (const module of modules) {
    const group = groupOf(module);
    for (const func of module.funcs) writeFunction(unitFor(group), func);
    writeModuleData(unitFor(group), module);
  }
  return units;
}
