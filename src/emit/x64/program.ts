// Assembles a program's generic code and static data for x86-64, which takes a small part of the C compiler's time.
import type { Func } from "../../ir/ir.ts";
import type { ModuleIr } from "../../ir/module.ts";
import { remember } from "../../ir/remember.ts";
import type { ProgramPlan } from "../../prepare/plan.ts";
import { bodySymbol } from "../data.ts";
import { CUnit } from "../unit.ts";
import { assembleConstructEntry } from "./construct.ts";
import { layOutAtoms, layOutFunction, layOutModule, layOutResumable } from "./data.ts";
import { assembleFunction } from "./function.ts";
import { MachineUnit } from "./unit.ts";

export class ProgramAssembler {
  private readonly supports = new Map<string, CUnit>();
  private readonly units = new Map<string, MachineUnit>();

  constructor(
    private readonly plan: ProgramPlan,
    private readonly funcs: ReadonlyMap<string, Func>,
  ) {}

  /** The C files that define the shapes, and the ops with no machine code, that the objects name. */
  get supportUnits(): CUnit[] {
    return [...this.supports.values()];
  }

  /** Adds all that `emitModules` leaves out. Modules share an object only with others of their group. */
  addModule(module: ModuleIr, group: string): void {
    const unit = this.unitFor(group, module.source !== undefined);
    const hidden = this.unitFor(group, false);
    const source = layOutModule(unit, module);
    for (const func of module.funcs) {
      this.addGenericCode(unit, func);
      // A stack trace shows no frame for the entry.
      layOutFunction(unit, func, source, assembleConstructEntry(hidden, func));
    }
  }

  /** Adds what belongs to no module, and returns the objects. */
  finish(atomListName: string, atoms: () => Iterable<string>): Buffer[] {
    const unit = this.unitFor("", false);
    for (const func of this.plan.borrowed) this.addGenericCode(unit, func);
    layOutAtoms(unit, atomListName, atoms());
    return Array.from(this.units.values(), ({ file }) => file.toBuffer());
  }

  private addGenericCode(unit: MachineUnit, func: Func): void {
    const plan = this.plan.of(func);
    if (plan.frame ? plan.isWarm : plan.fast) return;
    assembleFunction(unit, plan.frame ? `resume_${plan.resumableName}` : bodySymbol(func), func, plan, this.funcs);
    if (plan.frame) layOutResumable(unit, plan);
  }

  private unitFor(group: string, hasSource: boolean): MachineUnit {
    const support = remember(this.supports, group, () => new CUnit("compact"));
    return remember(this.units, `${hasSource} ${group}`, () => new MachineUnit(hasSource, support));
  }
}
