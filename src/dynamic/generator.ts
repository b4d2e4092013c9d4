// From syntax to loaded code.
import type * as ast from "oxc-parser";
import type { Accessor, Entry, Machine, ModuleText, Origin, Surroundings } from "../../layout/dynamic.ts";
import { writeModules } from "../emit/functions.ts";
import type { Inst } from "../ir/ir.ts";
import { limitLiterals } from "../lir/builder.ts";
import { byIndex } from "../lower/accessors.ts";
import { initialize, initializeHidden, readBinding } from "../lower/bindings.ts";
import type { Builder } from "../lower/builder.ts";
import { rebuildScopes } from "../lower/direct-eval.ts";
import { lowerEvaluated } from "../lower/evaluated.ts";
import { compileFunction, compileHelper } from "../lower/functions.ts";
import { declareOutside, globalObjectOf } from "../lower/globals.ts";
import { Linker } from "../lower/linker.ts";
import { newArray } from "../lower/literals.ts";
import type { Binding, RunTimeCode } from "../lower/scope.ts";
import { lowerStatements } from "../lower/statements.ts";
import { closureOf, ModuleUnit } from "../lower/unit.ts";
import { type Module, newModule } from "../modules/graph.ts";
import type { Import, ModuleRecords } from "../modules/records.ts";
import { awaitsOutsideFunctions } from "../modules/walk.ts";
import { ProgramPlan } from "../prepare/plan.ts";
import { type CarriedLibrary, deserializeLibrary } from "./library.ts";
import { LoadedUnit, SymbolTable } from "./load.ts";

/** No symbol of the executable starts so. */
const UNIT_NAME = "loaded";
const MAX_KEPT_LITERALS = 1024;

export interface CompiledModule {
  readonly hasTopLevelAwait: boolean;
  /** The local names that the environment's accessor must answer for, by index. */
  readonly imports: readonly string[];
  /** By local name: the index that the reader takes, and whether the value can change. */
  readonly locals: ReadonlyMap<string, readonly [index: number, isFixed: boolean]>;
  /** Gives the module's code, and the reader of its exports. */
  readonly start: (environment: Parameters<Entry>[0]) => [run: () => unknown, read: Accessor];
}

export class Generator<Record> {
  private readonly library: CarriedLibrary;
  private readonly symbols: SymbolTable;

  constructor(private readonly machine: Machine<Record>) {
    this.library = deserializeLibrary(machine.library);
    this.symbols = new SymbolTable(this.library.symbols, machine.addressOfSymbol);
  }

  /** Whether the path is that of a module of the core library. */
  isCore(path: string): boolean {
    return this.library.exports.has(path);
  }

  /** With `functionName`, the program is one function expression. */
  script(
    origin: Origin,
    program: ast.Program,
    kind: "script" | "eval",
    surroundings: Surroundings,
    functionName?: string,
  ): Entry {
    const { scopes, hasOwnGlobal, isInterruptible } = surroundings;
    if (program.body.length === 0) return () => undefined;
    const outer = scopes && rebuildScopes(surroundings);
    const module = { ...newModule(origin, "script", program), isVendored: surroundings.isHidden };
    const unit = this.newUnit(module, { kind, outer, hasOwnGlobal, isInterruptible });
    const { top, globalNames } = unit.scopes;
    for (const name of globalNames)
      if (name[0] === "#") throw new SyntaxError(`Private field '${name}' must be declared in an enclosing class`);
    unit.placeBindings();
    const body = (b: Builder): void => {
      if (hasOwnGlobal && top.bindings.has("this")) initializeHidden(b, "this", globalObjectOf(b));
      declareOutside(b);
      lowerEvaluated(b, program.body, functionName);
    };
    compileFunction(unit, top, kind === "eval" && functionName === undefined ? "eval" : "", { body });
    return this.load(unit, top.name, false);
  }

