// Links imports to the exports that they name (ECMA-262, 16.2.1.7.2).
import { BuildError } from "../diagnostics/diagnostic.ts";
import type { Module } from "./graph.ts";
import { closestName } from "./near-miss.ts";
import { isTypeScript } from "./parse.ts";
import type { Import } from "./records.ts";

/** A module's binding, or with no `local` its namespace. In a core module, `local` is the exported name. */
export interface ExportTarget {
  readonly module: Module;
  readonly local: string | undefined;
}

type Resolution = ExportTarget | "ambiguous" | undefined;

/** Two opaque modules most likely pass on one binding, or the program would not run under Node. */
function areDistinct(a: ExportTarget, b: ExportTarget): boolean {
  return (a.module !== b.module || a.local !== b.local) && !(a.module.isOpaque && b.module.isOpaque);
}

export function resolveImport(module: Module, { specifier, name }: Import, visiting?: Set<string>): Resolution {
  const target = module.dependencies.get(specifier)!;
  return name === undefined ? { module: target, local: undefined } : resolveExport(target, name, visiting);
}

export function resolveExport(module: Module, name: string, visiting = new Set<string>()): Resolution {
  if (module.format === "core") return { module, local: name };
  const question = `${module.source.path}${module.query}\0${name}`;
  if (visiting.has(question)) return undefined;
  visiting.add(question);

  const own = module.records.exports.get(name);
  const entry = typeof own === "string" ? (module.records.imports.get(own) ?? own) : own;
  if (entry !== undefined)
    return typeof entry === "string" ? { module, local: entry } : resolveImport(module, entry, visiting);
  let found: ExportTarget | undefined;
  for (const specifier of name === "default" ? [] : module.records.starExports) {
    const candidate = resolveExport(module.dependencies.get(specifier)!, name, visiting);
    if (candidate === "ambiguous") return candidate;
    if (found && candidate && areDistinct(found, candidate)) return "ambiguous";
    found ??= candidate;
  }
  return found;
}

/** Some may not resolve. */
export function exportedNames(root: Module): string[] {
  const modules = new Set([root]);
  const names = new Set<string>();
  for (const { records, dependencies } of modules) {
    for (const name of records.exports.keys()) names.add(name);
    for (const specifier of records.starExports) modules.add(dependencies.get(specifier)!);
  }
  return [...names];
}

export function missingExport(module: Module, item: Import): BuildError {
  const target = module.dependencies.get(item.specifier)!;
  const problem = resolveImport(module, item) === "ambiguous" ? "has more than one export" : "has no export";
  const meant = closestName(item.name!, exportedNames(target));
  const advice = target.wrapped && "Import its default export, and read the property from that.";
  return new BuildError("missing-export", `"${item.specifier}" ${problem} named "${item.name}"`, {
    source: module.source,
    span: item.span,
    suggestion: meant ? `Did you mean "${meant}"?` : advice,
  });
}

/** In TypeScript a name that resolves to nothing may be a type. That is an error only where its value is used. */
export function checkImports(module: Module): BuildError | undefined {
  if (isTypeScript(module.source.path)) return undefined;
  const { imports, exports } = module.records;
  const items = [...imports.values(), ...exports.values()].filter((item) => typeof item !== "string");
  const missing = items.find((item) => typeof resolveImport(module, item) !== "object");
  return missing && missingExport(module, missing);
}
