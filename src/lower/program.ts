// Lowers a program: its modules, and the function that evaluates them in order.
import { CodeFlag, Kind } from "../../layout/kinds.ts";
import { unsupported } from "../diagnostics/diagnostic.ts";
import { type Aux, Func, type Inst } from "../ir/ir.ts";
import { type ModuleIr, newModuleIr } from "../ir/module.ts";
import type { Op } from "../ir/ops.ts";
import type { Constant, StaticCell } from "../ir/types.ts";
import { type Module, resolveImport } from "../modules/graph.ts";
import type { Builder } from "./builder.ts";
import { compileFunction, lowerFunction } from "./functions.ts";
import type { Binding } from "./scope.ts";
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

/** Adds to `ir` a function with no source. */
function addFunction(ir: ModuleIr, name: string, body: (func: Func, emit: Emit) => void): StaticCell {
  const info = { name, displayName: "", length: 0, flags: CodeFlag.Strict, start: 0, end: 0, fieldCount: 0 };
  const func = new Func({ ...info, isStatic: true, role: "module" }, undefined);
  const block = func.newBlock();
  const emit: Emit = (op, args, aux) => block.append(func.newInst(op, args, aux));
  body(func, emit);
  emit("Return", [func.constant(undefined)]);
  ir.funcs.push(func);
  return { cell: "closure", name };
}

type Emit = (op: Op, args: Inst[], aux?: Aux) => Inst;

function declareGlobals(b: Builder): void {
  const { top, globals } = b.unit.scopes;
  for (const binding of top.bindings.values())
    if (binding.hasDeadZone && binding.scope === top) b.callHook("checkGlobalLexical", b.constant(binding.name));
  for (const { name, hoisted } of globals)
    if (hoisted) b.callHook("declareGlobalFunction", b.constant(name), lowerFunction(b, hoisted, name));
  for (const { name } of globals) b.callHook("declareGlobalVariable", b.constant(name));
}

export class ProgramLowering {
  private readonly units = new Map<Module, ModuleUnit>();
  private readonly main = newModuleIr("program", undefined);

  constructor(private readonly library: LibraryInterface) {}

  /** Gives the function that evaluates `modules` in order. If it throws, the program is as it was. */
  addRun(modules: readonly Module[], name = `program__run${this.main.funcs.length}`): StaticCell {
    const fresh = new Map<Module, ModuleUnit>();
    const lexicals: Binding[] = [];
    for (const module of modules) {
      const unit = this.units.get(module) ?? new ModuleUnit(module, this.library, undefined, lexicals);
      if (!this.units.has(module)) fresh.set(module, unit);
      if (module.format === "script")
        lexicals.push(...[...unit.scopes.top.bindings.values()].filter((binding) => binding.hasDeadZone));
    }
    linkImports(fresh);
    for (const unit of fresh.values()) unit.placeBindings();
    for (const unit of fresh.values()) {
      const body = (b: Builder): void => {
        if (unit.module.format === "script") declareGlobals(b);
        lowerStatements(b, unit.module.program.body);
      };
      compileFunction(unit, unit.scopes.top, "", { body });
    }
    for (const [module, unit] of fresh) this.units.set(module, unit);
    return addFunction(this.main, name, (func, emit) => {
      for (const module of modules)
        emit("Call", [func.constant(closureOf(this.units.get(module)!.scopes.top)), func.constant(undefined)]);
    });
  }

  /** Makes the main function: it runs `setUp`, then calls the global `chooser` with an array of the runs. */
  addChooser(setUp: StaticCell, chooser: string, runs: readonly Constant[]): void {
    addFunction(this.main, PROGRAM_MAIN, (func, emit) => {
      emit("Call", [func.constant(setUp), func.constant(undefined)]);
      const list = emit(
        "NewArray",
        runs.map((run) => func.constant(run)),
        { kind: Kind.ArrayInt },
      );
      emit("Call", [emit("GetGlobalProperty", [], { key: chooser }), func.constant(undefined), list]);
    });
  }

  finish(): ModuleIr[] {
    return [...Array.from(this.units.values(), (unit) => unit.ir), this.main];
  }
}