  /** It takes out of `records` what the core library provides, which needs no linking. */
  module(text: ModuleText<Record>, program: ast.Program, records: ModuleRecords): CompiledModule {
    const { url, isTrusted } = text;
    const hasTopLevelAwait = text.text.includes("await") && awaitsOutsideFunctions(program);
    const hidden = { isVendored: text.records !== undefined, ownPath: isTrusted ? url : undefined };
    const module = { ...newModule(text, "module", program), records, url, hasTopLevelAwait, ...hidden };
    const unit = this.newUnit(module, { kind: "module" });
    const { top } = unit.scopes;
    const exported = this.bindCoreNames(unit);
    const imports = [...records.imports.keys()];
    imports.forEach((local, index) => (top.bindings.get(local)!.home = { in: "outside", index }));
    for (const [name, local] of records.exports) {
      if (typeof local !== "string" || records.imports.has(local) || exported.has(local)) continue;
      if (top.bindings.has(local)) exported.set(local, top.bindings.get(local)!);
      else records.exports.delete(name);
    }
    unit.placeBindings();
    compileFunction(unit, top, "", { body: (b) => lowerStatements(b, program.body) });

    const bindings = [...exported.values()];
    const read = (b: Builder): Inst => byIndex(b, bindings, (binding) => readBinding(b, binding, 0));
    const reader = compileHelper(unit, unit.namer.fresh("readExport"), read);
    const start = compileHelper(unit, unit.namer.fresh("start"), (b) => {
      initialize(b, top.bindings.get("%environment")!, b.incoming("Param", 0));
      return newArray(b, [b.constant(closureOf(top)), b.constant(reader)]);
    });
    const locals = new Map(
      [...exported].map(([local, { isImmutable }], index) => [local, [index, isImmutable] as const]),
    );
    return { hasTopLevelAwait, imports, locals, start: this.load(unit, start.name, true) as CompiledModule["start"] };
  }

  /** Returns, by a local name, what the module exports straight from the core library. */
  private bindCoreNames({ module, scopes, linker }: ModuleUnit): Map<string, Binding> {
    const { imports, exports } = module.records;
    const exported = new Map<string, Binding>();
    if (!module.ownPath) return exported;
    const coreBinding = ({ specifier, name }: Import): Binding | undefined =>
      linker.bindingOf({
        module: { ...newModule({ path: specifier, text: "" }, "core"), ownPath: specifier },
        local: name,
      });
    for (const [name, entry] of exports) {
      const item = typeof entry === "string" ? imports.get(entry) : entry;
      if (!item || !this.isCore(item.specifier)) continue;
      const binding = coreBinding(item);
      if (binding && !binding.members) {
        exported.set(`%export ${name}`, binding);
        exports.set(name, `%export ${name}`);
      } else exports.delete(name);
    }
    for (const [local, item] of imports) {
      if (!this.isCore(item.specifier)) continue;
      scopes.top.bindings.get(local)!.target = coreBinding(item);
      imports.delete(local);
    }
    return exported;
  }

  private newUnit(module: Module, runTime: RunTimeCode): ModuleUnit {
    const linker = new Linker(this.library);
    linker.hasGlobalLexicals = true;
    return new ModuleUnit(module, linker, { name: UNIT_NAME, runTime });
  }

  private load({ ir }: ModuleUnit, entry: string, isPermanent: boolean): Entry {
    const funcs = new Map(ir.funcs.map((func) => [func.name, func]));
    const plan = new ProgramPlan(
      {
        findFunc: (name) => funcs.get(name),
        owns: () => true,
        builtinProperty: (holder, key) => ({ value: this.library.builtinProperties.get(`${holder}.${key}`) }),
      },
      new Set(ir.funcs),
    );
    const unit = new LoadedUnit(this.machine, this.symbols, this.library.processor);
    writeModules(unit, plan, [ir]);
    limitLiterals(MAX_KEPT_LITERALS);
    return unit.load(entry, isPermanent);
  }
}
