// Whether a program needs the compiler at run time, and what the loader must be told of the modules that it has.
import type { Source } from "../diagnostics/diagnostic.ts";
import type { Inst } from "../ir/ir.ts";
import type { DynamicUse } from "../modules/dynamic-uses.ts";
import { isInternal, type Module, runtimePath } from "../modules/graph.ts";
import { exportedNames } from "../modules/link.ts";
import type { Builder } from "./builder.ts";
import type { Linker } from "./linker.ts";
import { newArray } from "./literals.ts";
import { recordFunction } from "./modules.ts";
import { namespaceFunction } from "./namespaces.ts";
import type { ModuleUnit } from "./unit.ts";

export interface ReachedUse extends DynamicUse {
  readonly source: Source;
}

export interface LoaderSetUp {
  /** stdlib/node/module/loader.ts. */
  readonly module: Module;
  readonly entry: Module;
  /** Code that is loaded may import any ES module of the program, which then keeps all its exports. Else only ingot's. */
  readonly sharesAll: boolean;
  /** It is run from the cache, so what counts as beside it is what lies beside the entry. */
  readonly runsInPlace: boolean;
}

export function findDynamicUse({ units, unread }: Linker): ReachedUse | undefined {
  const firstIn = ({ module, scopes }: ModuleUnit, wanted: DynamicUse["need"]): ReachedUse[] => {
    const isReached = ({ need, span, global }: DynamicUse): boolean =>
      need === wanted && (!global || scopes.globalNames.has(global)) && !unread.isLeftOut(scopes.top, span.start);
    const use = module.dynamicUses?.toSorted((a, b) => a.span.start - b.span.start).find(isReached);
    return use ? [{ ...use, source: module.source }] : [];
  };
  for (const need of ["loads", "evaluates"] as const) {
    for (const unit of units.values()) for (const use of firstIn(unit, need)) return use;
  }
  return undefined;
}

/** `SharedModules` in stdlib/es/module/shared.ts describes the list. */
export function listSharedModules(
  b: Builder,
  units: readonly ModuleUnit[],
  { sharesAll, runsInPlace }: LoaderSetUp,
): Inst {
  const rowOf = ({ module, linker }: ModuleUnit): Inst[] => {
    const hasNamespace = module.format === "module" && (sharesAll || isInternal(module));
    const variables = hasNamespace
      ? exportedNames(module).filter((name) => linker.exportedBinding(module, name)?.isImmutable === false)
      : [];
    return [
      b.constant(runtimePath(module)),
      recordFunction(b, module),
      hasNamespace ? namespaceFunction(b, module) : b.constant(undefined),
      b.constant(variables.join(" ")),
    ];
  };
  const shared = units.filter(({ module }) => !module.wrapped && !module.query && module.format !== "script");
  return newArray(b, [b.constant(runsInPlace), ...shared.flatMap(rowOf)]);
}
