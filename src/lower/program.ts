// Lowers a program: its modules, and the function that evaluates them in order.
import { CodeFlag } from "../../layout/kinds.ts";
import { unsupported } from "../diagnostics/diagnostic.ts";
import { Func } from "../ir/ir.ts";
import { type ModuleIr, newModuleIr } from "../ir/module.ts";
import { type Module, resolveImport } from "../modules/graph.ts";
import { compileFunction } from "./functions.ts";
import { lowerStatements } from "./statements.ts";
import { closureOf, type LibraryInterface, ModuleUnit } from "./unit.ts";

export const PROGRAM_MAIN = "program__main";

/** Points each named import at the binding that it stands for. */
export function linkImports(units: ReadonlyMap<Module, ModuleUnit>): void {
  for (const [module, unit] of units) {
    for (const [local, item] of module.records.imports) {
      const target = resolveImport(module, item);
      if (target.local === undefined && !unit.isLibrary)
        throw unsupported(module.source, item.span, "a namespace import");
      if (target.local !== undefined)
        unit.scopes.top.bindings.get(local)!.target = units.get(target.module)!.scopes.top.bindings.get(target.local);
    }
  }
}

function lowerMain(units: readonly ModuleUnit[]): ModuleIr {
  const info = {
    name: PROGRAM_MAIN,
    displayName: "",
    length: 0,
    flags: CodeFlag.Strict,
    start: 0,
    end: 0,
    fieldCount: 0,
    isStatic: true,
  };
  const main = new Func({ ...info, role: "module" }, undefined);
  const block = main.newBlock();
  for (const unit of units)
    block.append(main.newInst("Call", [main.constant(closureOf(unit.scopes.top)), main.constant(undefined)]));
  block.append(main.newInst("Return", [main.constant(undefined)]));
  return { ...newModuleIr("program", undefined), funcs: [main] };
}

/** `modules` are in the order of evaluation. */
export function lowerProgram(modules: readonly Module[], library: LibraryInterface): ModuleIr[] {
  const units = new Map(modules.map((module) => [module, new ModuleUnit(module, library)]));
  linkImports(units);
  for (const unit of units.values()) unit.placeBindings();
  for (const unit of units.values()) {
    compileFunction(unit, unit.scopes.top, "", { body: (b) => lowerStatements(b, unit.module.program.body) });
  }
  return [...Array.from(units.values(), (unit) => unit.ir), lowerMain([...units.values()])];
}
