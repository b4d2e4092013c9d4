// Lowers a program: the modules that it can reach, and the function that starts it.
import { createHash } from "node:crypto";
import { basename } from "node:path";
import type { Inst } from "../ir/ir.ts";
import type { ModuleIr } from "../ir/module.ts";
import type { Constant, StaticCell } from "../ir/types.ts";
import { importedBy, isBorrowed, isInternal, type Loader, type Module, runtimePath } from "../modules/graph.ts";
import type { GlobalDemand, LazyGlobals } from "../modules/lazy-globals.ts";
import { parseScript } from "../modules/parse.ts";
import type { Builder } from "./builder.ts";
import { listCarriedFiles, usesFileSystem } from "./carried-files.ts";
import { findDynamicUse, listSharedModules, type LoaderSetUp, type ReachedUse } from "./dynamic.ts";
import { compileHelper } from "./functions.ts";
import type { Linker } from "./linker.ts";
import { newArray } from "./literals.ts";
import { compileModule, recordFunction, recordOf } from "./modules.ts";
import { exportReader } from "./namespaces.ts";
import type { Binding } from "./scope.ts";
import { closureOf, ModuleUnit } from "./unit.ts";

export const PROGRAM_MAIN = "program__main";
/** Every run calls it. It is compiled last, when it is known whether the program needs the loader. */
const SET_UP = "program__setUpLoader";

function call(b: Builder, callee: Inst, ...args: Inst[]): Inst {
  return b.emit("Call", [callee, b.constant(undefined), ...args]);
}

/** Fit for C, and the same in every program that has the module. */
function unitName(module: Module): string {
  const { source, ownPath, wrapped } = module;
  if (ownPath) return ownPath.replace(/\.ts$/, "").replace(/\W+/g, "_");
  const hash = createHash("sha1")
    .update(runtimePath(module) + module.query)
    .digest("hex")
    .slice(0, 8);
  return `${basename(source.path).replace(/\..*|[^A-Za-z0-9]/g, "")}_${hash}${wrapped ? "_wrapper" : ""}`;
}

export interface LoweredModule extends ModuleIr {
  /** The file that it came from; empty for the functions that belong to no module. */
  readonly path: string;
  readonly isBorrowed: boolean;
}

export class ProgramLowering {
  /** Holds the functions that belong to no module. */
  private readonly main: ModuleUnit;
  /** These define the globals that the runs do not ask for. */
  private readonly definers: StaticCell[] = [];
  /** The linker may have more, from an earlier program. */
  private readonly reached = new Set<ModuleUnit>();

  constructor(
    private readonly linker: Linker,
    private readonly loader: Loader,
    private readonly lazyGlobals: LazyGlobals,
    /** Starts every name, where the result is linked beside a program. */
    private readonly prefix = "",
  ) {
    this.main = new ModuleUnit(loader.loadScript({ path: "", text: "" }), this.linker, {
      name: `${prefix}program`,
      isLibrary: true,
    });
  }

  /**
   * Gives the function that runs `roots` in order, and returns what the host needs to know of the last.
   * If it throws, the program is as it was.
   */
  addRun(roots: readonly Module[], name = this.main.namer.fresh("run")): StaticCell {
    return this.addFunction(name, roots, (b, demand, reached) => {
      this.defineGlobals(b, demand);
      if (usesFileSystem(reached)) this.defineCarriedFiles(b, roots.at(-1)!, reached, false);
      call(b, b.constant({ cell: "closure", name: SET_UP }));
      let result = b.constant(undefined);
      for (const root of roots) {
        if (root.format === "script") call(b, b.constant(closureOf(this.linker.unitOf(root).scopes.top)));
        else result = b.callHook("runMainModule", recordOf(b, root));
      }
      return result;
    });
  }

  /** Gives the function that evaluates `root`, and returns its default export. */
  addPart(root: Module): StaticCell {
    return this.addFunction(this.main.namer.fresh("part"), [root], (b) =>
      b.callHook("exportOf", recordFunction(b, root), exportReader(b, root, "default")),
    );
  }

  /** Lowers modules that no run starts from. */
  include(roots: readonly Module[], countsLists = false): void {
    const define = (b: Builder, demand: GlobalDemand): Inst => {
      this.defineGlobals(b, demand);
      for (const root of roots) if (root.format !== "script") recordFunction(b, root);
      return b.constant(undefined);
    };
    this.definers.push(this.addFunction(this.main.namer.fresh("included"), roots, define, countsLists));
  }

  /** For a program with no compiler, which could not make them when they are asked for. */
  includeListedGlobals(): void {
    const users = [...this.linker.units.keys()].filter((module) => !isInternal(module));
    if (users.some(({ words }) => words?.listed.size)) this.include(users, true);
  }

  /** The first place, in what has been lowered so far, that needs the compiler. One that loads modules comes first. */
  findDynamicUse(): ReachedUse | undefined {
    return findDynamicUse(this.linker);
  }

