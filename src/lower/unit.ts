// A module on its way to IR, and the choice of where each of its bindings lives.
import type { Span } from "../diagnostics/diagnostic.ts";
import type { Intrinsic } from "../ir/ir.ts";
import { type ModuleIr, newModuleIr } from "../ir/module.ts";
import { type Constant, HOLE, type StaticCell } from "../ir/types.ts";
import { isInternal, type Module } from "../modules/graph.ts";
import { analyzeScopes } from "./analyze.ts";
import { Hints } from "./hints.ts";
import type { Linker } from "./linker.ts";
import {
  type AnalysisOptions,
  type Binding,
  type FunctionScope,
  type ModuleScopes,
  Namer,
  type RunTimeCode,
} from "./scope.ts";

/** What lowered code may call on. */
export interface LibraryInterface {
  /** The exports of stdlib/hooks.ts. */
  readonly hooks: Map<string, Constant>;
  /** By the name that the library calls them, with its `$`. */
  readonly intrinsics: ReadonlyMap<string, Intrinsic>;
  /** By a module's path from ingot's folder, then by exported name. Undefined until the library is lowered. */
  exports?: ReadonlyMap<string, ReadonlyMap<string, CoreExport>>;
}

export type CoreExport = Pick<Binding, "home" | "members" | "reassigned">;

export interface UnitOptions extends AnalysisOptions {
  /** Fit for C, and unique in the executable. */
  readonly name: string;
  /** It is in the core library, or holds what belongs to no module. */
  readonly isLibrary?: boolean;
}

export class ModuleUnit {
  readonly namer: Namer;
  readonly scopes: ModuleScopes;
  readonly hints: Hints;
  readonly ir: ModuleIr;
  readonly library: LibraryInterface;
  readonly isLibrary: boolean;
  /** Undefined unless it is compiled at run time. */
  readonly runTime: RunTimeCode | undefined;
  /** It is in the core library, stdlib/node or stdlib/web, so it may call intrinsics. */
  readonly isTrusted: boolean;
  /** The functions that are compiled only if something asks for them, by purpose. */
  readonly helpers = new Map<string, StaticCell>();

  constructor(
    readonly module: Module,
    readonly linker: Linker,
    options: UnitOptions,
  ) {
    const { name, isLibrary = false } = options;
    this.library = linker.library;
    this.isLibrary = isLibrary;
    this.runTime = options.runTime;
    this.isTrusted = this.isLibrary || module.ownPath !== undefined;
    this.namer = new Namer(name);
    this.scopes = analyzeScopes(module, this.namer, options);
    this.hints = new Hints(module.program, this.isTrusted);
    const hasSource = !this.isLibrary && !isInternal(module) && !module.wrapped && module.format !== "json";
    this.ir = newModuleIr(
      name,
      hasSource ? { ...module.source, path: module.source.path + module.query, text: this.scopes.text } : undefined,
    );
  }

  warn(id: string, message: string, { start, end }: Span): void {
    if (this.ir.source)
      this.linker.onWarning?.({ severity: "warning", id, message, source: this.ir.source, span: { start, end } });
  }

  newStaticVariable(wantedName: string, initial: Constant): string {
    const name = this.namer.fresh(wantedName);
    this.ir.variables.push({ name, initial });
    return name;
  }

  /** Gives a home to every captured binding that has none yet. */
  placeBindings(): void {
    for (const scope of this.scopes.all) {
      for (const binding of scope.bindings.values()) {
        if (binding.home.in !== "variable" || binding.kind === "import" || binding.members) continue;
        if (scope.runsOnce) this.placeStatically(binding);
        else if (binding.captured)
          binding.home = { in: "env", index: (scope.envSize = Math.max(scope.envSize, 1) + 1) - 1 };
      }
    }
  }

  private placeStatically(binding: Binding): void {
    if (binding.privateKind) {
      const name = this.namer.fresh(binding.name);
      this.ir.symbols.push({ name, description: binding.name, isPrivate: true });
      binding.home = { in: "constant", value: { cell: "symbol", name } };
    } else if (binding.hoisted && binding.isImmutable) {
      binding.home = { in: "constant", value: closureOf(binding.hoisted) };
    } else if (binding.captured) {
      const initial = binding.hoisted ? closureOf(binding.hoisted) : binding.kind === "var" ? undefined : HOLE;
      binding.home = { in: "static", name: this.newStaticVariable(binding.name, initial) };
    }
  }
}

/** The closure of a function that is created once. */
export function closureOf(func: FunctionScope): StaticCell {
  return { cell: "closure", name: func.name };
}
