// How surely each module of a program runs, and which imports lead to it.
import { isInternal, type Module } from "../modules/graph.ts";
import { isInstalled, packageOf } from "../modules/tsconfig.ts";
import { Likelihood } from "./finding.ts";
import { ModuleReach } from "./module-reach.ts";

interface Route {
  readonly likelihood: Likelihood;
  /** The paths from the entry to the module. */
  readonly chain: readonly string[];
}

function isOwn(module: Module): boolean {
  return !isInternal(module) && !isInstalled(module.source.path);
}

function targetsOf({ dependencies, requests }: Module): Module[] {
  return [...dependencies.values(), ...requests.flatMap(({ target }) => target ?? [])];
}

export class ProgramReach {
  private readonly routes = new Map<Module, Route>();
  private readonly analysed = new Map<Module, ModuleReach>();
  /** By the folder of a package: the names that are called in the project's files that import it. */
  private readonly calledIn = new Map<string, Set<string>>();

  constructor(entry: Module, modules: readonly Module[]) {
    const own = modules.filter(isOwn);
    for (const module of own) this.noteCalls(module);
    this.spread(entry, Likelihood.Certain);
    // Nothing imports the scripts of workers.
    for (const module of own) if (!this.routes.has(module)) this.spread(module, Likelihood.Probable);
  }

  chainTo(module: Module): readonly string[] {
    return this.routes.get(module)?.chain ?? [];
  }

  /** Without an offset, that of the module itself. */
  at(module: Module, offset?: number): Likelihood {
    const likelihood = this.routes.get(module)?.likelihood ?? Likelihood.Possible;
    if (offset === undefined || likelihood === Likelihood.Possible) return likelihood;
    return Math.min(likelihood, this.within(module).at(offset));
  }

  private noteCalls(module: Module): void {
    for (const folder of new Set(targetsOf(module).map(({ source }) => packageOf(source.path)))) {
      if (!folder) continue;
      if (!this.calledIn.has(folder)) this.calledIn.set(folder, new Set());
      for (const name of this.within(module).called.keys()) this.calledIn.get(folder)!.add(name);
    }
  }

  private within(module: Module): ModuleReach {
    if (!this.analysed.has(module))
      this.analysed.set(module, new ModuleReach(module, this.calledIn.get(packageOf(module.source.path))));
    return this.analysed.get(module)!;
  }

  /** Breadth first, so that each module keeps the shortest of its likeliest routes. */
  private spread(root: Module, start: Likelihood): void {
    const queue: [Module, Route][] = [[root, { likelihood: start, chain: [root.source.path] }]];
    for (const [module, route] of queue) {
      const { likelihood, chain } = route;
      if (isInternal(module) || (this.routes.get(module)?.likelihood ?? -1) >= likelihood) continue;
      this.routes.set(module, route);
      const follow = (next: Module, surely: Likelihood): void =>
        void queue.push([next, { likelihood: Math.min(likelihood, surely), chain: [...chain, next.source.path] }]);
      if (module.wrapped) queue.push([module.wrapped, route]);
      for (const dependency of module.dependencies.values()) follow(dependency, Likelihood.Certain);
      for (const { target, specifier } of module.requests)
        if (target) follow(target, this.within(module).requested.get(specifier) ?? Likelihood.Possible);
    }
  }
}
