// The modules that are lowered together, and the bindings by which they see each other.
import type { BuildError, Diagnostic } from "../diagnostics/diagnostic.ts";
import { importedBy, isBorrowed, type Loader, type Module } from "../modules/graph.ts";
import { type ExportTarget, missingExport, resolveExport, resolveImport } from "../modules/link.ts";
import { Binding, FunctionScope } from "./scope.ts";
import type { LibraryInterface, ModuleUnit } from "./unit.ts";
import { UnreadFunctions } from "./unread.ts";

export class Linker {
  readonly units = new Map<Module, ModuleUnit>();
  /** Helpers that have been asked for, and are yet to be compiled. */
  readonly pending: (() => void)[] = [];
  readonly unread = new UnreadFunctions(this.pending);
  /** Scripts may run, whose lexical declarations all code can see. */
  hasGlobalLexicals = false;
  /** Some module has a top-level `await`. */
  private anyAwaits = false;

  constructor(
    readonly library: LibraryInterface,
    public loader?: Loader,
    public onWarning?: (warning: Diagnostic) => void,
  ) {}

  /** Makes way for another program that borrows the same modules. */
  forgetOwnUnits(loader: Loader, onWarning: Linker["onWarning"]): this {
    for (const module of this.units.keys()) if (!isBorrowed(module)) this.units.delete(module);
    return Object.assign(this, { loader, onWarning });
  }

  /** Changes if lowering other modules has added to the borrowed ones, or has wanted what they were lowered without. */
  describeBorrowed(): string {
    const sizesOf = ({ ir, helpers, module }: ModuleUnit): unknown[] =>
      isBorrowed(module)
        ? [ir.name, ir.funcs.length, ir.variables.length, helpers.size, module.records.exports.size]
        : [];
    return [this.unread.isMissed, this.hasGlobalLexicals, ...[...this.units.values()].flatMap(sizesOf)].join();
  }

  add(unit: ModuleUnit): void {
    this.units.set(unit.module, unit);
    this.anyAwaits ||= unit.module.hasTopLevelAwait;
  }

  unitOf(module: Module): ModuleUnit {
    return this.units.get(module)!;
  }

  problemOf(module: Module): BuildError | undefined {
    return this.loader?.problemOf(module);
  }

  /** Whether it, or anything that it imports, has a top-level `await`. */
  waitsForAwait(module: Module): boolean {
    return this.anyAwaits && [...importedBy(module)].some((each) => each.hasTopLevelAwait);
  }

  /** Undefined for a name that is missing, ambiguous or only a type. */
  exportedBinding(module: Module, name: string): Binding | undefined {
    const target = resolveExport(module, name);
    return typeof target === "object" ? this.bindingOf(target) : undefined;
  }

  /** Points each of the unit's imports at the binding that it stands for. */
  linkImports({ module, scopes }: ModuleUnit): void {
    for (const [local, item] of module.records.imports) {
      const binding = scopes.top.bindings.get(local)!;
      const target = resolveImport(module, item);
      binding.target = typeof target === "object" ? this.bindingOf(target) : undefined;
      if (!binding.target && binding.used) throw missingExport(module, item);
    }
  }

  bindingOf({ module, local }: ExportTarget): Binding | undefined {
    if (local !== undefined && module.format !== "core") return this.unitOf(module).scopes.top.bindings.get(local);
    const binding = new Binding(
      local ?? "namespace",
      "hidden",
      new FunctionScope(undefined, "module", module.program, "", true),
    );
    const facts =
      local === undefined ? { namespaceOf: module } : this.library.exports?.get(module.ownPath!)?.get(local);
    return facts && Object.assign(binding, facts);
  }
}
