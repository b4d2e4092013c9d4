// A module on its way to IR, and the choice of where each of its bindings lives.
import { createHash } from "node:crypto";
import { basename } from "node:path";
import type { Intrinsic } from "../ir/ir.ts";
import { type ModuleIr, newModuleIr } from "../ir/module.ts";
import { type Constant, HOLE, type StaticCell } from "../ir/types.ts";
import type { Module } from "../modules/graph.ts";
import { analyzeScopes } from "./analyze.ts";
import { Hints } from "./hints.ts";
import { type Binding, type FunctionScope, type ModuleScopes, Namer } from "./scope.ts";

/** What lowered code may call on. */
export interface LibraryInterface {
  /** The exports of stdlib/hooks.ts. */
  readonly hooks: Map<string, Constant>;
  /** By the name that the library calls them, with its `$`. */
  readonly intrinsics: ReadonlyMap<string, Intrinsic>;
}

export class ModuleUnit {
  readonly namer: Namer;
  readonly scopes: ModuleScopes;
  readonly hints: Hints;
  readonly ir: ModuleIr;

  /** `libraryName` is given for a module of the core library. */
  constructor(
    readonly module: Module,
    readonly library: LibraryInterface,
    readonly libraryName?: string,
    inherited: readonly Binding[] = [],
  ) {
    const { path } = module.source;
    const name =
      libraryName ??
      `${basename(path).replace(/\..*|[^A-Za-z0-9]/g, "")}_${createHash("sha1").update(path).digest("hex").slice(0, 8)}`;
    this.namer = new Namer(name);
    this.scopes = analyzeScopes(module, this.namer, inherited);
    this.hints = new Hints(module.program, this.isLibrary);
    this.ir = newModuleIr(name, this.isLibrary ? undefined : module.source);
  }

  get isLibrary(): boolean {
    return this.libraryName !== undefined;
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