  /** It must follow the last run. `refusal` says why there is no compiler, where that is not for want of a use. */
  setUpLoader(setUp: LoaderSetUp | undefined, refusal: string | undefined): void {
    this.addFunction(SET_UP, setUp ? [setUp.module] : [], (b, demand) => {
      for (const definer of this.definers) call(b, b.constant(definer));
      if (refusal) b.callHook("explainNoCompiler", b.constant(refusal));
      if (!setUp) return b.constant(undefined);
      const units = [...this.linker.units.values()];
      this.defineGlobals(b, demand);
      this.defineCarriedFiles(b, setUp.entry, units, true);
      const shared = compileHelper(this.main, this.main.namer.fresh("shared"), (inner) =>
        listSharedModules(inner, units, setUp),
      );
      const loader = [recordFunction(b, setUp.module), exportReader(b, setUp.module, "default")];
      return b.callHook("defineLoader", ...loader, b.constant(shared));
    });
  }

  private addFunction(
    name: string,
    roots: readonly Module[],
    body: (b: Builder, demand: GlobalDemand, reached: readonly ModuleUnit[]) => Inst,
    countsLists = false,
  ): StaticCell {
    const fresh: ModuleUnit[] = [];
    const { pending } = this.linker;
    try {
      const demand = this.lazyGlobals.newDemand(countsLists);
      const reached = this.reach(roots, demand, fresh);
      for (const unit of fresh) this.linker.linkImports(unit);
      for (const unit of fresh) unit.placeBindings();
      for (const { module, scopes } of fresh)
        if (isBorrowed(module)) this.linker.unread.addModule(module.program, scopes);
      for (const unit of fresh) compileModule(unit);
      const added = compileHelper(this.main, name, (b) => body(b, demand, reached));
      while (pending.length > 0) pending.pop()!();
      for (const unit of reached) this.reached.add(unit);
      return added;
    } catch (error) {
      for (const { module } of fresh) this.linker.units.delete(module);
      pending.length = 0;
      throw error;
    }
  }

  /** Makes the main function: it runs `setUp`, then calls the global `chooser` with an array of the runs. */
  addChooser(setUp: StaticCell, chooser: string, runs: readonly Constant[]): void {
    compileHelper(this.main, PROGRAM_MAIN, (b) => {
      call(b, b.constant(setUp));
      const list = newArray(
        b,
        runs.map((run) => b.constant(run)),
      );
      return call(b, b.emit("GetGlobalProperty", [], { key: chooser }), list);
    });
  }

  finish(): LoweredModule[] {
    this.linker.unread.abandonRest();
    const units = [...this.linker.units.values()].filter((unit) => this.reached.has(unit));
    return [...units, this.main].map(({ ir, module }) => {
      // Inner functions come before outer ones, in an order that does not depend on what asked for them.
      if (isBorrowed(module)) ir.funcs.sort((a, b) => a.info.end - b.info.end);
      return { ...ir, path: module.source.path, isBorrowed: isBorrowed(module) };
    });
  }

  /** Gives the units of all that may run, and adds to `fresh` those that it had to make. */
  private reach(roots: readonly Module[], demand: GlobalDemand, fresh: ModuleUnit[]): ModuleUnit[] {
    const modules = new Set(roots);
    const include = (root: Module): void => {
      const problem = this.loader.problemOf(root);
      if (problem) throw problem;
      for (const module of importedBy(root)) if (module.format !== "core") modules.add(module);
    };
    roots.forEach(include);
    const inherited: Binding[] = [];
    for (const module of modules) {
      if (!this.linker.units.has(module)) {
        fresh.push(
          new ModuleUnit(module, this.linker, { name: this.prefix + unitName(module), inherited, parseScript }),
        );
        this.linker.add(fresh.at(-1)!);
      }
      const { top, globalNames } = this.linker.unitOf(module).scopes;
      this.linker.hasGlobalLexicals ||= module.ownPath === "stdlib/node/vm.ts";
      if (module.format === "script")
        inherited.push(...[...top.bindings.values()].filter((binding) => binding.hasDeadZone));
      for (const { target } of module.requests)
        if (target && !modules.has(target) && !this.loader.problemOf(target)) include(target);
      for (const provider of demand.add(module, globalNames)) include(provider.module);
    }
    return Array.from(modules, (module) => this.linker.unitOf(module));
  }

  private defineGlobals(b: Builder, { linked, unlinked }: GlobalDemand): void {
    if (unlinked.length > 0) b.callHook("defineUnlinkedGlobals", b.constant(unlinked.join(" ")));
    for (const { name, module, exported } of linked)
      b.callHook(
        name.startsWith(".") ? "defineLazyPart" : "defineLazyGlobal",
        b.constant(name),
        recordFunction(b, module),
        exportReader(b, module, exported),
      );
  }

  private defineCarriedFiles(b: Builder, entry: Module, units: readonly ModuleUnit[], hasManifests: boolean): void {
    const list = compileHelper(this.main, this.main.namer.fresh("files"), (inner) =>
      listCarriedFiles(inner, entry, units, hasManifests),
    );
    b.callHook("defineCarriedFiles", b.constant(list));
  }
}
