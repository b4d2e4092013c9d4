// Loads the modules that an entry reaches, and links their imports to their exports.
import { validateRegExpLiteral } from "@eslint-community/regexpp";
import type * as ast from "oxc-parser";
import { desugar } from "../desugar/desugar.ts";
import { BuildError, type Source } from "../diagnostics/diagnostic.ts";
import { isTypeScript, parseModule, readSource } from "./parse.ts";
import { type Import, type ModuleRecords, readRecords } from "./records.ts";
import { Resolver } from "./resolve.ts";
import { forEachChild, forEachNode } from "./walk.ts";

export interface Module {
  readonly source: Source;
  readonly format: "module" | "script";
  readonly program: ast.Program;
  readonly records: ModuleRecords;
  /** By specifier. An import that only named types is not here. */
  readonly dependencies: Map<string, Module>;
}

/** A module's binding, or with no `local` its namespace. */
export interface ExportTarget {
  readonly module: Module;
  readonly local: string | undefined;
}

function namesUsedAsValues(program: ast.Program): Set<string> {
  const names = new Set<string>();
  const visit = (node: ast.Node): void => {
    if (node.type === "Identifier") names.add(node.name);
    if (node.type !== "ImportDeclaration") forEachChild(node, visit);
  };
  visit(program);
  return names;
}

function checkRegExps(program: ast.Program, source: Source): void {
  forEachNode(program, (node) => {
    if (node.type !== "Literal" || !("regex" in node)) return;
    try {
      validateRegExpLiteral(`/${node.regex.pattern}/${node.regex.flags}`);
    } catch (error) {
      throw new BuildError("syntax-error", (error as Error).message, { source, span: node });
    }
  });
}

/** A script sees the global declarations of the scripts that ran before it. */
export function loadScript(source: Source): Module {
  const program = parseModule(source, "script");
  checkRegExps(program, source);
  return { source, format: "script", program, records: readRecords(program), dependencies: new Map() };
}

/** Returns the modules in the order in which they are evaluated. */
export function loadModules(entries: readonly string[], isCoreLibrary = false): Module[] {
  const resolver = new Resolver();
  const byPath = new Map<string, Module>();
  const ordered: Module[] = [];

  const load = (path: string): Module => {
    const known = byPath.get(path);
    if (known) return known;
    const source = readSource(path);
    const program = isCoreLibrary ? parseModule(source) : desugar(parseModule(source), source);
    checkRegExps(program, source);
    const module: Module = {
      source,
      format: "module",
      program,
      records: readRecords(program),
      dependencies: new Map(),
    };
    byPath.set(path, module);
    const used = isTypeScript(path) && module.records.imports.size > 0 ? namesUsedAsValues(program) : undefined;
    for (const local of module.records.imports.keys()) {
      if (used && !used.has(local)) module.records.imports.delete(local);
    }
    for (const { specifier, span, locals } of module.records.requests) {
      if (locals && !locals.some((local) => module.records.imports.has(local))) continue;
      module.dependencies.set(specifier, load(resolver.resolve(specifier, source, span)));
    }
    ordered.push(module);
    return module;
  };
  for (const entry of entries) load(entry);
  return ordered;
}

type Resolution = ExportTarget | "ambiguous" | undefined;

function follow(module: Module, { specifier, name }: Import, visiting: Set<string>): Resolution {
  const target = module.dependencies.get(specifier)!;
  return name === undefined ? { module: target, local: undefined } : resolveExport(target, name, visiting);
}

export function resolveExport(module: Module, name: string, visiting = new Set<string>()): Resolution {
  const question = `${module.source.path}\0${name}`;
  if (visiting.has(question)) return undefined;
  visiting.add(question);

  const own = module.records.exports.get(name);
  const entry = typeof own === "string" ? (module.records.imports.get(own) ?? own) : own;
  if (entry !== undefined)
    return typeof entry === "string" ? { module, local: entry } : follow(module, entry, visiting);
  let found: ExportTarget | undefined;
  for (const specifier of name === "default" ? [] : module.records.starExports) {
    const candidate = follow(module, { specifier, name, span: module.program }, visiting);
    if (candidate === "ambiguous") return candidate;
    if (found && candidate && (found.module !== candidate.module || found.local !== candidate.local))
      return "ambiguous";
    found ??= candidate;
  }
  return found;
}

export function resolveImport(module: Module, item: Import): ExportTarget {
  const target = follow(module, item, new Set());
  if (typeof target === "object") return target;
  const problem = target ? "has more than one export" : "has no export";
  throw new BuildError("missing-export", `"${item.specifier}" ${problem} named "${item.name}"`, {
    source: module.source,
    span: item.span,
  });
}
